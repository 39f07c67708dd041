//! A room's results, for its host's own eyes.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use jiff::Timestamp;
use parlour_hangman::lesson::Style;

use super::results::{Ending, RoomResults, create_missed_list};
use super::{HostingLesson, LessonRoom};
use crate::accounts::SIGN_IN_DAYS;
use crate::base::failure::Result;
use crate::rooms::extract::Hosting;
use crate::web::frame::{Frame, render_filled};
use crate::web::language::language_of;
use crate::web::notice::Notice;
use crate::web::site::SiteData;
use crate::web::stream::Streamed;

/// How many of the most missed phrases are shown.
const HARDEST: usize = 10;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_results).service(list_missed);
}

#[derive(Template)]
#[template(path = "hangman/rooms/results.html")]
struct ResultsPage<'a> {
    frame: &'a Frame,
    room: &'a LessonRoom,
    path: String,
    results: RoomResults,
    /// These are in the order of [`Ending`], and are translated once rather than for each of thousands of cells.
    symbols: [Symbol; 4],
}

/// How a cell shows an [`Ending`].
struct Symbol {
    class: &'static str,
    sign: &'static str,
    /// As HTML.
    meaning: String,
}

impl ResultsPage<'_> {
    /// Whether its host can move its closing time here. A class's room has that on its assignment's page.
    fn has_deadline(&self) -> bool {
        self.results.style == Style::Homework && !self.room.is_for_a_class()
    }

    fn offered_deadline(&self) -> Option<Timestamp> {
        Some(if self.room.status().has_ended { self.frame.in_a_week() } else { self.results.closes_at })
    }

    /// The words that pupils' browsers were sent to speak.
    fn spoken_words(&self) -> Vec<&str> {
        self.results.phrases.iter().filter(|phrase| phrase.spoken).map(|phrase| phrase.text.as_str()).collect()
    }

    fn has_other_spellings(&self) -> bool {
        self.results.phrases.iter().any(|phrase| !phrase.other_spellings.is_empty())
    }

    fn symbol(&self, ending: &Ending) -> &Symbol {
        &self.symbols[*ending as usize]
    }
}

#[get("/hangman/rooms/{code}/results")]
async fn show_results(site: SiteData, frame: Frame, Hosting(host, room): HostingLesson) -> Result<HttpResponse> {
    let streamed = Streamed::admit_whole(&site, host.owner(), RoomResults::bytes_for(&room)).await?;
    let frame = &frame.translated().live();
    let symbol = |class, sign, key| Symbol { class, sign, meaning: frame.say(key).to_string() };
    let meanings = if room.activity().is_test() {
        ["mark-right", "mark-wrong", "mark-no-answer", "mark-open"]
    } else {
        ["mark-won", "mark-lost", "mark-stopped", "mark-open"]
    };
    let symbols = [
        symbol("won", "✓", meanings[0]),
        symbol("lost", "✗", meanings[1]),
        symbol("stopped", "○", meanings[2]),
        symbol("open", "…", meanings[3]),
    ];
    let page = ResultsPage { frame, room: &room, path: room.host_path(), results: RoomResults::of(&room), symbols };
    render_filled(streamed, frame, &page, async |_, _| Ok(())).await
}

#[post("/hangman/rooms/{code}/missed")]
async fn list_missed(site: SiteData, request: HttpRequest, Hosting(host, room): HostingLesson) -> Result<HttpResponse> {
    let list = create_missed_list(site.lists(), &room, &host, language_of(&request)).await?;
    Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id)))
}

//! How a player's practice stands, and the lists that they practise.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_practice::{Queue, Stage};

use super::{PATH, stage_class, stage_name};
use crate::accounts::visitors::player_or_guest;
use crate::base::failure::{Failure, Kind, Result};
use crate::hangman::practice::choosing::{add_list, remove_list};
use crate::hangman::practice::deck::{Counts, Deck, PracticeWord};
use crate::hangman::practice::sources::lists_of;
use crate::hangman::store::lists::ListRow;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

/// How many words of each stage are named.
const NAMED_WORDS: usize = 60;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_practice).service(change_lists);
}

#[derive(Template)]
#[template(path = "hangman/practice/overview.html")]
struct OverviewPage<'a> {
    frame: &'a Frame,
    /// There is none until the player has some words.
    standing: Option<Standing>,
    lists: Vec<ListRow>,
    /// Those that could be added.
    other_lists: Vec<ListRow>,
}

struct Standing {
    deck: Deck,
    queue: Queue,
    counts: Counts,
}

#[derive(Template)]
#[template(path = "hangman/practice/home.html")]
struct HomePart<'a> {
    frame: &'a Frame,
    standing: Standing,
}

impl Standing {
    async fn of(frame: &Frame) -> Result<Option<Self>> {
        let Some(player) = &frame.viewer else { return Ok(None) };
        let deck = Deck::of(&frame.site, player.id).await?;
        let has_words = !deck.words.is_empty() || deck.has_withheld_words();
        Ok(has_words.then(|| Self { queue: deck.queue(), counts: deck.counts(), deck }))
    }

    /// Each stage, with how many words it has and those of them that were answered last.
    fn stages(&self) -> [(Stage, usize, Vec<&PracticeWord>); 3] {
        let Counts { new, learning, known } = self.counts;
        [(Stage::New, new), (Stage::Learning, learning), (Stage::Known, known)].map(|(stage, count)| {
            let mut words: Vec<_> = self.deck.words.values().filter(|word| word.stage() == stage).collect();
            words.sort_by_key(|word| word.progress.map(|progress| -progress.answered_at));
            words.truncate(NAMED_WORDS);
            (stage, count, words)
        })
    }

    /// In how many days the next word is due, if none is now.
    fn days_to_wait(&self) -> Option<i64> {
        self.queue.next_day.map(|day| day - self.deck.today).filter(|&days| days > 0)
    }
}

/// What the front page says to a player who has words to practise.
pub async fn home_part(frame: &Frame) -> Result<String> {
    let Some(standing) = Standing::of(frame).await? else { return Ok(String::new()) };
    HomePart { frame, standing }.render().map_err(Failure::fault)
}

async fn show(frame: Frame) -> Result<HttpResponse> {
    let frame = &frame.translated().live();
    let site = &frame.site;
    let mut lists = Vec::new();
    let mut other_lists = Vec::new();
    if let Some(player) = &frame.viewer {
        lists = lists_of(site, player.id).await?;
        other_lists = site.lists().of(player).await?;
    }
    other_lists.extend(site.lists().offered().await?);
    other_lists.retain(|other| !other.challenge && lists.iter().all(|list| list.id != other.id));
    render(frame, &OverviewPage { frame, standing: Standing::of(frame).await?, lists, other_lists })
}

#[get("/practice")]
async fn show_practice(frame: Frame) -> Result<HttpResponse> {
    show(frame).await
}

#[post("/practice")]
async fn change_lists(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let Frame { site, form, .. } = &frame;
    let player = player_or_guest(&request).await?;
    let changed = match form.text("action") {
        "remove" => remove_list(site, &player, form.text("list")).await,
        _ => add_list(site, &player, form.text("list")).await,
    };
    match changed {
        Ok(()) => Ok(Notice::Saved.on(&request, PATH)),
        Err(failure) if failure.kind == Kind::Unavailable => Err(failure),
        Err(failure) => show(Frame::of(&request).refusing(failure)).await,
    }
}

//! "Play with a class": choosing how a list is to be played.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use parlour_hangman::Figure;
use parlour_hangman::lesson::Style;
use serde::Deserialize;

use super::opening::{DEFAULT_ROUNDS, MAX_ROUNDS, RoomOptions, WHOLE_LIST};
use super::spelling_options::Unclued;
use super::styles::ActivityKind;
use crate::accounts::visitors::player_or_guest;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::classes::MAX_TITLE_CHARS;
use crate::classes::store::classes::ClassRow;
use crate::hangman::lists::DEFAULT_LIST;
use crate::hangman::store::lists::ListRow;
use crate::web::extract::Query;
use crate::web::forms::Form;
use crate::web::frame::{Frame, render};

pub const CLOCKS: [u32; 7] = [10, 20, 30, 45, 60, 90, 120];
pub const TEAM_COUNTS: [u32; 7] = [2, 3, 4, 5, 6, 7, 8];

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_setup).service(open_room);
}

#[derive(Deserialize)]
struct Which {
    list: Option<String>,
}

#[derive(Template)]
#[template(path = "hangman/rooms/setup.html")]
struct SetupPage<'a> {
    frame: &'a Frame,
    list: &'a ListRow,
    /// Those that the viewer teaches.
    classes: Vec<ClassRow>,
}

impl SetupPage<'_> {
    fn most_rounds(&self) -> u32 {
        MAX_ROUNDS.min(self.list.edition.count as u32)
    }

    /// Whether the viewer may read the list's words, and so print them.
    fn can_print(&self) -> bool {
        let viewer = self.frame.viewer.as_ref().map(|viewer| viewer.id);
        self.list.owner_id.is_none() || self.list.owner_id == viewer
    }

    /// What a field was sent with, or else what it is offered with.
    fn value(&self, field: &str) -> String {
        match field {
            _ if self.frame.refusal.is_some() => self.frame.form.text(field).to_owned(),
            "style" => Style::Race.id().into(),
            "rounds" => DEFAULT_ROUNDS.min(self.most_rounds()).to_string(),
            "phrases" if self.most_rounds() <= WHOLE_LIST => self.most_rounds().to_string(),
            "phrases" => DEFAULT_ROUNDS.to_string(),

            _ => String::new(),
        }
    }
}

async fn show(frame: Frame, list: &ListRow) -> Result<HttpResponse> {
    let frame = &frame.translated();
    let mut classes = match &frame.viewer {
        Some(viewer) => frame.site.classes().of(viewer).await?,
        None => Vec::new(),
    };
    classes.retain(|class| !class.is_archived());
    render(frame, &SetupPage { frame, list, classes })
}

#[get("/hangman/rooms/new")]
async fn show_setup(frame: Frame, Query(which): Query<Which>) -> Result<HttpResponse> {
    frame.require_uploader()?;
    let list =
        frame.site.lists().find_for(frame.viewer.as_ref(), which.list.as_deref().unwrap_or(DEFAULT_LIST)).await?;
    show(frame, &list).await
}

#[post("/hangman/rooms/new")]
async fn open_room(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let site = &frame.site;
    let form = &frame.form;
    let list = site.lists().find_for(frame.viewer.as_ref(), form.text("list")).await?;
    let open = async {
        let options = options_in(&frame)?;
        let host = player_or_guest(&request).await?;
        super::opening::open(site, &host, &options, None).await
    };
    match open.await {
        Ok(room) => Ok(site.settings.links.redirect(&room.host_path())),
        Err(failure) if failure.kind == Kind::Unavailable => Err(failure),
        Err(failure) => show(Frame::of(&request).refusing(failure), &list).await,
    }
}

/// The form has fields for every style, of which only the chosen one's count.
pub fn options_in(frame: &Frame) -> Result<RoomOptions> {
    let form = &frame.form;
    let (activity, style) =
        ActivityKind::with_style(form.text("style")).unwrap_or((ActivityKind::Hangman, Style::Race));
    let mut options = RoomOptions {
        activity,
        style,
        list: Some(form.text("list").to_owned()),
        title: form.has("title").then(|| form.text("title").to_owned()),
        figure: Figure::from_id(form.text("figure")),
        rounds: None,
        seconds: None,
        teams: None,
        closes_at: None,
        capitals: None,
        unclued: None,
        practice_first: None,
    };
    if style == Style::Homework {
        options.rounds = optional_number(form, "phrases")?;
        options.closes_at = frame.sent_time("closes_at")?;
    } else {
        options.rounds = optional_number(form, "rounds")?;
        options.seconds = optional_number(form, "seconds")?;
        options.teams = optional_number(form, "teams")?;
    }
    if activity == ActivityKind::Spelling {
        options.teams = None;
        options.capitals = Some(form.has("capitals"));
        options.practice_first = Some(!form.has("no_practice"));
        options.unclued = match form.text("unclued") {
            "leave_out" => Some(Unclued::LeaveOut),
            "speak" => Some(Unclued::Speak),
            _ => None,
        };
    }

    Ok(options)
}

fn optional_number(form: &Form, field: &'static str) -> Result<Option<u32>> {
    let text = form.text(field).trim();
    if text.is_empty() {
        return Ok(None);
    }
    let number = text.parse().map_err(|_| Failure::invalid_translatable(Message::new("error-number")).about(field))?;
    Ok(Some(number))
}

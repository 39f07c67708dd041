//! "Play with a class": choosing how a list is to be played.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use parlour_hangman::Figure;
use parlour_hangman::lesson::Style;
use serde::Deserialize;

use super::opening::{DEFAULT_ROUNDS, MAX_ROUNDS, RoomOptions};
use crate::accounts::visitors::player_or_guest;
use crate::base::clock::DAY;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::hangman::lists::DEFAULT_LIST;
use crate::hangman::store::lists::ListRow;
use crate::web::extract::Query;
use crate::web::forms::Form;
use crate::web::frame::{Frame, render};

/// Homework is offered as the whole of a list that is no longer than this.
const WHOLE_LIST: u32 = 40;
const CLOCKS: [u32; 7] = [10, 20, 30, 45, 60, 90, 120];
const TEAM_COUNTS: [u32; 7] = [2, 3, 4, 5, 6, 7, 8];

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
}

impl SetupPage<'_> {
    fn most_rounds(&self) -> u32 {
        MAX_ROUNDS.min(self.list.edition.count as u32)
    }

    /// What a field was sent with, or else what it is offered with.
    fn value(&self, field: &str) -> String {
        let clock = &self.frame.site.store.clock;
        let in_a_week = clock.local(clock.now() + 7 * DAY);
        match field {
            _ if self.frame.refusal.is_some() => self.frame.form.text(field).to_owned(),
            "style" => Style::Race.id().into(),
            "rounds" => DEFAULT_ROUNDS.min(self.most_rounds()).to_string(),
            "phrases" if self.most_rounds() <= WHOLE_LIST => self.most_rounds().to_string(),
            "phrases" => DEFAULT_ROUNDS.to_string(),
            "closes_at" => in_a_week.strftime("%Y-%m-%dT%H:00").to_string(),
            _ => String::new(),
        }
    }
}

fn show(frame: Frame, list: &ListRow) -> Result<HttpResponse> {
    let frame = &frame.translated();
    render(frame, &SetupPage { frame, list })
}

#[get("/hangman/rooms/new")]
async fn show_setup(frame: Frame, Query(which): Query<Which>) -> Result<HttpResponse> {
    frame.require_uploader()?;
    let list = frame.site.lists().find(which.list.as_deref().unwrap_or(DEFAULT_LIST)).await?;
    show(frame, &list)
}

#[post("/hangman/rooms/new")]
async fn open_room(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let site = &frame.site;
    let form = &frame.form;
    let list = site.lists().find(form.text("list")).await?;
    let open = async {
        let options = options(form, &site.store.clock.zone())?;
        let host = player_or_guest(&request).await?;
        super::opening::open(site, &host, &options).await
    };
    match open.await {
        Ok(room) => Ok(site.settings.links.redirect(&room.host_path())),
        Err(failure) if failure.kind == Kind::Unavailable => Err(failure),
        Err(failure) => show(Frame::of(&request).refusing(failure), &list),
    }
}

/// The form has fields for every style, of which only the chosen one's count.
fn options(form: &Form, zone: &TimeZone) -> Result<RoomOptions> {
    let style = Style::from_id(form.text("style")).unwrap_or(Style::Race);
    let mut options = RoomOptions {
        style,
        list: Some(form.text("list").to_owned()),
        figure: Figure::from_id(form.text("figure")),
        rounds: None,
        seconds: None,
        teams: None,
        closes_at: None,
    };
    if style == Style::Homework {
        options.rounds = optional_number(form, "phrases")?;
        options.closes_at = Some(closing_time(form, zone)?);
    } else {
        options.rounds = optional_number(form, "rounds")?;
        options.seconds = optional_number(form, "seconds")?;
        options.teams = optional_number(form, "teams")?;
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

/// The time is in the site's zone, unless the page's script has said how many minutes ahead of UTC the browser is.
fn closing_time(form: &Form, zone: &TimeZone) -> Result<jiff::Timestamp> {
    let read = || {
        let time: DateTime = form.text("closes_at").parse()?;
        match form.text("offset").parse::<i16>() {
            Ok(minutes) => Offset::from_seconds(i32::from(minutes) * 60)?.to_timestamp(time),
            Err(_) => zone.to_timestamp(time),
        }
    };
    read().map_err(|_| Failure::invalid_translatable(Message::new("error-closing-time")).about("closes_at"))
}

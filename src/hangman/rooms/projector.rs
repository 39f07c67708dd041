//! The host's screen, which the whole class sees.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::Outcome;
use parlour_hangman::lesson::{Leaders, Phase, Pupil, Style, Team};

use super::extract::{Hosting, room_in_path};
use super::live::{self, Drawn, Screen};
use super::{door_path, host_path, link_path};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::hangman::pages::board::{PhraseBoard, direction, verdict_message};
use crate::rooms::{Room, RoomView};
use crate::web::external_address::{ExternalAddress, Reach};
use crate::web::frame::Frame;
use crate::web::site::Site;

/// How many guesses of a vote have a bar.
const VOTE_BARS: usize = 6;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_projector).service(direct_lesson).service(follow_projector).service(get_qr_code);
}

#[derive(Template)]
#[template(path = "hangman/rooms/projector.html")]
struct Projector<'a> {
    frame: &'a Frame,
    room: &'a Room,
    view: &'a RoomView<'a>,
    outside: &'a ExternalAddress,
    path: String,
}

/// One place in the standings or on the podium.
struct Placing {
    place: usize,
    /// A pupil's nickname, or nothing for a team.
    nickname: Option<String>,
    team: Option<u8>,
    score: f64,
}

impl Projector<'_> {
    /// The shared board. In a race it is blank until the round is over.
    fn slate(&self) -> Option<PhraseBoard<'_>> {
        let (frame, language, puzzle) = (self.frame, self.view.language, self.view.puzzle?);
        Some(match &self.view.round {
            Some(round) => PhraseBoard::of(frame, round, language, self.view.figure),
            None => {
                let (places, category, hint) = (&puzzle.places, puzzle.category.as_deref(), puzzle.hint.as_deref());
                PhraseBoard { frame, language, figure: None, places, category, hint, is_won: puzzle.phrase.is_some() }
            }
        })
    }

    fn done(&self) -> usize {
        self.view.players.iter().filter(|player| player.done).count()
    }

    fn finders(&self) -> usize {
        self.view.players.iter().filter(|player| player.progress == 100).count()
    }

    fn first_finders(&self) -> Vec<&Pupil> {
        self.room.lesson.first_finders()
    }

    /// Everyone's progress, the furthest first, so that no bar can be traced to a name.
    fn skyline(&self) -> Vec<u8> {
        let mut heights: Vec<u8> = self.view.players.iter().map(|player| player.progress).collect();
        heights.sort_unstable_by(|one, other| other.cmp(one));
        heights
    }

    /// The step of the stylesheet at which everyone's name fits.
    fn crowd(&self) -> &'static str {
        let letters: usize = self.view.players.iter().map(|player| player.nickname.chars().count() + 4).sum();
        [(200, "few"), (450, "class"), (1200, "year")].iter().find(|step| letters <= step.0).map_or("school", |it| it.1)
    }

    /// The best pupils, and how many more are level with the last of them.
    fn leaders(&self) -> (Vec<Placing>, usize) {
        let Leaders { named, level_with_them } = self.room.lesson.leaders();
        let placing = |(place, pupil): (usize, &Pupil)| Placing {
            place,
            nickname: Some(pupil.nickname.text.clone()),
            team: pupil.team,
            score: pupil.score() as f64,
        };
        (named.into_iter().map(placing).collect(), level_with_them)
    }

    /// The same for the teams.
    fn leading_teams(&self) -> (Vec<Placing>, usize) {
        let Leaders { named, level_with_them } = self.room.lesson.leading_teams();
        let placing = |(place, team): (usize, Team)| Placing {
            place,
            nickname: None,
            team: Some(team.number),
            score: team.shown_score(),
        };
        (named.into_iter().map(placing).collect(), level_with_them)
    }
}

fn draw(frame: &Frame, room: &Room, host: &Player, outside: &ExternalAddress) -> Result<Drawn> {
    let view = &room.view_for_class(host);
    let html =
        Projector { frame, room, view, outside, path: host_path(&room.code) }.render().map_err(Failure::fault)?;
    let refresh_seconds = if view.style == Style::Homework { 30 } else { 4 };
    Ok(Drawn { html, refresh_seconds: Some(refresh_seconds).filter(|_| view.phase != Phase::Ended) })
}

fn show(request: &HttpRequest, frame: Frame, room: &Room, host: &Player) -> Result<HttpResponse> {
    let frame = &frame.translated().live();
    live::show(frame, room, Screen::Projector, draw(frame, room, host, &ExternalAddress::of(request))?)
}

#[get("/hangman/rooms/{code}")]
async fn show_projector(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let room = room_in_path(&request).await?;
    match frame.viewer.clone().filter(|viewer| room.is_hosted_by(viewer)) {
        Some(host) => show(&request, frame, &room, &host),
        // A host may well pass on the address of this page rather than the one on it.
        None => Ok(frame.site.settings.links.redirect(&door_path(&room.code))),
    }
}

#[post("/hangman/rooms/{code}")]
async fn direct_lesson(request: HttpRequest, frame: Frame, Hosting(host, room): Hosting) -> Result<HttpResponse> {
    match live::play(&frame, &room, &host).await {
        Ok(_) => Ok(frame.site.settings.links.redirect(&host_path(&room.code))),
        Err(failure) => show(&request, frame.refusing(failure), &room, &host),
    }
}

#[get("/hangman/rooms/{code}/events")]
async fn follow_projector(request: HttpRequest, Hosting(host, room): Hosting) -> Result<HttpResponse> {
    let outside = ExternalAddress::of(&request);
    live::follow(&request, &room, host, move |frame, room, host| draw(frame, room, host, &outside))
}

#[get("/hangman/rooms/{code}/qr.svg")]
async fn get_qr_code(request: HttpRequest, Hosting(_, room): Hosting) -> Result<HttpResponse> {
    ExternalAddress::of(&request).qr_code(&link_path(Site::of(&request), &room.code))
}

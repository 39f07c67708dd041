//! A pupil's own screen.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::lesson::{Objection, Phase, Pupil, SeatId, Style};
use parlour_hangman::{MAX_MISSES, MAX_PHRASE_CHARS, MISS_COST, Outcome, POINTS_PER_PLACE, RoundView};

use super::extract::{AtRoom, room_in_path};
use super::join::{FROM_SEAT, ask_for_code, is_about_code, seat_of};
use super::live::{self, Drawn, Screen, seconds_left};
use super::{door_path, seat_path};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::hangman::pages::board::{Keyboard, PhraseBoard, verdict_message};
use crate::rooms::{Room, RoomView};
use crate::web::frame::Frame;
use crate::web::notice::Notice;

/// How often a page without JavaScript looks again while its pupil waits for the others.
const WAITING_SECONDS: i64 = 3;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_seat).service(play_move).service(follow_seat);
}

/// A room's code and a seat's number.
type SeatInPath = web::Path<(String, SeatId)>;

#[derive(Template)]
#[template(path = "hangman/rooms/pupil.html")]
struct PupilScreen<'a> {
    frame: &'a Frame,
    room: &'a Room,
    view: &'a RoomView<'a>,
    pupil: &'a Pupil,
}

impl PupilScreen<'_> {
    /// The board on show. Once a room has ended, that can only be practice.
    fn board(&self) -> Option<&RoundView> {
        self.view.round.as_ref().filter(|_| self.view.phase != Phase::Ended || self.view.practice)
    }

    fn is_playing(&self) -> bool {
        self.board().is_some_and(|round| round.outcome.is_none())
    }

    fn slate<'a>(&'a self, round: &'a RoundView) -> PhraseBoard<'a> {
        PhraseBoard::of(self.frame, round, self.view.language, self.view.figure)
    }

    fn keys<'a>(&'a self, round: &'a RoundView) -> Keyboard<'a> {
        let RoomView { language, ref keyboard, turn, my_vote: chosen, .. } = *self.view;
        Keyboard { frame: self.frame, language, keys: keyboard, round, version: turn.0.to_string(), chosen }
    }

    /// Their vote, with a letter as it is printed on its key.
    fn vote(&self) -> Option<String> {
        let vote = self.view.my_vote?;
        Some(vote.parse().map_or_else(|_| vote.to_owned(), |key| self.view.language.label(key).to_string()))
    }

    /// Their place, if it is in the upper half.
    fn place(&self) -> Option<usize> {
        let score = self.pupil.score();
        let pupils = &self.room.lesson.pupils;
        let place = 1 + pupils.iter().filter(|other| other.score() > score).count();
        (score > 0 && place <= pupils.len() / 2).then_some(place)
    }

    /// Stays the same for as long as a tap that is waiting to be sent still means what it did: a round, or one vote.
    fn board_id(&self) -> u64 {
        if self.view.style == Style::Together { self.view.turn.0 } else { self.view.turn.board() }
    }

    /// Whether their homework is done or closed.
    fn has_handed_in(&self) -> bool {
        self.view.style == Style::Homework && (self.view.phase == Phase::Ended || self.room.lesson.is_done(self.pupil))
    }

    fn missed(&self) -> usize {
        self.room.lesson.missed_by(self.pupil).len()
    }

    fn refresh_seconds(&self) -> Option<i64> {
        match self.view.phase {
            _ if self.view.style == Style::Homework => None,
            Phase::Ended => None,
            Phase::Round if self.is_playing() && self.view.my_vote.is_none() => seconds_left(self.frame, self.room),
            Phase::Lobby | Phase::Round | Phase::Between => Some(WAITING_SECONDS),
        }
    }
}

/// The live part of a pupil's page.
fn draw(frame: &Frame, room: &Room, player: &Player) -> Result<Drawn> {
    let pupil = room.lesson.pupil(player.id).ok_or(Objection::NotSeated)?;
    let screen = PupilScreen { frame, room, view: &room.view_for(player), pupil };
    Ok(Drawn { html: screen.render().map_err(Failure::fault)?, refresh_seconds: screen.refresh_seconds() })
}

/// The browser's player, if the seat in the path is theirs.
fn sitter(frame: &Frame, room: &Room, seat: SeatId) -> Option<Player> {
    seat_of(frame, room).filter(|pupil| pupil.seat == seat).and(frame.viewer.clone())
}

/// Where anybody else is sent. A window may have been left open while the next pupil joined in another.
fn back_to_door(frame: &Frame, room: &Room) -> HttpResponse {
    let query = if seat_of(frame, room).is_some() { "" } else { FROM_SEAT };
    frame.site.settings.links.redirect(&(door_path(&room.code) + query))
}

fn show(frame: Frame, room: &Room, player: &Player, seat: SeatId) -> Result<HttpResponse> {
    let frame = &frame.translated().live().returning_to(door_path(&room.code));
    live::show(frame, room, Screen::Pupil(seat), draw(frame, room, player)?)
}

#[get("/join/{code}/{seat}")]
async fn show_seat(request: HttpRequest, frame: Frame, path: SeatInPath) -> Result<HttpResponse> {
    let (_, seat) = path.into_inner();
    let room = match room_in_path(&request).await {
        Err(failure) if is_about_code(&failure) => return ask_for_code(frame.refusing(failure), "").await,
        room => room?,
    };
    match sitter(&frame, &room, seat) {
        Some(player) => show(frame, &room, &player, seat),
        None => Ok(back_to_door(&frame, &room)),
    }
}

#[post("/join/{code}/{seat}")]
async fn play_move(request: HttpRequest, frame: Frame, path: SeatInPath) -> Result<HttpResponse> {
    let (_, seat) = path.into_inner();
    let room = room_in_path(&request).await?;
    let Some(player) = sitter(&frame, &room, seat) else { return Ok(back_to_door(&frame, &room)) };
    let page = seat_path(&room.code, seat);
    match live::play(&frame, &room, &player).await {
        Ok(false) if room.lesson.plan.style == Style::Together => Ok(Notice::VoteLate.on(&request, &page)),
        // On a pupil's own board, a move that comes too late is a second click, or the round is plainly over.
        Ok(_) => Ok(frame.site.settings.links.redirect(&page)),
        Err(failure) => show(frame.refusing(failure), &room, &player, seat),
    }
}

#[get("/join/{code}/{seat}/events")]
async fn follow_seat(request: HttpRequest, AtRoom(player, room): AtRoom, path: SeatInPath) -> Result<HttpResponse> {
    let (_, seat) = path.into_inner();
    room.lesson.pupil(player.id).filter(|pupil| pupil.seat == seat).ok_or(Objection::NotSeated)?;
    live::follow(&request, &room, player, draw)
}

//! The live part of a pupil's own screen.

use askama::Template;
use parlour_hangman::lesson::{Phase, Pupil, Style};
use parlour_hangman::{MAX_MISSES, MAX_PHRASE_CHARS, MISS_COST, Outcome, POINTS_PER_PLACE, RoundView};
use parlour_room::RoomError;

use super::LessonRoom;
use super::view::RoomView;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::hangman::pages::board::{Keyboard, PhraseBoard, verdict_message};
use crate::rooms::Drawn;
use crate::web::frame::Frame;

/// How often a page without JavaScript looks again while its pupil waits for the others.
pub const WAITING_SECONDS: i64 = 3;

#[derive(Template)]
#[template(path = "hangman/rooms/pupil.html")]
struct PupilScreen<'a> {
    frame: &'a Frame,
    room: &'a LessonRoom,
    view: &'a RoomView<'a>,
    pupil: &'a Pupil,
    seat_code: Option<String>,
}

impl PupilScreen<'_> {
    /// The board on show. Once a room has ended, that can only be practice.
    fn board(&self) -> Option<&RoundView> {
        self.view.round.as_ref().filter(|_| self.view.phase != Phase::Ended || self.view.practice)
    }

    fn is_playing(&self) -> bool {
        self.board().is_some_and(|round| round.outcome.is_none())
    }

    fn phrase_board<'a>(&'a self, round: &'a RoundView) -> PhraseBoard<'a> {
        PhraseBoard::of(self.frame, round, self.view.language, self.view.figure)
    }

    fn keys<'a>(&'a self, round: &'a RoundView) -> Keyboard<'a> {
        let RoomView { language, ref keyboard, turn, my_vote: chosen, .. } = *self.view;
        Keyboard { frame: self.frame, language, keys: keyboard, round, version: turn.0.to_string(), chosen }
    }

    /// Their vote, with a letter as it is printed on its key.
    fn vote(&self) -> Option<String> {
        let vote = self.view.my_vote?;
        match vote.parse() {
            Ok(key) => Some(self.view.language.label(key).to_string()),
            Err(_) => Some(vote.to_owned()),
        }
    }

    /// Their place, if it is in the upper half.
    fn place(&self) -> Option<usize> {
        let score = self.pupil.score();
        let roster = &self.room.activity().roster;
        let place = 1 + roster.pupils().filter(|other| other.score() > score).count();
        (score > 0 && place <= roster.attending().count() / 2).then_some(place)
    }

    /// Stays the same for as long as a tap that is waiting to be sent still means what it did: a round, or one vote.
    fn board_id(&self) -> u64 {
        if self.view.style == Style::Together { self.view.turn.0 } else { self.view.turn.board() }
    }

    /// Whether their homework is done or closed.
    fn has_handed_in(&self) -> bool {
        let is_over = self.view.phase == Phase::Ended || self.room.activity().is_done(self.pupil);
        self.view.style == Style::Homework && is_over
    }

    fn missed(&self) -> usize {
        self.room.activity().missed_by(self.pupil).len()
    }

    fn refresh_seconds(&self) -> Option<i64> {
        match self.view.phase {
            _ if self.view.style == Style::Homework => None,
            Phase::Ended => None,
            Phase::Round if self.is_playing() && self.view.my_vote.is_none() => {
                self.room.seconds_left(self.frame.site.store.clock.now())
            }
            Phase::Lobby | Phase::Round | Phase::Between => Some(WAITING_SECONDS),
        }
    }
}

pub fn draw(frame: &Frame, room: &LessonRoom, player: &Player) -> Result<Drawn> {
    let pupil = room.pupil_of(player).ok_or(RoomError::NotSeated)?;
    let seat_code = frame.site.rooms().seat_code_of(room, player);
    let screen = PupilScreen { frame, room, view: &room.view_for(player), pupil, seat_code };
    Ok(Drawn { html: screen.render().map_err(Failure::fault)?, refresh_seconds: screen.refresh_seconds() })
}

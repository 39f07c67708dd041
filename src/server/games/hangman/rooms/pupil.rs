//! A pupil's own screen.

use askama::Template;

use super::live::{Drawn, seconds_left};
use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::games::hangman::lesson::{Objection, Phase, Pupil, Style};
use crate::games::hangman::{MAX_MISSES, MAX_PHRASE_CHARS, MISS_COST, Outcome, POINTS_PER_PLACE, RoundView};
use crate::rooms::{Room, RoomView};
use crate::server::games::hangman::slate::{Keys, Slate, verdict_message};
use crate::server::pages::frame::Frame;

/// How often a page without JavaScript looks again while its pupil waits for the others.
const WAITING_SECONDS: i64 = 3;

#[derive(Template)]
#[template(path = "rooms/pupil.html")]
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

    fn slate<'a>(&'a self, round: &'a RoundView) -> Slate<'a> {
        Slate::of(self.frame, round, self.view.language, self.view.figure)
    }

    fn keys<'a>(&'a self, round: &'a RoundView) -> Keys<'a> {
        let RoomView { language, ref keyboard, turn, my_vote: chosen, .. } = *self.view;
        Keys { frame: self.frame, language, keys: keyboard, round, version: turn.0.to_string(), chosen }
    }

    /// Their vote, with a letter as it is printed on its key.
    fn vote(&self) -> Option<String> {
        let vote = self.view.my_vote?;
        Some(vote.parse().map_or_else(|_| vote.to_owned(), |key| self.view.language.label(key).to_string()))
    }

    /// Their place, if it is in the upper half.
    fn place(&self) -> Option<usize> {
        let (score, players) = (self.pupil.score(), self.view.players);
        let place = 1 + players.iter().filter(|other| other.score > score).count();
        (score > 0 && place <= players.len() / 2).then_some(place)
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
pub fn draw(frame: &Frame, room: &Room, player: &Player) -> Result<Drawn> {
    let pupil = room.lesson.pupil(player.id).ok_or(Objection::NotSeated)?;
    let screen = PupilScreen { frame, room, view: &room.view_for(player), pupil };
    Ok(Drawn { html: screen.render().map_err(Failure::fault)?, refresh_seconds: screen.refresh_seconds() })
}

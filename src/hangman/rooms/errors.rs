//! A lesson's errors as failures: a code for programs, and a message for any language.

use parlour_hangman::lesson::LessonError;

use crate::base::failure::{Failure, Kind};
use crate::base::locale::Message;

impl From<LessonError> for Failure {
    fn from(error: LessonError) -> Self {
        let conflict = |code, message| Self::translatable(Kind::Conflict, code, Message::new(message));
        match error {
            LessonError::NoRound => conflict("no_round", "error-no-round"),
            LessonError::RoundOpen => conflict("round_open", "error-round-open"),
            LessonError::NoneLeft => conflict("none_left", "error-none-left"),
            LessonError::NotFinished => conflict("not_finished", "error-homework-first"),
            LessonError::NoVotes => conflict("no_votes", "error-no-votes"),
            LessonError::WrongStyle => conflict("wrong_style", "error-wrong-style"),
            LessonError::Stale => conflict("stale_turn", "error-stale-turn"),
            LessonError::Room(error) => error.into(),
            LessonError::Refused(refusal) => refusal.into(),
        }
    }
}

//! A lesson's objections as failures: a code for programs, and a message for any language.

use parlour_hangman::lesson::{MAX_PUPILS, Objection};

use crate::base::failure::{Failure, Kind};
use crate::base::locale::Message;

/// No room has that code.
pub fn no_such_room() -> Failure {
    Failure::said(Kind::NotFound, "not_found", Message::new("error-no-room")).about("code")
}

impl From<Objection> for Failure {
    fn from(objection: Objection) -> Self {
        let say = Message::new;
        let conflict = |code, message| Self::said(Kind::Conflict, code, message);
        match objection {
            Objection::NotHost => Self::said(Kind::Forbidden, "not_host", say("error-not-host")),
            Objection::NotSeated => Self::said(Kind::Forbidden, "not_seated", say("error-not-seated")),
            Objection::NoSuchSeat => Self::said(Kind::NotFound, "not_found", say("error-no-seat")),
            Objection::NicknameTaken => conflict("nickname_taken", say("error-nickname-taken")).about("nickname"),
            Objection::NicknameAlike(other) => {
                conflict("nickname_taken", say("error-nickname-alike").with("name", other)).about("nickname")
            }
            Objection::NicknameBarred => conflict("nickname_barred", say("error-nickname-barred")).about("nickname"),
            Objection::AlreadySeated => conflict("already_seated", say("error-already-seated")).about("nickname"),
            Objection::Locked => conflict("room_locked", say("error-room-locked")),
            Objection::Full => conflict("full", say("error-room-full").with("most", MAX_PUPILS)),
            Objection::Ended => conflict("finished", say("error-room-ended")),
            Objection::NoRound => conflict("no_round", say("error-no-round")),
            Objection::RoundOpen => conflict("round_open", say("error-round-open")),
            Objection::NoneLeft => conflict("none_left", say("error-none-left")),
            Objection::NotFinished => conflict("not_finished", say("error-homework-first")),
            Objection::NoVotes => conflict("no_votes", say("error-no-votes")),
            Objection::WrongStyle => conflict("wrong_style", say("error-wrong-style")),
            Objection::Stale => conflict("stale_turn", say("error-stale-turn")),
            Objection::Refused(refusal) => refusal.into(),
        }
    }
}

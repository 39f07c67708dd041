//! A room's errors as failures: a code for programs, and a message for any language.

use parlour_room::{MAX_SEATS, RoomError};

use crate::base::failure::{Failure, Kind};
use crate::base::locale::Message;

pub fn no_such_room() -> Failure {
    Failure::translatable(Kind::NotFound, "not_found", Message::new("error-no-room")).about("code")
}

/// The field that the refusal of a stranger to a class's room is about.
pub const CARD_FIELD: &str = "card";

/// A room that is set for a class does not exist for anyone else.
pub fn only_for_its_class() -> Failure {
    Failure::translatable(Kind::NotFound, "not_found", Message::new("error-class-only")).about(CARD_FIELD)
}

pub fn managed_by_its_class() -> Failure {
    let detail = "This room is an assignment's. Change the assignment, or its class's pupils, instead.";
    Failure::new(Kind::Conflict, "class_room", detail)
}

impl From<RoomError> for Failure {
    fn from(error: RoomError) -> Self {
        let say = Message::new;
        let conflict = |code, message| Self::translatable(Kind::Conflict, code, message);
        match error {
            RoomError::NotHost => Self::translatable(Kind::Forbidden, "not_host", say("error-not-host")),
            RoomError::NotSeated => Self::translatable(Kind::Forbidden, "not_seated", say("error-not-seated")),
            RoomError::NoSuchSeat => Self::translatable(Kind::NotFound, "not_found", say("error-no-seat")),
            RoomError::NicknameTaken => conflict("nickname_taken", say("error-nickname-taken")).about("nickname"),
            RoomError::NicknameAlike(other) => {
                conflict("nickname_taken", say("error-nickname-alike").with("name", other)).about("nickname")
            }
            RoomError::NicknameBarred => conflict("nickname_barred", say("error-nickname-barred")).about("nickname"),
            RoomError::AlreadySeated => conflict("already_seated", say("error-already-seated")).about("nickname"),
            RoomError::Locked => conflict("room_locked", say("error-room-locked")),
            RoomError::Full => conflict("full", say("error-room-full").with("most", MAX_SEATS)),
            RoomError::Ended => conflict("finished", say("error-room-ended")),
        }
    }
}

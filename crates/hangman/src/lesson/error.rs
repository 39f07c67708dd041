//! Why a move in a lesson was not played.

use parlour_core::Refusal;
use parlour_room::RoomError;

#[derive(Clone, Debug, PartialEq)]
pub enum LessonError {
    /// No round is open.
    NoRound,
    /// The pupil's round is still open.
    RoundOpen,
    /// The pupil has had every phrase, or has missed none to practise.
    NoneLeft,
    /// Practice comes after the homework.
    NotFinished,
    /// There is no vote to count.
    NoVotes,
    /// This style has no such move.
    WrongStyle,
    /// The move was chosen at an earlier turn.
    Stale,
    /// The room's rules refuse it.
    Room(RoomError),
    /// Hangman's own rules refuse it.
    Refused(Refusal),
}

impl From<RoomError> for LessonError {
    fn from(error: RoomError) -> Self {
        Self::Room(error)
    }
}

impl From<Refusal> for LessonError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

//! What can be done in a lesson, and why it may be refused.

use std::collections::BTreeSet;

use parlour_core::Refusal;
use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::plan::Style;
use super::pupil::{Nickname, SeatId};

/// Who is moving. A host may have a seat too.
#[derive(Clone, Copy)]
pub struct Actor {
    /// Their key among the site's players.
    pub player: i64,
    /// Whether the room is theirs.
    pub is_host: bool,
}

/// One move.
#[derive(Clone, Debug)]
pub enum Act {
    /// Take a seat.
    Join(Nickname),
    /// Rename a seat, or say whether the next to give its nickname takes it over.
    Amend { seat: SeatId, nickname: Option<Nickname>, is_released: Option<bool> },
    /// Take seats away, with their marks.
    Remove(Removal),
    /// Turn newcomers away, or let them in again.
    Lock(bool),
    /// Begin the class's next round, or in homework the pupil's own.
    NextRound,
    /// Guess, or vote for a guess.
    Guess(Attempt),
    /// Show the hint.
    Hint,
    /// Close the vote without waiting for the rest.
    Tally,
    /// End the round without waiting for the rest.
    Reveal,
    /// Try a missed phrase of the homework again, for no marks.
    Practise,
    /// End the lesson.
    Finish,
}

/// Which seats are taken away.
#[derive(Clone, Debug)]
pub enum Removal {
    /// This one, which must be there.
    One(SeatId),
    /// Those of these that are still there.
    Several(BTreeSet<SeatId>),
    /// All that were taken after this one, which need not be there any more.
    After(SeatId),
}

impl Removal {
    pub(super) fn includes(&self, seat: SeatId) -> bool {
        match self {
            Self::One(one) => seat == *one,
            Self::Several(seats) => seats.contains(&seat),
            Self::After(last_kept) => seat > *last_kept,
        }
    }
}

impl Act {
    pub(super) fn is_for_host(&self, style: Style) -> bool {
        match self {
            Self::Join(_) | Self::Guess(_) | Self::Practise => false,
            Self::NextRound => style != Style::Homework,
            Self::Hint => style == Style::Together,
            Self::Amend { .. } | Self::Remove(_) | Self::Lock(_) | Self::Tally | Self::Reveal | Self::Finish => true,
        }
    }

    /// Whether a move that was chosen at one turn would mean something else at the present one.
    pub(super) fn is_stale(&self, chosen_at: Turn, present: Turn) -> bool {
        match self {
            Self::Guess(_) | Self::Tally => chosen_at != present,
            Self::NextRound | Self::Hint | Self::Reveal | Self::Practise => chosen_at.board() != present.board(),
            Self::Join(_) | Self::Amend { .. } | Self::Remove(_) | Self::Lock(_) | Self::Finish => false,
        }
    }
}

/// Which board somebody is looking at, and after how many guesses. Unlike a room's version, others' moves leave it alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = RoomTurn)]
pub struct Turn(pub u64);

impl Turn {
    /// More guesses than any round can take.
    const PER_BOARD: u64 = 1000;

    pub(super) fn at(board: usize, guesses: usize) -> Self {
        Self(board as u64 * Self::PER_BOARD + guesses as u64)
    }

    /// Which board it is on.
    pub fn board(self) -> u64 {
        self.0 / Self::PER_BOARD
    }
}

/// Why a move was not played.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    /// Only the host may.
    NotHost,
    /// Only a pupil may.
    NotSeated,
    /// No pupil has that seat.
    NoSuchSeat,
    /// Another pupil has that nickname.
    NicknameTaken,
    /// Another pupil has this nickname, which the new one looks like.
    NicknameAlike(String),
    /// The host has taken that nickname away from somebody.
    NicknameBarred,
    /// The player has a seat under another nickname.
    AlreadySeated,
    /// The host has locked the room.
    Locked,
    /// Every seat is taken.
    Full,
    /// The lesson is over.
    Ended,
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
    /// Hangman's own rules refuse it.
    Refused(Refusal),
}

impl From<Refusal> for Objection {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

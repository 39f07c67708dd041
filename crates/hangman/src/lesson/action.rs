//! The moves of a lesson.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::plan::Style;

/// An action, with what its player was looking at.
pub struct LessonMove {
    pub action: Action,
    /// If it is given, the move is refused once the player's board has moved on from this turn.
    pub turn: Option<RoomTurn>,
}

#[derive(Clone, Debug)]
pub enum Action {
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
    /// Count a spelling that was given in a test as right for everyone, or stop doing so.
    Accept { phrase: usize, typed: String, is_accepted: bool },
}

impl Action {
    pub(super) fn is_for_host(&self, style: Style) -> bool {
        match self {
            Self::Guess(_) | Self::Practise => false,
            Self::NextRound => style != Style::Homework,
            Self::Hint => style == Style::Together,
            Self::Tally | Self::Reveal | Self::Accept { .. } => true,
        }
    }

    /// Whether an action that was chosen at one turn would mean something else at the present one.
    pub(super) fn is_stale(&self, chosen_at: RoomTurn, present: RoomTurn) -> bool {
        match self {
            Self::Guess(_) | Self::Tally => chosen_at != present,
            Self::NextRound | Self::Hint | Self::Reveal | Self::Practise => chosen_at.board() != present.board(),
            Self::Accept { .. } => false,
        }
    }
}

/// Which board somebody is looking at, and after how many guesses. Unlike a room's version, others' moves leave it alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomTurn(pub u64);

impl RoomTurn {
    /// More guesses than any round can take.
    const PER_BOARD: u64 = 1000;

    pub(super) fn at(board: usize, guesses: usize) -> Self {
        Self(board as u64 * Self::PER_BOARD + guesses as u64)
    }

    pub fn board(self) -> u64 {
        self.0 / Self::PER_BOARD
    }
}

//! Spaced practice: when each word falls due, which one comes next, and a learner's streak.
//!
//! It knows no words and no clock. Days are numbers, which the caller counts in its own time zone.

mod memory;
mod progress;
mod queue;
mod streak;
#[cfg(test)]
mod tests;

pub use memory::{Memory, Recall};
pub use progress::{Progress, Stage};
pub use queue::{NEW_WORDS_A_DAY, Queue, QueuedWord, SITTING_WORDS};
pub use streak::{PractisedDay, streak};

/// Days since 1970.
pub type Day = i64;

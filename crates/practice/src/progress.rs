//! How far a learner has got with one word.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Day;
use crate::memory::{Memory, Recall};

/// A word is known once it is expected to last a week.
const KNOWN_STABILITY: f64 = 7.0;

/// How well a word is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PracticeStage")]
pub enum Stage {
    /// It has not been practised yet.
    New,
    Learning,
    /// It is expected to be remembered for a week or more.
    Known,
}

/// What practice has recorded of a word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub memory: Memory,
    pub started_on: Day,
    /// Whether the last answer was wrong. The word stays due until one is right.
    pub is_missed: bool,
    /// When it was last answered, in milliseconds. Missed words come again in this order.
    pub answered_at: i64,
}

impl Progress {
    /// The progress after an answer. A day's later answers only put a miss right, since they follow a sight of the word.
    pub fn after(earlier: Option<Self>, recall: Recall, today: Day, now: i64) -> Self {
        let memory = match earlier {
            None => Memory::first(recall, today),
            Some(earlier) if earlier.was_answered_on(today) => earlier.memory,
            Some(earlier) => earlier.memory.after(recall, today),
        };
        let started_on = earlier.map_or(today, |earlier| earlier.started_on);
        Self { memory, started_on, is_missed: recall == Recall::Missed, answered_at: now }
    }

    /// The progress once the word has been missed outside practice, as in a test.
    pub fn after_miss_elsewhere(self, day: Day, time: i64) -> Self {
        Self { memory: self.memory.after(Recall::Missed, day), is_missed: true, answered_at: time, ..self }
    }

    pub fn due_on(self) -> Day {
        if self.is_missed { self.memory.reviewed_on } else { self.memory.due_on() }
    }

    pub fn was_answered_on(self, day: Day) -> bool {
        self.memory.reviewed_on >= day
    }
}

impl Stage {
    pub fn of(progress: Option<Progress>) -> Self {
        match progress {
            None => Self::New,
            Some(progress) if !progress.is_missed && progress.memory.stability >= KNOWN_STABILITY => Self::Known,
            Some(_) => Self::Learning,
        }
    }
}

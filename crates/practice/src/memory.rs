//! How well a word is remembered, as the FSRS algorithm models it.

use std::sync::LazyLock;

use rs_fsrs::{Parameters, Rating};

use crate::Day;

/// The library's own weights, which bring a word back when the chance of recalling it has fallen to 90%.
static FSRS: LazyLock<Parameters> = LazyLock::new(|| Parameters { maximum_interval: 365, ..Parameters::default() });
/// FSRS starts no word below this, and its formulas need more than zero.
const LEAST_STABILITY: f64 = 0.1;

/// How an answer went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recall {
    Missed,
    /// It was right, just after the word had been shown.
    Copied,
    Remembered,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    /// The days that it takes for the chance of recalling the word to fall to 90%.
    pub stability: f64,
    /// From 1 to 10.
    pub difficulty: f64,
    pub reviewed_on: Day,
}

impl Recall {
    fn rating(self) -> Rating {
        match self {
            Self::Missed => Rating::Again,
            Self::Copied => Rating::Hard,
            Self::Remembered => Rating::Good,
        }
    }
}

impl Memory {
    pub(crate) fn first(recall: Recall, today: Day) -> Self {
        let rating = recall.rating();
        Self { stability: FSRS.init_stability(rating), difficulty: FSRS.init_difficulty(rating), reviewed_on: today }
    }

    pub(crate) fn after(self, recall: Recall, today: Day) -> Self {
        let Self { stability, difficulty, reviewed_on } = self;
        let chance = Parameters::forgetting_curve((today - reviewed_on).max(0) as f64, stability);
        let stability = match recall {
            Recall::Missed => FSRS.next_forget_stability(difficulty, stability, chance).min(stability),
            _ => FSRS.next_recall_stability(difficulty, stability, chance, recall.rating()),
        };
        let difficulty = FSRS.next_difficulty(difficulty, recall.rating());
        Self { stability: stability.max(LEAST_STABILITY), difficulty, reviewed_on: today }
    }

    pub(crate) fn due_on(self) -> Day {
        self.reviewed_on + FSRS.next_interval(self.stability, 0) as Day
    }
}

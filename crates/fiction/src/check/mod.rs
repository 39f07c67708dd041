//! The story checker: finds mistakes, and proves that a player can never get stuck.

#[cfg(test)]
mod comparison;
mod encoding;
mod factors;
mod learning;
mod nearby;
mod packing;
mod proof;
mod prose;
mod sets;
#[cfg(test)]
mod tests;
mod transitions;
mod unused;
mod worlds;

use std::collections::BTreeSet;

use parlour_core::budget::{Allowance, Budget};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::counts::{self, Counts, Obstacle};
use crate::story::{Action, Note, PlaceId, Story};
use crate::world::World;

/// What one check may use. The terminal allows the same as the site, so that both give the same verdict.
pub const CHECK_ALLOWANCE: Allowance = Allowance { steps: 1_500_000_000, bytes: 128 << 20 };

/// What the search found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A win can be reached from every state that is not an ending.
    Proved,
    /// Some commands lead to a state from which it cannot.
    DeadEnd,
    /// The story cannot be won at all.
    Unwinnable,
    /// The search reached its limit, or could not be run.
    Inconclusive,
}

/// Everything that the checker has to say about a story.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    /// What must be put right.
    pub mistakes: Vec<Note>,
    /// What could be better.
    pub warnings: Vec<Note>,
    /// What the search found.
    pub verdict: Verdict,
    /// How many states it went through, up to 2^53.
    pub states: usize,
    /// The shortest win that was found, if any was.
    pub shortest_win: Vec<String>,
    /// The commands that lead to a dead end, if one was found.
    pub dead_end: Vec<String>,
    /// How much there is to the story as it plays. It is null if the story does not load, and in a report that was
    /// stored before version 0.3.
    #[serde(default)]
    pub counts: Option<Counts>,
    /// The obstacles that were counted, in the order that a player meets them.
    #[serde(default)]
    pub obstacles: Vec<Obstacle>,
    #[serde(skip)]
    pub(crate) seen: Seen,
}

/// What the search came across, which the counts are made from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen {
    pub places: BTreeSet<PlaceId>,
    /// The actions of the shortest win.
    pub win: Vec<Action>,
}

impl Report {
    /// The report on a story that was not searched, as it has these mistakes.
    pub fn of_mistakes(mistakes: Vec<Note>) -> Self {
        Self {
            mistakes,
            warnings: Vec::new(),
            verdict: Verdict::Inconclusive,
            states: 0,
            shortest_win: Vec::new(),
            dead_end: Vec::new(),
            counts: None,
            obstacles: Vec::new(),
            seen: Seen::default(),
        }
    }

    /// Whether the story has no mistakes and is proved.
    pub fn is_sound(&self) -> bool {
        self.mistakes.is_empty() && self.verdict == Verdict::Proved
    }

    /// The verdict in a sentence.
    pub fn summary(&self) -> String {
        match self.verdict {
            Verdict::Proved => format!("Proved: the story can be won from every state ({} searched).", self.states),
            Verdict::DeadEnd => {
                "Dead end: after the last of the commands below, the story can no longer be won.".into()
            }
            Verdict::Unwinnable => "Unwinnable: no commands lead to a rule that does `win`.".into(),
            Verdict::Inconclusive if !self.mistakes.is_empty() => "Inconclusive: put the mistakes right first.".into(),
            Verdict::Inconclusive if self.states == 0 && self.shortest_win.is_empty() => {
                "Inconclusive: there was too much to begin the search. A warning says what multiplied the states."
                    .into()
            }
            Verdict::Inconclusive => {
                let win = match self.shortest_win.len() {
                    0 => "It found no win".into(),
                    length => format!("It showed that the story can be won, in {length} commands"),
                };
                let stop = format!("Inconclusive: the search stopped after {} states.", self.states);
                format!(
                    "{stop} {win}, and it found no dead end near the start. A warning says what multiplied the states."
                )
            }
        }
    }
}

/// Checks a story that has loaded. The work is bounded, at some seconds.
pub fn check(story: &Story) -> Report {
    check_within(story, &Budget::new(CHECK_ALLOWANCE))
}

/// Checks a story on a given budget. Past it, the verdict is inconclusive.
pub fn check_within(story: &Story, budget: &Budget) -> Report {
    check_with_actions(story, budget, &[])
}

/// If the search finds no win, the counts are made from `winning_play`: a player's actions, each with its world.
pub(crate) fn check_with_actions(story: &Story, budget: &Budget, winning_play: &[(World, Action)]) -> Report {
    let warnings = prose::undescribed_nouns(story, budget).unwrap_or_default();
    let mut report = Report { warnings, ..Report::of_mistakes(Vec::new()) };
    if let Ok(verdict) = proof::decide(story, budget, &mut report) {
        report.verdict = verdict;
    } else {
        report.mistakes = unused::unconnected_places(story);
        report.warnings.push(factors::note(story));
    }
    counts::add_to(&mut report, story, winning_play);
    report.mistakes.sort_by_key(|mistake| mistake.line);
    report.warnings.sort_by_key(|warning| warning.line);
    report
}

//! Judging a story as homework: the checker's report, its walkthrough, and whether the two meet a rubric.

use parlour_core::budget::{Allowance, Budget};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::check::check_with_actions;
use crate::{Counts, Note, Report, Story, Verdict, Walkthrough, WalkthroughResult};

/// What a walkthrough may use: about a second.
const WALKTHROUGH_ALLOWANCE: Allowance = Allowance { steps: 100_000_000, bytes: 8 << 20 };

/// A story's report, with what came of its walkthrough.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Assessment {
    pub report: Report,
    /// It is null if the story does not load, or if the walkthrough takes too long to play.
    pub walkthrough: Option<WalkthroughResult>,
}

/// One thing that a rubric asks for.
pub struct Requirement {
    pub text: String,
    pub is_met: bool,
}

/// Checks a story on a given budget, and plays its walkthrough.
pub fn assess_within(story: &Story, walkthrough: &Walkthrough, budget: &Budget) -> Assessment {
    // It has a budget of its own, so that the verdict is the same with any walkthrough or none.
    let played = walkthrough.play(story, &Budget::new(WALKTHROUGH_ALLOWANCE)).ok();
    let (walkthrough, mut actions) = played.map_or((None, Vec::new()), |(result, actions)| (Some(result), actions));
    if !walkthrough.as_ref().is_some_and(WalkthroughResult::wins) {
        actions.clear();
    }
    Assessment { report: check_with_actions(story, budget, &actions), walkthrough }
}

impl Assessment {
    /// That of a story that does not load.
    pub fn of_mistakes(mistakes: Vec<Note>) -> Self {
        Self { report: Report::of_mistakes(mistakes), walkthrough: None }
    }

    pub fn walkthrough_wins(&self) -> bool {
        self.walkthrough.as_ref().is_some_and(WalkthroughResult::wins)
    }

    /// Whether the checker or the walkthrough has shown a win.
    fn can_be_won(&self) -> bool {
        self.walkthrough_wins() || !self.report.shortest_win.is_empty()
    }

    pub fn walkthrough_summary(&self) -> String {
        match &self.walkthrough {
            Some(result) => result.summary(),
            None if self.report.counts.is_none() => "The walkthrough cannot be played until the story loads.".into(),
            None => "The walkthrough takes too long to play. Make it shorter.".into(),
        }
    }

    /// How the story stands against each line of a rubric.
    pub fn checklist(&self, rubric: Counts) -> Vec<Requirement> {
        let counts = self.report.counts.unwrap_or_default();
        let at_least = |what: &str, count, least| Requirement {
            text: format!("{what}: {count} of {least}"),
            is_met: count >= least,
        };
        vec![
            at_least("Places that can be reached", counts.places, rubric.places),
            at_least("Obstacles on the way to the goal", counts.obstacles, rubric.obstacles),
            at_least("Items that overcome them", counts.items, rubric.items),
            Requirement { text: "A goal that can be won".into(), is_met: self.can_be_won() },
            Requirement { text: "A walkthrough that wins".into(), is_met: self.walkthrough_wins() },
        ]
    }

    /// Whether the counts are reached and the walkthrough wins. It is `None` if the counts fall short, but the checker
    /// could not finish and so may have missed something.
    pub fn meets(&self, rubric: Counts) -> Option<bool> {
        if !self.walkthrough_wins() || !self.report.mistakes.is_empty() {
            return Some(false);
        }
        let is_reached = self.report.counts.is_some_and(|counts| counts.reach(rubric));
        (is_reached || self.report.verdict != Verdict::Inconclusive).then_some(is_reached)
    }
}

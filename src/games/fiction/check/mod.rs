//! The story checker: finds mistakes, and proves that a player can never get stuck.

mod freedom;
mod graph;
mod guide;
mod moves;
mod prose;
mod stranding;
#[cfg(test)]
mod tests;
mod unused;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use guide::{GUIDE_ALLOWANCE, Guide};
pub(super) use moves::Moves;

use super::story::{Note, Story};
use crate::games::budget::{Allowance, Budget};
use graph::{Graph, Halt};

/// What one check may use. The terminal allows the same as the site, so that both give the same verdict.
pub const CHECK_ALLOWANCE: Allowance = Allowance { steps: 1_500_000_000, bytes: 128 << 20 };

/// What the search found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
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
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Report {
    /// What must be put right.
    pub mistakes: Vec<Note>,
    /// What could be better.
    pub warnings: Vec<Note>,
    /// What the search found.
    pub verdict: Verdict,
    /// How many states it went through.
    pub states: usize,
    /// A shortest win, if one was found.
    pub shortest_win: Vec<String>,
    /// The commands that lead to a dead end, if one was found.
    pub dead_end: Vec<String>,
}

impl Report {
    /// Whether the story has no mistakes and is proved.
    pub fn is_sound(&self) -> bool {
        self.mistakes.is_empty() && self.verdict == Verdict::Proved
    }

    /// The verdict in a sentence.
    pub fn summary(&self) -> String {
        match self.verdict {
            Verdict::Proved => format!("Proved: the story can be won from every state ({} searched).", self.states),
            Verdict::DeadEnd => "Dead end: after the commands below, the story cannot be won.".into(),
            Verdict::Unwinnable => "Unwinnable: no commands lead to a rule that does `win`.".into(),
            Verdict::Inconclusive => "Inconclusive: the search stopped before it had seen every state.".into(),
        }
    }
}

/// Checks a story that has loaded. The work is bounded, at some seconds.
pub fn check(story: &Story) -> Report {
    check_within(story, &Budget::new(CHECK_ALLOWANCE))
}

/// The same on a given budget. Past it, the verdict is inconclusive.
pub fn check_within(story: &Story, budget: &Budget) -> Report {
    let mut report = Report {
        mistakes: Vec::new(),
        warnings: prose::unexaminable_nouns(story, budget).unwrap_or_default(),
        verdict: Verdict::Inconclusive,
        states: 0,
        shortest_win: Vec::new(),
        dead_end: Vec::new(),
    };
    match search(story, budget, &mut report) {
        Ok(verdict) => report.verdict = verdict,
        Err(Halt::Limit) if report.states == 0 => report.mistakes = unused::unconnected_places(story),
        Err(Halt::Limit) => {}
        Err(Halt::Runaway(rule)) => {
            let message = "Automatic rules set one another off for ever here. Give this one a flag that stops it.";
            report.mistakes.push(Note { line: story.rules[rule].line, message: message.into() });
        }
    }
    report.mistakes.sort_by_key(|mistake| mistake.line);
    report
}

fn search(story: &Story, budget: &Budget, report: &mut Report) -> Result<Verdict, Halt> {
    let mut moves = Moves::of(story, budget)?;
    let mut graph = Graph::explore(&moves)?;
    report.states = graph.worlds.len();
    report.mistakes = unused::places_and_rules(&moves, &graph)?;
    let Some(win) = graph.nearest_win() else { return Ok(Verdict::Unwinnable) };
    report.shortest_win = graph.commands_to(&moves, win)?;
    loop {
        if note_dead_end(&moves, &graph, report)? {
            return Ok(Verdict::DeadEnd);
        }
        let risky = stranding::unsafe_drops(&moves, &graph)?;
        if risky.is_subset(&moves.drops) {
            return Ok(Verdict::Proved);
        }
        graph.release(&moves);
        // One thing left behind makes most dead ends, and is far cheaper to find than to rule out all together.
        if moves.drops.is_empty() {
            for thing in (0..story.changeable).filter(|&thing| risky.iter().any(|drop| drop.0 == thing)) {
                moves.drops = risky.iter().copied().filter(|drop| drop.0 == thing).collect();
                let with_one_dropped = Graph::explore(&moves)?;
                if note_dead_end(&moves, &with_one_dropped, report)? {
                    return Ok(Verdict::DeadEnd);
                }
                with_one_dropped.release(&moves);
            }
        }
        moves.drops.extend(risky);
        graph = Graph::explore(&moves)?;
        report.states = graph.worlds.len();
    }
}

fn note_dead_end(moves: &Moves, graph: &Graph, report: &mut Report) -> Result<bool, Halt> {
    let Some(world) = graph.nearest_dead_end() else { return Ok(false) };
    report.dead_end = graph.commands_to(moves, world)?;
    Ok(true)
}

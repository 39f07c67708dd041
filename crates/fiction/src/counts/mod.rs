//! How much there is to a story as it plays: its places, its obstacles, and the items that pass them.
//!
//! An obstacle is found by taking a win, leaving something out of it, and seeing what then stops the player. So only
//! what a win has to deal with is counted. If there is a way round an obstacle, the win that takes it is used instead.

mod barriers;
mod experiments;
mod step;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use parlour_core::budget::{Allowance, Budget, Exhausted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::check::{Report, Seen};
use crate::moves::{Breadth, Moves};
use crate::story::{Action, Outcome, Story};
use crate::world::World;
use barriers::{Barrier, Site};
use step::Step;

/// What the experiments on one win may use.
const EXPERIMENTS: Allowance = Allowance { steps: 100_000_000, bytes: 8 << 20 };
/// What the search for a way round any obstacle may use. Past it, the obstacles that are left are taken to be needed.
const WAYS_ROUND: Allowance = Allowance { steps: 20_000_000, bytes: 16 << 20 };

/// How much there is to a story, or the least that a rubric asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "StoryCounts")]
pub struct Counts {
    /// The places that can be reached.
    pub places: usize,
    /// What stops the player on the way to a win: a guarded exit, a lock, the dark, or a rule that refuses.
    pub obstacles: usize,
    /// The portable things that are used to pass those.
    pub items: usize,
}

/// Something that stops the player until they deal with it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "StoryObstacle")]
pub struct Obstacle {
    /// What it is, with the story's own words if it has any.
    pub name: String,
    /// The line of its exit, its place, its thing or its rule.
    pub line: usize,
    /// The names of the items that pass it.
    pub items: Vec<String>,
}

impl Counts {
    /// The usual homework.
    pub const CLASSIC_RUBRIC: Self = Self { places: 6, obstacles: 2, items: 2 };

    pub fn reach(self, rubric: Self) -> bool {
        self.places >= rubric.places && self.obstacles >= rubric.obstacles && self.items >= rubric.items
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let places = counted(self.places, "place");
        write!(out, "{places}, {} and {}", counted(self.obstacles, "obstacle"), counted(self.items, "item"))
    }
}

/// Adds the counts to a report. `winning_play` stands in for a win if the search has found none.
pub fn add_to(report: &mut Report, story: &Story, winning_play: &[(World, Action)]) {
    let Seen { mut places, win } = std::mem::take(&mut report.seen);
    places.insert(story.start);
    places.extend(winning_play.iter().map(|(world, _)| world.place()));
    let barriers = fewest_barriers(story, win, winning_play).unwrap_or_default();
    let items: BTreeSet<_> = barriers.iter().flat_map(|barrier| &barrier.items).collect();
    report.counts = Some(Counts { places: places.len(), obstacles: barriers.len(), items: items.len() });
    report.obstacles = barriers.iter().map(|barrier| barrier.describe(story)).collect();
}

fn fewest_barriers(story: &Story, win: Vec<Action>, play: &[(World, Action)]) -> Result<Vec<Barrier>, Exhausted> {
    let budget = Budget::new(EXPERIMENTS);
    let moves = Moves::of(story, &budget)?;
    let opening = moves.opening()?.world;
    let win = if win.is_empty() { without_loops(&moves, play)? } else { win };
    let mut fewest = experiments::barriers_on(&moves, &opening, &win)?;
    // Whatever has been found before the budget runs out stands.
    _ = look_for_ways_round(&moves, &opening, &mut fewest);
    Ok(fewest)
}

/// Bars one obstacle after another, and looks for a win without it. Two guarded ways then count as one obstacle, and
/// a guarded way beside an open one as none.
fn look_for_ways_round(moves: &Moves, opening: &World, fewest: &mut Vec<Barrier>) -> Result<(), Exhausted> {
    let budget = Budget::new(WAYS_ROUND);
    let searcher = Moves::of(moves.story, &budget)?;
    let is_won = |world: &World| world.ending() == Some(Outcome::Won);
    let mut untried: Vec<Site> = fewest.iter().map(Barrier::site).collect();
    let mut tried = Vec::new();
    let mut barred = Vec::new();
    while let Some(site) = untried.pop() {
        tried.push(site);
        barred.push(site);
        let is_barred = |before: &World, action: Action, after: &World| {
            barred.iter().any(|site| site.is_passed(&searcher, before, action, after))
        };
        let Some(win) = searcher.search_without(opening, Breadth::Sensible, is_won, is_barred)? else {
            barred.pop();
            continue;
        };
        let barriers = experiments::barriers_on(moves, opening, &win)?;
        untried = barriers.iter().map(Barrier::site).filter(|site| !tried.contains(site)).collect();
        if barriers.len() < fewest.len() {
            *fewest = barriers;
        }
    }
    Ok(())
}

/// The actions of a play that led to its last world, without those that were undone or came to nothing.
fn without_loops(moves: &Moves, play: &[(World, Action)]) -> Result<Vec<Action>, Exhausted> {
    let mut kept: Vec<&(World, Action)> = Vec::new();
    for step in play {
        moves.budget.spend(kept.len())?;
        if let Some(earlier) = kept.iter().position(|(world, _)| *world == step.0) {
            kept.truncate(earlier);
        }
        kept.push(step);
    }
    let actions: Vec<Action> = kept.into_iter().map(|&(_, action)| action).collect();
    let steps = Step::all(moves, &moves.opening()?.world, &actions)?;
    let is_won = steps.last().is_some_and(|last| last.after.ending() == Some(Outcome::Won));
    Ok(if is_won { actions } else { Vec::new() })
}

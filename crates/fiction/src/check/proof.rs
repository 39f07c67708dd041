//! The search as a whole, and how its budget is shared out.

use parlour_core::budget::{Budget, Exhausted};

use super::encoding::Encoding;
use super::learning::TurnModel;
use super::nearby::{might_win, near_dead_end};
use super::packing::Packing;
use super::sets::{Set, Sets};
use super::transitions::Transitions;
use super::unused::Usage;
use super::worlds::Worlds;
use super::{Report, Verdict};
use crate::moves::{Moves, Waste};
use crate::story::{Action, Fact, Note, Story, ThingId};
use crate::turn::StoryTurn;

/// The most steps that go to finding a shortest win.
const STEPS_FOR_A_WIN: u64 = 300_000_000;
/// If trying things everywhere takes longer than this, it waits while one thing at a time is tried.
const STEPS_FOR_THE_FIRST_TRY: u64 = 120_000_000;
const STEPS_FOR_ONE_THING_LEFT: u64 = 400_000_000;
/// The most steps that go to following every move from one world that seems to be a dead end.
const STEPS_FOR_A_SUSPECT: u64 = 30_000_000;
/// The most steps that go to the whole proof. A check's allowance has room after that to look near the start.
const STEPS_FOR_THE_PROOF: u64 = 1_300_000_000;
/// A stored story of format 1 with more states than this may have a rule that never fires, and must still pass.
const STRICT_FORMAT_1_STATES: usize = 400_000;
const MAX_COUNT: f64 = (1_u64 << 53) as f64;

/// Searches a story, and notes what it finds as it goes.
pub fn decide(story: &Story, budget: &Budget, report: &mut Report) -> Result<Verdict, Exhausted> {
    decide_within(story, budget, Effort::FULL, report)
}

/// How many of the budget's steps go to the proof, and how many of those to its first try.
#[derive(Clone, Copy)]
pub struct Effort {
    pub proof: u64,
    pub first_try: u64,
}

impl Effort {
    pub const FULL: Self = Self { proof: STEPS_FOR_THE_PROOF, first_try: STEPS_FOR_THE_FIRST_TRY };
}

/// Searches a story with a given effort, and notes what it finds as it goes.
pub fn decide_within(
    story: &Story,
    budget: &Budget,
    effort: Effort,
    report: &mut Report,
) -> Result<Verdict, Exhausted> {
    let held_back = budget.steps_left().saturating_sub(effort.proof);
    let mut moves = Moves::of(story, budget)?;
    let packing = Packing::of(story, budget)?;
    moves.all.retain(|&(action, _)| !packing.is_irrelevant(action));
    let opening = &moves.opening()?;
    if let Some(rule) = opening.runaway {
        return Ok(report_runaway(story, rule, report));
    }
    let encoding = &Encoding::of(story, &packing, budget)?;
    let mut worlds = Worlds::new(story, encoding, Sets::new(encoding.bits, budget)?);
    let model = &TurnModel::learn(&mut worlds, &moves)?;
    let mut search = Search { worlds, model, moves: &moves, opening, report };
    let steps = budget.steps_left().saturating_sub(held_back);
    if let Ok(verdict) = search.within(steps, |search| search.prove(effort.first_try)) {
        return Ok(verdict);
    }
    if !might_win(&mut search.worlds, model, &opening.world)? {
        return Ok(Verdict::Unwinnable);
    }
    let way = near_dead_end(&mut search.worlds, model, &moves, &opening.world)?.ok_or(Exhausted)?;
    search.report_dead_end(&way)
}

struct Search<'s, 'a> {
    worlds: Worlds<'a>,
    model: &'s TurnModel,
    moves: &'s Moves<'a>,
    opening: &'s StoryTurn<'a>,
    report: &'s mut Report,
}

impl Search<'_, '_> {
    /// Begins with the moves that waste nothing, which usually show a win, and goes on to all of them.
    fn prove(&mut self, first_try: u64) -> Result<Verdict, Exhausted> {
        let start = self.worlds.encoding.only(&mut self.worlds.sets, &self.opening.world)?;
        self.worlds.sets.keep(start);
        let sensible = self.play(|waste| waste == Waste::None)?;
        let without_waste = self.explore(&sensible, start)?;
        let is_won_without_waste = self.look_for_win(&sensible, without_waste)?;
        sensible.release(&mut self.worlds);

        let whole = self.play(|_| true).ok();
        let conclude =
            |search: &mut Self| search.conclude(whole.as_ref().ok_or(Exhausted)?, without_waste, is_won_without_waste);
        if is_won_without_waste {
            if let Ok(verdict) = self.within(first_try, conclude) {
                return Ok(verdict);
            }
            let search = |search: &mut Self| search.dead_end_with_one_thing_left(without_waste, whole.as_ref());
            if let Ok(Some(way)) = self.within(STEPS_FOR_ONE_THING_LEFT, search) {
                return self.report_dead_end(&way);
            }
        }
        conclude(self)
    }

    /// Finds every world that can be reached, and every one of those that can be won.
    fn conclude(
        &mut self,
        whole: &Transitions,
        without_waste: Set,
        is_won_without_waste: bool,
    ) -> Result<Verdict, Exhausted> {
        let reachable = self.explore(whole, without_waste)?;
        let can_be_won = is_won_without_waste || self.look_for_win(whole, reachable)?;
        let dead_end = if can_be_won { self.way_to_dead_end(whole, reachable)? } else { None };
        let worlds = &mut self.worlds;
        let story = self.moves.story;
        let usage = Usage::of(worlds, self.model, &whole.stages, reachable, &self.opening.fired)?;
        if let Some(rule) = usage.runaway {
            return Ok(report_runaway(story, rule, self.report));
        }
        let is_refused = story.format > 1 || self.report.states <= STRICT_FORMAT_1_STATES;
        self.report.seen.places.extend(usage.places_passed_through(story));
        let notes = if is_refused { &mut self.report.mistakes } else { &mut self.report.warnings };
        notes.extend(usage.notes(worlds, self.moves, reachable, &self.report.seen.places)?);
        match dead_end {
            Some(way) => self.report_dead_end(&way),
            None if can_be_won => Ok(Verdict::Proved),
            None => Ok(Verdict::Unwinnable),
        }
    }

    fn play(&mut self, is_allowed: impl Fn(Waste) -> bool) -> Result<Transitions, Exhausted> {
        Transitions::of(&mut self.worlds, self.model, &self.opening.world, is_allowed)
    }

    /// Finds and counts the worlds that some lead to, and notes their places.
    fn explore(&mut self, play: &Transitions, from: Set) -> Result<Set, Exhausted> {
        let reachable = play.reachable(&mut self.worlds, from)?;
        let count = self.worlds.sets.count(reachable).min(MAX_COUNT) as usize;
        self.report.states = self.report.states.max(count);
        for place in 0..self.moves.story.places.len() {
            if !self.report.seen.places.contains(&place) {
                let there = self.worlds.where_true(Fact::At(place))?;
                if self.worlds.sets.and(reachable, there)? != Set::NONE {
                    self.report.seen.places.insert(place);
                }
            }
        }
        Ok(reachable)
    }

    /// Says whether there is a win, and notes a shortest unless that is too long or too much to find.
    fn look_for_win(&mut self, play: &Transitions, reachable: Set) -> Result<bool, Exhausted> {
        let wins = self.worlds.wins_among(reachable)?;
        let moves = self.moves;
        let opening = &self.opening.world;
        if wins != Set::NONE {
            let way =
                self.within(STEPS_FOR_A_WIN, |search| play.way(&mut search.worlds, moves, opening, reachable, wins));
            self.report.seen.win = way.unwrap_or_default();
            self.report.shortest_win = moves.commands(&self.report.seen.win);
        }
        Ok(wins != Set::NONE)
    }

    /// A shortest way to a world from which a play's moves lead to no win. `None` only if there is none.
    fn way_to_dead_end(&mut self, play: &Transitions, reachable: Set) -> Result<Option<Vec<Action>>, Exhausted> {
        let dead_ends = play.dead_ends(&mut self.worlds, reachable)?;
        if dead_ends == Set::NONE {
            return Ok(None);
        }
        let way = play.way(&mut self.worlds, self.moves, &self.opening.world, reachable, dead_ends)?;
        Ok(Some(way))
    }

    /// Most dead ends come of leaving at most one thing behind, perhaps in a bag, and are far cheaper to find than to
    /// rule out. But here a world may seem hopeless only for want of the moves that are left out.
    fn dead_end_with_one_thing_left(
        &mut self,
        without_waste: Set,
        whole: Option<&Transitions>,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        for things in self.things_to_leave() {
            let play = self.play(|waste| !matches!(waste, Waste::PuttingDown(thing) if !things.contains(&thing)))?;
            let reachable = self.explore(&play, without_waste)?;
            let way = self.way_to_dead_end(&play, reachable)?;
            play.release(&mut self.worlds);
            if let Some(way) = way
                && self.is_lost_after(&way, whole)?
            {
                return Ok(Some(way));
            }
        }
        Ok(None)
    }

    /// Nothing, then each thing that matters with a bag to put it in, and then each alone.
    fn things_to_leave(&self) -> Vec<Vec<ThingId>> {
        let moves = self.moves;
        let changes = &self.model.acting.changes;
        let things =
            Vec::from_iter((0..moves.story.changeable).filter(|&thing| moves.free[thing] && moves.is_wanted(thing)));
        let mut choices = vec![Vec::new()];
        for &thing in &things {
            let mut puttings_down = changes.iter().filter(|change| change.waste == Waste::PuttingDown(thing));
            if let Some(bag) = puttings_down.find_map(|change| change.bag(moves.story)) {
                choices.push(vec![thing, bag]);
            }
        }
        for &thing in &things {
            choices.push(vec![thing]);
        }
        choices
    }

    /// Whether it can be shown that no win follows some actions: in the generous game, or because little does follow.
    fn is_lost_after(&mut self, way: &[Action], whole: Option<&Transitions>) -> Result<bool, Exhausted> {
        let world = self.moves.last_turn(way)?.world;
        let has_no_win = |search: &mut Self| {
            let start = search.worlds.encoding.only(&mut search.worlds.sets, &world)?;
            let reachable = whole.ok_or(Exhausted)?.reachable(&mut search.worlds, start)?;
            search.worlds.wins_among(reachable).map(|wins| wins == Set::NONE)
        };
        Ok(!might_win(&mut self.worlds, self.model, &world)?
            || self.within(STEPS_FOR_A_SUSPECT, has_no_win) == Ok(true))
    }

    fn report_dead_end(&mut self, way: &[Action]) -> Result<Verdict, Exhausted> {
        let last = self.moves.last_turn(way)?;
        let rules = &self.moves.story.rules;
        self.report.dead_end = self.moves.commands(way);
        if let Some(rule) = last.fired.iter().find(|&&rule| rules[rule].has_effects())
            && let Some(command) = self.report.dead_end.last()
        {
            let message = format!("The last command of the dead end, `{command}`, sets this rule off.");
            self.report.warnings.push(Note::new(rules[*rule].line, &message));
        }
        Ok(Verdict::DeadEnd)
    }

    /// Searches, but not for so long that nothing is left for the rest.
    fn within<T>(&mut self, steps: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let reserve = self.worlds.sets.reserve;
        self.worlds.sets.reserve = reserve.max(self.moves.budget.steps_left().saturating_sub(steps));
        let found = search(self);
        self.worlds.sets.reserve = reserve;
        self.worlds.sets.sweep(&[]);
        found
    }
}

fn report_runaway(story: &Story, rule: usize, report: &mut Report) -> Verdict {
    let message = "Automatic rules set one another off for ever here. Give this one a flag that stops it.";
    report.mistakes.push(Note::new(story.rules[rule].line, message));
    Verdict::Inconclusive
}

//! The search as a whole, and how its budget is shared out.

use super::encoding::Encoding;
use super::learning::Laws;
use super::meanings::Worlds;
use super::nearby::might_win;
use super::reach::Heading;
use super::route::{Route, Router};
use super::schedule::{Phase, Schedule};
use super::sets::{Set, Sets};
use super::unused::Usage;
use super::{Report, Verdict};
use crate::games::budget::{Budget, Exhausted};
use crate::games::fiction::moves::{Moves, Waste};
use crate::games::fiction::observer::Observer;
use crate::games::fiction::story::{Fact, Note, Outcome, Story};
use crate::games::fiction::turn::Turn;
use crate::games::fiction::world::{Variable, World, ending_code};

/// The most steps that go to finding any one shortest way.
const STEPS_FOR_A_ROUTE: u64 = 120_000_000;
/// If trying things everywhere takes longer than this, it waits while one thing at a time is tried.
const STEPS_FOR_A_SMALL_MESS: u64 = 100_000_000;
const STEPS_FOR_ONE_THING_LEFT: u64 = 300_000_000;
/// The most that go to the proof with all its ways. A check's allowance has room after that to look near the start.
const STEPS_FOR_THE_PROOF: u64 = 1_300_000_000;
/// Release 1 searched no more states than this, and so took a larger story even with a rule that never fires.
const RELEASE_1_STATES: usize = 400_000;
const MAX_COUNT: f64 = (1_u64 << 53) as f64;

/// Searches a story, and notes what it finds as it goes.
pub fn decide(story: &Story, budget: &Budget, report: &mut Report) -> Result<Verdict, Exhausted> {
    decide_within(story, budget, STEPS_FOR_THE_PROOF, report)
}

/// The same, with so many of the budget's steps for the proof.
pub fn decide_within(story: &Story, budget: &Budget, steps: u64, report: &mut Report) -> Result<Verdict, Exhausted> {
    let held_back = budget.steps_left().saturating_sub(steps);
    let mut opening = Turn::new(story, World::of(story).essence(story), budget, Observer::Nobody);
    opening.begin();
    budget.check()?;
    if let Some(rule) = opening.runaway {
        return Ok(report_runaway(story, rule, report));
    }
    let (moves, encoding) = (&Moves::of(story, budget)?, &Encoding::of(story, budget)?);
    encoding.check_size()?;
    let worlds = &mut Worlds::new(story, encoding, Sets::new(budget)?);
    let laws = &Laws::learn(worlds, moves)?;
    let won = worlds.having(Variable::ENDING, ending_code(Outcome::Won))?;
    worlds.sets.keep(won);
    worlds.sets.reserve = held_back;
    let router = &mut Router { worlds, laws, moves, opening: &opening.world };
    if let Ok(verdict) = prove(router, &opening.fired, won, report) {
        return Ok(verdict);
    }
    router.worlds.sets.reserve = 0;
    if !might_win(router.worlds, laws, &opening.world)? {
        return Ok(Verdict::Unwinnable);
    }
    (report.dead_end, _) = router.near_dead_end()?.ok_or(Exhausted)?;
    Ok(Verdict::DeadEnd)
}

/// Finds every world that can be reached, and every one of those that can be won.
fn prove(router: &mut Router, opening_rules: &[usize], won: Set, report: &mut Report) -> Result<Verdict, Exhausted> {
    report.shortest_win = commands(within(STEPS_FOR_A_ROUTE, router, |it| it.to(won, |waste| waste == Waste::None)));
    let schedule = &Schedule::of(router.worlds, router.laws)?;
    let mut reachable = router.worlds.encoding.only(&mut router.worlds.sets, router.opening)?;
    let mut tidy = None;
    for (index, phase) in schedule.phases.iter().enumerate() {
        let mut explore = |router: &mut Router| {
            let worlds = &mut *router.worlds;
            let whole = schedule.close(worlds, phase, &mut reachable, Heading::Forward);
            worlds.sets.keep(reachable);
            report.states = worlds.sets.count(reachable, worlds.encoding.bits).min(MAX_COUNT) as usize;
            whole
        };
        if let Some(tidy) = tidy.take_if(|_| within(STEPS_FOR_A_SMALL_MESS, router, &mut explore).is_err()) {
            let search = |it: &mut Router| with_one_thing_left(it, schedule, tidy, won);
            if let Ok(Some((commands, _))) = within(STEPS_FOR_ONE_THING_LEFT, router, search) {
                report.dead_end = commands;
                return Ok(Verdict::DeadEnd);
            }
        }
        if tidy.is_none() {
            explore(router)?;
        }
        let can_be_won = router.worlds.sets.and(reachable, won)? != Set::NONE;
        tidy = if index == 0 && can_be_won { Some(reachable) } else { tidy };
        if report.shortest_win.is_empty() && can_be_won {
            let shortest =
                if index > 0 { within(STEPS_FOR_A_ROUTE, router, |it| it.to(won, |_| true)) } else { Err(Exhausted) };
            report.shortest_win = commands(shortest.or_else(|_| router.by_any_way(schedule, phase, won, reachable)));
        }
    }
    let can_be_won = router.worlds.sets.and(reachable, won)? != Set::NONE;
    let phases = Vec::from_iter(&schedule.phases);
    let dead_end = if can_be_won { way_to_hopeless(router, schedule, &phases, reachable, won)? } else { None };
    let Router { worlds, laws, moves, .. } = router;
    let usage = Usage::of(worlds, laws, reachable, opening_rules)?;
    if let Some(rule) = usage.runaway {
        return Ok(report_runaway(moves.story, rule, report));
    }
    let unused = usage.notes(worlds, moves, reachable)?;
    let is_refused = moves.story.format > 1 || report.states <= RELEASE_1_STATES;
    if is_refused { &mut report.mistakes } else { &mut report.warnings }.extend(unused);
    match dead_end {
        _ if !can_be_won => Ok(Verdict::Unwinnable),
        None => Ok(Verdict::Proved),
        Some((commands, _)) => {
            report.dead_end = commands;
            Ok(Verdict::DeadEnd)
        }
    }
}

/// Most dead ends come of leaving one thing behind, perhaps in a bag, and are far cheaper to find than to rule out.
///
/// Here a world may seem hopeless only for want of the moves that are left out, so the generous game has to agree.
fn with_one_thing_left(router: &mut Router, schedule: &Schedule, tidy: Set, won: Set) -> Route {
    let (story, changes) = (router.moves.story, &router.laws.acting.changes);
    let free = || (0..story.changeable).filter(|&it| router.moves.free[it] && router.moves.is_wanted(it));
    let packed = free().flat_map(|thing| {
        let packings = changes.iter().filter(move |it| it.waste == Waste::PuttingDown(thing));
        packings.filter_map(move |it| Some([thing, it.bag(story)?])).take(1)
    });
    for things in packed.chain(free().map(|thing| [thing; 2])).collect::<Vec<_>>() {
        let is_allowed = |waste| !matches!(waste, Waste::PuttingDown(thing) if !things.contains(&thing));
        let phase = &Phase::of(router.worlds, changes.iter().filter(|it| is_allowed(it.waste)).collect())?;
        let mut reachable = tidy;
        schedule.close(router.worlds, phase, &mut reachable, Heading::Forward)?;
        router.worlds.sets.keep(reachable);
        if let Some((commands, world)) =
            way_to_hopeless(router, schedule, &[&schedule.phases[0], phase], reachable, won)?
            && !might_win(router.worlds, router.laws, &world)?
        {
            return Ok(Some((commands, world)));
        }
    }
    Ok(None)
}

/// The way to a world that is no ending, and from which these phases lead to no win. `None` only if there is none.
fn way_to_hopeless(router: &mut Router, schedule: &Schedule, phases: &[&Phase], reachable: Set, won: Set) -> Route {
    let worlds = &mut *router.worlds;
    let mut winnable = worlds.sets.and(reachable, won)?;
    phases.iter().try_for_each(|phase| schedule.close(worlds, phase, &mut winnable, Heading::BackWithin(reachable)))?;
    let (unwinnable, ended) = (worlds.sets.minus(reachable, winnable)?, worlds.meaning(Fact::Ended)?);
    let hopeless = worlds.sets.minus(unwinnable, ended)?;
    if worlds.sets.keep(hopeless) == Set::NONE {
        return Ok(None);
    }
    let route = within(STEPS_FOR_A_ROUTE, router, |it| it.short_way_to_dead_end(hopeless));
    let any_way = |_| router.by_any_way(schedule, phases[phases.len() - 1], hopeless, reachable);
    route.or_else(any_way)?.ok_or(Exhausted).map(Some)
}

/// Searches, but not for so long that nothing is left for the verdict.
fn within<T>(steps: u64, router: &mut Router, search: impl FnOnce(&mut Router) -> T) -> T {
    let reserve = router.worlds.sets.reserve;
    router.worlds.sets.reserve = reserve.max(router.moves.budget.steps_left().saturating_sub(steps));
    let found = search(router);
    router.worlds.sets.reserve = reserve;
    router.worlds.sets.sweep(&[]);
    found
}

fn commands(route: Route) -> Vec<String> {
    route.ok().flatten().map(|(commands, _)| commands).unwrap_or_default()
}

fn report_runaway(story: &Story, rule: usize, report: &mut Report) -> Verdict {
    let message = "Automatic rules set one another off for ever here. Give this one a flag that stops it.";
    report.mistakes.push(Note::new(story.rules[rule].line, message));
    Verdict::Inconclusive
}

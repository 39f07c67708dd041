//! Widening a set of worlds to all that any number of turns lead to, or come from.
//!
//! Any order of moves ends at the same set, but the sets on the way can be a hundred times larger. Those that are small
//! are the ones with no ragged edge, in which whatever can be done with a thing has been. So this takes one thing at a
//! time as far as it goes, and leaves the moves that only make a mess until the story itself has been explored.

use std::ops::ControlFlow;

use indexmap::IndexMap;

use super::learning::{Change, Laws};
use super::meanings::Worlds;
use super::reach::{Heading, Relation};
use super::sets::{Set, Sets};
use crate::games::budget::Exhausted;
use crate::games::fiction::moves::Waste;
use crate::games::fiction::story::{Attribute, Story, ThingId};
use crate::games::fiction::world::Variable;

/// The order in which moves are tried.
pub struct Schedule {
    /// Each has the moves of the one before, and more. The last has all.
    pub phases: Vec<Phase>,
    time: Vec<Relation>,
}

/// Some of a story's moves.
pub struct Phase {
    /// Going about, through doors and past the time.
    travel: Relation,
    /// The handling of each thing.
    things: Vec<Relation>,
    /// That of the portable holders again, if things are put in them.
    bags: Vec<Relation>,
    events: Vec<Relation>,
}

/// How much of a mess a change makes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Mess {
    None,
    Litter,
    Packing,
}

impl Schedule {
    pub fn of(worlds: &mut Worlds, laws: &Laws) -> Result<Self, Exhausted> {
        worlds.sets.sweep(&[]);
        let (story, mut phases) = (worlds.story, Vec::new());
        let changes = || laws.acting.changes.iter();
        for most in [Mess::None, Mess::Litter, Mess::Packing] {
            if most == Mess::None || changes().any(|change| mess(story, change) == most) {
                phases.push(Phase::of(worlds, changes().filter(|it| mess(story, it) <= most).collect())?);
            }
        }
        Ok(Self { phases, time: worlds.time(laws)? })
    }

    /// Widens a set by one phase's moves. If it stops short, the set holds what it had found.
    pub fn close(
        &self,
        worlds: &mut Worlds,
        phase: &Phase,
        found: &mut Set,
        heading: Heading,
    ) -> Result<(), Exhausted> {
        self.close_watched(worlds, phase, found, heading, &mut |_, _| ControlFlow::Continue(()))
    }

    /// The same, showing `watch` the set after each turn that widens it, until that has seen enough.
    pub fn close_watched(
        &self,
        worlds: &mut Worlds,
        Phase { travel, things, bags, events }: &Phase,
        found: &mut Set,
        heading: Heading,
        watch: &mut dyn FnMut(&mut Sets, Set) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let mut is_enough = false;
        // Makes some moves until none finds anything, and says whether any did.
        let mut widen = |moves: &[Relation]| {
            let (before, mut idle) = (worlds.sets.keep(*found), 0);
            // Time is followed through the whole set, which is worth doing only once for several moves.
            let batches = moves.chunks(if self.time.is_empty() { 1 } else { moves.len().max(1) });
            for batch in batches.clone().cycle() {
                if is_enough || idle == batches.len() {
                    break;
                }
                worlds.sets.sweep(&[*found]);
                let more = worlds.turn(batch, &self.time, *found, heading)?;
                let wider = worlds.sets.or(*found, more)?;
                idle = if std::mem::replace(found, wider) == wider { idle + 1 } else { 0 };
                is_enough = idle == 0 && watch(&mut worlds.sets, wider).is_break();
            }
            worlds.sets.let_go(before);
            Ok(*found != before)
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            widen(&[*travel])?;
            for &thing in things {
                if widen(&[thing])? {
                    has_grown = true;
                    widen(&[*travel])?;
                    while widen(bags)? && widen(&[*travel])? {}
                }
            }
            has_grown |= widen(events)?;
        }
        Ok(())
    }
}

impl Phase {
    pub fn of(worlds: &mut Worlds, changes: Vec<&Change>) -> Result<Self, Exhausted> {
        let story = worlds.story;
        let has_packing = changes.iter().any(|change| mess(story, change) == Mess::Packing);
        let (mut travel, mut handling, mut events) = (Vec::new(), IndexMap::<_, Vec<_>>::new(), Vec::new());
        for change in changes {
            let writes = |variable| change.writes.contains_key(&variable);
            let is_a_door = |it: &Variable| it.owner(story).is_some_and(|it| story.things[it].is(Attribute::Door));
            if writes(Variable::PLACE) && !writes(Variable::ENDING) || change.writes.keys().all(is_a_door) {
                travel.push(change);
            } else if let Some(thing) = handled(story, change) {
                handling.entry(thing).or_default().push(change);
            } else {
                events.push(change);
            }
        }
        handling.sort_by_key(|&thing, _| worlds.encoding.fields.get_index_of(&Variable::spot(thing)));
        let (mut things, mut bags) = (Vec::new(), Vec::new());
        for (thing, changes) in handling {
            let relation = worlds.relate(&changes)?;
            things.push(relation);
            bags.extend((has_packing && story.things[thing].is_bag()).then_some(relation));
        }
        Ok(Self { travel: worlds.relate(&travel)?, things, bags, events: worlds.by_what_they_write(events)? })
    }
}

/// The one thing that a change moves, or else opens or switches, if it changes nothing but things.
fn handled(story: &Story, change: &Change) -> Option<ThingId> {
    let owners: Vec<ThingId> = change.writes.keys().map(|it| it.owner(story)).collect::<Option<_>>()?;
    match Vec::from_iter(owners.iter().filter(|&&it| change.writes.contains_key(&Variable::spot(it))))[..] {
        [] => owners.first().copied(),
        [first, ref rest @ ..] => rest.iter().all(|&it| it == first).then_some(*first),
    }
}

fn mess(story: &Story, change: &Change) -> Mess {
    match change.waste {
        Waste::None => Mess::None,
        _ if change.bag(story).is_some() => Mess::Packing,
        _ => Mess::Litter,
    }
}

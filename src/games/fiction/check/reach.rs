//! Following the laws for one turn, forward or back, from a whole set of worlds.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::learning::{Change, Laws};
use super::meanings::Worlds;
use super::sets::{Made, Set};
use crate::games::budget::Exhausted;
use crate::games::fiction::world::Variable;

/// Which way time runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Forward,
    /// Back, and only to worlds in this set.
    BackWithin(Set),
}

/// Some changes as one, so that a set is gone through once for them all.
#[derive(Clone, Copy)]
pub struct Relation {
    pairs: Set,
    changed: Set,
}

impl Worlds<'_> {
    /// Some changes, with those that write the same variables as one.
    pub fn by_what_they_write<'c>(
        &mut self,
        changes: impl IntoIterator<Item = &'c Change>,
    ) -> Result<Vec<Relation>, Exhausted> {
        let mut groups: IndexMap<Vec<Variable>, Vec<&Change>> = IndexMap::new();
        changes
            .into_iter()
            .for_each(|change| groups.entry(change.writes.keys().copied().collect()).or_default().push(change));
        groups.into_values().map(|changes| self.relate(&changes)).collect()
    }

    /// What each stage of time does.
    pub fn time(&mut self, laws: &Laws) -> Result<Vec<Relation>, Exhausted> {
        laws.ticking.iter().map(|stage| self.relate(&Vec::from_iter(&stage.changes))).collect()
    }

    /// Where any one of these leads from some worlds, or comes from to them.
    pub fn step(&mut self, relations: &[Relation], worlds: Set, heading: Heading) -> Made {
        relations.iter().try_fold(Set::NONE, |others, &Relation { pairs, changed }| {
            self.sets.spend(10)?;
            let these = match heading {
                Heading::Forward => self.sets.follow::<false>(worlds, pairs, changed)?,
                Heading::BackWithin(_) => self.sets.follow::<true>(worlds, pairs, changed)?,
            };
            self.sets.or(others, these)
        })
    }

    /// The same for a whole turn: any of the moves, and then each stage of time.
    pub fn turn(&mut self, moves: &[Relation], time: &[Relation], worlds: Set, heading: Heading) -> Made {
        let mut stages = std::iter::once(moves).chain(time.chunks(1));
        let Heading::BackWithin(bounds) = heading else {
            return stages.try_fold(worlds, |worlds, stage| self.step(stage, worlds, heading));
        };
        let sources = stages.try_rfold(worlds, |worlds, stage| self.step(stage, worlds, heading))?;
        self.sets.and(sources, bounds)
    }

    /// Some changes as one.
    pub fn relate(&mut self, changes: &[&Change]) -> Result<Relation, Exhausted> {
        let (encoding, sets) = (self.encoding, &mut self.sets);
        let variables: BTreeSet<Variable> = changes.iter().flat_map(|change| change.writes.keys().copied()).collect();
        let mut pairs = Set::NONE;
        for change in changes {
            let mut outcome = encoding.setting(sets, change.writes.clone())?;
            for &variable in variables.iter().filter(|it| !change.writes.contains_key(it)) {
                let kept = encoding.keeping(sets, variable)?;
                outcome = sets.and(outcome, kept)?;
            }
            let this = sets.and(change.from, outcome)?;
            pairs = sets.or(pairs, this)?;
        }
        let changed = encoding.fixing(sets, variables.iter().map(|&it| (it, encoding.values(it)[0])))?;
        Ok(Relation { pairs: sets.keep(pairs), changed: sets.keep(changed) })
    }
}

//! Relations between bit strings, and where any number of steps along one lead.
//!
//! The closure is the REACH operation of Brand, Bäck and Laarman (2023). It settles the later bits for each value of
//! the earlier ones, so a clock that goes round is followed once and not through the whole set at every tick.

use parlour_core::budget::Exhausted;

use super::{MAX_NODES, Node, Operation, STEPS_PER_NODE, Set, SetResult, Sets};

/// Pairs of strings. Each bit of the first is followed by the same bit of the second.
#[derive(Clone, Copy, PartialEq)]
pub struct Relation(pub Set);

/// Which way a relation is followed.
#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Forward,
    Back,
}

/// What a relation does to the later bits, by the value that one bit has before a step and then after it.
type Quarters = [[Relation; 2]; 2];

impl Sets<'_> {
    /// The relation that takes each string in `from` to one with some bits as `new` fixes them.
    pub fn setting(&mut self, from: Set, new: Set) -> Result<Relation, Exhausted> {
        let pairs = self.overwriting(new, 0)?;
        self.and(from, pairs).map(Relation)
    }

    /// The relation of one step and then another.
    pub fn compose(&mut self, first: Relation, second: Relation) -> Result<Relation, Exhausted> {
        let bit = self.first_bit([first.0, second.0]);
        if first.0 == Set::NONE || self.changes_nothing(second, bit) {
            return Ok(first);
        } else if second.0 == Set::NONE || self.changes_nothing(first, bit) {
            return Ok(second);
        }
        let key = Operation::Compose.on(first.0, second.0);
        if let Some(known) = self.recall(key)? {
            return Ok(Relation(known));
        }
        let first = self.quarters(first, bit, Heading::Forward);
        let second = self.quarters(second, bit, Heading::Forward);
        let mut rows = [Set::NONE; 2];
        for (row, first) in rows.iter_mut().zip(first) {
            let mut ends = [Set::NONE; 2];
            for (value, end) in ends.iter_mut().enumerate() {
                let zero = self.compose(first[0], second[0][value])?;
                let one = self.compose(first[1], second[1][value])?;
                *end = self.or(zero.0, one.0)?;
            }
            *row = self.node(bit + 1, ends)?;
        }
        let result = self.node(bit, rows)?;
        Ok(Relation(self.remember(key, result)))
    }

    /// Where one step leads from a set.
    pub fn follow(&mut self, set: Set, relation: Relation, heading: Heading) -> SetResult {
        let bit = self.first_bit([set, relation.0]);
        if relation.0 == Set::NONE {
            return Ok(Set::NONE);
        } else if set == Set::NONE || self.changes_nothing(relation, bit) {
            return Ok(set);
        }
        let key = Operation::Follow(heading).on(set, relation.0);
        if let Some(known) = self.recall(key)? {
            return Ok(known);
        }
        let sets = self.branches(set, bit);
        let steps = self.quarters(relation, bit, heading);
        let mut ends = [Set::NONE; 2];
        for (value, end) in ends.iter_mut().enumerate() {
            let zero = self.follow(sets[0], steps[0][value], heading)?;
            let one = self.follow(sets[1], steps[1][value], heading)?;
            *end = self.or(zero, one)?;
        }
        let result = self.node(bit, ends)?;
        Ok(self.remember(key, result))
    }

    /// Where any number of steps lead from a set without leaving `bounds`, which it is in. It sweeps as it goes.
    pub fn close(&mut self, mut set: Set, relation: Relation, heading: Heading, bounds: Set) -> SetResult {
        loop {
            self.sweep(&[set, relation.0, bounds]);
            if self.is_nearly_full() {
                return Err(Exhausted);
            }
            set = self.close_until_nearly_full(set, relation, heading, bounds)?;
            if !self.is_nearly_full() {
                return Ok(set);
            }
        }
    }

    /// For each bit, and then for none, the relation that leaves it and all later bits alone. They are kept.
    pub(super) fn leaving_alone(&mut self, bits: u32) -> Result<Vec<Set>, Exhausted> {
        let mut relations = vec![Set::ALL; bits as usize + 1];
        for bit in (0..bits).rev() {
            relations[bit as usize] = self.copying(2 * bit, relations[bit as usize + 1])?;
        }
        self.keep(relations[0]);
        Ok(relations)
    }

    /// Nothing can be swept in mid-operation, so this stops early, with what it has found, when room runs short.
    fn close_until_nearly_full(&mut self, set: Set, relation: Relation, heading: Heading, bounds: Set) -> SetResult {
        let bit = self.first_bit([set, relation.0, bounds]);
        if set == Set::NONE || set == bounds || relation.0 == Set::NONE || self.changes_nothing(relation, bit) {
            return Ok(set);
        }
        let operation = Operation::Close(heading, bounds);
        if let Some(known) = self.recall(operation.on(set, relation.0))? {
            return Ok(known);
        }
        let mut sets = self.branches(set, bit);
        let bounds = self.branches(bounds, bit);
        let steps = self.quarters(relation, bit, heading);
        let mut has_grown = [true; 2];
        while let Some(value) = has_grown.iter().position(|&grown| grown).filter(|_| !self.is_nearly_full()) {
            let other = 1 - value;
            sets[value] = self.close_until_nearly_full(sets[value], steps[value][value], heading, bounds[value])?;
            let across = self.follow(sets[value], steps[value][other], heading)?;
            let across = self.and(across, bounds[other])?;
            let wider = self.or(sets[other], across)?;
            has_grown[value] = false;
            has_grown[other] |= wider != sets[other];
            sets[other] = wider;
        }
        let result = self.node(bit, sets)?;
        if !self.is_nearly_full() {
            self.remember(operation.on(result, relation.0), result);
            self.remember(operation.on(set, relation.0), result);
        }
        Ok(result)
    }

    fn is_nearly_full(&self) -> bool {
        self.nodes_in_use() > MAX_NODES / 4 * 3
    }

    /// The pairs whose second string, from `bit` on, is as `new` fixes it and otherwise as the first.
    fn overwriting(&mut self, new: Set, bit: u32) -> SetResult {
        self.spend(STEPS_PER_NODE)?;
        match self.at(new) {
            _ if new == Set::ALL => Ok(self.unchanged[bit as usize / 2]),
            _ if new == Set::NONE => Ok(Set::NONE),
            Node { bit: fixed, branches: [zero, one] } if fixed == bit => {
                let rest = self.overwriting(zero.max(one), bit + 2)?;
                self.with_bit(bit + 1, zero == Set::NONE, rest)
            }
            _ => {
                let rest = self.overwriting(new, bit + 2)?;
                self.copying(bit, rest)
            }
        }
    }

    /// The pairs that agree at `bit`, and whose later bits are in `rest`.
    fn copying(&mut self, bit: u32, rest: Set) -> SetResult {
        let branches = [self.with_bit(bit + 1, false, rest)?, self.with_bit(bit + 1, true, rest)?];
        self.node(bit, branches)
    }

    /// The first bit of a string that any of these tests or sets.
    fn first_bit<const N: usize>(&self, sets: [Set; N]) -> u32 {
        let mut first = 2 * (self.unchanged.len() as u32 - 1);
        for set in sets {
            first = first.min(self.at(set).bit & !1);
        }
        first
    }

    fn changes_nothing(&self, relation: Relation, from_bit: u32) -> bool {
        relation.0 == self.unchanged[from_bit as usize / 2]
    }

    fn quarters(&self, relation: Relation, bit: u32, heading: Heading) -> Quarters {
        let [[stays_0, rises], [falls, stays_1]] =
            self.branches(relation.0, bit).map(|half| self.branches(half, bit + 1).map(Relation));
        match heading {
            Heading::Forward => [[stays_0, rises], [falls, stays_1]],
            Heading::Back => [[stays_0, falls], [rises, stays_1]],
        }
    }
}

//! Sets of bit strings, as binary decision diagrams. A set of a trillion worlds can take a few thousand nodes.
//!
//! A string's bits have the even numbers. The odd ones are for relations.
//!
//! The crates for this cannot stop in mid-operation at a count of steps, which a check of somebody's upload must.

mod relations;

use std::collections::HashMap;

use parlour_core::budget::{Budget, Exhausted};

pub use relations::{Heading, Relation};

/// The most nodes at once. With their tables they take 59 MB.
const MAX_NODES: usize = 1 << 21;
const FEWEST_NODES: usize = 1 << 12;
const FEWEST_NODES_TO_SWEEP: usize = 1 << 17;
const BYTES_PER_NODE: usize = size_of::<Node>() + 2 * size_of::<Set>() + size_of::<Memo>() / 2;
/// Working out one node of a result, which misses the processor's cache twice.
const STEPS_PER_NODE: usize = 24;
/// The bit of a node that tests none.
const NO_BIT: u32 = u32::MAX;

/// A set, as the index of its first node. Two that are equal have the same index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Set(u32);

impl Set {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(1);

    /// Everything or nothing.
    pub fn when(is_true: bool) -> Self {
        Self(is_true.into())
    }
}

/// The result of an operation, unless there is no more room or time for it.
pub type SetResult = Result<Set, Exhausted>;

#[derive(Clone, Copy, PartialEq)]
struct Node {
    bit: u32,
    /// What the rest must be if that bit is 0, and if it is 1.
    branches: [Set; 2],
}

#[derive(Clone, Copy)]
enum Operation {
    And,
    Or,
    Minus,
    Given,
    Compose,
    Follow(Heading),
    Close(Heading, Set),
}

/// An operation and its two operands.
#[derive(Clone, Copy, Default, PartialEq)]
struct Key([u32; 3]);

impl Operation {
    fn on(self, one: Set, other: Set) -> Key {
        let (kind, bounds) = match self {
            Self::And => (0, Set::NONE),
            Self::Or => (1, Set::NONE),
            Self::Minus => (2, Set::NONE),
            Self::Given => (3, Set::NONE),
            Self::Compose => (4, Set::NONE),
            Self::Follow(heading) => (5 + heading as u32, Set::NONE),
            Self::Close(heading, bounds) => (7 + heading as u32, bounds),
        };
        Key([one.0, other.0, kind * MAX_NODES as u32 + bounds.0])
    }
}

/// An operation that has been worked out.
#[derive(Clone, Copy, Default)]
struct Memo(Key, Set);

/// The nodes that all the sets share.
pub struct Sets<'a> {
    nodes: Vec<Node>,
    /// The nodes by their hash, each in the first free slot from there on.
    table: Vec<Set>,
    memos: Vec<Memo>,
    free: Vec<Set>,
    /// The sets that outlast a sweep, each with how many times it is kept.
    kept: HashMap<Set, usize>,
    /// How many nodes were in use after the last sweep.
    survivors: usize,
    /// For each bit, and then for none, the relation that leaves it and all later bits alone.
    unchanged: Vec<Set>,
    budget: &'a Budget,
    /// The steps that are held back for later work.
    pub reserve: u64,
}

impl<'a> Sets<'a> {
    /// Room for sets of strings of this many bits.
    pub fn new(bits: u32, budget: &'a Budget) -> Result<Self, Exhausted> {
        let nodes = vec![Node { bit: NO_BIT, branches: [Set::NONE; 2] }; 2];
        let mut sets = Self {
            nodes,
            table: Vec::new(),
            memos: Vec::new(),
            free: Vec::new(),
            kept: HashMap::new(),
            survivors: 0,
            unchanged: Vec::new(),
            budget,
            reserve: 0,
        };
        sets.grow(FEWEST_NODES)?;
        sets.unchanged = sets.leaving_alone(bits)?;
        Ok(sets)
    }

    /// Counts steps, or refuses them if only the reserve is left.
    pub fn spend(&self, steps: usize) -> Result<(), Exhausted> {
        self.budget.charge(steps);
        if self.budget.steps_left() > self.reserve { Ok(()) } else { Err(Exhausted) }
    }

    /// The strings whose `bit` has this value, and whose later bits are in `rest`.
    pub fn with_bit(&mut self, bit: u32, value: bool, rest: Set) -> SetResult {
        self.node(bit, if value { [Set::NONE, rest] } else { [rest, Set::NONE] })
    }

    pub fn and(&mut self, one: Set, other: Set) -> SetResult {
        match (one.min(other), one.max(other)) {
            (Set::NONE, _) => Ok(Set::NONE),
            (first, last) if first == Set::ALL || first == last => Ok(last),
            (first, last) => self.descend(Operation::And, first, last, Self::and),
        }
    }

    pub fn or(&mut self, one: Set, other: Set) -> SetResult {
        match (one.min(other), one.max(other)) {
            (first, last) if first == Set::NONE || first == last => Ok(last),
            (Set::ALL, _) => Ok(Set::ALL),
            (first, last) => self.descend(Operation::Or, first, last, Self::or),
        }
    }

    pub fn minus(&mut self, one: Set, other: Set) -> SetResult {
        match other {
            _ if one == Set::NONE || one == other => Ok(Set::NONE),
            Set::NONE => Ok(one),
            Set::ALL => Ok(Set::NONE),
            _ => self.descend(Operation::Minus, one, other, Self::minus),
        }
    }

    /// A simpler set, which is the same as far as the strings in `known` go. It tests no bit that they all agree on.
    pub fn given(&mut self, set: Set, mut known: Set) -> SetResult {
        let Node { bit, branches } = self.at(set);
        if bit == NO_BIT {
            return Ok(set);
        }
        while self.at(known).bit < bit {
            known = self.or(self.at(known).branches[0], self.at(known).branches[1])?;
        }
        match self.branches(known, bit) {
            [Set::ALL, Set::ALL] | [Set::NONE, Set::NONE] => Ok(set),
            [Set::NONE, rest] => self.given(branches[1], rest),
            [rest, Set::NONE] => self.given(branches[0], rest),
            _ => self.descend(Operation::Given, set, known, Self::given),
        }
    }

    /// The bits that are 1 in one string of a set that is not empty.
    pub fn pick(&self, mut set: Set) -> Vec<u32> {
        let mut ones = Vec::new();
        while set > Set::ALL {
            let Node { bit, branches: [zero, one] } = self.at(set);
            if zero == Set::NONE {
                ones.push(bit);
                set = one;
            } else {
                set = zero;
            }
        }
        ones
    }

    /// Whether a set has the string whose bits are as `is_one` says.
    pub fn has(&self, mut set: Set, is_one: impl Fn(u32) -> bool) -> bool {
        while set > Set::ALL {
            set = self.at(set).branches[usize::from(is_one(self.at(set).bit))];
        }
        set == Set::ALL
    }

    /// How many strings are in a set.
    pub fn count(&self, set: Set) -> f64 {
        /// The count of strings from a set's first bit on, and the index of that bit.
        fn from_top(sets: &Sets, set: Set, bits: u32, known: &mut HashMap<Set, f64>) -> (f64, u32) {
            let Node { bit, branches } = sets.at(set);
            if let Some(&count) = known.get(&set) {
                return (count, (bit / 2).min(bits));
            }
            let mut count = 0.0;
            for branch in branches {
                let (below, top) = from_top(sets, branch, bits, known);
                if below > 0.0 {
                    // Each bit that a branch skips can have either value.
                    let skipped_bits = top - bit / 2 - 1;
                    count += below * f64::from(skipped_bits).exp2();
                }
            }
            known.insert(set, count);
            (count, bit / 2)
        }
        let bits = self.unchanged.len() as u32 - 1;
        let (count, top) = from_top(self, set, bits, &mut HashMap::from([(Set::NONE, 0.0), (Set::ALL, 1.0)]));
        if count > 0.0 { count * f64::from(top).exp2() } else { 0.0 }
    }

    /// Keeps a set through every sweep.
    pub fn keep(&mut self, set: Set) -> Set {
        *self.kept.entry(set).or_default() += 1;
        set
    }

    /// Undoes one [`keep`](Self::keep).
    pub fn release(&mut self, set: Set) {
        self.kept.entry(set).and_modify(|count| *count = count.saturating_sub(1));
    }

    /// If room is running short, frees every set but these and those that are kept.
    pub fn sweep(&mut self, in_use: &[Set]) {
        let used = self.nodes_in_use();
        let room = self.table.len() / 2;
        let is_half_empty = used < room / 2;
        let has_hardly_grown = used < self.survivors + room / 8;
        let should_grow_first = room < (4 * self.survivors).clamp(FEWEST_NODES_TO_SWEEP, MAX_NODES);
        if is_half_empty || has_hardly_grown || should_grow_first {
            return;
        }
        let mut is_live = vec![false; self.nodes.len()];
        self.kept.retain(|_, count| *count > 0);
        let mut waiting = Vec::from_iter(self.kept.keys().chain(in_use).chain(&[Set::NONE, Set::ALL]).copied());
        while let Some(set) = waiting.pop() {
            if !is_live[set.0 as usize] {
                is_live[set.0 as usize] = true;
                waiting.extend(self.at(set).branches);
            }
        }
        self.free = (0..self.nodes.len() as u32).rev().filter(|&index| !is_live[index as usize]).map(Set).collect();
        for set in &self.free {
            self.nodes[set.0 as usize].bit = NO_BIT;
        }
        self.survivors = self.nodes_in_use();
        self.memos.fill(Memo::default());
        self.refill_table();
    }

    fn nodes_in_use(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    /// Works an operation out for each value of the first bit that either set tests.
    fn descend(
        &mut self,
        operation: Operation,
        one: Set,
        other: Set,
        work: impl Fn(&mut Self, Set, Set) -> SetResult,
    ) -> SetResult {
        let key = operation.on(one, other);
        if let Some(known) = self.recall(key)? {
            return Ok(known);
        }
        let bit = self.at(one).bit.min(self.at(other).bit);
        let one = self.branches(one, bit);
        let other = self.branches(other, bit);
        let branches = [work(self, one[0], other[0])?, work(self, one[1], other[1])?];
        let result = self.node(bit, branches)?;
        Ok(self.remember(key, result))
    }

    fn at(&self, set: Set) -> Node {
        self.nodes[set.0 as usize]
    }

    fn branches(&self, set: Set, bit: u32) -> [Set; 2] {
        if self.at(set).bit == bit { self.at(set).branches } else { [set; 2] }
    }

    fn recall(&self, key: Key) -> Result<Option<Set>, Exhausted> {
        let Memo(known, result) = self.memos[slot(key.0, self.memos.len())];
        if known == key {
            return Ok(Some(result));
        }
        self.spend(STEPS_PER_NODE)?;
        Ok(None)
    }

    fn remember(&mut self, key: Key, result: Set) -> Set {
        let slot = slot(key.0, self.memos.len());
        self.memos[slot] = Memo(key, result);
        result
    }

    fn node(&mut self, bit: u32, branches: [Set; 2]) -> SetResult {
        if branches[0] == branches[1] {
            return Ok(branches[0]);
        }
        if self.free.is_empty() && self.nodes.len() >= self.table.len() / 2 {
            self.grow(2 * self.nodes.len())?;
        }
        let node = Node { bit, branches };
        let slot = self.slot_for(node);
        if self.table[slot] == Set::NONE {
            self.table[slot] = match self.free.pop() {
                Some(set) => {
                    self.nodes[set.0 as usize] = node;
                    set
                }
                None => {
                    self.nodes.push(node);
                    Set(self.nodes.len() as u32 - 1)
                }
            };
        }
        Ok(self.table[slot])
    }

    fn slot_for(&self, node: Node) -> usize {
        let mut slot = slot([node.bit, node.branches[0].0, node.branches[1].0], self.table.len());
        while self.table[slot] != Set::NONE && self.at(self.table[slot]) != node {
            slot = (slot + 1) & (self.table.len() - 1);
        }
        slot
    }

    fn grow(&mut self, room: usize) -> Result<(), Exhausted> {
        if room > MAX_NODES {
            return Err(Exhausted);
        }
        self.budget.allocate((room - self.table.len() / 2) * BYTES_PER_NODE)?;
        // This is room for the old nodes while they are copied, or else for a sweep's lists.
        self.budget.check_available(room * size_of::<Node>() / 2)?;
        // The old tables are freed first, so that they and the new ones never take memory at once.
        self.table = Vec::new();
        self.memos = Vec::new();
        self.nodes.reserve_exact(room - self.nodes.len());
        self.table = vec![Set::NONE; 2 * room];
        self.memos = vec![Memo::default(); room / 2];
        self.refill_table();
        Ok(())
    }

    fn refill_table(&mut self) {
        self.budget.charge(4 * self.nodes.len());
        self.table.fill(Set::NONE);
        for (index, &node) in self.nodes.iter().enumerate().filter(|(_, node)| node.bit != NO_BIT) {
            let slot = self.slot_for(node);
            self.table[slot] = Set(index as u32);
        }
    }
}

/// Where three numbers go in a table whose length is a power of two.
fn slot(key: [u32; 3], length: usize) -> usize {
    let mix = |hash: u64, part: u32| (hash.rotate_left(26) ^ u64::from(part)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(mix(0, key[0]), key[1]), key[2]) >> 32) as usize & (length - 1)
}

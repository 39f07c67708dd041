//! A bound on slow work. It counts steps and bytes rather than seconds, so that every machine gives the same result.

use std::cell::Cell;

/// How much a piece of work may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    /// A step is about as long as comparing two words: a few nanoseconds.
    pub steps: u64,
    /// The most memory that it may hold at once.
    pub bytes: usize,
}

impl Allowance {
    /// For work that somebody runs on their own machine.
    pub const UNLIMITED: Self = Self { steps: u64::MAX, bytes: usize::MAX };
}

/// The work has used up its budget. Whatever it has computed since is not to be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exhausted;

/// What is left of an [`Allowance`]. Once either part runs out, the budget stays spent.
#[derive(Debug)]
pub struct Budget {
    /// Zero once the budget is spent.
    steps: Cell<u64>,
    bytes: Cell<usize>,
}

impl Budget {
    pub fn new(allowance: Allowance) -> Self {
        Self { steps: Cell::new(allowance.steps), bytes: Cell::new(allowance.bytes) }
    }

    /// Counts steps where there is no way to stop. The loop around it asks [`check`](Self::check).
    #[inline]
    pub fn charge(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_sub(steps as u64));
    }

    /// Counts steps that are about to be taken, or refuses them.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Exhausted> {
        self.charge(steps);
        self.check()
    }

    /// Refuses memory that is needed only for a moment, if there is not that much left.
    pub fn check_available(&self, bytes: usize) -> Result<(), Exhausted> {
        if bytes > self.bytes.get() {
            self.steps.set(0);
        }
        self.check()
    }

    /// Counts memory that is about to be allocated and kept, or refuses it.
    pub fn allocate(&self, bytes: usize) -> Result<(), Exhausted> {
        self.check_available(bytes)?;
        self.bytes.set(self.bytes.get() - bytes);
        Ok(())
    }

    /// Takes back memory that was counted by [`allocate`](Self::allocate), and has been freed.
    pub fn release(&self, bytes: usize) {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
    }

    pub fn steps_left(&self) -> u64 {
        self.steps.get()
    }

    /// Whether anything has been refused, or the steps have run out.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.steps.get() == 0
    }

    /// Fails if the budget is spent.
    #[inline]
    pub fn check(&self) -> Result<(), Exhausted> {
        if self.is_spent() { Err(Exhausted) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_is_released_can_be_used_again_but_a_refusal_is_final() {
        let budget = Budget::new(Allowance { steps: 10, bytes: 100 });
        assert_eq!(budget.allocate(80), Ok(()));
        budget.release(80);
        assert_eq!(budget.allocate(90), Ok(()));
        assert_eq!(budget.check_available(10), Ok(()));
        assert_eq!(budget.spend(9), Ok(()));
        assert_eq!(budget.allocate(11), Err(Exhausted));
        assert_eq!(budget.allocate(1), Err(Exhausted));
    }
}

//! The snapshots from before the latest commands, for undoing them.
//!
//! Each one's memory is a delta from the next one's, and the newest one's from the present memory.

use std::sync::Arc;

use crate::delta;
use crate::engine::Engine;
use crate::snapshot::Snapshot;

/// How many commands can be undone.
const MAX_STEPS: usize = 30;

/// A command, and the snapshot at which it was typed.
pub struct UndoStep<E: Engine> {
    pub command: String,
    pub snapshot: Snapshot<E>,
    pub playthrough: u32,
}

pub struct History<E: Engine> {
    /// The oldest is first. They are shared, since a reading is copied on every turn.
    pub steps: Vec<Arc<UndoStep<E>>>,
}

impl<E: Engine> History<E> {
    /// Adds a step whose command has changed the memory from `before` to `after`.
    pub fn push(&mut self, mut step: UndoStep<E>, before: &[u8], after: &[u8]) {
        step.snapshot.memory = delta::between(after, before);
        self.steps.push(Arc::new(step));
        // The newest is kept even if it is larger than the limit.
        let kept = self.steps_within_limits().max(1);
        self.steps.drain(..self.steps.len() - kept);
    }

    /// Keeps the newest step usable when something other than a command changes the memory from `before` to `after`.
    pub fn rebase(&mut self, before: &[u8], after: &[u8]) {
        let Some(newest) = self.steps.last_mut() else { return };
        let Some(memory) = delta::apply(before, &newest.snapshot.memory) else { return };
        let snapshot = Snapshot { memory: delta::between(after, &memory), ..newest.snapshot.clone() };
        *newest = Arc::new(UndoStep { command: newest.command.clone(), snapshot, playthrough: newest.playthrough });
    }

    /// How many of the newest steps may be kept.
    fn steps_within_limits(&self) -> usize {
        let mut count = 0;
        let mut bytes = 0;
        for step in self.steps.iter().rev().take(MAX_STEPS) {
            bytes += step.snapshot.stored_bytes();
            if bytes > E::MAX_HISTORY_BYTES {
                break;
            }
            count += 1;
        }
        count
    }
}

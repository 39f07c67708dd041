//! The snapshots from before the latest commands, for undoing them.
//!
//! Each one's memory is compressed against the next one's, and the newest one's against the present memory.

use crate::delta;
use crate::snapshot::Snapshot;

/// How many commands can be undone.
const MAX_STEPS: usize = 30;
/// How much the steps may take to store. The newest is kept even if it is larger than this.
const MAX_BYTES: usize = 48 << 10;

/// A command, and the snapshot at which it was typed.
#[derive(Clone, Debug)]
pub struct UndoStep {
    pub command: String,
    pub snapshot: Snapshot,
    pub playthrough: u32,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    /// The oldest is first.
    pub steps: Vec<UndoStep>,
}

impl History {
    /// Adds a step whose command has changed the memory from `before` to `after`.
    pub fn push(&mut self, mut step: UndoStep, before: &[u8], after: &[u8]) {
        step.snapshot.state.changes = delta::between(after, before);
        self.steps.push(step);
        let kept = self.steps_within_limits().max(1);
        self.steps.drain(..self.steps.len() - kept);
    }

    /// Keeps the newest step usable when something other than a command changes the memory from `before` to `after`.
    pub fn rebase(&mut self, before: &[u8], after: &[u8]) {
        let Some(newest) = self.steps.last_mut() else { return };
        let changes = &mut newest.snapshot.state.changes;
        if let Some(memory) = delta::apply(before, changes) {
            *changes = delta::between(after, &memory);
        }
    }

    /// How many of the newest steps may be kept.
    fn steps_within_limits(&self) -> usize {
        let mut count = 0;
        let mut bytes = 0;
        for step in self.steps.iter().rev().take(MAX_STEPS) {
            bytes += step.snapshot.state.stored_bytes() + step.snapshot.windows.upper_cell_count();
            if bytes > MAX_BYTES {
                break;
            }
            count += 1;
        }
        count
    }
}

//! The moments before the latest commands, for undoing them.
//!
//! Each holds only how its memory differs from the next one's, and the last how it differs from the present's.

use crate::delta;
use crate::moment::Moment;

/// How many commands can be undone,
const MAX_STEPS: usize = 30;
/// and how much all but the latest may take to store.
const MAX_BYTES: usize = 48 << 10;

/// A command, and the moment at which it was typed.
#[derive(Clone, Debug)]
pub struct Step {
    pub command: String,
    pub moment: Moment,
    pub playthrough: u32,
}

/// The steps, oldest first.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub steps: Vec<Step>,
}

impl History {
    /// Adds a step whose memory was `before`, and which has led to `after`.
    pub fn push(&mut self, mut step: Step, before: &[u8], after: &[u8]) {
        step.moment.image.changes = delta::between(after, before);
        self.steps.push(step);
        let mut bytes = 0;
        let fits = |step: &&Step| {
            bytes += step.moment.image.bytes() + step.moment.windows.upper.iter().map(Vec::len).sum::<usize>();
            bytes <= MAX_BYTES
        };
        let kept = self.steps.iter().rev().take(MAX_STEPS).take_while(fits).count().max(1);
        self.steps.drain(..self.steps.len() - kept);
    }

    /// Follows the present's memory from `before` to `after`, when what changed it was no command.
    pub fn follow(&mut self, before: &[u8], after: &[u8]) {
        if let Some(changes) = self.steps.last_mut().map(|last| &mut last.moment.image.changes)
            && let Some(memory) = delta::applied(before, changes)
        {
            *changes = delta::between(after, &memory);
        }
    }
}

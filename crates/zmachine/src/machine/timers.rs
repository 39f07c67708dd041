//! Timed input: calling a story's routine in the middle of a `read` or a `read_char`.
//!
//! What it takes to go back to waiting is kept on the story's own stack. The routine may then wait for input itself,
//! as one does that kills the player, and still return many turns later.

use parlour_reading::Fault;

use super::{Halt, Machine, STACK_VARIABLE};
use crate::input::{InputBuffers, Timer, Waiting};

/// Where a timer's routine returns to. No story is this long.
pub(super) const AFTER_TIMER: usize = 0xff_ffff;

impl Machine<'_> {
    /// Stops for input. `tenths` and `routine` are zero unless the story wants a timer.
    pub(super) fn wait(&mut self, waiting: Waiting, tenths: u16, routine: u16) -> Halt {
        let is_timed = self.story.version >= 4 && tenths != 0 && routine != 0;
        self.timer = is_timed.then_some(Timer { tenths, routine });
        Halt::Waiting(waiting)
    }

    /// Enters the timer's routine. The machine halts with [`Halt::TimerReturned`] when that is over.
    pub fn fire_timer(&mut self, timer: Timer, waiting: Waiting) -> Result<(), Fault> {
        let (is_line, buffers) = match waiting {
            Waiting::Line(buffers) => (true, buffers),
            Waiting::Key | Waiting::Ended => (false, InputBuffers { text: 0, parse: 0 }),
        };
        let pc_high = (self.pc >> 16) as u16;
        let pc_low = self.pc as u16;
        for word in [pc_high, pc_low, is_line.into(), buffers.text, buffers.parse, timer.tenths, timer.routine] {
            self.push(word)?;
        }
        self.pc = self.call(timer.routine, [], 0, Some(STACK_VARIABLE), AFTER_TIMER)?;
        Ok(())
    }

    /// Goes back to the input that the timer broke into. It is `None` if the routine has ended that input.
    pub fn finish_timer(&mut self) -> Result<Option<Waiting>, Fault> {
        let [result, routine, tenths, parse, text, is_line, pc_low, pc_high] = std::array::from_fn(|_| self.pop());
        self.pc = usize::from(pc_high) << 16 | usize::from(pc_low);
        let buffers = InputBuffers { text, parse };
        let waiting = if is_line == 0 { Waiting::Key } else { Waiting::Line(buffers) };
        if result == 0 {
            self.wait(waiting, tenths, routine);
            return Ok(Some(waiting));
        }
        if waiting == Waiting::Key {
            self.enter_key(0)?;
        } else {
            self.cancel_line(buffers)?;
        }
        Ok(None)
    }
}

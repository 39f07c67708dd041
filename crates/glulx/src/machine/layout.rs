//! The stack as the specification lays it out, for saves, for `catch` and `throw`, and for the wait between turns.
//!
//! A frame has its length, the offset of its locals, their format, the locals, and then its values. The last four of
//! those are a stub, whose last word is the frame's own offset. So the frames are found from the top down.

use parlour_reading::Fault;

use super::Machine;
use crate::code::op::ZERO;
use crate::stack::{Stub, TO_STUB, Values};

const HEADER_WORDS: usize = 2;

/// One call's locals and its values.
type Frame<'a> = (&'a [u32], &'a [u32]);

impl Machine<'_> {
    /// There must be a stub on top of the stack.
    pub fn lay_out_stack(&self) -> Result<Vec<u32>, Fault> {
        let mut stack = Vec::new();
        let mut callees = self.frames.callers.iter().skip(1);
        for (locals, values) in self.frames.each(&self.values) {
            let frame_pointer = 4 * stack.len() as u32;
            let format = format_of(locals.len());
            let locals_offset = 4 * (HEADER_WORDS + format.len()) as u32;
            stack.extend([locals_offset + 4 * locals.len() as u32, locals_offset]);
            stack.extend(format);
            stack.extend(locals);
            stack.extend(values);
            match callees.next().and_then(|callee| self.code.call_site(callee.return_op)) {
                Some(site) => stack.extend(Stub::storing_in(site.destination, site.next).words()),
                None if values.len() < Stub::WORDS => return Err(Fault::StackUnderflow),
                None => {}
            }
            stack.pop();
            stack.push(frame_pointer);
        }
        self.spend(stack.len() + 20 * self.frames.callers.len())?;
        Ok(stack)
    }

    /// Replaces the stack. Each call then returns by its stub.
    pub fn load_stack(&mut self, stack: &[u32]) -> Result<(), Fault> {
        let frames = frames_of(stack).ok_or(Fault::Damaged)?;
        self.frames.clear();
        self.values = Values::default();
        for (locals, values) in frames {
            self.frames.push(locals.len() as u32, TO_STUB, ZERO, &mut self.values)?;
            self.frames.locals().copy_from_slice(locals);
            self.values.push_all(values)?;
        }
        self.spend(stack.len())
    }
}

/// The format has a pair of bytes for each 255 locals: their size and their number. A pair of zeros ends it.
fn format_of(mut locals: usize) -> Vec<u32> {
    let mut bytes = Vec::new();
    while locals > 0 {
        let count = locals.min(u8::MAX.into());
        bytes.extend([4, count as u8]);
        locals -= count;
    }
    bytes.resize((bytes.len() + 2).next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word)).collect()
}

/// The frames of a stack, from the outermost in, unless it is damaged.
pub fn frames_of(mut stack: &[u32]) -> Option<Vec<Frame<'_>>> {
    let mut frames = Vec::new();
    loop {
        let (beneath, frame) = stack.split_at_checked(*stack.last()? as usize / 4)?;
        let &[length, locals_offset] = frame.first_chunk()?;
        let (fixed, values) = frame.split_at_checked(length as usize / 4)?;
        let locals = fixed.get(locals_offset as usize / 4..)?;
        if values.len() < Stub::WORDS {
            return None;
        }
        frames.push((locals, values));
        if beneath.is_empty() {
            frames.reverse();
            return Some(frames);
        }
        stack = beneath;
    }
}

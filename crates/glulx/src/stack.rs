//! The stack. The specification has one, but the locals and the values are quicker to reach if they are kept apart.

use parlour_reading::Fault;

use crate::code::op::{FIRST_LOCAL, OpIndex, REGISTERS, Register};
use crate::instruction::Operand;

/// The room for the registers of all calls together.
const REGISTER_WORDS: usize = 1 << 17;
const MAX_VALUES: usize = 1 << 16;
/// The op that a call returns to if it has left a stub on the stack instead.
pub const TO_STUB: OpIndex = OpIndex::MAX;

pub type Registers = [u32; REGISTERS];

/// What a call has interrupted.
#[derive(Clone, Copy)]
pub struct Caller {
    pub return_op: OpIndex,
    /// The caller's register that takes the result.
    pub to: Register,
    pub base: u32,
    pub floor: u32,
}

/// The calls that are under way, with their registers.
pub struct Frames {
    words: Box<[u32; REGISTER_WORDS + REGISTERS]>,
    /// The first is the caller of the story's main function, and is nothing.
    pub callers: Vec<Caller>,
    /// Where the running function's registers begin.
    pub base: u32,
    /// Where its locals end.
    pub top: u32,
}

/// What all the calls have pushed.
#[derive(Default)]
pub struct Values {
    pub words: Vec<u32>,
    /// How many of them the running function may not pop.
    pub floor: u32,
}

/// Four words that say where to go on, and what to do with a result.
#[derive(Clone, Copy)]
pub struct Stub {
    pub kind: u32,
    pub detail: u32,
    pub pc: u32,
}

impl Stub {
    pub const WORDS: usize = 4;

    pub fn storing_in(destination: Operand, pc: u32) -> Self {
        let (kind, detail) = match destination {
            Operand::Constant(_) => (0, 0),
            Operand::Memory(address) => (1, address),
            Operand::Local(index) => (2, index * 4),
            Operand::Stack => (3, 0),
        };
        Self { kind, detail, pc }
    }

    /// Where its result goes, unless it goes back to printing.
    pub fn destination(self) -> Option<Operand> {
        match self.kind {
            0 => Some(Operand::Constant(0)),
            1 => Some(Operand::Memory(self.detail)),
            2 => Some(Operand::Local(self.detail / 4)),
            3 => Some(Operand::Stack),
            _ => None,
        }
    }

    /// The last word is the frame pointer, which matters only once the stack is laid out as the specification has it.
    pub fn words(self) -> [u32; Self::WORDS] {
        [self.kind, self.detail, self.pc, 0]
    }
}

impl Default for Frames {
    fn default() -> Self {
        let words = vec![0; REGISTER_WORDS + REGISTERS].try_into().expect("it has the array's length");
        Self { words, callers: Vec::new(), base: 0, top: 0 }
    }
}

impl Frames {
    #[inline(always)]
    pub fn registers(&mut self) -> &mut Registers {
        // The remainder changes nothing, but lets the compiler drop its bounds checks.
        self.words[self.base as usize % REGISTER_WORDS..]
            .first_chunk_mut()
            .expect("there are spare words after the last frame")
    }

    /// Begins a call, with all its locals zero.
    #[inline(always)]
    pub fn push(&mut self, locals: u32, return_op: OpIndex, to: Register, values: &mut Values) -> Result<(), Fault> {
        /// Clearing a fixed number of words takes a few instructions, where any other number takes a call.
        const USUAL_WORDS: usize = 32;

        let length = usize::from(FIRST_LOCAL) + locals as usize;
        let base = self.top as usize;
        if base + length > REGISTER_WORDS {
            return Err(Fault::StackOverflow);
        }
        self.callers.push(Caller { return_op, to, base: self.base, floor: values.floor });
        values.floor = values.words.len() as u32;
        self.base = self.top;
        self.top += length as u32;
        if length <= USUAL_WORDS {
            self.registers()[..USUAL_WORDS].fill(0);
        } else {
            self.words[base..base + length].fill(0);
        }
        Ok(())
    }

    /// Ends a call, and drops whatever it has pushed.
    #[inline(always)]
    pub fn pop(&mut self, values: &mut Values) -> Result<Caller, Fault> {
        let caller = self.callers.pop().ok_or(Fault::BadRoutine)?;
        values.words.truncate(values.floor as usize);
        values.floor = caller.floor;
        self.top = self.base;
        self.base = caller.base;
        Ok(caller)
    }

    pub fn clear(&mut self) {
        self.callers.clear();
        self.base = 0;
        self.top = 0;
    }

    /// The running function's locals.
    pub fn locals(&mut self) -> &mut [u32] {
        let first = self.base as usize + usize::from(FIRST_LOCAL);
        self.words.get_mut(first..self.top as usize).unwrap_or_default()
    }

    pub fn local(&mut self, index: u32) -> Result<&mut u32, Fault> {
        self.locals().get_mut(index as usize).ok_or(Fault::BadAddress)
    }

    /// Each call's locals and values, from the outermost in.
    pub fn each<'a>(&'a self, values: &'a Values) -> Vec<(&'a [u32], &'a [u32])> {
        let mut starts = Vec::from_iter(self.callers.iter().skip(1).map(|caller| (caller.base, caller.floor)));
        starts.push((self.base, values.floor));
        starts.push((self.top, values.words.len() as u32));
        let parts = starts.array_windows().map(|&[(base, floor), (top, end)]| {
            let locals = &self.words[base as usize + usize::from(FIRST_LOCAL)..top as usize];
            (locals, &values.words[floor as usize..end as usize])
        });
        parts.take(self.callers.len()).collect()
    }
}

impl Values {
    #[inline(always)]
    pub fn push(&mut self, value: u32) -> Result<(), Fault> {
        if self.words.len() >= MAX_VALUES {
            return Err(Fault::StackOverflow);
        }
        self.words.push(value);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Result<u32, Fault> {
        if self.words.len() <= self.floor as usize {
            return Err(Fault::StackUnderflow);
        }
        self.words.pop().ok_or(Fault::StackUnderflow)
    }

    pub fn push_all(&mut self, values: &[u32]) -> Result<(), Fault> {
        values.iter().try_for_each(|&value| self.push(value))
    }

    /// How many the running function has.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.words.len() - self.floor as usize
    }

    /// The running function's topmost values, with the very top last.
    #[inline(always)]
    pub fn top(&mut self, count: u32) -> Result<&mut [u32], Fault> {
        if count as usize > self.count() {
            return Err(Fault::StackUnderflow);
        }
        let start = self.words.len() - count as usize;
        Ok(&mut self.words[start..])
    }

    /// Pops the arguments of a call, the first of which is on top.
    pub fn pop_arguments(&mut self, count: u32) -> Result<Vec<u32>, Fault> {
        let arguments = Vec::from_iter(self.top(count)?.iter().rev().copied());
        self.words.truncate(self.words.len() - arguments.len());
        Ok(arguments)
    }

    pub fn push_stub(&mut self, stub: Stub) -> Result<(), Fault> {
        self.push_all(&stub.words())
    }

    pub fn pop_stub(&mut self) -> Result<Stub, Fault> {
        let _frame_pointer = self.pop()?;
        let pc = self.pop()?;
        let detail = self.pop()?;
        Ok(Stub { kind: self.pop()?, detail, pc })
    }
}

//! What the Standard calls the state of play: dynamic memory, the stack and the program counter. A save holds just
//! this.

use parlour_reading::delta;

/// The room on the stack, for the locals and the evaluation stacks of all routines together.
pub const STACK_WORDS: usize = 61_440;
/// How deeply routines may call each other.
pub const MAX_FRAMES: usize = 4096;
pub const MAX_LOCALS: u8 = 15;
const MAX_ARGUMENTS: u8 = 7;

/// One routine call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// The address at which the caller goes on.
    pub return_to: u32,
    /// The variable that takes the routine's result, unless that is thrown away.
    pub result: Option<u8>,
    /// How many arguments the routine was given.
    pub arguments: u8,
    /// How many locals the routine has.
    pub locals: u8,
    /// Where the locals begin on the stack. The routine's evaluation stack comes after them.
    pub base: u16,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StateOfPlay {
    /// Dynamic memory.
    pub memory: Vec<u8>,
    pub stack: Vec<u16>,
    /// The first frame is a dummy, for the code that runs before any call.
    pub frames: Vec<Frame>,
    /// This points into the middle of an instruction, at the store or the branch that is still to come.
    pub pc: usize,
}

/// A state of play whose memory is kept as a delta from some base memory.
#[derive(Clone, Debug, Default)]
pub struct CompressedState {
    pub changes: Vec<u8>,
    pub stack: Vec<u16>,
    pub frames: Vec<Frame>,
    pub pc: usize,
}

impl StateOfPlay {
    pub fn compress(&self, base: &[u8]) -> CompressedState {
        CompressedState {
            changes: delta::between(base, &self.memory),
            stack: self.stack.clone(),
            frames: self.frames.clone(),
            pc: self.pc,
        }
    }

    /// Where a frame's part of the stack ends.
    pub fn end_of_frame(&self, index: usize) -> usize {
        match self.frames.get(index + 1) {
            Some(next) => next.base.into(),
            None => self.stack.len(),
        }
    }

    pub fn is_valid(&self) -> bool {
        are_valid(&self.frames, self.stack.len())
    }
}

/// Whether frames lie in order on a stack of this length, within the limits.
pub fn are_valid(frames: &[Frame], stack_words: usize) -> bool {
    let ends = frames.iter().skip(1).map(|next| usize::from(next.base)).chain([stack_words]);
    let is_valid = |(frame, end): (&Frame, usize)| {
        let end_of_locals = usize::from(frame.base) + usize::from(frame.locals);
        frame.locals <= MAX_LOCALS && frame.arguments <= MAX_ARGUMENTS && end_of_locals <= end
    };
    let is_within_limits = (1..=MAX_FRAMES).contains(&frames.len()) && stack_words <= STACK_WORDS;
    is_within_limits && frames.iter().zip(ends).all(is_valid)
}

impl CompressedState {
    /// The whole state again, unless it is damaged.
    pub fn expand(&self, base: &[u8]) -> Option<StateOfPlay> {
        let state = StateOfPlay {
            memory: delta::apply(base, &self.changes)?,
            stack: self.stack.clone(),
            frames: self.frames.clone(),
            pc: self.pc,
        };
        (state.memory.len() == base.len() && state.is_valid()).then_some(state)
    }

    /// Roughly what it takes to store.
    pub fn stored_bytes(&self) -> usize {
        self.changes.len() + size_of_val(&self.stack[..]) + size_of_val(&self.frames[..])
    }
}

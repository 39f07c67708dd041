//! What the Standard calls the state of play: memory, the stack and the place in the code. A save holds just this.

use crate::delta;

/// How many words of locals and working values there is room for,
pub const STACK_WORDS: usize = 61_440;
/// and how deep routines may call each other.
pub const MAX_FRAMES: usize = 4096;

/// One routine that has been called.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// Where its caller goes on.
    pub return_to: u32,
    /// The variable that takes its result, unless that is thrown away.
    pub result: Option<u8>,
    /// How many arguments it was given.
    pub arguments: u8,
    /// How many locals it has.
    pub locals: u8,
    /// Where those begin on the stack. Its working values come after them.
    pub base: u16,
}

/// The state of play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    /// All the memory that can change.
    pub memory: Vec<u8>,
    pub stack: Vec<u16>,
    /// The first stands for the code that runs before any call.
    pub frames: Vec<Frame>,
    /// It is always in the middle of an instruction, at the result or the branch that is still to come.
    pub pc: usize,
}

/// An image whose memory is only its difference from some other memory.
#[derive(Clone, Debug, Default)]
pub struct PackedImage {
    pub changes: Vec<u8>,
    pub stack: Vec<u16>,
    pub frames: Vec<Frame>,
    pub pc: usize,
}

impl Image {
    /// The image, less what it shares with `base`.
    pub fn packed(&self, base: &[u8]) -> PackedImage {
        let (stack, frames) = (self.stack.clone(), self.frames.clone());
        PackedImage { changes: delta::between(base, &self.memory), stack, frames, pc: self.pc }
    }

    /// Whether its frames lie in order on its stack, within the limits.
    pub fn is_sound(&self) -> bool {
        let ends = self.frames.iter().skip(1).map(|next| usize::from(next.base)).chain([self.stack.len()]);
        let fits = |(frame, end): (&Frame, usize)| {
            frame.locals <= 15 && frame.arguments <= 7 && usize::from(frame.base) + usize::from(frame.locals) <= end
        };
        let is_within_limits = (1..=MAX_FRAMES).contains(&self.frames.len()) && self.stack.len() <= STACK_WORDS;
        is_within_limits && self.frames.iter().zip(ends).all(fits)
    }
}

impl PackedImage {
    /// The whole image again, unless it is damaged.
    pub fn unpacked(&self, base: &[u8]) -> Option<Image> {
        let (stack, frames) = (self.stack.clone(), self.frames.clone());
        Some(Image { memory: delta::applied(base, &self.changes)?, stack, frames, pc: self.pc }).filter(Image::is_sound)
    }

    /// Roughly what it takes to store.
    pub fn bytes(&self) -> usize {
        self.changes.len() + size_of_val(&self.stack[..]) + size_of_val(&self.frames[..])
    }
}

//! The machine, for the length of one turn: its memory, its variables and its calls.

mod decode;
mod dictionary;
mod objects;
mod printing;
mod rare;
mod saving;

use std::ops::Range;

use crate::fault::Fault;
use crate::generator::Generator;
use crate::image::{Frame, Image, MAX_FRAMES, STACK_WORDS};
use crate::input::Waiting;
use crate::screen::{Screen, Windows};
use crate::story::{Story, header};

pub use saving::Saving;

/// All that a 16-bit address reaches. Arrays of this size need no bounds checked.
const SPAN: usize = 1 << 16;

/// Why a machine has stopped running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// The turn is over.
    Waiting(Waiting),
    /// The story asks for its state to be saved, and is to be told how that went.
    Save,
    /// It asks for the saved state back.
    Restore,
    /// It asks to begin again.
    Restart,
    /// It cannot go on.
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// Where text goes besides the screen.
#[derive(Clone, Debug, Default)]
pub struct Streams {
    pub is_screen_off: bool,
    /// The tables that text is being written to, the latest last, each with its length so far.
    pub tables: Vec<(u16, u16)>,
}

/// A running story.
pub struct Machine<'s> {
    story: &'s Story,
    /// The start of the story, with one byte over for a word at the last address.
    memory: Box<[u8; SPAN + 1]>,
    /// It has room over for any local of a routine at the last place.
    stack: Box<[u16; SPAN + 256]>,
    frames: Vec<Frame>,
    /// The next free place on the stack,
    top: u16,
    /// the first of the running routine's locals,
    base: u16,
    /// and the first of its working values.
    floor: u16,
    /// It is out of date while the machine runs, and is set when it halts.
    pc: usize,
    /// Where variable 0 would be if it were a global, as those from 16 on are.
    globals: u16,
    dynamic_length: usize,
    /// How many more instructions' worth of work may be done before the budget is looked at.
    fuel: i64,
    /// Why it last stopped.
    halt: Halt,
    /// The states that the story has put by for its own undoing, the latest last.
    pub undo: Vec<Image>,
    pub screen: Screen,
    pub streams: Streams,
    pub generator: Generator,
}

fn zeroed<T: Default + Clone + std::fmt::Debug, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().expect("it has the array's length")
}

impl<'s> Machine<'s> {
    /// A machine at the start of its story.
    pub fn new(story: &'s Story, generator: Generator) -> Self {
        let (mut memory, reached) = (zeroed(), story.bytes.len().min(SPAN + 1));
        memory[..reached].copy_from_slice(&story.bytes[..reached]);
        let mut machine = Self {
            story,
            memory,
            stack: zeroed(),
            frames: vec![Frame::default()],
            top: 0,
            base: 0,
            floor: 0,
            pc: story.header(header::START).into(),
            globals: story.header(header::GLOBALS).wrapping_sub(32),
            dynamic_length: story.dynamic_length,
            fuel: 0,
            halt: Halt::Restart,
            undo: Vec::new(),
            screen: Screen::new(Windows::default()),
            streams: Streams::default(),
            generator,
        };
        machine.write_header();
        machine
    }

    /// Counts work that is worth so many instructions.
    #[inline]
    fn charge(&mut self, instructions: usize) {
        self.fuel -= instructions as i64;
    }

    #[inline(always)]
    fn byte(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn word(&self, address: u16) -> u16 {
        let address = usize::from(address);
        u16::from_be_bytes([self.memory[address], self.memory[address + 1]])
    }

    /// A byte from anywhere in the story, as code and text are read.
    #[inline(always)]
    fn far_byte(&self, address: usize) -> Result<u8, Fault> {
        let bytes = if address < self.dynamic_length { &self.memory[..] } else { &self.story.bytes };
        bytes.get(address).copied().ok_or(Fault::BadAddress)
    }

    fn far_word(&self, address: usize) -> Result<u16, Fault> {
        Ok(u16::from_be_bytes([self.far_byte(address)?, self.far_byte(address + 1)?]))
    }

    #[inline(always)]
    fn set_byte(&mut self, address: u16, value: u8) -> Result<(), Fault> {
        if usize::from(address) >= self.dynamic_length {
            return Err(Fault::ReadOnly);
        }
        self.memory[usize::from(address)] = value;
        Ok(())
    }

    #[inline(always)]
    fn set_word(&mut self, address: u16, value: u16) -> Result<(), Fault> {
        let address = usize::from(address);
        if address + 1 >= self.dynamic_length {
            return Err(Fault::ReadOnly);
        }
        self.memory[address..address + 2].copy_from_slice(&value.to_be_bytes());
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, value: u16) -> Result<(), Fault> {
        if usize::from(self.top) >= STACK_WORDS {
            return Err(Fault::StackOverflow);
        }
        self.stack[usize::from(self.top)] = value;
        self.top += 1;
        Ok(())
    }

    /// An empty stack gives zero, since some stories take one value too many and never use it.
    #[inline(always)]
    fn pop(&mut self) -> u16 {
        if self.top <= self.floor {
            return 0;
        }
        self.top -= 1;
        self.stack[usize::from(self.top)]
    }

    /// Variable 0 is the stack, those up to 15 are the routine's locals, and the rest are globals.
    #[inline(always)]
    fn variable(&mut self, number: u8) -> u16 {
        match number {
            1..16 => self.stack[usize::from(self.base) + usize::from(number - 1)],
            0 => self.pop(),
            _ => self.word(self.globals.wrapping_add(2 * u16::from(number))),
        }
    }

    #[inline(always)]
    fn set_variable(&mut self, number: u8, value: u16) -> Result<(), Fault> {
        match number {
            1..16 => self.stack[usize::from(self.base) + usize::from(number - 1)] = value,
            0 => self.push(value)?,
            _ => self.set_word(self.globals.wrapping_add(2 * u16::from(number)), value)?,
        }
        Ok(())
    }

    /// Changes a variable that an operand names. Named so, the stack's top is changed in place.
    #[inline(always)]
    fn update(&mut self, number: u16, change: impl FnOnce(u16) -> u16) -> Result<u16, Fault> {
        let value = change(self.variable(number as u8));
        self.set_variable(number as u8, value).map(|()| value)
    }

    /// Enters a routine, and returns the address of its first instruction. Past the count of those given, the
    /// arguments are zero.
    #[inline(always)]
    fn call<const MOST: usize>(
        &mut self,
        packed: u16,
        (arguments, given): ([u16; MOST], usize),
        result: Option<u8>,
        return_to: usize,
    ) -> Result<usize, Fault> {
        if packed == 0 {
            return result.map_or(Ok(()), |variable| self.set_variable(variable, 0)).map(|()| return_to);
        }
        let (address, base) = (self.story.routine_address(packed), self.top);
        let locals = self.far_byte(address)?;
        if locals > 15 {
            return Err(Fault::BadRoutine);
        }
        if usize::from(base) + 16 > STACK_WORDS || self.frames.len() >= MAX_FRAMES {
            return Err(Fault::StackOverflow);
        }
        // Always filling sixteen takes a few instructions, and any other length a call.
        self.stack[base.into()..][..16].fill(0);
        self.stack[base.into()..][..MOST].copy_from_slice(&arguments);
        let start = match self.story.version {
            ..5 => self.read_initial_locals(address + 1, given..locals.into())?,
            _ => address + 1,
        };
        self.frames.push(Frame { return_to: return_to as u32, result, arguments: given as u8, locals, base });
        (self.base, self.floor, self.top) = (base, base + u16::from(locals), base + u16::from(locals));
        Ok(start)
    }

    /// Sets the last of a new routine's locals from the table at its start, and returns the address after that.
    #[inline(never)]
    fn read_initial_locals(&mut self, table: usize, locals: Range<usize>) -> Result<usize, Fault> {
        for local in locals.clone() {
            self.stack[usize::from(self.top) + local] = self.far_word(table + 2 * local)?;
        }
        self.charge(locals.len() / 2);
        Ok(table + 2 * locals.end)
    }

    /// Leaves the running routine, and returns the address at which its caller goes on.
    #[inline(always)]
    fn leave(&mut self, value: u16) -> Result<usize, Fault> {
        let &[.., caller, left] = &self.frames[..] else { return Err(Fault::BadRoutine) };
        self.frames.pop();
        (self.base, self.floor, self.top) = (caller.base, caller.base + u16::from(caller.locals), left.base);
        if let Some(variable) = left.result {
            self.set_variable(variable, value)?;
        }
        Ok(left.return_to as usize)
    }
}

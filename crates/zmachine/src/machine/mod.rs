//! The machine, for the length of one turn: its memory, its variables and its routine calls.

mod decode;
mod dictionary;
mod header_flags;
mod objects;
mod opcodes;
mod printing;
mod rare;
mod saving;
mod strings;
mod timers;

use std::ops::Range;

use parlour_reading::Fault;

use crate::input::{Timer, Waiting};
use crate::random::RandomGenerator;
use crate::screen::{Screen, Windows};
use crate::state::{Frame, MAX_FRAMES, MAX_LOCALS, STACK_WORDS, StateOfPlay};
use crate::story::{Story, header};

pub use printing::{MemoryStream, OutputStreams};
pub use saving::SaveResult;

/// All that a 16-bit address reaches. An array of this size needs no bounds checks.
const ADDRESS_SPACE: usize = 1 << 16;

/// Variable 0 is the top of the stack, those from 1 to 15 are the routine's locals, and the rest are globals.
const STACK_VARIABLE: u8 = 0;
const FIRST_GLOBAL: u8 = 16;

/// Why a machine has stopped running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// The turn is over.
    Waiting(Waiting),
    /// The story asks to be saved, and expects [`Machine::report`] to say how that went.
    Save,
    Restore,
    Restart,
    /// The routine of a timer has returned.
    TimerReturned,
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// A running story.
pub struct Machine<'s> {
    story: &'s Story,
    /// The start of the story, with one spare byte so that a word can be read at the last address.
    memory: Box<[u8; ADDRESS_SPACE + 1]>,
    /// The spare words mean that no `locals_start` and variable number can be out of bounds.
    stack: Box<[u16; ADDRESS_SPACE + 256]>,
    frames: Vec<Frame>,
    /// The index of the first free word on the stack.
    stack_pointer: u16,
    /// Where the running routine's locals begin on the stack.
    locals_start: u16,
    /// Where the running routine's evaluation stack begins, just after its locals.
    evaluation_start: u16,
    /// The program counter. It is out of date while the decode loop runs, and is set when the machine halts.
    pc: usize,
    /// The address that variable 0 would have if it were a global, so that finding a global takes no subtraction.
    globals_origin: u16,
    dynamic_length: usize,
    /// How many more instructions may run before the budget is checked. It is negative after an overrun.
    prepaid_instructions: i64,
    /// Why the machine last stopped.
    halt: Halt,
    /// The states that the story has kept with `save_undo`, oldest first.
    pub undo_states: Vec<StateOfPlay>,
    /// The timer of the input that the machine is waiting for, if that has one.
    pub timer: Option<Timer>,
    pub screen: Screen,
    pub streams: OutputStreams,
    pub generator: RandomGenerator,
}

/// Allocates an array without building it on the stack first.
fn zeroed<T: Default + Clone + std::fmt::Debug, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().expect("it has the array's length")
}

impl<'s> Machine<'s> {
    /// A machine at the start of its story.
    pub fn new(story: &'s Story, generator: RandomGenerator) -> Self {
        let mut memory = zeroed();
        let addressable = story.bytes.len().min(ADDRESS_SPACE + 1);
        memory[..addressable].copy_from_slice(&story.bytes[..addressable]);
        let mut machine = Self {
            story,
            memory,
            stack: zeroed(),
            frames: vec![Frame::default()],
            stack_pointer: 0,
            locals_start: 0,
            evaluation_start: 0,
            pc: story.header_word(header::INITIAL_PC).into(),
            globals_origin: story.header_word(header::GLOBALS).wrapping_sub(2 * u16::from(FIRST_GLOBAL)),
            dynamic_length: story.dynamic_length,
            prepaid_instructions: 0,
            halt: Halt::Restart,
            undo_states: Vec::new(),
            timer: None,
            screen: Screen::new(Windows::default()),
            streams: OutputStreams::default(),
            generator,
        };
        machine.write_header();
        machine
    }

    /// Counts extra work that takes about as long as this many instructions.
    #[inline]
    fn charge(&mut self, instructions: usize) {
        self.prepaid_instructions -= instructions as i64;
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

    /// Reads from anywhere in the story, including the high memory that holds its code and its strings.
    #[inline(always)]
    fn story_byte(&self, address: usize) -> Result<u8, Fault> {
        let bytes = if address < self.dynamic_length { &self.memory[..] } else { &self.story.bytes };
        bytes.get(address).copied().ok_or(Fault::BadAddress)
    }

    fn story_word(&self, address: usize) -> Result<u16, Fault> {
        Ok(u16::from_be_bytes([self.story_byte(address)?, self.story_byte(address + 1)?]))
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
        if usize::from(self.stack_pointer) >= STACK_WORDS {
            return Err(Fault::StackOverflow);
        }
        self.stack[usize::from(self.stack_pointer)] = value;
        self.stack_pointer += 1;
        Ok(())
    }

    /// An empty stack gives zero, since some stories take one value too many and never use it.
    #[inline(always)]
    fn pop(&mut self) -> u16 {
        if self.stack_pointer <= self.evaluation_start {
            return 0;
        }
        self.stack_pointer -= 1;
        self.stack[usize::from(self.stack_pointer)]
    }

    #[inline(always)]
    fn local_index(&self, variable: u8) -> usize {
        usize::from(self.locals_start) + usize::from(variable - 1)
    }

    #[inline(always)]
    fn global_address(&self, variable: u8) -> u16 {
        self.globals_origin.wrapping_add(2 * u16::from(variable))
    }

    #[inline(always)]
    fn variable(&mut self, variable: u8) -> u16 {
        match variable {
            1..FIRST_GLOBAL => self.stack[self.local_index(variable)],
            STACK_VARIABLE => self.pop(),
            _ => self.word(self.global_address(variable)),
        }
    }

    #[inline(always)]
    fn set_variable(&mut self, variable: u8, value: u16) -> Result<(), Fault> {
        match variable {
            1..FIRST_GLOBAL => self.stack[self.local_index(variable)] = value,
            STACK_VARIABLE => self.push(value)?,
            _ => self.set_word(self.global_address(variable), value)?,
        }
        Ok(())
    }

    /// Changes a variable through an indirect reference, and returns its new value. As the Standard asks, the top
    /// of the stack is changed in place.
    #[inline(always)]
    fn update_variable(&mut self, reference: u16, change: impl FnOnce(u16) -> u16) -> Result<u16, Fault> {
        let variable = reference as u8;
        let value = change(self.variable(variable));
        self.set_variable(variable, value)?;
        Ok(value)
    }

    /// Enters a routine, and returns the address of its first instruction. Any of `arguments` that are past
    /// `argument_count` must be zero. `result` is the store variable, if the call has one.
    #[inline(always)]
    fn call<const N: usize>(
        &mut self,
        packed_address: u16,
        arguments: [u16; N],
        argument_count: usize,
        result: Option<u8>,
        return_to: usize,
    ) -> Result<usize, Fault> {
        // Always clearing this many words takes a few processor instructions. Any other length takes a call.
        const CLEARED_WORDS: usize = MAX_LOCALS as usize + 1;

        // A call to address 0 does nothing, and returns false.
        if packed_address == 0 {
            if let Some(variable) = result {
                self.set_variable(variable, 0)?;
            }
            return Ok(return_to);
        }
        let address = self.story.routine_address(packed_address);
        let base = self.stack_pointer;
        let locals = self.story_byte(address)?;
        if locals > MAX_LOCALS {
            return Err(Fault::BadRoutine);
        }
        if usize::from(base) + CLEARED_WORDS > STACK_WORDS || self.frames.len() >= MAX_FRAMES {
            return Err(Fault::StackOverflow);
        }
        self.stack[base.into()..][..CLEARED_WORDS].fill(0);
        self.stack[base.into()..][..N].copy_from_slice(&arguments);
        let first_instruction = match self.story.version {
            ..5 => self.read_initial_locals(address + 1, argument_count..locals.into())?,
            _ => address + 1,
        };
        self.frames.push(Frame { return_to: return_to as u32, result, arguments: argument_count as u8, locals, base });
        self.locals_start = base;
        self.evaluation_start = base + u16::from(locals);
        self.stack_pointer = self.evaluation_start;
        Ok(first_instruction)
    }

    /// Before version 5, a routine begins with a table of its locals' initial values. This sets the locals that no
    /// argument has set, and returns the address after the table.
    #[inline(never)]
    fn read_initial_locals(&mut self, table: usize, locals: Range<usize>) -> Result<usize, Fault> {
        for local in locals.clone() {
            self.stack[usize::from(self.stack_pointer) + local] = self.story_word(table + 2 * local)?;
        }
        self.charge(locals.len() / 2);
        Ok(table + 2 * locals.end)
    }

    /// Returns the address at which the running routine's caller goes on.
    #[inline(always)]
    fn return_from_routine(&mut self, value: u16) -> Result<usize, Fault> {
        let &[.., caller, callee] = &self.frames[..] else { return Err(Fault::BadRoutine) };
        self.frames.pop();
        self.locals_start = caller.base;
        self.evaluation_start = caller.base + u16::from(caller.locals);
        self.stack_pointer = callee.base;
        if let Some(variable) = callee.result {
            self.set_variable(variable, value)?;
        }
        Ok(callee.return_to as usize)
    }
}

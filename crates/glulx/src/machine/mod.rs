//! The machine, for the length of one turn.

mod calls;
mod floats;
mod layout;
mod other;
mod printing;
mod run;
mod state;

use parlour_core::budget::Budget;
use parlour_core::dice::Dice;
use parlour_reading::{Context, Fault};

use crate::accelerated::PARAMETERS;
use crate::code::Code;
use crate::code::op::OpIndex;
use crate::glk::{Event, Glk, GlkState};
use crate::heap::Heap;
use crate::instruction::Operand;
use crate::memory::Memory;
use crate::stack::{Frames, Values};
use crate::story::Story;
use printing::Text;

pub use layout::frames_of;
pub use state::{SavedState, UndoState};

/// What leaving the innermost loop costs, in a budget's steps.
const STEPS_PER_PAUSE: usize = 12;
/// A turn holds its RAM this many times: as it was, as it is, and once more to work out a state for undo.
const COPIES_OF_RAM: usize = 3;

/// What a story has set, which is no part of a save.
#[derive(Clone, Debug)]
pub struct Settings {
    pub io_system: u32,
    pub io_rock: u32,
    pub string_table: u32,
    /// The address and the length of the memory that restoring leaves alone.
    pub protected: (u32, u32),
    /// The address of each function that is replaced, with the number of its replacement.
    pub accelerated: Vec<(u32, u8)>,
    pub parameters: [u32; PARAMETERS],
}

#[derive(Clone, Debug)]
pub struct Generator {
    /// Seeded when the reading begins, and never by the story.
    pub dice: Dice,
    /// Used instead of `dice` once the story has given a seed.
    pub seeded: Option<Dice>,
}

/// What the machine does next.
enum Step {
    Run(OpIndex),
    /// Runs the code at an address.
    Jump(u32),
    /// Returns a value from the running function.
    Return(u32),
    /// Goes on as the stub on top of the stack says, with a result.
    Finish(u32),
    /// Goes on with a text that has been interrupted. A stub beneath says what comes after it.
    Print(Text),
    Stop(Stop),
}

/// Why a machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// It waits for an event, to be written at this address. There is a stub on top of its stack.
    Select(u32),
    Quit,
}

pub struct Machine<'a> {
    story: &'a Story,
    budget: &'a Budget,
    pub code: Code,
    pub memory: Memory<'a>,
    frames: Frames,
    values: Values,
    pub heap: Heap,
    pub settings: Settings,
    pub generator: Generator,
    pub glk: Glk<'a>,
    /// RAM as the turn began. The states for undo are kept as deltas from it.
    first_ram: &'a [u8],
    /// The oldest is first.
    undo_states: Vec<UndoState>,
    pub has_restarted: bool,
    pub has_restored: bool,
    /// A save that the reader has asked the story for.
    pub saved: Option<Vec<u8>>,
}

impl<'a> Machine<'a> {
    /// A machine with this RAM, and with nothing on its stack.
    pub fn new(story: &'a Story, ram: &'a [u8], glk: GlkState, context: &Context<'a, Story>) -> Result<Self, Fault> {
        let budget = context.limits.budget;
        budget.allocate(COPIES_OF_RAM * ram.len()).map_err(|_| Fault::TooMuchMemory)?;
        Ok(Self {
            story,
            budget,
            code: story.borrow_code(),
            memory: Memory { rom: story.rom(), ram: ram.to_vec() },
            frames: Frames::default(),
            values: Values::default(),
            heap: Heap::default(),
            settings: Settings {
                io_system: 0,
                io_rock: 0,
                string_table: story.string_table,
                protected: (0, 0),
                accelerated: Vec::new(),
                parameters: [0; PARAMETERS],
            },
            generator: context.lasting.generator.clone(),
            glk: Glk::new(glk, &story.resources, context),
            first_ram: ram,
            undo_states: Vec::from_iter(context.lasting.story_undo.clone()),
            has_restarted: false,
            has_restored: false,
            saved: None,
        })
    }

    /// Calls the story's main function.
    pub fn start(&mut self) -> Result<Stop, Fault> {
        self.generator.seeded = None;
        self.code.accelerate(&self.settings.accelerated);
        let first = self.call(self.story.start_function, &[])?;
        self.run(first)
    }

    /// Gives an event to a machine that is waiting for one.
    pub fn deliver(&mut self, event: Event, address: u32) -> Result<Stop, Fault> {
        let stub = self.values.pop_stub()?;
        event.write(address, &mut self.memory, &mut self.values)?;
        self.values.push_stub(stub)?;
        self.run(Step::Finish(0))
    }

    fn run(&mut self, mut step: Step) -> Result<Stop, Fault> {
        self.code.accelerate(&self.settings.accelerated);
        loop {
            self.spend(STEPS_PER_PAUSE)?;
            step = match step {
                Step::Run(op) => self.run_ops(op)?,
                Step::Jump(address) => Step::Run(self.code.entry(address, &self.memory, self.budget)?),
                Step::Return(value) => self.leave(value)?,
                Step::Finish(value) => self.finish(value)?,
                Step::Print(text) => self.print(text, None)?,
                Step::Stop(stop) => return Ok(stop),
            };
        }
    }

    fn spend(&self, steps: usize) -> Result<(), Fault> {
        self.budget.spend(steps).map_err(|_| Fault::TooLong)
    }

    fn load(&mut self, operand: Operand) -> Result<u32, Fault> {
        match operand {
            Operand::Constant(value) => Ok(value),
            Operand::Memory(address) => self.memory.word(address),
            Operand::Local(index) => self.frames.local(index).copied(),
            Operand::Stack => self.values.pop(),
        }
    }

    fn store(&mut self, destination: Operand, value: u32) -> Result<(), Fault> {
        match destination {
            Operand::Constant(_) => {}
            Operand::Memory(address) => self.memory.set_word(address, value)?,
            Operand::Local(index) => *self.frames.local(index)? = value,
            Operand::Stack => self.values.push(value)?,
        }
        Ok(())
    }
}

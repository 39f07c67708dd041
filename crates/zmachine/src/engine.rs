//! A story of Z-code, as a reading runs it.

use parlour_core::dice::Seed;
use parlour_core::stored::{Damaged, to_postcard};
use parlour_reading::stored::FrozenReading;
use parlour_reading::{Action, Context, Engine, Fault, Outcome, Resources, Resumed, Screen, Vocabulary};

use crate::cells::{self, Cell};
use crate::input::{Timer, Waiting};
use crate::interpreter::Interpreter;
use crate::machine::{Machine, OutputStreams};
use crate::random::RandomGenerator;
use crate::screen::Windows;
use crate::state::{self, CompressedState, Frame};
use crate::story::Story;
use crate::{quetzal, stored};

/// A machine between two turns, apart from its memory.
#[derive(Clone, Debug)]
pub struct Resting {
    pub(crate) stack: Vec<u16>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) pc: usize,
    pub(crate) waiting: Waiting,
    pub(crate) timer: Option<Timer>,
    pub(crate) windows: Windows,
    pub(crate) streams: OutputStreams,
}

#[derive(Clone, Debug)]
pub struct Lasting {
    pub(crate) generator: RandomGenerator,
    /// What the story has kept with `save_undo`, oldest first, compressed against the present memory.
    pub(crate) story_undo: Vec<CompressedState>,
}

impl Engine for Story {
    type Machine = Resting;
    type Lasting = Lasting;

    const LATEST_FORMAT: i64 = 2;
    const MAX_HISTORY_BYTES: usize = 48 << 10;
    const HAS_DATA_FILES: bool = false;

    fn load(code: Vec<u8>, _: Resources) -> Result<Self, String> {
        Self::of_code(&code)
    }

    fn loaded_bytes(&self) -> usize {
        self.bytes.len()
    }

    fn initial_memory(&self) -> &[u8] {
        self.dynamic_memory()
    }

    fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| {
            let mut machine = Machine::new(self, RandomGenerator::new(Seed::from_bits(0)));
            Vocabulary::of(|word| machine.has_in_dictionary(word))
        })
    }

    fn new_lasting(seed: Seed) -> Lasting {
        Lasting { generator: RandomGenerator::new(seed), story_undo: Vec::new() }
    }

    fn forget_undo(lasting: &mut Lasting) {
        lasting.story_undo.clear();
    }

    fn start(&self, context: Context<Self>) -> Result<Outcome<Self>, Fault> {
        Interpreter::new(self, &context).start()
    }

    fn resume(&self, from: Resumed<Self>, action: Action, context: Context<Self>) -> Result<Outcome<Self>, Fault> {
        Interpreter::new(self, &context).resume(from, &context.lasting.story_undo, action)
    }

    fn is_valid(&self, machine: &Resting, memory_bytes: usize) -> bool {
        memory_bytes == self.dynamic_length && state::are_valid(&machine.frames, machine.stack.len())
    }

    fn screen(machine: &Resting) -> Screen {
        let mut rows: Vec<&[Cell]> = machine.windows.upper.iter().map(|row| cells::trim_end(row)).collect();
        while rows.last().is_some_and(|row| row.is_empty()) {
            rows.pop();
        }
        Screen { upper: rows.into_iter().map(cells::runs).collect(), ..Screen::default() }
    }

    fn stored_bytes(machine: &Resting) -> usize {
        size_of_val(&machine.stack[..]) + size_of_val(&machine.frames[..]) + machine.windows.upper_cell_count()
    }

    fn tidy_save(&self, file: &[u8]) -> Result<Vec<u8>, &'static str> {
        quetzal::read(self, file).map(|state| quetzal::write(self, &state))
    }

    fn pack(reading: &FrozenReading<Self>) -> Vec<u8> {
        to_postcard(reading)
    }

    fn unpack(format: i64, state: &[u8]) -> Result<FrozenReading<Self>, Damaged> {
        stored::read(format, state)
    }
}

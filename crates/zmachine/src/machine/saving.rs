//! Taking the state of play out of a machine, and putting one in.

use parlour_reading::Fault;

use super::header_flags::{FLAGS_2_LOW_BYTE, FORCE_FIXED_PITCH, TRANSCRIPTING};
use super::{Machine, OutputStreams};
use crate::screen::{Window, Windows};
use crate::state::{Frame, StateOfPlay};
use crate::story::header;

/// How many states a story can keep with `save_undo`.
const MAX_UNDO_STATES: usize = 4;

/// What a story is told of its `save` or `restore`, in the Standard's numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum SaveResult {
    Failed = 0,
    Saved = 1,
    Restored = 2,
}

impl Machine<'_> {
    pub fn dynamic_memory(&self) -> &[u8] {
        &self.memory[..self.dynamic_length]
    }

    /// The machine must be halted, or its program counter is out of date.
    pub fn state(&self) -> StateOfPlay {
        StateOfPlay {
            memory: self.dynamic_memory().to_vec(),
            stack: self.stack[..self.stack_pointer.into()].to_vec(),
            frames: self.frames.clone(),
            pc: self.pc,
        }
    }

    /// Takes on a state exactly as it is. The state must be valid, and of this story.
    pub fn load(&mut self, state: &StateOfPlay) {
        self.memory[..self.dynamic_length].copy_from_slice(&state.memory);
        self.stack[..state.stack.len()].copy_from_slice(&state.stack);
        self.frames.clone_from(&state.frames);
        let running = self.frames.last().copied().unwrap_or_default();
        self.locals_start = running.base;
        self.evaluation_start = running.base + u16::from(running.locals);
        self.stack_pointer = state.stack.len() as u16;
        self.pc = state.pc;
    }

    /// Goes back to where a save was made, by this interpreter or by another.
    pub fn restore(&mut self, state: &StateOfPlay) -> Result<(), Fault> {
        self.replace_state(state);
        if self.story.version == 3 {
            self.screen.windows = Windows::default();
        }
        // A reader can restore from the middle of a menu, which no story expects.
        self.screen.select(Window::Lower);
        self.report(SaveResult::Restored)
    }

    pub fn restart(&mut self) {
        self.replace_state(&StateOfPlay {
            memory: self.story.dynamic_memory().to_vec(),
            stack: Vec::new(),
            frames: vec![Frame::default()],
            pc: self.story.header_word(header::INITIAL_PC).into(),
        });
        self.screen.clear_lower();
        self.screen.windows = Windows::default();
        self.streams = OutputStreams::default();
        self.undo_states.clear();
        self.generator.make_random();
    }

    /// Finishes the `save` or `restore` that the machine has halted in.
    pub fn report(&mut self, result: SaveResult) -> Result<(), Fault> {
        match self.story.version {
            3 => self.finish_branch(result != SaveResult::Failed),
            _ => self.finish_store(result as u16),
        }
    }

    pub(super) fn save_undo(&mut self) -> Result<(), Fault> {
        if self.undo_states.len() >= MAX_UNDO_STATES {
            self.undo_states.remove(0);
        }
        self.undo_states.push(self.state());
        self.charge_for_copying_state();
        self.report(SaveResult::Saved)
    }

    pub(super) fn restore_undo(&mut self) -> Result<(), Fault> {
        let Some(state) = self.undo_states.pop() else { return self.report(SaveResult::Failed) };
        self.replace_state(&state);
        self.charge_for_copying_state();
        self.report(SaveResult::Restored)
    }

    /// Two bits of Flags 2 survive a restore or a restart, and the interpreter's parts of the header are rewritten.
    fn replace_state(&mut self, state: &StateOfPlay) {
        const SURVIVING: u8 = TRANSCRIPTING | FORCE_FIXED_PITCH;

        let survivors = self.byte(FLAGS_2_LOW_BYTE) & SURVIVING;
        self.load(state);
        let flags = &mut self.memory[usize::from(FLAGS_2_LOW_BYTE)];
        *flags = (*flags & !SURVIVING) | survivors;
        self.write_header();
    }

    fn charge_for_copying_state(&mut self) {
        const FIXED_COST: usize = 50;
        const BYTES_PER_FRAME: usize = 12;
        const BYTES_COPIED_PER_INSTRUCTION: usize = 32;

        let bytes = self.dynamic_length + 2 * usize::from(self.stack_pointer) + BYTES_PER_FRAME * self.frames.len();
        self.charge(FIXED_COST + bytes / BYTES_COPIED_PER_INSTRUCTION);
    }
}

//! Taking the state of play out of a machine, and putting one in.

use super::printing::{FIXED_PITCH, STORY_FLAGS, TRANSCRIPT};
use super::{Machine, Streams};
use crate::fault::Fault;
use crate::image::{Frame, Image};
use crate::screen::{COLUMNS, ROWS, Windows};
use crate::story::header;

/// How many states a story can put by for its own undoing.
const MAX_UNDO: usize = 4;

/// What a story is told of its `save` or `restore`.
#[derive(Clone, Copy, PartialEq)]
pub enum Saving {
    Failed = 0,
    Saved = 1,
    Restored = 2,
}

impl Machine<'_> {
    /// The state of play, while the machine is halted.
    pub fn image(&self) -> Image {
        let (memory, stack) = (self.memory[..self.dynamic_length].to_vec(), self.stack[..self.top.into()].to_vec());
        Image { memory, stack, frames: self.frames.clone(), pc: self.pc }
    }

    /// Takes up a sound image of its story, exactly as it is.
    pub fn load(&mut self, image: &Image) {
        self.memory[..self.dynamic_length].copy_from_slice(&image.memory);
        self.stack[..image.stack.len()].copy_from_slice(&image.stack);
        self.frames.clone_from(&image.frames);
        let running = self.frames.last().copied().unwrap_or_default();
        (self.base, self.floor) = (running.base, running.base + u16::from(running.locals));
        (self.top, self.pc) = (image.stack.len() as u16, image.pc);
    }

    /// Goes back to where a save was made, by this interpreter or by another.
    pub fn restore(&mut self, image: &Image) -> Result<(), Fault> {
        self.replace_state(image);
        if self.story.version == 3 {
            self.screen.windows = Windows::default();
        }
        self.tell(Saving::Restored)
    }

    /// Begins the story again.
    pub fn restart(&mut self) {
        let (memory, pc) = (self.story.dynamic_memory().to_vec(), self.story.header(header::START).into());
        self.replace_state(&Image { memory, stack: Vec::new(), frames: vec![Frame::default()], pc });
        self.screen.clear_lower();
        (self.screen.windows, self.streams, self.undo) = (Windows::default(), Streams::default(), Vec::new());
        self.generator.roll(0);
    }

    /// Finishes the `save` or `restore` that the machine has halted in.
    pub fn tell(&mut self, outcome: Saving) -> Result<(), Fault> {
        match self.story.version {
            3 => self.resume_branching(outcome != Saving::Failed),
            _ => self.resume_with(outcome as u16),
        }
    }

    pub(super) fn save_undo(&mut self) -> Result<(), Fault> {
        if self.undo.len() >= MAX_UNDO {
            self.undo.remove(0);
        }
        self.undo.push(self.image());
        self.charge_for_copying();
        self.tell(Saving::Saved)
    }

    pub(super) fn restore_undo(&mut self) -> Result<(), Fault> {
        let Some(image) = self.undo.pop() else { return self.tell(Saving::Failed) };
        self.replace_state(&image);
        self.charge_for_copying();
        self.tell(Saving::Restored)
    }

    /// Says in the header what this interpreter has: styles, a status line and undo, but no colours, pictures,
    /// sounds, mouse, menus or timed input.
    pub(super) fn write_header(&mut self) {
        /// The Standard's number for an IBM PC, and a version of it.
        const INTERPRETER: [u8; 2] = [6, b'P'];
        const BLACK_ON_WHITE: [u8; 2] = [9, 2];
        let (version, flags) = (self.story.version, self.byte(header::FLAGS_1));
        // In version 3: no Tandy, a status line, a split screen, and a variable pitch. Later: bold, italic and fixed.
        let flags = if version == 3 { flags & !0b0001_1000 | 0b0110_0000 } else { 0b0001_1100 };
        let wishes_granted = self.word(header::FLAGS_2) & if version >= 5 { !0b1_1010_1000 } else { !0 };
        let (rows, columns) = (ROWS as u8, COLUMNS as u8);
        for (since, place, bytes) in [
            (3, header::FLAGS_1, &[flags][..]),
            (3, header::FLAGS_2, &wishes_granted.to_be_bytes()),
            (3, header::STANDARD, &[1, 1]),
            (4, header::INTERPRETER, &INTERPRETER),
            (4, header::SCREEN_IN_CHARACTERS, &[rows, columns]),
            (5, header::SCREEN_IN_UNITS, &[0, columns, 0, rows]),
            (5, header::FONT_SIZE, &[1, 1]),
            (5, header::DEFAULT_COLOURS, &BLACK_ON_WHITE),
        ] {
            if version >= since {
                self.memory[place.into()..][..bytes.len()].copy_from_slice(bytes);
            }
        }
        // The fourth word of the header's extension wishes for transparency.
        let extension = self.word(header::EXTENSION);
        if version >= 5 && extension != 0 && self.word(extension) >= 4 {
            self.set_word(extension.wrapping_add(8), 0).ok();
        }
    }

    /// Two of the story's flags last through a restore or a restart, and the interpreter's are written afresh.
    fn replace_state(&mut self, image: &Image) {
        let (lasting, place) = (TRANSCRIPT | FIXED_PITCH, usize::from(STORY_FLAGS));
        let before = self.memory[place] & lasting;
        self.load(image);
        self.memory[place] = self.memory[place] & !lasting | before;
        self.write_header();
    }

    fn charge_for_copying(&mut self) {
        self.charge(50 + (self.dynamic_length + 2 * usize::from(self.top) + 12 * self.frames.len()) / 32);
    }
}

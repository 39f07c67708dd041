//! Glk, through which a story has its windows, its input and its files.
//!
//! It is forgiving, since published stories are careless: a call on a window or a stream that is not there does
//! nothing, and returns zero.

mod call;
mod dates;
mod dispatch;
mod events;
mod files;
mod graphics;
mod grid;
mod screen;
mod selectors;
mod streams;
mod styles;
mod unicode;
mod windows;

use std::collections::BTreeMap;

use parlour_core::budget::Budget;
use parlour_reading::{Context, DataFiles, Fault, Paragraph, Resources};

use crate::memory::{Memory, word_address};
use crate::stack::Values;
use crate::story::Story;
use files::Files;

pub use dispatch::Reply;
pub use events::{Event, LineRequest, Request};
pub use files::{File, FilePlace, FileReference};
pub use graphics::Drawing;
pub use grid::Grid;
pub use streams::{Array, Stream, StreamKind};
pub use styles::Hint;
pub use windows::{Area, Content, Split, Window};

/// A window, a stream or a file reference. Zero is none.
pub type Id = u32;

/// How many of each kind of object a story can have at once.
const MAX_OBJECTS: usize = 128;
/// A reference to this address is to the stack.
const THE_STACK: u32 = u32::MAX;

/// All of Glk that lasts from one turn to the next.
#[derive(Clone, Debug, Default)]
pub struct GlkState {
    pub windows: BTreeMap<Id, Window>,
    pub streams: BTreeMap<Id, Stream>,
    pub references: BTreeMap<Id, FileReference>,
    pub last_id: Id,
    pub root: Id,
    /// The text buffer whose text goes into the transcript.
    pub main: Id,
    pub current_stream: Id,
    /// In milliseconds, or zero if there is no timer.
    pub timer: u32,
    pub hints: Vec<Hint>,
    pub temporary_files: DataFiles,
}

/// Glk for the length of one turn.
pub struct Glk<'a> {
    pub state: GlkState,
    pub files: Files<'a>,
    pub has_cleared: bool,
    resources: &'a Resources,
    budget: &'a Budget,
    /// How many more characters may be printed in windows.
    chars_left: usize,
    /// In milliseconds since 1970.
    now: i64,
    /// How often the story has looked for an event without waiting.
    polls: u32,
    /// What has been printed in the main window in this turn, and then wiped.
    wiped: Vec<Paragraph>,
    /// A line that the story has been left to show for itself. The transcript has it already.
    unechoed_line: Option<String>,
}

impl<'a> Glk<'a> {
    pub fn new(state: GlkState, resources: &'a Resources, context: &Context<'a, Story>) -> Self {
        Self {
            state,
            files: Files::new(context.files, context.save),
            has_cleared: false,
            resources,
            budget: context.limits.budget,
            chars_left: context.limits.max_printed_chars,
            now: context.now,
            polls: 0,
            wiped: Vec::new(),
            unechoed_line: None,
        }
    }

    fn spend(&self, steps: usize) -> Result<(), Fault> {
        self.budget.spend(steps).map_err(|_| Fault::TooLong)
    }

    fn allocate(&self, bytes: usize) -> Result<(), Fault> {
        self.budget.allocate(bytes).map_err(|_| Fault::TooMuchMemory)
    }

    fn count_printed(&mut self, characters: usize) -> Result<(), Fault> {
        self.chars_left = self.chars_left.checked_sub(characters).ok_or(Fault::TooMuchText)?;
        Ok(())
    }
}

impl GlkState {
    fn new_id(&mut self) -> Id {
        self.last_id = self.last_id.wrapping_add(1).max(1);
        self.last_id
    }

    /// Whether a stored state keeps within the limits that a story is held to.
    pub fn is_valid(&self) -> bool {
        let counts = [self.windows.len(), self.streams.len(), self.references.len()];
        counts.iter().all(|&count| count <= MAX_OBJECTS) && self.windows.values().all(Window::is_valid)
    }

    /// Roughly what it takes to store.
    pub fn stored_bytes(&self) -> usize {
        const BYTES_PER_OBJECT: usize = 30;
        let objects = self.windows.len() + self.streams.len() + self.references.len();
        let contents: usize = self.windows.values().map(|window| window.content.stored_bytes()).sum();
        BYTES_PER_OBJECT * objects + contents + self.temporary_files.bytes()
    }
}

/// Gives a story some results by reference. An address of zero wants none.
fn write_words(address: u32, words: &[u32], memory: &mut Memory, stack: &mut Values) -> Result<(), Fault> {
    match address {
        0 => Ok(()),
        THE_STACK => stack.push_all(words),
        _ => (0..).zip(words).try_for_each(|(index, &word)| memory.set_word(word_address(address, index), word)),
    }
}

/// Takes a structure from a story by reference.
fn read_words<const N: usize>(address: u32, memory: &Memory, stack: &mut Values) -> Result<[u32; N], Fault> {
    let mut words = [0; N];
    for (index, word) in (0..).zip(&mut words) {
        *word = if address == THE_STACK { stack.pop()? } else { memory.word(word_address(address, index))? };
    }
    Ok(words)
}

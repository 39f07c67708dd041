//! What a kind of story must be able to do: run from one input to the next, and stop where it can be stored.

use std::fmt::Debug;

use parlour_core::budget::Budget;
use parlour_core::dice::Seed;
use parlour_core::stored::{Damaged, Freeze};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::data_files::DataFiles;
use crate::fault::Fault;
use crate::file::{DataChunk, PictureFile};
use crate::input::{Key, Waiting};
use crate::prose::Paragraph;
use crate::screen::Screen;
use crate::status::Status;
use crate::stored::FrozenReading;
use crate::vocabulary::Vocabulary;

/// A story, ready to run. All its readers share one.
pub trait Engine: Sized + Send + Sync + 'static {
    /// A machine at rest between two turns, apart from its memory.
    type Machine: Clone + Debug + Send + Sync + Freeze<Frozen: Serialize + DeserializeOwned>;
    /// What undoing does not turn back, such as the random numbers.
    type Lasting: Clone + Debug + Send + Sync + Freeze<Frozen: Serialize + DeserializeOwned>;

    /// The format in which its readings are stored.
    const LATEST_FORMAT: i64;
    /// How much the history for undo may take, before any packing.
    const MAX_HISTORY_BYTES: usize;
    /// Whether its stories can keep data files.
    const HAS_DATA_FILES: bool;

    /// Checks a story's code. An error tells the reader what is wrong with it.
    fn load(code: Vec<u8>, resources: Resources) -> Result<Self, String>;

    /// About how much memory the story takes while it is loaded.
    fn loaded_bytes(&self) -> usize;

    /// The writable memory, as the story's file has it.
    fn initial_memory(&self) -> &[u8];

    /// Which of the usual words the story knows.
    fn vocabulary(&self) -> &Vocabulary;

    fn new_lasting(seed: Seed) -> Self::Lasting;

    /// Drops the states that the story has kept for its own undo, since the memory that they lean on is going.
    fn forget_undo(lasting: &mut Self::Lasting);

    /// Runs the story from its very beginning until it waits.
    fn start(&self, context: Context<Self>) -> Result<Outcome<Self>, Fault>;

    /// Runs a machine until it waits again.
    fn resume(&self, from: Resumed<Self>, action: Action, context: Context<Self>) -> Result<Outcome<Self>, Fault>;

    /// Whether a machine could be this story's.
    fn is_valid(&self, machine: &Self::Machine, memory_bytes: usize) -> bool;

    /// What a machine shows besides the story's running text.
    fn screen(machine: &Self::Machine) -> Screen;

    /// Roughly what a machine takes to store.
    fn stored_bytes(machine: &Self::Machine) -> usize;

    /// A Quetzal file with only what this engine reads in it. An error says why it is no save of this story.
    fn tidy_save(&self, file: &[u8]) -> Result<Vec<u8>, &'static str>;

    /// A reading in the latest format.
    fn pack(reading: &FrozenReading<Self>) -> Vec<u8>;

    /// Reads a reading in any format that was ever released.
    fn unpack(format: i64, state: &[u8]) -> Result<FrozenReading<Self>, Damaged>;
}

/// What a story's Blorb file has for it. The pictures themselves stay in the file.
#[derive(Debug, Default)]
pub struct Resources {
    pub pictures: Vec<PictureFile>,
    /// Each chunk of data, with its bytes.
    pub data: Vec<(DataChunk, Vec<u8>)>,
}

impl Resources {
    pub fn picture(&self, number: u32) -> Option<&PictureFile> {
        let index = self.pictures.binary_search_by_key(&number, |picture| picture.number).ok()?;
        Some(&self.pictures[index])
    }
}

/// What one turn may use.
#[derive(Clone, Copy)]
pub struct TurnLimits<'a> {
    /// The turn's instructions and memory are charged to this.
    pub budget: &'a Budget,
    /// How many characters the turn may print.
    pub max_printed_chars: usize,
}

/// What a machine may turn to as it runs.
pub struct Context<'a, E: Engine> {
    pub limits: TurnLimits<'a>,
    pub lasting: E::Lasting,
    /// The Quetzal file that the story gets if it asks to restore.
    pub save: Option<&'a [u8]>,
    pub files: &'a DataFiles,
    /// In milliseconds since 1970.
    pub now: i64,
}

/// Where a machine goes on from.
pub struct Resumed<'a, E: Engine> {
    pub machine: &'a E::Machine,
    pub memory: &'a [u8],
    /// What its status line last said.
    pub status: &'a Status,
}

/// What sets a waiting machine going.
#[derive(Clone, Copy)]
pub enum Action<'a> {
    Line(&'a str),
    Key(Key),
    Timer,
    Link(u32),
    /// Goes back to the context's save, whatever the story is waiting for.
    Restore,
}

/// A machine that has stopped, and what it did on the way.
pub struct Outcome<E: Engine> {
    pub machine: E::Machine,
    pub memory: Vec<u8>,
    pub lasting: E::Lasting,
    pub waiting: Waiting,
    /// How often the story wants its timer to fire while it waits.
    pub timer_millis: Option<u32>,
    pub reply: Vec<Paragraph>,
    /// What its status line shows now.
    pub status: Status,
    /// Whether the story has cleared all earlier text off its screen.
    pub has_cleared: bool,
    pub has_restarted: bool,
    /// Whether it has restored the context's save, and not restarted since.
    pub has_restored: bool,
    /// Whether it has asked to restore, when the context had no save.
    pub has_missed_save: bool,
    /// The Quetzal file of a save that it has made.
    pub saved: Option<Vec<u8>>,
    /// All its data files, if it has changed any.
    pub files: Option<DataFiles>,
}

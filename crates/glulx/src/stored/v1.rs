//! The machine in format 1 of a reading of Glulx, and of a saved game, as postcard. Once it is released, never edit it.

use parlour_reading::stored::v1::{Run, Shape};
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub stack: Vec<u32>,
    pub event_address: u32,
    pub heap: Heap,
    pub settings: Settings,
    pub glk: Glk,
}

#[derive(Serialize, Deserialize)]
pub struct Lasting {
    pub generator: Generator,
    pub story_undo: Option<UndoState>,
}

#[derive(Serialize, Deserialize)]
pub struct Generator {
    pub dice: Xoshiro256PlusPlus,
    pub seeded: Option<Xoshiro256PlusPlus>,
}

#[derive(Serialize, Deserialize)]
pub struct UndoState {
    pub changes: Vec<u8>,
    pub stack: Vec<u32>,
    pub heap: Heap,
}

#[derive(Serialize, Deserialize)]
pub struct Heap {
    pub start: u32,
    pub blocks: Vec<(u32, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub io_system: u32,
    pub io_rock: u32,
    pub string_table: u32,
    pub protected: (u32, u32),
    pub accelerated: Vec<(u32, u8)>,
    pub parameters: [u32; 9],
}

#[derive(Serialize, Deserialize)]
pub struct Glk {
    pub windows: Vec<(u32, Window)>,
    pub streams: Vec<(u32, Stream)>,
    pub references: Vec<(u32, FileReference)>,
    pub last_id: u32,
    pub root: u32,
    pub main: u32,
    pub current_stream: u32,
    pub timer: u32,
    pub hints: Vec<Hint>,
    pub temporary_files: Vec<(String, Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Window {
    pub rock: u32,
    pub parent: u32,
    pub stream: u32,
    pub echo: u32,
    pub area: Area,
    pub content: Content,
    pub looks: Vec<u16>,
    pub style: u16,
    pub link: u32,
    pub request: Request,
    pub takes_links: bool,
    pub echoes_input: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

#[derive(Serialize, Deserialize)]
pub enum Content {
    Blank,
    Pair(Split),
    Buffer(Vec<Run>),
    Grid(Grid),
    Graphics(Drawing),
}

#[derive(Serialize, Deserialize)]
pub struct Split {
    pub children: [u32; 2],
    pub method: u32,
    pub size: u32,
    pub key: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Grid {
    pub rows: Vec<Vec<Run>>,
    pub column: u32,
    pub row: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Drawing {
    pub background: u32,
    pub shapes: Vec<Shape>,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Nothing,
    Key(bool),
    Line(LineRequest),
}

#[derive(Serialize, Deserialize)]
pub struct LineRequest {
    pub address: u32,
    pub capacity: u32,
    pub prefilled: u32,
    pub is_unicode: bool,
    pub is_echoed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Hint {
    pub window_type: u32,
    pub style: u32,
    pub kind: u32,
    pub value: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Stream {
    pub rock: u32,
    pub kind: StreamKind,
    pub is_unicode: bool,
    pub can_read: bool,
    pub can_write: bool,
    pub position: u32,
    pub read_count: u32,
    pub write_count: u32,
}

#[derive(Serialize, Deserialize)]
pub enum StreamKind {
    Window(u32),
    Memory(Array),
    File(File),
    Resource(usize),
}

#[derive(Serialize, Deserialize)]
pub struct Array {
    pub address: u32,
    pub length: u32,
    pub filled: u32,
}

#[derive(Serialize, Deserialize)]
pub struct FileReference {
    pub rock: u32,
    pub file: File,
}

#[derive(Serialize, Deserialize)]
pub struct File {
    pub place: FilePlace,
    pub is_text: bool,
}

#[derive(Serialize, Deserialize)]
pub enum FilePlace {
    Named(String),
    Temporary(String),
    Save,
    Nowhere,
}

//! Format 1 of a reading of Z-code, as postcard. Once it is released, never edit it.

use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Reading {
    pub present: Moment,
    pub generator: Generator,
    pub history: History,
    pub story_undo: Vec<PackedImage>,
    pub slot: Option<SavedGame>,
    pub saved_in: Option<u32>,
    pub reply: Vec<Paragraph>,
    pub playthrough: u32,
    pub restarts: u32,
    pub is_restart_pending: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Moment {
    pub image: PackedImage,
    pub waiting: Waiting,
    pub windows: Windows,
    pub streams: Streams,
    pub status: Status,
    pub question: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct PackedImage {
    pub changes: Vec<u8>,
    pub stack: Vec<u16>,
    pub frames: Vec<Frame>,
    pub pc: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub return_to: u32,
    pub result: Option<u8>,
    pub arguments: u8,
    pub locals: u8,
    pub base: u16,
}

#[derive(Serialize, Deserialize)]
pub enum Waiting {
    Line((u16, u16)),
    Key,
    Ended,
}

#[derive(Serialize, Deserialize)]
pub struct Windows {
    pub upper: Vec<Vec<Run>>,
    pub cursor: (usize, usize),
    pub is_upper_selected: bool,
    pub style: u8,
    pub has_fixed_font: bool,
    pub is_lower_blank: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Streams {
    pub is_screen_off: bool,
    pub tables: Vec<(u16, u16)>,
}

#[derive(Serialize, Deserialize)]
pub struct Status {
    pub place: String,
    pub score: i64,
    pub turns: u32,
    pub line: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Generator {
    pub dice: Xoshiro256PlusPlus,
    pub seeded: Option<Xoshiro256PlusPlus>,
    pub counting: Option<(u16, u16)>,
}

#[derive(Serialize, Deserialize)]
pub struct History {
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub command: String,
    pub moment: Moment,
    pub playthrough: u32,
}

#[derive(Serialize, Deserialize)]
pub enum SavedGame {
    Portable(Vec<u8>),
    Private(Box<Moment>),
}

#[derive(Serialize, Deserialize)]
pub struct Paragraph {
    pub kind: ParagraphKind,
    pub runs: Vec<Run>,
}

#[derive(Serialize, Deserialize)]
pub enum ParagraphKind {
    Prose,
    Quotation,
    Aside,
    Place,
    Ending,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub text: String,
    pub style: u8,
}

//! The parts of a stored reading that every machine shares, as postcard. Once it is released, never edit it.
//!
//! They are in format 2 of Z-code, and in format 1 of Glulx.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Reading<Machine, Lasting> {
    pub present: Snapshot<Machine>,
    pub lasting: Lasting,
    pub history: Vec<Step<Machine>>,
    pub reply: Vec<Paragraph>,
    pub playthrough: u32,
    pub restarts: u32,
    pub is_restart_pending: bool,
    pub slow_turns: u8,
    pub atlas: Atlas,
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot<Machine> {
    pub machine: Machine,
    pub memory: Vec<u8>,
    pub waiting: Waiting,
    pub timer_millis: Option<u32>,
    pub status: Status,
    pub question: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Step<Machine> {
    pub command: String,
    pub snapshot: Snapshot<Machine>,
    pub playthrough: u32,
}

#[derive(Serialize, Deserialize)]
pub enum SavedGame<Machine> {
    Portable(Vec<u8>),
    Private(Box<Snapshot<Machine>>),
}

#[derive(Serialize, Deserialize)]
pub enum Waiting {
    Line,
    Key,
    Ended,
}

#[derive(Serialize, Deserialize)]
pub struct Status {
    pub place: String,
    pub room: Option<u16>,
    pub score: i64,
    pub turns: u32,
    pub turn_label: Option<String>,
    pub line: Option<String>,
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
    pub style: u16,
    pub link: u32,
    pub picture: Option<Picture>,
}

#[derive(Serialize, Deserialize)]
pub struct Picture {
    pub number: u32,
    pub width: u32,
    pub height: u32,
    pub placement: Placement,
}

#[derive(Serialize, Deserialize)]
pub enum Placement {
    Inline,
    Left,
    Right,
}

#[derive(Serialize, Deserialize)]
pub struct Shape {
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
    pub paint: Paint,
}

#[derive(Serialize, Deserialize)]
pub enum Paint {
    Colour(u32),
    Picture(u32),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Atlas {
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    pub here: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    pub room: Option<u16>,
    pub has_lookalikes: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Way {
    pub from: usize,
    pub to: usize,
    pub direction: usize,
}

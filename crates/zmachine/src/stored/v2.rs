//! Format 2 of a reading of Z-code, and format 1 of a saved game, as postcard. Once it is released, never edit it.
//!
//! It adds timers and the map, and keeps no saved game inside a reading.

use serde::{Deserialize, Serialize};

use super::v1;
pub use super::v1::{Frame, Generator, PackedImage, Paragraph, ParagraphKind, Run, Streams, Waiting};

#[derive(Serialize, Deserialize)]
pub struct Reading {
    pub present: Moment,
    pub generator: Generator,
    pub history: History,
    pub story_undo: Vec<PackedImage>,
    pub reply: Vec<Paragraph>,
    pub playthrough: u32,
    pub restarts: u32,
    pub is_restart_pending: bool,
    pub atlas: Atlas,
}

#[derive(Serialize, Deserialize)]
pub struct Moment {
    pub state: PackedImage,
    pub waiting: Waiting,
    pub timer: Option<(u16, u16)>,
    pub windows: Windows,
    pub streams: Streams,
    pub status: Status,
    pub question: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Windows {
    pub upper: Vec<Vec<Run>>,
    pub cursor: (usize, usize),
    pub is_upper_selected: bool,
    pub style: u8,
    pub has_fixed_font: bool,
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
pub struct History {
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub command: String,
    pub snapshot: Moment,
    pub playthrough: u32,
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

#[derive(Serialize, Deserialize)]
pub enum SavedGame {
    Portable(Vec<u8>),
    Private(Box<Moment>),
}

impl From<v1::Reading> for Reading {
    fn from(old: v1::Reading) -> Self {
        let step =
            |old: v1::Step| Step { command: old.command, snapshot: old.moment.into(), playthrough: old.playthrough };
        Self {
            present: old.present.into(),
            generator: old.generator,
            history: History { steps: old.history.steps.into_iter().map(step).collect() },
            story_undo: old.story_undo,
            reply: old.reply,
            playthrough: old.playthrough,
            restarts: old.restarts,
            is_restart_pending: old.is_restart_pending,
            atlas: Atlas::default(),
        }
    }
}

impl From<v1::Moment> for Moment {
    fn from(old: v1::Moment) -> Self {
        let v1::Windows { upper, cursor, is_upper_selected, style, has_fixed_font, .. } = old.windows;
        let v1::Status { place, score, turns, line } = old.status;
        Self {
            state: old.image,
            waiting: old.waiting,
            timer: None,
            windows: Windows { upper, cursor, is_upper_selected, style, has_fixed_font },
            streams: old.streams,
            status: Status { place, room: None, score, turns, turn_label: None, line },
            question: old.question,
        }
    }
}

impl From<v1::SavedGame> for SavedGame {
    fn from(old: v1::SavedGame) -> Self {
        match old {
            v1::SavedGame::Portable(file) => Self::Portable(file),
            v1::SavedGame::Private(moment) => Self::Private(Box::new(Moment::from(*moment))),
        }
    }
}

//! The machine in format 2 of a reading of Z-code, and in format 1 of a saved game. Once it is released, never edit it.
//!
//! It adds timers and the map, keeps no saved game inside a reading, and shares the rest of its layout with Glulx.

use parlour_reading::delta;
use parlour_reading::stored::v1 as shared;
use serde::{Deserialize, Serialize};

use super::v1;
pub use super::v1::{Frame, Generator, PackedImage, Run, Streams, Waiting};

pub type Reading = shared::Reading<Machine, Lasting>;

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub stack: Vec<u16>,
    pub frames: Vec<Frame>,
    pub pc: usize,
    pub waiting: Waiting,
    pub timer: Option<(u16, u16)>,
    pub windows: Windows,
    pub streams: Streams,
}

#[derive(Serialize, Deserialize)]
pub struct Lasting {
    pub generator: Generator,
    pub story_undo: Vec<PackedImage>,
}

#[derive(Serialize, Deserialize)]
pub struct Windows {
    pub upper: Vec<Vec<Run>>,
    pub cursor: (usize, usize),
    pub is_upper_selected: bool,
    pub style: u8,
    pub has_fixed_font: bool,
}

pub fn upgrade_reading(old: v1::Reading) -> Reading {
    let step = |old: v1::Step| shared::Step {
        command: old.command,
        snapshot: upgrade_moment(old.moment),
        playthrough: old.playthrough,
    };
    let image = |old: PackedImage| PackedImage { changes: upgrade_delta(&old.changes), ..old };
    Reading {
        present: upgrade_moment(old.present),
        lasting: Lasting { generator: old.generator, story_undo: old.story_undo.into_iter().map(image).collect() },
        history: old.history.steps.into_iter().map(step).collect(),
        reply: old.reply.into_iter().map(upgrade_paragraph).collect(),
        playthrough: old.playthrough,
        restarts: old.restarts,
        is_restart_pending: old.is_restart_pending,
        slow_turns: 0,
        atlas: shared::Atlas::default(),
    }
}

pub fn upgrade_save(old: v1::SavedGame) -> shared::SavedGame<Machine> {
    match old {
        v1::SavedGame::Portable(file) => shared::SavedGame::Portable(file),
        v1::SavedGame::Private(moment) => shared::SavedGame::Private(Box::new(upgrade_moment(*moment))),
    }
}

fn upgrade_moment(old: v1::Moment) -> shared::Snapshot<Machine> {
    let v1::Windows { upper, cursor, is_upper_selected, style, has_fixed_font, .. } = old.windows;
    let v1::Status { place, score, turns, line } = old.status;
    let PackedImage { changes, stack, frames, pc } = old.image;
    let windows = Windows { upper, cursor, is_upper_selected, style, has_fixed_font };
    shared::Snapshot {
        waiting: match old.waiting {
            Waiting::Line(_) => shared::Waiting::Line,
            Waiting::Key => shared::Waiting::Key,
            Waiting::Ended => shared::Waiting::Ended,
        },
        machine: Machine { stack, frames, pc, waiting: old.waiting, timer: None, windows, streams: old.streams },
        memory: upgrade_delta(&changes),
        timer_millis: None,
        status: shared::Status { place, room: None, score, turns, turn_label: None, line },
        question: old.question,
    }
}

fn upgrade_paragraph(old: v1::Paragraph) -> shared::Paragraph {
    let kind = match old.kind {
        v1::ParagraphKind::Prose => shared::ParagraphKind::Prose,
        v1::ParagraphKind::Quotation => shared::ParagraphKind::Quotation,
        v1::ParagraphKind::Aside => shared::ParagraphKind::Aside,
        v1::ParagraphKind::Place => shared::ParagraphKind::Place,
        v1::ParagraphKind::Ending => shared::ParagraphKind::Ending,
    };
    let run = |old: Run| shared::Run { text: old.text, style: old.style.into(), link: 0, picture: None };
    shared::Paragraph { kind, runs: old.runs.into_iter().map(run).collect() }
}

/// In format 1, each run of a delta has its address in two bytes, its length in one, and then its new bytes.
///
/// One that is cut off becomes empty, which no memory accepts.
fn upgrade_delta(mut old: &[u8]) -> Vec<u8> {
    let mut runs = Vec::new();
    while let Some((&[high, low, length], after_header)) = old.split_first_chunk()
        && let Some((run, after_run)) = after_header.split_at_checked(length.into())
    {
        runs.push((usize::from(u16::from_be_bytes([high, low])), run));
        old = after_run;
    }
    if old.is_empty() { delta::of_runs(None, runs) } else { Vec::new() }
}

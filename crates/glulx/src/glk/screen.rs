//! From a tree of windows to what a reader is shown: one main text, the rows of the grids, and some panes.

use std::collections::HashSet;

use parlour_reading::runs::{keep_end, paragraphs, remove_prompt};
use parlour_reading::{Canvas, Pane, PaneContent, Paragraph, Run, Screen};

use super::events::Request;
use super::windows::{CHARACTER_HEIGHT, Content, Window};
use super::{Glk, GlkState, Id};

/// How much of its latest text a side window keeps.
const MAX_SIDE_BYTES: usize = 4000;
/// How many rows of a grid may be its status line.
const STATUS_ROWS: usize = 3;
/// A window with fewer rows is only somewhere to type.
const LEAST_MAIN_ROWS: u32 = 5;

impl Glk<'_> {
    /// Ends the turn's text, and returns what of it is the story's reply.
    pub fn take_reply(&mut self) -> Vec<Paragraph> {
        self.state.main = self.state.choose_main();
        let mut fresh = Vec::new();
        for (&id, window) in &mut self.state.windows {
            let wants_line = window.wants_line();
            let Content::Buffer(runs) = &mut window.content else { continue };
            if id == self.state.main {
                fresh = std::mem::take(runs);
                if wants_line {
                    remove_prompt(&mut fresh);
                }
            }
            keep_end(runs, MAX_SIDE_BYTES);
        }
        if let Some(line) = &self.unechoed_line {
            remove_echo(&mut fresh, line);
        }

        // A menu may be drawn, wiped and drawn again for one key. It is read once.
        let on_screen = paragraphs(&fresh);
        let mut seen: HashSet<String> = on_screen.iter().map(Paragraph::to_plain_text).collect();
        let mut reply = std::mem::take(&mut self.wiped);
        reply.retain(|wiped| seen.insert(wiped.to_plain_text()));
        reply.extend(on_screen);
        reply
    }
}

/// Takes off a first line that only repeats the command.
fn remove_echo(runs: &mut Vec<Run>, command: &str) {
    let Some(last) = runs.iter().position(|run| run.text.contains('\n')) else { return };
    let end = runs[last].text.find('\n').unwrap_or(0);
    let first_line = Run::text_of(&runs[..last]) + &runs[last].text[..end];
    if first_line.trim_start_matches(['>', ' ']).trim_end() == command {
        runs[last].text.drain(..=end);
        runs.drain(..last);
    }
}

impl GlkState {
    /// The text buffer that is being typed in, if it has room to tell a story, or else the largest.
    ///
    /// Of two that are being typed in, the one that is the main window stays so.
    fn choose_main(&self) -> Id {
        let buffers = self.windows.iter().filter(|(_, window)| matches!(window.content, Content::Buffer(_)));
        let rank = |&(&id, window): &(&Id, &Window)| {
            let has_room = window.area.height >= LEAST_MAIN_ROWS * CHARACTER_HEIGHT && window.area.width > 0;
            let has_input = has_room && window.request != Request::Nothing;
            (
                has_room && window.wants_line(),
                has_input,
                has_input && id == self.main,
                window.area.width * window.area.height,
            )
        };
        buffers.rev().max_by_key(rank).map_or(0, |(&id, _)| id)
    }

    /// The windows that take up any of the screen, from its top down.
    fn visible(&self) -> Vec<(Id, &Window)> {
        let windows = self.windows.iter().filter(|(_, window)| !window.size().contains(&0));
        let mut windows = Vec::from_iter(windows.map(|(&id, window)| (id, window)));
        windows.sort_by_key(|(_, window)| (window.area.top, window.area.left));
        windows
    }

    fn grids(&self) -> impl Iterator<Item = Vec<Vec<Run>>> {
        self.visible().into_iter().filter_map(|(_, window)| match &window.content {
            Content::Grid(grid) => Some(grid.runs()),
            _ => None,
        })
    }

    /// The top of the highest grid that has any text.
    pub fn status_rows(&self) -> Vec<String> {
        let rows = self.grids().find(|rows| !rows.is_empty()).unwrap_or_default();
        rows.iter().take(STATUS_ROWS).map(|row| Run::text_of(row)).collect()
    }

    pub fn screen(&self) -> Screen {
        let main = self.windows.get(&self.main).map(|window| window.area).unwrap_or_default();
        let pane = |(_, window): (Id, &Window)| {
            let area = window.area;
            let is_beside = area.top < main.top + main.height && main.top < area.top + area.height;
            Some(Pane { is_beside, content: pane_content(window)? })
        };
        let mut panes = Vec::from_iter(self.visible().into_iter().filter_map(pane));
        // Several strips are the sides of a frame, which would make no sense once they were taken apart.
        if panes.iter().filter(|pane| is_strip(pane)).count() > 1 {
            panes.retain(|pane| !is_strip(pane));
        }
        Screen {
            upper: self.grids().flatten().collect(),
            panes,
            takes_links: self.windows.values().any(|window| window.takes_links),
        }
    }
}

fn is_strip(pane: &Pane) -> bool {
    const LEAST_LENGTH_IN_WIDTHS: u32 = 5;

    let PaneContent::Drawing(Canvas { width, height, .. }) = pane.content else { return false };
    width.max(height) >= LEAST_LENGTH_IN_WIDTHS * width.min(height)
}

/// What a window has to show, if anything. One of a plain colour is only a border or a margin.
fn pane_content(window: &Window) -> Option<PaneContent> {
    const THINNEST_DRAWING: u32 = 16;

    match &window.content {
        Content::Buffer(runs) => {
            let mut runs = runs.clone();
            remove_prompt(&mut runs);
            Some(paragraphs(&runs)).filter(|text| !text.is_empty()).map(PaneContent::Text)
        }
        Content::Graphics(drawing) => {
            let [width, height] = window.size();
            let has_picture = drawing.shapes.iter().any(|shape| shape.picture().is_some());
            let has_pattern = drawing.shapes.len() > 2 && width.min(height) >= THINNEST_DRAWING;
            let canvas = || Canvas { width, height, shapes: drawing.shapes.clone() };
            (has_picture || has_pattern).then(canvas).map(PaneContent::Drawing)
        }
        _ => None,
    }
}

//! What a story shows besides its running text: its status line and menus, its side windows and its drawings.

use crate::prose::{Paragraph, Run};

/// How wide the screen is said to be, in characters.
pub const COLUMNS: usize = 80;

#[derive(Clone, Debug, Default)]
pub struct Screen {
    /// The rows of the upper window, or of each text grid in turn, without the blank ones at the foot.
    pub upper: Vec<Vec<Run>>,
    pub panes: Vec<Pane>,
    /// Whether the story is waiting for a link to be followed.
    pub takes_links: bool,
}

/// A window besides the one that tells the story.
#[derive(Clone, Debug)]
pub struct Pane {
    /// Whether the story has put it to the left or the right of its main window.
    pub is_beside: bool,
    pub content: PaneContent,
}

#[derive(Clone, Debug)]
pub enum PaneContent {
    Text(Vec<Paragraph>),
    Drawing(Canvas),
}

/// A graphics window. Its sizes are in pixels.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub width: u32,
    pub height: u32,
    /// Each is drawn over those before it.
    pub shapes: Vec<Shape>,
}

/// A rectangle. Part of it may lie outside its canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
    pub paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// As `0xRRGGBB`.
    Colour(u32),
    /// The picture with this number, stretched to fit.
    Picture(u32),
}

impl Shape {
    /// The number of its picture, unless it is of a plain colour.
    pub fn picture(&self) -> Option<u32> {
        if let Paint::Picture(number) = self.paint { Some(number) } else { None }
    }
}

impl Screen {
    /// The upper rows as plain text.
    pub fn upper_lines(&self) -> Vec<String> {
        self.upper.iter().map(|row| Run::text_of(row)).collect()
    }

    /// The text of each side window.
    pub fn texts(&self) -> impl Iterator<Item = &[Paragraph]> {
        self.panes.iter().filter_map(|pane| match &pane.content {
            PaneContent::Text(paragraphs) => Some(&paragraphs[..]),
            PaneContent::Drawing(_) => None,
        })
    }

    /// The value and the text of each link that can be followed, in a reply or on this screen.
    pub fn links<'a>(&'a self, reply: &'a [Paragraph]) -> Vec<(u32, String)> {
        let paragraphs = reply.iter().chain(self.texts().flatten());
        let lines = paragraphs.map(|paragraph| &paragraph.runs).chain(&self.upper);
        let stretches = lines.flat_map(|runs| runs.chunk_by(|one, next| one.link == next.link));
        let links = stretches.filter(|runs| self.takes_links && runs[0].link != 0);
        links.map(|runs| (runs[0].link, Run::text_of(runs))).collect()
    }
}

//! What a story says, as paragraphs of styled text.
//!
//! Transcripts store these types as JSON, so a field may be added but never changed.

use serde::{Deserialize, Serialize};

/// How text is set, in the bits that `set_text_style` gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style(pub u8);

impl Style {
    pub(crate) const ROMAN: Self = Self(0);
    /// Reverse video, which swaps the colours of the text and its background.
    pub const REVERSE: Self = Self(1);
    pub const BOLD: Self = Self(2);
    pub const ITALIC: Self = Self(4);
    /// Fixed pitch.
    pub const FIXED: Self = Self(8);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    fn is_roman(&self) -> bool {
        *self == Self::ROMAN
    }
}

/// Some text in one style. It may hold line breaks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub text: String,
    #[serde(default, skip_serializing_if = "Style::is_roman")]
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParagraphKind {
    /// The story's ordinary text.
    Prose,
    /// A box that the story showed over its text.
    Quotation,
    /// A message from Parlour, rather than from the story.
    Aside,
    /// The name of a place, where the story has marked it as one.
    Place,
    /// The name of an ending, where the story has marked it as one.
    Ending,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paragraph {
    pub kind: ParagraphKind,
    pub runs: Vec<Run>,
}

impl Paragraph {
    /// A paragraph with no styles.
    pub fn plain(kind: ParagraphKind, text: impl Into<String>) -> Self {
        Self { kind, runs: vec![Run { text: text.into(), style: Style::ROMAN }] }
    }

    /// The text without its styles. A message from Parlour is put in brackets.
    pub(crate) fn to_plain_text(&self) -> String {
        let text: String = self.runs.iter().map(|run| run.text.as_str()).collect();
        if self.kind == ParagraphKind::Aside { format!("[{text}]") } else { text }
    }
}

/// Paragraphs as plain text, with a blank line between them, and Parlour's own words in brackets.
pub fn plain_text(paragraphs: &[Paragraph]) -> String {
    let texts: Vec<String> = paragraphs.iter().map(Paragraph::to_plain_text).collect();
    texts.join("\n\n")
}

/// One character, as it was printed.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub character: char,
    pub style: Style,
}

pub fn text_of(cells: &[Cell]) -> String {
    cells.iter().map(|cell| cell.character).collect()
}

/// Joins cells wherever the style stays the same.
pub fn runs(cells: &[Cell]) -> Vec<Run> {
    let groups = cells.chunk_by(|one, next| one.style == next.style);
    groups.map(|group| Run { text: text_of(group), style: group[0].style }).collect()
}

/// Splits cells into paragraphs at their blank lines.
pub fn paragraphs(cells: &[Cell]) -> Vec<Paragraph> {
    let lines: Vec<&[Cell]> = cells.split(|cell| cell.character == '\n').map(trim_end).collect();
    let groups = lines.split(|line| line.is_empty());
    groups.filter(|group| !group.is_empty()).map(join_lines).collect()
}

fn join_lines(lines: &[&[Cell]]) -> Paragraph {
    let mut cells: Vec<Cell> = Vec::new();
    for line in lines {
        // A line break takes the style of the text before it, so that it starts no run of its own.
        if let Some(&Cell { style, .. }) = cells.last() {
            cells.push(Cell { character: '\n', style });
        }
        cells.extend_from_slice(line);
    }
    Paragraph { kind: ParagraphKind::Prose, runs: runs(&cells) }
}

/// A line without the spaces at its end.
pub fn trim_end(line: &[Cell]) -> &[Cell] {
    match line.iter().rposition(|cell| cell.character != ' ') {
        Some(last) => &line[..=last],
        None => &[],
    }
}

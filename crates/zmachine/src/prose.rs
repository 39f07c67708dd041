//! What a story says, as paragraphs of styled text. These are stored in transcripts: a field may be added, but never changed.

use serde::{Deserialize, Serialize};

/// How text is set, in the bits that `set_text_style` gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style(pub u8);

impl Style {
    /// Light on dark, or the other way about.
    pub const REVERSE: Self = Self(1);
    /// Bold.
    pub const BOLD: Self = Self(2);
    /// Italic.
    pub const ITALIC: Self = Self(4);
    /// Fixed pitch.
    pub const FIXED: Self = Self(8);

    /// Whether it includes another.
    pub fn has(self, part: Self) -> bool {
        self.0 & part.0 != 0
    }

    fn is_plain(&self) -> bool {
        self.0 == 0
    }
}

/// Some text in one style.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// It may hold line breaks.
    pub text: String,
    /// How it is set.
    #[serde(default, skip_serializing_if = "Style::is_plain")]
    pub style: Style,
}

/// What a paragraph is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParagraphKind {
    /// The story's own telling.
    Prose,
    /// A box that was shown over it.
    Quotation,
    /// A word from Parlour, rather than from the story.
    Aside,
    /// The name of a place, where the story has marked it as one.
    Place,
    /// How it has ended, likewise.
    Ending,
}

/// One paragraph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paragraph {
    /// What it is.
    pub kind: ParagraphKind,
    /// Its text.
    pub runs: Vec<Run>,
}

impl Paragraph {
    /// A paragraph with no styles.
    pub fn plain(kind: ParagraphKind, text: impl Into<String>) -> Self {
        Self { kind, runs: vec![Run { text: text.into(), style: Style::default() }] }
    }
}

/// One character, as it was printed.
pub type Cell = (char, Style);

/// Cells, joined wherever the style stays the same.
pub fn runs(cells: &[Cell]) -> Vec<Run> {
    let run = |same: &[Cell]| Run { text: same.iter().map(|cell| cell.0).collect(), style: same[0].1 };
    cells.chunk_by(|one, next| one.1 == next.1).map(run).collect()
}

/// Cells as paragraphs, which blank lines divide.
pub fn paragraphs(cells: &[Cell]) -> Vec<Paragraph> {
    let lines: Vec<&[Cell]> = cells.split(|cell| cell.0 == '\n').map(without_trailing_spaces).collect();
    let paragraph = |lines: &[&[Cell]]| {
        let mut cells: Vec<Cell> = Vec::new();
        for line in lines {
            cells.extend(cells.last().map(|&(_, style)| ('\n', style)));
            cells.extend(*line);
        }
        Paragraph { kind: ParagraphKind::Prose, runs: runs(&cells) }
    };
    lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).map(paragraph).collect()
}

/// A line, less the spaces at its end.
pub fn without_trailing_spaces(line: &[Cell]) -> &[Cell] {
    &line[..line.iter().rposition(|cell| cell.0 != ' ').map_or(0, |last| last + 1)]
}

/// Paragraphs as plain text, with a blank line between them, and Parlour's own words in brackets.
pub fn plain_text(paragraphs: &[Paragraph]) -> String {
    let text = |Paragraph { kind, runs }: &Paragraph| {
        let text: String = runs.iter().map(|run| run.text.as_str()).collect();
        if *kind == ParagraphKind::Aside { format!("[{text}]") } else { text }
    };
    paragraphs.iter().map(text).collect::<Vec<_>>().join("\n\n")
}

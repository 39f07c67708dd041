//! What a story says, as paragraphs of styled text.
//!
//! Transcripts store these types as JSON, so a field may be added but never changed.

use serde::{Deserialize, Serialize};

/// How text is set. The lowest four bits are those of the Z-machine's `set_text_style`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style(pub u16);

/// A story's colours are kept only as one of these, so that a page can show each readably in light and in dark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hue {
    Red,
    Yellow,
    Green,
    Cyan,
    Blue,
    Magenta,
}

impl Hue {
    /// In their order round the colour wheel.
    pub const ALL: [Self; 6] = [Self::Red, Self::Yellow, Self::Green, Self::Cyan, Self::Blue, Self::Magenta];
}

impl Style {
    pub const ROMAN: Self = Self(0);
    /// Reverse video, which swaps the colours of the text and its background.
    pub const REVERSE: Self = Self(1);
    pub const BOLD: Self = Self(2);
    pub const ITALIC: Self = Self(4);
    /// Fixed pitch.
    pub const FIXED: Self = Self(8);
    pub const LARGE: Self = Self(1 << 4);
    pub const SMALL: Self = Self(1 << 5);
    /// This and the next two apply to a paragraph, and are taken from its first run.
    pub const CENTRED: Self = Self(1 << 6);
    pub const FLUSH_RIGHT: Self = Self(1 << 7);
    pub const INDENTED: Self = Self(1 << 8);
    /// The bits from here up count the hues, from 1.
    const HUE_SHIFT: u32 = 9;

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn hue(self) -> Option<Hue> {
        let index = usize::from(self.0 >> Self::HUE_SHIFT).checked_sub(1)?;
        Hue::ALL.get(index).copied()
    }

    pub fn with_hue(self, hue: Option<Hue>) -> Self {
        let others = self.0 & ((1 << Self::HUE_SHIFT) - 1);
        Self(others | hue.map_or(0, |hue| hue as u16 + 1) << Self::HUE_SHIFT)
    }
}

/// Some text in one style, or one picture. The text may hold line breaks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Style,
    /// What the story is told if it is followed, or 0 if it is no link.
    #[serde(default, skip_serializing_if = "is_default")]
    pub link: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Picture>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Run {
    pub fn styled(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style, ..Self::default() }
    }

    /// The text of some runs, with a word in place of each picture.
    pub fn text_of(runs: &[Self]) -> String {
        runs.iter().map(|run| if run.picture.is_some() { "[Picture]" } else { &run.text }).collect()
    }
}

/// A picture among the text, at the size in pixels that the story has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub number: u32,
    pub width: u32,
    pub height: u32,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    Inline,
    /// In the margin, with the text flowing round it.
    Left,
    Right,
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
        Self { kind, runs: vec![Run::styled(text, Style::ROMAN)] }
    }

    /// The text without its styles. A message from Parlour is put in brackets.
    pub fn to_plain_text(&self) -> String {
        let text = Run::text_of(&self.runs);
        if self.kind == ParagraphKind::Aside { format!("[{text}]") } else { text }
    }
}

/// Paragraphs as plain text, with a blank line between them, and Parlour's own words in brackets.
pub fn plain_text(paragraphs: &[Paragraph]) -> String {
    let texts: Vec<String> = paragraphs.iter().map(Paragraph::to_plain_text).collect();
    texts.join("\n\n")
}

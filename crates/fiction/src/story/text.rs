//! A story's prose: parts with conditions, words that vary, and gaps to fill.

use super::{Condition, NumberId};

/// Prose, in parts that each have their conditions.
#[derive(Debug, Default)]
pub struct Text(pub Vec<Passage>);

impl Text {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its first words as they are written, whatever their conditions, with dots for each gap.
    pub fn opening_words(&self) -> String {
        let pieces = self.0.first().and_then(|passage| passage.say.first()).into_iter().flatten();
        pieces.map(|piece| if let Piece::Plain(words) = piece { words.as_str() } else { "…" }).collect()
    }
}

/// One part of a text: one of `say` while its conditions hold, and else `otherwise`.
#[derive(Debug, Default)]
pub struct Passage {
    pub conditions: Vec<Condition>,
    pub say: Vec<Words>,
    /// How it chooses among several, and which of the story's varying texts it is.
    pub varies: Option<(Order, usize)>,
    pub otherwise: Words,
}

/// The order in which a varying text's words are told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Each once, and then the last for ever.
    Stopping,
    Cycling,
    /// Shuffled, and shuffled again when all have been told.
    Random,
}

/// Some sentences.
pub type Words = Vec<Piece>;

/// Part of some sentences.
#[derive(Debug)]
pub enum Piece {
    Plain(String),
    Gap(Gap),
}

/// What stands in braces.
#[derive(Clone, Copy, Debug)]
pub enum Gap {
    /// The first or the second thing of the command.
    Noun {
        index: usize,
        is_capitalised: bool,
    },
    /// What was typed into a blank, or which way someone walks.
    Words,
    Number(NumberId),
    /// A number in letters, up to twenty.
    Spelt(NumberId),
    /// An `s`, unless the number before it is 1.
    Plural,
}

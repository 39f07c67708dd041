//! What the engine says for itself, before its gaps are filled.

use crate::story::{ReplyKey, ThingId};

/// Where a reply's words come from.
#[derive(Clone, Copy)]
pub enum Wording<'a> {
    /// The story's voice.
    Stock(ReplyKey),
    /// This template, whatever the story's voice.
    Template(&'a str),
}

/// A reply, and what to fill its gaps with.
pub struct Reply<'a> {
    pub wording: Wording<'a>,
    pub thing: Option<ThingId>,
    pub other: Option<ThingId>,
    pub words: &'a str,
}

impl<'a> Reply<'a> {
    /// A reply that the story may have reworded.
    pub fn stock(key: ReplyKey) -> Self {
        Self { wording: Wording::Stock(key), thing: None, other: None, words: "" }
    }

    /// A reply in just these words.
    pub fn template(template: &'a str) -> Self {
        Self { wording: Wording::Template(template), thing: None, other: None, words: "" }
    }

    /// Fills `{thing}`.
    pub fn about(self, thing: ThingId) -> Self {
        Self { thing: Some(thing), ..self }
    }

    /// Fills `{other}`.
    pub fn and(self, other: ThingId) -> Self {
        Self { other: Some(other), ..self }
    }

    /// Fills `{words}`.
    pub fn saying(self, words: &'a str) -> Self {
        Self { words, ..self }
    }
}

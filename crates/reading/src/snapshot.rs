//! A machine at rest between two turns, in the little that it takes to store.

use crate::engine::Engine;
use crate::input::Waiting;
use crate::prose::{Paragraph, ParagraphKind};
use crate::status::Status;

/// A longer line with a question mark is taken for narration.
const MAX_QUESTION_BYTES: usize = 160;

/// All that a machine needs to go on, except what undoing does not turn back.
pub struct Snapshot<E: Engine> {
    pub machine: E::Machine,
    /// A delta from the story's own memory, except in the undo history, which has bases of its own.
    pub memory: Vec<u8>,
    pub waiting: Waiting,
    pub timer_millis: Option<u32>,
    pub status: Status,
    /// What the story has just asked, if anything. A reader who comes back here is asked it again.
    pub question: Option<String>,
}

// Deriving this would need the story itself to be `Clone`.
impl<E: Engine> Clone for Snapshot<E> {
    fn clone(&self) -> Self {
        Self {
            machine: self.machine.clone(),
            memory: self.memory.clone(),
            status: self.status.clone(),
            question: self.question.clone(),
            ..*self
        }
    }
}

impl<E: Engine> Snapshot<E> {
    pub(crate) fn question_paragraph(&self) -> Option<Paragraph> {
        self.question.as_ref().map(|question| Paragraph::plain(ParagraphKind::Prose, question))
    }

    /// Roughly what it takes to store.
    pub(crate) fn stored_bytes(&self) -> usize {
        self.memory.len() + E::stored_bytes(&self.machine)
    }
}

/// The last line of a reply, if that is a question.
pub fn closing_question(reply: &[Paragraph]) -> Option<String> {
    let text = reply.last()?.to_plain_text();
    let line = text.lines().next_back()?;
    let is_question = line.contains('?') && line.len() <= MAX_QUESTION_BYTES;
    is_question.then(|| line.to_owned())
}

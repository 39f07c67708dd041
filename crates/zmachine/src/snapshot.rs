//! A machine at rest between two turns, in the little that it takes to store.

use crate::input::{Timer, Waiting};
use crate::machine::{Machine, OutputStreams};
use crate::prose::{Paragraph, ParagraphKind};
use crate::random::RandomGenerator;
use crate::screen::Windows;
use crate::state::CompressedState;
use crate::status::Status;
use crate::story::Story;

/// A longer line with a question mark is taken for narration.
const MAX_QUESTION_BYTES: usize = 160;

/// All that a machine needs to go on, except its random number generator, which undoing does not turn back.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// This is compressed against the story file, except in the undo history, which has bases of its own.
    pub state: CompressedState,
    pub waiting: Waiting,
    pub timer: Option<Timer>,
    pub windows: Windows,
    pub streams: OutputStreams,
    pub status: Status,
    /// What the story has just asked, if anything. A reader who comes back here is asked it again.
    pub question: Option<String>,
}

impl Snapshot {
    /// Takes a snapshot of a machine that has stopped after giving this reply.
    pub fn take(machine: &Machine, story: &Story, waiting: Waiting, reply: &[Paragraph], last: Option<&Self>) -> Self {
        let shown = machine.status(last);
        let last_status = last.map(|last| last.status.clone()).unwrap_or_default();
        let keeps_last_status = match waiting {
            Waiting::Line(_) => false,
            // A story that waits for a key may be showing a menu, whose title is no status line.
            Waiting::Key => true,
            Waiting::Ended => shown == Status::default(),
        };
        Self {
            state: machine.state().compress(story.dynamic_memory()),
            waiting,
            timer: machine.timer,
            windows: machine.screen.windows.clone(),
            streams: machine.streams.clone(),
            status: if keeps_last_status { last_status } else { shown },
            question: closing_question(reply),
        }
    }

    pub fn question_paragraph(&self) -> Option<Paragraph> {
        self.question.as_ref().map(|question| Paragraph::plain(ParagraphKind::Prose, question))
    }

    /// A machine that goes on from here, unless the snapshot is damaged.
    pub fn resume<'s>(&self, story: &'s Story, generator: RandomGenerator) -> Option<Machine<'s>> {
        let state = self.state.expand(story.dynamic_memory())?;
        let mut machine = Machine::new(story, generator);
        machine.load(&state);
        machine.screen.windows = self.windows.clone();
        machine.timer = self.timer;
        machine.streams = self.streams.clone();
        Some(machine)
    }
}

/// The last line of a reply, if that is a question.
fn closing_question(reply: &[Paragraph]) -> Option<String> {
    let text = reply.last()?.to_plain_text();
    let line = text.lines().next_back()?;
    let is_question = line.contains('?') && line.len() <= MAX_QUESTION_BYTES;
    is_question.then(|| line.to_owned())
}

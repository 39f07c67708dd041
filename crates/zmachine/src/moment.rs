//! A machine at rest between two turns, in the little that it takes to store.

use crate::generator::Generator;
use crate::image::PackedImage;
use crate::input::Waiting;
use crate::machine::{Machine, Streams};
use crate::prose::{self, Paragraph, ParagraphKind};
use crate::screen::Windows;
use crate::status::Status;
use crate::story::Story;

/// A longer line with a question mark is taken for narration.
const LONGEST_QUESTION: usize = 160;

/// All that a machine needs to go on, but for its generator, which undoing does not turn back.
#[derive(Clone, Debug)]
pub struct Moment {
    /// Whoever holds the moment knows which memory this differs from.
    pub image: PackedImage,
    pub waiting: Waiting,
    pub windows: Windows,
    pub streams: Streams,
    pub status: Status,
    /// What the story has just asked, if anything, to be asked again of a reader who comes back here.
    pub question: Option<String>,
}

impl Moment {
    /// The moment at which a machine has stopped. A menu's title is no status line, so at a key the last one stands.
    pub fn of(machine: &Machine, story: &Story, waiting: Waiting, last_status: &Status) -> Self {
        let status = match (waiting, machine.status()) {
            (Waiting::Key, _) => last_status.clone(),
            (Waiting::Ended, status) if status == Status::default() => last_status.clone(),
            (_, status) => status,
        };
        let (windows, streams) = (machine.screen.windows.clone(), machine.streams.clone());
        Self {
            image: machine.image().packed(story.dynamic_memory()),
            waiting,
            windows,
            streams,
            status,
            question: None,
        }
    }

    /// The same moment, with any question that the reply before it ends in.
    pub fn following(self, reply: &[Paragraph]) -> Self {
        let ending = prose::plain_text(&reply[reply.len().saturating_sub(1)..]);
        let question = ending.lines().next_back().filter(|line| line.contains('?') && line.len() <= LONGEST_QUESTION);
        Self { question: question.map(String::from), ..self }
    }

    /// Its question, as a paragraph.
    pub fn asking(&self) -> Option<Paragraph> {
        self.question.as_ref().map(|question| Paragraph::plain(ParagraphKind::Prose, question))
    }

    /// A machine at this moment, whose image differs from `base`. `None` if that is damaged.
    pub fn resume<'s>(&self, story: &'s Story, base: &[u8], generator: Generator) -> Option<Machine<'s>> {
        let mut machine = Machine::new(story, generator);
        machine.load(&self.image.unpacked(base)?);
        (machine.screen.windows, machine.streams) = (self.windows.clone(), self.streams.clone());
        Some(machine)
    }
}

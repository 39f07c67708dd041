//! One turn: running a machine until it waits again, and doing what it asks for on the way.

use parlour_core::budget::Budget;

use crate::fault::Fault;
use crate::input::Waiting;
use crate::machine::{Halt, Machine, Saving};
use crate::moment::Moment;
use crate::prose::{Paragraph, ParagraphKind};
use crate::quetzal;
use crate::story::Story;

/// What writing or reading a save, or beginning again, is worth in a budget's steps.
const COPYING_STEPS: usize = 300_000;

/// What one turn may use.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    /// For its instructions.
    pub budget: &'a Budget,
    /// How many characters it may print.
    pub most_printed: usize,
}

/// A reading's one saved game.
#[derive(Clone, Debug)]
pub enum Slot {
    /// A Quetzal file, which the story itself has asked for, or which has come from elsewhere.
    Portable(Vec<u8>),
    /// A moment of a story that would not save itself. Quetzal cannot hold one, so it stays on the site.
    Private(Box<Moment>),
}

/// A turn that is being played.
pub struct Turn<'a> {
    pub story: &'a Story,
    pub machine: Machine<'a>,
    pub bounds: Bounds<'a>,
    pub slot: Option<Slot>,
    pub has_saved: bool,
    pub has_restarted: bool,
    /// Since any restart.
    pub has_restored: bool,
}

impl<'a> Turn<'a> {
    /// A turn in which nothing has happened yet.
    pub fn new(story: &'a Story, mut machine: Machine<'a>, bounds: Bounds<'a>, slot: Option<Slot>) -> Self {
        machine.screen.most_printed = bounds.most_printed;
        Self { story, machine, bounds, slot, has_saved: false, has_restarted: false, has_restored: false }
    }

    /// Runs the machine until it waits for the reader.
    pub fn run(&mut self) -> Result<Waiting, Fault> {
        loop {
            match self.machine.run(self.bounds.budget) {
                Halt::Waiting(waiting) => return Ok(waiting),
                Halt::Fault(fault) => return Err(fault),
                Halt::Restart => self.restart(),
                Halt::Save => {
                    self.slot = Some(Slot::Portable(quetzal::write(self.story, &self.machine.image())));
                    self.has_saved = true;
                    self.machine.tell(Saving::Saved)?;
                }
                Halt::Restore => match self.restore()? {
                    Restored::Not => self.machine.tell(Saving::Failed)?,
                    Restored::InMidTurn => {}
                    Restored::At(waiting) => return Ok(waiting),
                },
            }
            self.bounds.budget.charge(COPYING_STEPS);
        }
    }

    /// Puts the machine back to the start.
    pub fn restart(&mut self) {
        self.machine.restart();
        (self.has_restarted, self.has_restored) = (true, false);
    }

    /// Puts the machine back to the saved game.
    pub fn restore(&mut self) -> Result<Restored, Fault> {
        match &self.slot {
            Some(Slot::Portable(file)) => {
                let Ok(image) = quetzal::read(self.story, file) else { return Ok(Restored::Not) };
                self.has_restored = true;
                self.machine.restore(&image).map(|()| Restored::InMidTurn)
            }
            Some(Slot::Private(moment)) => {
                let resumed = moment.resume(self.story, self.story.dynamic_memory(), self.machine.generator.clone());
                let Some(machine) = resumed else { return Ok(Restored::Not) };
                (self.machine, self.has_restored) = (machine, true);
                for paragraph in
                    [Paragraph::plain(ParagraphKind::Aside, "Restored.")].into_iter().chain(moment.asking())
                {
                    self.machine.screen.add(paragraph);
                }
                Ok(Restored::At(moment.waiting))
            }
            None => Ok(Restored::Not),
        }
    }
}

/// Where restoring has left a machine.
pub enum Restored {
    /// As it was, since there is no saved game.
    Not,
    /// Just past the story's own `save`, with the rest of that turn to run.
    InMidTurn,
    /// Waiting for the reader.
    At(Waiting),
}

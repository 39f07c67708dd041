//! Running a machine until it waits again, and doing the saves, restores and restarts that it asks for on the way.

use parlour_core::budget::Budget;

use crate::fault::Fault;
use crate::input::Waiting;
use crate::machine::{Halt, Machine, SaveResult};
use crate::prose::{Paragraph, ParagraphKind};
use crate::quetzal;
use crate::saves::SavedGame;
use crate::snapshot::Snapshot;
use crate::story::Story;

/// What a save, a restore or a restart costs, in a budget's steps.
const STATE_COPY_STEPS: usize = 300_000;

/// What one turn may use.
#[derive(Clone, Copy)]
pub struct TurnLimits<'a> {
    /// The turn's instructions are charged to this.
    pub budget: &'a Budget,
    /// How many characters the turn may print.
    pub max_printed_chars: usize,
}

/// Where restoring has left a machine.
pub enum Restored {
    /// The machine is as it was, since there is no saved game that can be read.
    Nothing,
    /// The machine is just past the story's own `save`, with the rest of that turn to run.
    InMidTurn,
    Waiting(Waiting),
}

/// A machine and its saved game, for the length of one turn.
pub struct Interpreter<'a> {
    pub story: &'a Story,
    pub machine: Machine<'a>,
    budget: &'a Budget,
    /// What `restore` goes back to.
    pub slot: Option<SavedGame>,
    pub has_saved: bool,
    /// Whether there was nothing to restore when that was asked for.
    pub has_missed_save: bool,
    pub has_restarted: bool,
    /// A later restart in the same turn clears this.
    pub has_restored: bool,
    /// The snapshot that was restored, if the save was one.
    pub restored_snapshot: Option<Box<Snapshot>>,
}

impl<'a> Interpreter<'a> {
    pub fn new(story: &'a Story, mut machine: Machine<'a>, bounds: TurnLimits<'a>, slot: Option<SavedGame>) -> Self {
        machine.screen.max_printed = bounds.max_printed_chars;
        Self {
            story,
            machine,
            budget: bounds.budget,
            slot,
            has_saved: false,
            has_missed_save: false,
            has_restarted: false,
            has_restored: false,
            restored_snapshot: None,
        }
    }

    /// Runs the machine until it waits for the reader.
    pub fn run(&mut self) -> Result<Waiting, Fault> {
        loop {
            match self.machine.run(self.budget) {
                Halt::Waiting(waiting) => return Ok(waiting),
                Halt::Fault(fault) => return Err(fault),
                Halt::Restart => self.restart(),
                Halt::TimerReturned => {
                    if let Some(waiting) = self.machine.finish_timer()? {
                        return Ok(waiting);
                    }
                }
                Halt::Save => self.save()?,
                Halt::Restore => match self.restore()? {
                    Restored::Nothing => self.machine.report(SaveResult::Failed)?,
                    Restored::InMidTurn => {}
                    Restored::Waiting(waiting) => return Ok(waiting),
                },
            }
            self.budget.charge(STATE_COPY_STEPS);
        }
    }

    pub fn restart(&mut self) {
        self.machine.restart();
        self.has_restarted = true;
        self.has_restored = false;
    }

    pub fn restore(&mut self) -> Result<Restored, Fault> {
        match &self.slot {
            Some(SavedGame::Portable(file)) => {
                let Ok(state) = quetzal::read(self.story, file) else { return Ok(Restored::Nothing) };
                self.has_restored = true;
                self.machine.restore(&state)?;
                Ok(Restored::InMidTurn)
            }
            Some(SavedGame::Private(snapshot)) => {
                let generator = self.machine.generator.clone();
                let Some(machine) = snapshot.resume(self.story, generator) else { return Ok(Restored::Nothing) };
                let max_printed = self.machine.screen.max_printed;
                self.restored_snapshot = Some(snapshot.clone());
                self.machine = machine;
                self.machine.screen.max_printed = max_printed;
                self.has_restored = true;
                self.machine.screen.add_paragraph(Paragraph::plain(ParagraphKind::Aside, "Restored."));
                if let Some(question) = snapshot.question_paragraph() {
                    self.machine.screen.add_paragraph(question);
                }
                Ok(Restored::Waiting(snapshot.waiting))
            }
            None => {
                self.has_missed_save = true;
                Ok(Restored::Nothing)
            }
        }
    }

    fn save(&mut self) -> Result<(), Fault> {
        let file = quetzal::write(self.story, &self.machine.state());
        self.slot = Some(SavedGame::Portable(file));
        self.has_saved = true;
        self.machine.report(SaveResult::Saved)
    }
}

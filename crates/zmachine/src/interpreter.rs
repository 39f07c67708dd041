//! Running a machine until it waits again, and doing the saves, restores and restarts that it asks for on the way.

use parlour_core::budget::Budget;
use parlour_reading::{Action, Context, Fault, Outcome, Resumed, Status};

use crate::engine::{Lasting, Resting};
use crate::input::{self, Waiting};
use crate::machine::{Halt, Machine, SaveResult};
use crate::quetzal;
use crate::screen::Windows;
use crate::state::{CompressedState, StateOfPlay};
use crate::story::Story;

/// What a save, a restore or a restart costs, in a budget's steps.
const STATE_COPY_STEPS: usize = 300_000;
/// How much of what a story has kept with `save_undo` is stored between turns.
const MAX_STORY_UNDO_BYTES: usize = 16 << 10;

/// A machine and its saved game, for the length of one turn.
pub struct Interpreter<'a> {
    story: &'a Story,
    machine: Machine<'a>,
    budget: &'a Budget,
    /// The windows and the status before the turn, unless the story has started since.
    last: Option<(&'a Windows, &'a Status)>,
    offered_save: Option<&'a [u8]>,
    new_save: Option<Vec<u8>>,
    has_missed_save: bool,
    has_restarted: bool,
    has_restored: bool,
}

impl<'a> Interpreter<'a> {
    /// An interpreter at the start of its story.
    pub fn new(story: &'a Story, context: &Context<'a, Story>) -> Self {
        let mut machine = Machine::new(story, context.lasting.generator.clone());
        machine.screen.max_printed = context.limits.max_printed_chars;
        Self {
            story,
            machine,
            budget: context.limits.budget,
            last: None,
            offered_save: context.save,
            new_save: None,
            has_missed_save: false,
            has_restarted: false,
            has_restored: false,
        }
    }

    /// Runs the story from its start until it waits.
    pub fn start(mut self) -> Result<Outcome<Story>, Fault> {
        self.machine.generator.make_random();
        self.run()
    }

    /// Puts the machine back where it was, and runs it until it waits again.
    pub fn resume(
        mut self,
        from: Resumed<'a, Story>,
        story_undo: &[CompressedState],
        action: Action,
    ) -> Result<Outcome<Story>, Fault> {
        let Resting { stack, frames, pc, waiting, timer, windows, streams } = from.machine;
        let state = StateOfPlay { memory: from.memory.to_vec(), stack: stack.clone(), frames: frames.clone(), pc: *pc };
        self.machine.load(&state);
        self.machine.screen.windows = windows.clone();
        self.machine.timer = *timer;
        self.machine.streams = streams.clone();
        self.machine.undo_states = story_undo.iter().filter_map(|state| state.expand(from.memory)).collect();
        self.last = Some((windows, from.status));

        let alphabet = &self.story.alphabet;
        match (action, *waiting, *timer) {
            (Action::Line(line), Waiting::Line(buffers), _) => {
                self.machine.enter_line(buffers, &input::line_to_zscii(alphabet, line))?;
            }
            (Action::Key(key), Waiting::Key, _) => self.machine.enter_key(input::key_to_zscii(alphabet, key))?,
            (Action::Timer, waiting, Some(timer)) => self.machine.fire_timer(timer, waiting)?,
            (Action::Restore, ..) if self.restore()? => {}
            _ => return Err(Fault::Damaged),
        }
        self.run()
    }

    fn run(mut self) -> Result<Outcome<Story>, Fault> {
        loop {
            match self.machine.run(self.budget) {
                Halt::Waiting(waiting) => return Ok(self.finish(waiting)),
                Halt::Fault(fault) => return Err(fault),
                Halt::Restart => self.restart(),
                Halt::TimerReturned => {
                    if let Some(waiting) = self.machine.finish_timer()? {
                        return Ok(self.finish(waiting));
                    }
                }
                Halt::Save => self.save()?,
                Halt::Restore => {
                    if !self.restore()? {
                        self.machine.report(SaveResult::Failed)?;
                    }
                }
            }
            self.budget.charge(STATE_COPY_STEPS);
        }
    }

    fn restart(&mut self) {
        self.machine.restart();
        self.last = None;
        self.has_restarted = true;
        self.has_restored = false;
    }

    /// Returns whether there was a save to go back to. If so, the machine is just past the story's own `save`.
    fn restore(&mut self) -> Result<bool, Fault> {
        let Some(file) = self.new_save.as_deref().or(self.offered_save) else {
            self.has_missed_save = true;
            return Ok(false);
        };
        let Ok(state) = quetzal::read(self.story, file) else { return Ok(false) };
        self.has_restored = true;
        self.machine.restore(&state)?;
        Ok(true)
    }

    fn save(&mut self) -> Result<(), Fault> {
        self.new_save = Some(quetzal::write(self.story, &self.machine.state()));
        self.machine.report(SaveResult::Saved)
    }

    fn finish(self, waiting: Waiting) -> Outcome<Story> {
        let Self { mut machine, has_restarted, has_restored, has_missed_save, .. } = self;
        let has_cleared = machine.screen.has_cleared;
        let reply = machine.screen.take_reply(matches!(waiting, Waiting::Line(_)));
        let status = machine.status(self.last);
        let story_undo = compress_undo_states(&machine);
        let StateOfPlay { memory, stack, frames, pc } = machine.state();
        let Machine { timer, screen, streams, generator, .. } = machine;
        Outcome {
            machine: Resting { stack, frames, pc, waiting, timer, windows: screen.windows, streams },
            memory,
            lasting: Lasting { generator, story_undo },
            waiting: waiting.into(),
            timer_millis: timer.map(|timer| u32::from(timer.tenths) * 100),
            reply,
            status,
            has_cleared,
            has_restarted,
            has_restored,
            has_missed_save,
            saved: self.new_save,
            files: None,
        }
    }
}

/// The newest of a machine's `save_undo` states that fit in the limit, oldest first.
fn compress_undo_states(machine: &Machine) -> Vec<CompressedState> {
    let mut kept = Vec::new();
    let mut bytes = 0;
    for state in machine.undo_states.iter().rev() {
        let compressed = state.compress(machine.dynamic_memory());
        bytes += compressed.stored_bytes();
        if bytes > MAX_STORY_UNDO_BYTES {
            break;
        }
        kept.push(compressed);
    }
    kept.reverse();
    kept
}

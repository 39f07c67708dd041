//! A reading of one story: any number of playthroughs, with undo and a saved game that work alike in every story.

use parlour_core::Refusal;
use parlour_core::dice::Seed;
use parlour_core::stored::Damaged;

use crate::fault::Fault;
use crate::history::{History, UndoStep};
use crate::input::{self, Awaits, Waiting};
use crate::interpreter::{Interpreter, Restored, SavedGame, TurnLimits};
use crate::machine::Machine;
use crate::prose::{self, Cell, Paragraph, ParagraphKind, Run};
use crate::quetzal;
use crate::random::RandomGenerator;
use crate::snapshot::Snapshot;
use crate::state::CompressedState;
use crate::status::Status;
use crate::story::Story;

/// How much of what a story has kept with `save_undo` is stored between turns.
const MAX_STORY_UNDO_BYTES: usize = 16 << 10;
/// How much of a command is kept, to say what has been undone.
const MAX_COMMAND_CHARS: usize = 60;

/// All that changes as a story is read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) present: Snapshot,
    pub(crate) generator: RandomGenerator,
    pub(crate) history: History,
    /// What the story has kept with `save_undo`, oldest first, compressed against the present memory.
    pub(crate) story_undo: Vec<CompressedState>,
    pub(crate) slot: Option<SavedGame>,
    /// The playthrough that restoring the slot goes on with, unless the save was brought from elsewhere.
    pub(crate) saved_in: Option<u32>,
    pub(crate) reply: Vec<Paragraph>,
    /// Which playthrough this is, from 0. Undoing or restoring can go back to an earlier one.
    pub(crate) playthrough: u32,
    /// How many restarts there have been, which is also the number of the newest playthrough.
    pub(crate) restarts: u32,
    /// Whether the last command was a `restart` that the story has not carried out.
    pub(crate) is_restart_pending: bool,
}

/// Why a line or a key did not make a turn.
enum TurnError {
    Refused(Refusal),
    /// Nothing changes, and the reader gets this message as the reply.
    Notice(String),
}

impl TurnError {
    fn notice(text: &str) -> Self {
        Self::Notice(text.into())
    }
}

impl From<Fault> for TurnError {
    fn from(fault: Fault) -> Self {
        Self::Notice(format!("The story could not finish that turn, as {fault}. The turn has been taken back."))
    }
}

impl Reading {
    /// Runs a story until it first waits for the reader. An error says why it never gets there.
    pub fn begin(story: &Story, seed: Seed, bounds: TurnLimits) -> Result<Self, String> {
        let machine = Machine::new(story, RandomGenerator::new(seed));
        let mut interpreter = Interpreter::new(story, machine, bounds, None);
        let waiting = interpreter.run().map_err(|fault| format!("This story cannot begin, as {fault}."))?;
        let mut reading = Self {
            present: Snapshot::take(&interpreter.machine, story, waiting, &[], &Status::default()),
            generator: RandomGenerator::new(seed),
            history: History::default(),
            story_undo: Vec::new(),
            slot: None,
            saved_in: None,
            reply: Vec::new(),
            playthrough: 0,
            restarts: 0,
            is_restart_pending: false,
        };
        reading.finish_turn(interpreter, waiting);
        Ok(reading)
    }

    /// The reading after a line or a key. A turn that the story cannot finish changes only the reply.
    pub fn after(&self, story: &Story, typed: &str, bounds: TurnLimits) -> Result<Self, Refusal> {
        match self.play(story, typed, bounds) {
            Ok(next) => Ok(next),
            Err(TurnError::Notice(text)) => {
                let mut next = self.clone();
                next.reply_with_notice(&text);
                Ok(next)
            }
            Err(TurnError::Refused(refusal)) => Err(refusal),
        }
    }

    /// The reading with a Quetzal file as its saved game. A refusal says why that is no save of this story.
    pub fn with_save(&self, story: &Story, file: &[u8]) -> Result<Self, Refusal> {
        let state = quetzal::read(story, file).map_err(|reason| Refusal::Invalid(reason.into()))?;
        let mut next = self.clone();
        // Writing the file again drops whatever another interpreter has added to it.
        next.slot = Some(SavedGame::Portable(quetzal::write(story, &state)));
        next.saved_in = None;
        next.reply_with_notice("That is now your saved game. Type RESTORE to go there.");
        Ok(next)
    }

    /// Refuses a state that is not this story's.
    pub fn check_against(&self, story: &Story) -> Result<(), Damaged> {
        match self.present.state.expand(story.dynamic_memory()) {
            Some(_) => Ok(()),
            None => Err(Damaged::because("it is not its story's")),
        }
    }

    /// The latest reply.
    pub fn reply(&self) -> &[Paragraph] {
        &self.reply
    }

    pub fn awaits(&self) -> Awaits {
        if self.present.waiting == Waiting::Key { Awaits::Key } else { Awaits::Line }
    }

    /// Whether the story has quit. It can still be undone, restored or restarted.
    pub fn has_ended(&self) -> bool {
        self.present.waiting == Waiting::Ended
    }

    pub fn status(&self) -> &Status {
        &self.present.status
    }

    /// The upper window's rows, without the blank ones at its foot.
    pub fn upper(&self) -> Vec<Vec<Run>> {
        self.upper_rows().into_iter().map(prose::runs).collect()
    }

    /// The upper window's rows as plain text, without the blank ones at its foot.
    pub fn upper_lines(&self) -> Vec<String> {
        self.upper_rows().into_iter().map(prose::text_of).collect()
    }

    /// The score, if the turn since `before` has made it worth recording. Many stories never say that they have ended,
    /// so that is whenever it rises, and when a story that starts with points has its first command.
    pub fn score_to_record(&self, before: &Self) -> Option<i64> {
        let score = self.status().score;
        if score <= 0 || self.playthrough != before.playthrough {
            return None;
        }
        let is_first_command = before.history.steps.last().is_none_or(|last| last.playthrough != before.playthrough);
        let has_risen = score > before.status().score;
        (is_first_command || has_risen).then_some(score)
    }

    /// Whether the story has cleared its lower window and left it so, as one that shows a menu does.
    pub fn is_lower_blank(&self) -> bool {
        self.present.windows.is_lower_blank && self.reply.is_empty()
    }

    /// Which playthrough this is, from 0.
    pub fn playthrough(&self) -> u32 {
        self.playthrough
    }

    /// The saved game, if there is one.
    pub fn slot(&self) -> Option<&SavedGame> {
        self.slot.as_ref()
    }

    fn upper_rows(&self) -> Vec<&[Cell]> {
        let mut rows: Vec<&[Cell]> = self.present.windows.upper.iter().map(|row| prose::trim_end(row)).collect();
        while rows.last().is_some_and(|row| row.is_empty()) {
            rows.pop();
        }
        rows
    }

    fn play(&self, story: &Story, typed: &str, bounds: TurnLimits) -> Result<Self, TurnError> {
        let mut interpreter = self.resume(story, bounds)?;
        let memory_before = interpreter.machine.dynamic_memory().to_vec();
        let command = typed.trim().trim_end_matches('.').to_lowercase();
        let is_at_prompt = matches!(self.present.waiting, Waiting::Line(_));

        let waiting = match command.as_str() {
            "undo" => return self.undo(story, &memory_before),
            "save" if !is_at_prompt => return Ok(self.save_privately()),
            "restore" => match interpreter.restore()? {
                Restored::Nothing => return Err(TurnError::notice("There is no saved game yet.")),
                Restored::InMidTurn => interpreter.run()?,
                Restored::Waiting(waiting) => waiting,
            },
            "restart" if !self.leaves_restart_to_story(&mut interpreter.machine) => {
                interpreter.restart();
                interpreter.run()?
            }
            _ => {
                self.enter_input(&mut interpreter, typed)?;
                interpreter.run()?
            }
        };
        if command == "save" && !interpreter.has_saved {
            return Ok(self.save_privately());
        }

        let mut next = self.clone();
        next.is_restart_pending = command == "restart" && !interpreter.has_restarted;
        let memory_after = interpreter.machine.dynamic_memory();
        // A key is not a step of its own. It is undone with the command that led to it.
        let is_undo_step = is_at_prompt || command == "restore" || command == "restart";
        if is_undo_step {
            next.history.push(self.undo_step(typed), &memory_before, memory_after);
        } else {
            next.history.rebase(&memory_before, memory_after);
        }
        next.finish_turn(interpreter, waiting);
        Ok(next)
    }

    /// A story that knows the word gets the first `restart`, since most ask whether the reader is sure.
    fn leaves_restart_to_story(&self, machine: &mut Machine) -> bool {
        let is_at_prompt = matches!(self.present.waiting, Waiting::Line(_));
        is_at_prompt && !self.is_restart_pending && machine.has_in_dictionary("restart")
    }

    fn resume<'a>(&self, story: &'a Story, bounds: TurnLimits<'a>) -> Result<Interpreter<'a>, TurnError> {
        let Some(mut machine) = self.present.resume(story, self.generator.clone()) else {
            return Err(TurnError::notice("This game is damaged."));
        };
        let memory = machine.dynamic_memory();
        machine.undo_states = self.story_undo.iter().filter_map(|state| state.expand(memory)).collect();
        Ok(Interpreter::new(story, machine, bounds, self.slot.clone()))
    }

    fn enter_input(&self, interpreter: &mut Interpreter, typed: &str) -> Result<(), TurnError> {
        const NOT_A_KEY: &str = "The story is waiting for one key. Give one character, or one of space, enter, escape, \
            delete, up, down, left and right.";

        let alphabet = &interpreter.story.alphabet;
        match self.present.waiting {
            Waiting::Line(buffers) => {
                let line = input::line_to_zscii(alphabet, typed);
                interpreter.machine.enter_line(buffers, &line)?;
            }
            Waiting::Key => {
                let Some(key) = input::key_to_zscii(alphabet, typed) else {
                    return Err(TurnError::Refused(Refusal::Invalid(NOT_A_KEY.into())));
                };
                interpreter.machine.enter_key(key)?;
            }
            Waiting::Ended => return Err(TurnError::notice("The story has ended. You can UNDO, RESTORE or RESTART.")),
        }
        Ok(())
    }

    /// Takes over all that a turn has changed.
    fn finish_turn(&mut self, interpreter: Interpreter, waiting: Waiting) {
        if interpreter.has_restarted {
            self.restarts = self.restarts.saturating_add(1);
            self.playthrough = self.restarts;
            self.present.status = Status::default();
        }
        if interpreter.has_restored
            && let Some(playthrough) = self.saved_in
        {
            self.playthrough = playthrough;
        }
        if interpreter.has_saved {
            self.saved_in = Some(self.playthrough);
        }
        self.slot = interpreter.slot;

        let mut machine = interpreter.machine;
        let is_at_prompt = matches!(waiting, Waiting::Line(_));
        self.reply = machine.screen.take_reply(is_at_prompt);
        self.present = Snapshot::take(&machine, interpreter.story, waiting, &self.reply, &self.present.status);
        self.story_undo = compress_undo_states(&machine);
        self.generator = machine.generator;
    }

    fn undo_step(&self, typed: &str) -> UndoStep {
        let command = typed.trim().replace(char::is_control, " ");
        UndoStep {
            command: command.chars().take(MAX_COMMAND_CHARS).collect(),
            snapshot: self.present.clone(),
            playthrough: self.playthrough,
        }
    }

    fn undo(&self, story: &Story, present_memory: &[u8]) -> Result<Self, TurnError> {
        let nothing_to_undo = || TurnError::notice("There is nothing to undo.");
        let mut earlier = self.clone();
        let step = earlier.history.steps.pop().ok_or_else(nothing_to_undo)?;
        let state = step.snapshot.state.expand(present_memory).ok_or_else(nothing_to_undo)?;
        earlier.present = Snapshot { state: state.compress(story.dynamic_memory()), ..step.snapshot };
        earlier.playthrough = step.playthrough;
        earlier.story_undo.clear();
        earlier.is_restart_pending = false;
        earlier.reply_with_notice(&format!("Undone: “{}”.", step.command));
        earlier.repeat_question();
        Ok(earlier)
    }

    /// Saves a snapshot where the story itself does not save. That may be at a question, or at the reader's death, so
    /// it replaces a save that the story made only if the reader asks twice.
    fn save_privately(&self) -> Self {
        const WARNING: &str = "The story itself does not save here, so your saved game is as it was. \
            To replace that all the same, SAVE again.";

        let mut next = self.clone();
        next.reply_with_notice(WARNING);
        next.repeat_question();
        let was_just_warned = self.reply == next.reply;
        let has_portable_save = matches!(self.slot, Some(SavedGame::Portable(_)));
        if has_portable_save && !was_just_warned {
            return next;
        }
        next.slot = Some(SavedGame::Private(Box::new(self.present.clone())));
        next.saved_in = Some(self.playthrough);
        next.reply_with_notice("Saved.");
        next.repeat_question();
        next
    }

    fn reply_with_notice(&mut self, text: &str) {
        self.reply = vec![Paragraph::plain(ParagraphKind::Aside, text)];
    }

    fn repeat_question(&mut self) {
        if let Some(question) = self.present.question_paragraph() {
            self.reply.push(question);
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

//! One turn of a reading: a line, a key, a link or a timer.
//!
//! `undo`, `save`, `restore` and `restart` work in every story.

use std::sync::Arc;

use parlour_core::Refusal;
use parlour_core::dice::Seed;

use crate::atlas::Atlas;
use crate::data_files::DataFiles;
use crate::delta;
use crate::engine::{Action, Context, Engine, Outcome, Resumed, TurnLimits};
use crate::fault::Fault;
use crate::history::{History, UndoStep};
use crate::input::{Input, Key, Waiting, no_link, no_timer};
use crate::prose::{Paragraph, ParagraphKind, plain_text};
use crate::reading::Reading;
use crate::saves::{Save, SavedGame};
use crate::snapshot::{Snapshot, closing_question};
use crate::status::Status;

/// How much of a command is kept, to say what has been undone.
const MAX_COMMAND_CHARS: usize = 60;
/// How much a machine may take to store, without its history.
const MAX_SNAPSHOT_BYTES: usize = 1 << 20;
const HAS_ENDED: &str = "The story has ended. You can UNDO, RESTORE or RESTART.";
const NOT_A_KEY: &str = "The story is waiting for one key. Give one character, or one of space, enter, escape, \
    delete, up, down, left and right.";

/// What a turn may need from outside its reading.
pub struct Belongings<E: Engine> {
    /// What restoring goes back to.
    pub save: Option<Save<E>>,
    pub files: DataFiles,
    /// The time, in milliseconds since 1970.
    pub now: i64,
}

impl<E: Engine> Belongings<E> {
    /// No save, and no files.
    pub fn none(now: i64) -> Self {
        Self { save: None, files: DataFiles::default(), now }
    }

    fn context<'a>(&'a self, lasting: E::Lasting, limits: TurnLimits<'a>) -> Context<'a, E> {
        let save = self.save.as_ref().and_then(|save| save.game.file());
        Context { limits, lasting, save, files: &self.files, now: self.now }
    }

    fn snapshot(&self) -> Option<&Snapshot<E>> {
        match &self.save.as_ref()?.game {
            SavedGame::Private(snapshot) => Some(snapshot),
            SavedGame::Portable(_) => None,
        }
    }
}

/// What has come of an input.
pub struct Turn<E: Engine> {
    pub reading: Reading<E>,
    /// A save that has been made, for the caller to keep.
    pub saved: Option<SavedGame<E>>,
    /// The story's data files, if they have changed, for the caller to keep.
    pub files: Option<DataFiles>,
    /// Whether it would have restored a save, had it been given one. Few turns do, so the caller need only then look.
    pub has_missed_save: bool,
    /// Whether the story has cleared all earlier text off its screen.
    pub has_cleared: bool,
}

impl<E: Engine> Turn<E> {
    /// A turn in which the story has not run.
    pub fn plain(reading: Reading<E>) -> Self {
        Self { reading, saved: None, files: None, has_missed_save: false, has_cleared: false }
    }
}

/// Why an input did not make a turn.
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

/// A turn that is being played.
struct Playing<'a, E: Engine> {
    before: &'a Reading<E>,
    /// The memory before the turn.
    memory: Vec<u8>,
    story: &'a E,
    belongings: &'a Belongings<E>,
    limits: TurnLimits<'a>,
}

impl<E: Engine> Reading<E> {
    /// Runs a story until it first waits for the reader. An error says why it never gets there.
    pub fn begin(story: &E, seed: Seed, belongings: &Belongings<E>, limits: TurnLimits) -> Result<Turn<E>, String> {
        let cannot_begin = |fault| format!("This story cannot begin, as {fault}.");
        let outcome = story.start(belongings.context(E::new_lasting(seed), limits)).map_err(cannot_begin)?;
        let present = snapshot_of(&outcome, story, &Status::default()).map_err(cannot_begin)?;
        let mut atlas = Atlas::default();
        atlas.arrive(&present.status);
        let reading = Self {
            present,
            lasting: outcome.lasting,
            history: History { steps: Vec::new() },
            reply: outcome.reply,
            playthrough: 0,
            restarts: 0,
            is_restart_pending: false,
            slow_turns: 0,
            atlas,
        };
        Ok(Turn { files: outcome.files, ..Turn::plain(reading) })
    }

    /// Plays an input. A turn that cannot be finished changes only the reply.
    pub fn after(
        &self,
        story: &E,
        input: Input,
        belongings: &Belongings<E>,
        limits: TurnLimits,
    ) -> Result<Turn<E>, Refusal> {
        let Some(memory) = delta::apply(story.initial_memory(), &self.present.memory) else {
            return Ok(Turn::plain(self.with_notice("This game is damaged.")));
        };
        let playing = Playing { before: self, memory, story, belongings, limits };
        let played = match input {
            Input::Typed(typed) => playing.enter(typed),
            Input::Timer => playing.fire_timer(),
            Input::Link(value) => playing.follow_link(value),
        };
        match played {
            Ok(turn) => Ok(turn),
            Err(TurnError::Refused(refusal)) => Err(refusal),
            Err(TurnError::Notice(text)) => {
                let mut next = self.with_notice(&text);
                // A timer that has failed would only fail again, at every interval.
                if matches!(input, Input::Timer) {
                    next.present.timer_millis = None;
                }
                Ok(Turn::plain(next))
            }
        }
    }

    /// A save of this very moment, which changes nothing. There is none once the story has ended.
    pub fn save(&self, story: &E, belongings: &Belongings<E>, limits: TurnLimits) -> Option<SavedGame<E>> {
        let saved = self.after(story, Input::Typed("save"), belongings, limits).ok().and_then(|turn| turn.saved);
        saved.or_else(|| self.save_privately().saved).filter(|_| !self.has_ended())
    }

    /// The same reading, with a message from Parlour as its reply.
    pub fn with_notice(&self, text: &str) -> Self {
        Self { reply: vec![Paragraph::plain(ParagraphKind::Aside, text)], ..self.clone() }
    }

    /// Saves a snapshot where the story itself does not save, as in a menu or at a question.
    fn save_privately(&self) -> Turn<E> {
        let saved = Some(SavedGame::Private(Arc::new(self.present.clone())));
        Turn { saved, ..Turn::plain(self.with_notice("Saved.").asking_again()) }
    }

    fn asking_again(mut self) -> Self {
        self.reply.extend(self.present.question_paragraph());
        self
    }

    /// Puts a snapshot in place of the present, without running the story.
    fn jump_to(mut self, snapshot: Snapshot<E>, notice: &str) -> Self {
        self.present = snapshot;
        E::forget_undo(&mut self.lasting);
        self.is_restart_pending = false;
        self.atlas.arrive(&self.present.status);
        self.with_notice(notice).asking_again()
    }
}

impl<E: Engine> Playing<'_, E> {
    fn enter(&self, typed: &str) -> Result<Turn<E>, TurnError> {
        let command = tidy_command(typed);
        let waiting = self.before.present.waiting;
        let outcome = match (command.as_str(), waiting) {
            ("undo", _) => return self.undo().map(Turn::plain),
            ("save", Waiting::Key) => return Ok(self.before.save_privately()),
            ("restore", _) => return self.restore(typed),
            ("restart", _) if !self.leaves_restart_to_story() => {
                Outcome { has_restarted: true, has_cleared: true, ..self.story.start(self.context())? }
            }
            (_, Waiting::Line) => self.run(Action::Line(typed.trim()))?,
            (_, Waiting::Key) => {
                let key = Key::of(typed).ok_or_else(|| TurnError::Refused(Refusal::Invalid(NOT_A_KEY.into())))?;
                self.run(Action::Key(key))?
            }
            (_, Waiting::Ended) => return Err(TurnError::notice(HAS_ENDED)),
        };
        if command == "save" && outcome.saved.is_none() {
            return Ok(self.before.save_privately());
        }
        let is_restart_pending = command == "restart" && !outcome.has_restarted;
        // A key is not a step of its own. It is undone with the command that led to it.
        let is_undo_step = waiting == Waiting::Line || command == "restart";
        let mut turn = self.finish(outcome, is_undo_step.then_some(typed))?;
        turn.reading.is_restart_pending = is_restart_pending;
        Ok(turn)
    }

    /// A timer is no step to undo. If it prints nothing, the last reply stands.
    fn fire_timer(&self) -> Result<Turn<E>, TurnError> {
        if self.before.present.timer_millis.is_none() {
            return Err(TurnError::Refused(no_timer()));
        }
        let mut turn = self.finish(self.run(Action::Timer)?, None)?;
        if turn.reading.reply.is_empty() && !turn.has_cleared {
            turn.reading.reply.clone_from(&self.before.reply);
            turn.reading.present.question.clone_from(&self.before.present.question);
        }
        Ok(turn)
    }

    fn follow_link(&self, value: u32) -> Result<Turn<E>, TurnError> {
        if value == 0 || !self.before.screen().takes_links {
            return Err(TurnError::Refused(no_link()));
        }
        self.finish(self.run(Action::Link(value))?, Some("a link"))
    }

    fn restore(&self, typed: &str) -> Result<Turn<E>, TurnError> {
        if self.belongings.save.is_none() {
            let refused = Turn::plain(self.before.with_notice("There is no saved game yet."));
            return Ok(Turn { has_missed_save: true, ..refused });
        }
        match self.belongings.snapshot() {
            Some(snapshot) => self.restore_snapshot(snapshot, Some(typed)),
            None => self.finish(self.run(Action::Restore)?, Some(typed)),
        }
    }

    fn restore_snapshot(&self, snapshot: &Snapshot<E>, command: Option<&str>) -> Result<Turn<E>, TurnError> {
        let memory = self.memory_of(snapshot, self.story.initial_memory()).ok_or(Fault::Damaged)?;
        let mut next = self.with_history(&memory, command);
        next.playthrough = self.saved_playthrough();
        Ok(Turn::plain(next.jump_to(snapshot.clone(), "Restored.")))
    }

    fn undo(&self) -> Result<Reading<E>, TurnError> {
        let nothing_to_undo = || TurnError::notice("There is nothing to undo.");
        let mut earlier = self.before.clone();
        let step = earlier.history.steps.pop().ok_or_else(nothing_to_undo)?;
        let memory = self.memory_of(&step.snapshot, &self.memory).ok_or_else(nothing_to_undo)?;
        let memory = delta::between(self.story.initial_memory(), &memory);
        earlier.playthrough = step.playthrough;
        Ok(earlier.jump_to(Snapshot { memory, ..step.snapshot.clone() }, &format!("Undone: “{}”.", step.command)))
    }

    /// The whole memory of a snapshot whose delta is from `base`, unless it could not be this story's.
    fn memory_of(&self, snapshot: &Snapshot<E>, base: &[u8]) -> Option<Vec<u8>> {
        let memory = delta::apply(base, &snapshot.memory)?;
        self.story.is_valid(&snapshot.machine, memory.len()).then_some(memory)
    }

    /// A story that knows the word gets the first `restart`, since most ask whether the reader is sure.
    fn leaves_restart_to_story(&self) -> bool {
        let is_at_prompt = self.before.present.waiting == Waiting::Line;
        is_at_prompt && !self.before.is_restart_pending && self.story.vocabulary().has_restart
    }

    fn context(&self) -> Context<'_, E> {
        self.belongings.context(self.before.lasting.clone(), self.limits)
    }

    fn run(&self, action: Action) -> Result<Outcome<E>, Fault> {
        let Snapshot { machine, status, .. } = &self.before.present;
        self.story.resume(Resumed { machine, memory: &self.memory, status }, action, self.context())
    }

    fn saved_playthrough(&self) -> u32 {
        self.belongings.save.as_ref().and_then(|save| save.playthrough).unwrap_or(self.before.playthrough)
    }

    /// A copy of the reading whose history leads to a new memory, by a step of its own if there is a command.
    fn with_history(&self, memory: &[u8], command: Option<&str>) -> Reading<E> {
        let mut next = self.before.clone();
        let Some(command) = command else {
            next.history.rebase(&self.memory, memory);
            return next;
        };
        let step = UndoStep {
            command: command.trim().replace(char::is_control, " ").chars().take(MAX_COMMAND_CHARS).collect(),
            snapshot: self.before.present.clone(),
            playthrough: self.before.playthrough,
        };
        next.history.push(step, &self.memory, memory);
        next
    }

    /// Takes over all that a machine has changed. `command` is what `undo` would take back.
    fn finish(&self, outcome: Outcome<E>, command: Option<&str>) -> Result<Turn<E>, TurnError> {
        // The story has asked to restore, and the save is one that it could not be given.
        if outcome.has_missed_save
            && let Some(snapshot) = self.belongings.snapshot()
        {
            return self.restore_snapshot(snapshot, command);
        }
        let mut next = self.with_history(&outcome.memory, command);
        let last_status = if outcome.has_restarted { &Status::default() } else { &self.before.present.status };
        next.present = snapshot_of(&outcome, self.story, last_status)?;
        next.lasting = outcome.lasting;
        next.reply = outcome.reply;
        if outcome.has_restarted {
            next.restarts = next.restarts.saturating_add(1);
            next.playthrough = next.restarts;
        }
        if outcome.has_restored {
            next.playthrough = self.saved_playthrough();
        }
        if outcome.has_restarted || outcome.has_restored {
            next.atlas.arrive(&next.present.status);
        } else {
            let command = tidy_command(command.unwrap_or_default());
            next.atlas.follow(&command, &plain_text(&next.reply), &next.present.status);
        }
        let Outcome { saved, files, has_missed_save, has_cleared, .. } = outcome;
        Ok(Turn { reading: next, saved: saved.map(SavedGame::Portable), files, has_missed_save, has_cleared })
    }
}

fn tidy_command(typed: &str) -> String {
    typed.trim().trim_end_matches('.').to_lowercase()
}

fn snapshot_of<E: Engine>(outcome: &Outcome<E>, story: &E, last_status: &Status) -> Result<Snapshot<E>, Fault> {
    let keeps_last_status = match outcome.waiting {
        Waiting::Line => false,
        // A story that waits for a key may be showing a menu, whose title is no status line.
        Waiting::Key => true,
        Waiting::Ended => outcome.status == Status::default(),
    };
    let snapshot = Snapshot {
        machine: outcome.machine.clone(),
        memory: delta::between(story.initial_memory(), &outcome.memory),
        waiting: outcome.waiting,
        timer_millis: outcome.timer_millis,
        status: if keeps_last_status { last_status } else { &outcome.status }.clone(),
        question: closing_question(&outcome.reply),
    };
    if snapshot.stored_bytes() > MAX_SNAPSHOT_BYTES { Err(Fault::TooMuchMemory) } else { Ok(snapshot) }
}

//! One turn of a reading: a line, a key or a timer. `undo`, `save`, `restore` and `restart` work in every story.

use parlour_core::Refusal;

use crate::fault::Fault;
use crate::history::UndoStep;
use crate::input::{self, Waiting};
use crate::interpreter::{Interpreter, Restored, TurnLimits};
use crate::machine::Machine;
use crate::prose::{Paragraph, ParagraphKind, plain_text};
use crate::reading::Reading;
use crate::saves::{Save, SavedGame};
use crate::snapshot::Snapshot;
use crate::state::CompressedState;
use crate::story::Story;

/// How much of what a story has kept with `save_undo` is stored between turns.
const MAX_STORY_UNDO_BYTES: usize = 16 << 10;
/// How much of a command is kept, to say what has been undone.
const MAX_COMMAND_CHARS: usize = 60;
const HAS_ENDED: &str = "The story has ended. You can UNDO, RESTORE or RESTART.";

#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// A line, or a key.
    Typed(&'a str),
    /// The story's interval has gone by with nothing typed.
    Timer,
}

/// What has come of an input.
pub struct Turn {
    pub reading: Reading,
    /// A save that has been made, for the caller to keep.
    pub saved: Option<SavedGame>,
    /// Whether it would have restored a save, had it been given one. Few turns do, so the caller need only then look.
    pub has_missed_save: bool,
    /// Whether the story has cleared all earlier text off its screen.
    pub has_cleared: bool,
}

impl Turn {
    /// A turn in which the story has not run.
    pub fn plain(reading: Reading) -> Self {
        Self { reading, saved: None, has_missed_save: false, has_cleared: false }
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

impl Reading {
    /// Plays an input. `latest` is what restoring goes back to. A turn that cannot be finished changes only the reply.
    pub fn after(
        &self,
        story: &Story,
        input: Input,
        latest: Option<&Save>,
        bounds: TurnLimits,
    ) -> Result<Turn, Refusal> {
        let played = match input {
            Input::Typed(typed) => self.play(story, typed, latest, bounds),
            Input::Timer => self.fire_timer(story, latest, bounds),
        };
        match played {
            Ok(turn) => Ok(turn),
            Err(TurnError::Refused(refusal)) => Err(refusal),
            Err(TurnError::Notice(text)) => {
                let mut next = self.with_notice(&text);
                // A timer that has failed would only fail again, at every interval.
                next.present.timer = next.present.timer.filter(|_| matches!(input, Input::Typed(_)));
                Ok(Turn::plain(next))
            }
        }
    }

    /// A save of this very moment, which changes nothing. There is none once the story has ended.
    pub fn save(&self, story: &Story, bounds: TurnLimits) -> Option<SavedGame> {
        let saved = self.play(story, "save", None, bounds).ok().and_then(|turn| turn.saved);
        saved.or_else(|| self.save_privately().saved).filter(|_| !self.has_ended())
    }

    /// The same reading, with a message from Parlour as its reply.
    pub fn with_notice(&self, text: &str) -> Self {
        Self { reply: vec![Paragraph::plain(ParagraphKind::Aside, text)], ..self.clone() }
    }

    fn play(&self, story: &Story, typed: &str, latest: Option<&Save>, bounds: TurnLimits) -> Result<Turn, TurnError> {
        let mut interpreter = self.resume(story, latest, bounds)?;
        let memory_before = interpreter.machine.dynamic_memory().to_vec();
        let command = typed.trim().trim_end_matches('.').to_lowercase();
        let is_at_prompt = matches!(self.present.waiting, Waiting::Line(_));

        let waiting = match command.as_str() {
            "undo" => return self.undo(story, &memory_before).map(Turn::plain),
            "save" if self.present.waiting == Waiting::Key => return Ok(self.save_privately()),
            "restore" => match interpreter.restore()? {
                Restored::Nothing => {
                    let refused = Turn::plain(self.with_notice("There is no saved game yet."));
                    return Ok(Turn { has_missed_save: true, ..refused });
                }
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
        let walked = if is_at_prompt { command.as_str() } else { "" };
        Ok(next.finish_turn(interpreter, waiting, latest, walked))
    }

    /// A timer is no step to undo. If it prints nothing, the last reply stands.
    fn fire_timer(&self, story: &Story, latest: Option<&Save>, bounds: TurnLimits) -> Result<Turn, TurnError> {
        let Some(timer) = self.present.timer else {
            return Err(TurnError::Refused(Refusal::not_now("no_timer", "The story is not waiting for a timer.")));
        };
        let mut interpreter = self.resume(story, latest, bounds)?;
        let memory_before = interpreter.machine.dynamic_memory().to_vec();
        interpreter.machine.fire_timer(timer, self.present.waiting)?;
        let waiting = interpreter.run()?;

        let mut next = self.clone();
        next.history.rebase(&memory_before, interpreter.machine.dynamic_memory());
        let mut turn = next.finish_turn(interpreter, waiting, latest, "");
        if turn.reading.reply.is_empty() && !turn.has_cleared {
            turn.reading.reply.clone_from(&self.reply);
            turn.reading.present.question.clone_from(&self.present.question);
        }
        Ok(turn)
    }

    /// A story that knows the word gets the first `restart`, since most ask whether the reader is sure.
    fn leaves_restart_to_story(&self, machine: &mut Machine) -> bool {
        let is_at_prompt = matches!(self.present.waiting, Waiting::Line(_));
        is_at_prompt && !self.is_restart_pending && machine.has_in_dictionary("restart")
    }

    fn resume<'a>(
        &self,
        story: &'a Story,
        latest: Option<&Save>,
        bounds: TurnLimits<'a>,
    ) -> Result<Interpreter<'a>, TurnError> {
        let Some(mut machine) = self.present.resume(story, self.generator.clone()) else {
            return Err(TurnError::notice("This game is damaged."));
        };
        let memory = machine.dynamic_memory();
        machine.undo_states = self.story_undo.iter().filter_map(|state| state.expand(memory)).collect();
        Ok(Interpreter::new(story, machine, bounds, latest.map(|save| save.game.clone())))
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
            Waiting::Ended => return Err(TurnError::notice(HAS_ENDED)),
        }
        Ok(())
    }

    /// `command` is what may have led the player to another place.
    fn finish_turn(
        mut self,
        mut interpreter: Interpreter,
        waiting: Waiting,
        latest: Option<&Save>,
        command: &str,
    ) -> Turn {
        let has_jumped = interpreter.has_restarted || interpreter.has_restored;
        let has_restored = interpreter.has_restored;
        let has_missed_save = interpreter.has_missed_save;
        let has_cleared = interpreter.machine.screen.has_cleared;
        let saved = interpreter.slot.take().filter(|_| interpreter.has_saved);
        self.take_over(interpreter, waiting);
        if has_restored && let Some(playthrough) = latest.and_then(|save| save.playthrough) {
            self.playthrough = playthrough;
        }
        if has_jumped {
            self.atlas.arrive(&self.present.status);
        } else {
            self.atlas.follow(command, &plain_text(&self.reply), &self.present.status);
        }
        Turn { reading: self, saved, has_missed_save, has_cleared }
    }

    /// Takes over all that the machine has changed.
    pub(crate) fn take_over(&mut self, interpreter: Interpreter, waiting: Waiting) {
        if interpreter.has_restarted {
            self.restarts = self.restarts.saturating_add(1);
            self.playthrough = self.restarts;
        }
        let mut machine = interpreter.machine;
        let is_at_prompt = matches!(waiting, Waiting::Line(_));
        self.reply = machine.screen.take_reply(is_at_prompt);
        let last = interpreter.restored_snapshot.as_deref().unwrap_or(&self.present);
        let last = Some(last).filter(|_| !interpreter.has_restarted);
        self.present = Snapshot::take(&machine, interpreter.story, waiting, &self.reply, last);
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
        earlier.atlas.arrive(&earlier.present.status);
        Ok(earlier.with_notice(&format!("Undone: “{}”.", step.command)).asking_again())
    }

    /// Saves a snapshot where the story itself does not save, as in a menu or at a question.
    fn save_privately(&self) -> Turn {
        let saved = Some(SavedGame::Private(Box::new(self.present.clone())));
        Turn { saved, ..Turn::plain(self.with_notice("Saved.").asking_again()) }
    }

    fn asking_again(mut self) -> Self {
        self.reply.extend(self.present.question_paragraph());
        self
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

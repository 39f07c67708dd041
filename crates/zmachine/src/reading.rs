//! A reading of one story: any number of playthroughs, with undo and a saved game that every story has alike.

use parlour_core::Refusal;
use parlour_core::dice::Seed;
use parlour_core::stored::Damaged;

use crate::fault::Fault;
use crate::generator::Generator;
use crate::history::{History, Step};
use crate::image::PackedImage;
use crate::input::{self, Awaits, Waiting};
use crate::machine::Machine;
use crate::moment::Moment;
use crate::prose::{self, Paragraph, ParagraphKind, Run};
use crate::quetzal;
use crate::status::Status;
use crate::story::Story;
use crate::turn::{Bounds, Restored, Slot, Turn};

/// How much of the states that a story puts by for its own undoing is kept between turns.
const STORY_UNDO_BYTES: usize = 16 << 10;
const MAX_COMMAND_CHARS: usize = 60;

/// All that changes as a story is read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) present: Moment,
    pub(super) generator: Generator,
    pub(super) history: History,
    /// As they differ from the present's memory.
    pub(super) story_undo: Vec<PackedImage>,
    pub(super) slot: Option<Slot>,
    /// The playthrough that restoring the slot goes on with, unless that was brought from elsewhere.
    pub(super) saved_in: Option<u32>,
    pub(super) reply: Vec<Paragraph>,
    /// Which playthrough this is, and how many there have been, both from 0.
    pub(super) playthrough: u32,
    pub(super) restarts: u32,
    /// Whether the last command was a `restart` that the story has not carried out.
    pub(super) is_restart_pending: bool,
}

/// Why a line or a key led nowhere.
enum Stop {
    Refused(Refusal),
    /// Nothing changes, and the reader is told this.
    Told(String),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Told(format!("The story could not finish that turn, as {fault}. The turn has been taken back."))
    }
}

fn told(text: &str) -> Stop {
    Stop::Told(text.into())
}

impl Reading {
    /// Runs a story up to its first question. A refusal says why it never gets there.
    pub fn begin(story: &Story, seed: Seed, bounds: Bounds) -> Result<Self, String> {
        let mut turn = Turn::new(story, Machine::new(story, Generator::new(seed)), bounds, None);
        let waiting = turn.run().map_err(|fault| format!("This story cannot begin, as {fault}."))?;
        let present = Moment::of(&turn.machine, story, waiting, &Status::default());
        let (generator, (history, story_undo, slot, reply)) = (Generator::new(seed), Default::default());
        let (saved_in, playthrough, restarts, is_restart_pending) = Default::default();
        let blank = Self {
            present,
            generator,
            history,
            story_undo,
            slot,
            saved_in,
            reply,
            playthrough,
            restarts,
            is_restart_pending,
        };
        Ok(blank.taking_up(turn, waiting))
    }

    /// The reading after a line or a key. A turn that the story cannot finish changes only the reply.
    pub fn after(&self, story: &Story, typed: &str, bounds: Bounds) -> Result<Self, Refusal> {
        match self.play(story, typed, bounds) {
            Ok(after) => Ok(after),
            Err(Stop::Told(text)) => Ok(self.clone().saying(text)),
            Err(Stop::Refused(refusal)) => Err(refusal),
        }
    }

    /// The reading with a Quetzal file as its saved game. A refusal says why that is no save of this story.
    pub fn with_save(&self, story: &Story, file: &[u8]) -> Result<Self, Refusal> {
        let image = quetzal::read(story, file).map_err(|reason| Refusal::Invalid(reason.into()))?;
        let slot = Some(Slot::Portable(quetzal::write(story, &image)));
        Ok(Self { slot, saved_in: None, ..self.clone() }
            .saying("That is now your saved game. Type RESTORE to go there."))
    }

    /// Refuses a state that is not this story's.
    pub fn check_against(&self, story: &Story) -> Result<(), Damaged> {
        self.present.image.unpacked(story.dynamic_memory()).map(drop).ok_or(Damaged::because("it is not its story's"))
    }

    /// The latest reply.
    pub fn reply(&self) -> &[Paragraph] {
        &self.reply
    }

    /// What the story takes next.
    pub fn awaits(&self) -> Awaits {
        if self.present.waiting == Waiting::Key { Awaits::Key } else { Awaits::Line }
    }

    /// Whether the story has quit. It can still be undone, restored or restarted.
    pub fn has_ended(&self) -> bool {
        self.present.waiting == Waiting::Ended
    }

    /// What the status line says.
    pub fn status(&self) -> &Status {
        &self.present.status
    }

    /// The upper window's rows, less the blank ones at its foot.
    pub fn upper(&self) -> Vec<Vec<Run>> {
        let rows = self.present.windows.upper.iter().map(|row| prose::without_trailing_spaces(row));
        let used = rows.clone().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        rows.take(used).map(prose::runs).collect()
    }

    /// The same, without their styles.
    pub fn upper_lines(&self) -> Vec<String> {
        self.upper().iter().map(|row| row.iter().map(|run| run.text.as_str()).collect()).collect()
    }

    /// The score, if the turn since `before` has made it worth recording. Many stories never say that they have ended,
    /// so that is whenever it rises, and when a story that starts with points has its first command.
    pub fn points_gained_since(&self, before: &Self) -> Option<i64> {
        let is_first = before.history.steps.last().is_none_or(|last| last.playthrough != before.playthrough);
        let is_gain = |score| score > 0 && (is_first || score > before.status().score);
        Some(self.status().score).filter(|&score| before.playthrough == self.playthrough && is_gain(score))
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
    pub fn slot(&self) -> Option<&Slot> {
        self.slot.as_ref()
    }

    fn play(&self, story: &Story, typed: &str, bounds: Bounds) -> Result<Self, Stop> {
        let mut turn = self.turn(story, bounds)?;
        let (before, word) = (turn.machine.image().memory, typed.trim().trim_end_matches('.').to_lowercase());
        let is_at_line = matches!(self.present.waiting, Waiting::Line(_));
        let waiting = match word.as_str() {
            "undo" => return self.undone(story, &before),
            "save" if !is_at_line => return Ok(self.saved_privately()),
            "restore" => match turn.restore()? {
                Restored::Not => return Err(told("There is no saved game yet.")),
                Restored::InMidTurn => turn.run()?,
                Restored::At(waiting) => waiting,
            },
            // Otherwise the story is told, and most ask whether the reader is sure.
            "restart" if !is_at_line || self.is_restart_pending || !turn.machine.knows("restart") => {
                turn.restart();
                turn.run()?
            }
            _ => self.enter(&mut turn, typed).and_then(|()| Ok(turn.run()?))?,
        };
        if word == "save" && !turn.has_saved {
            return Ok(self.saved_privately());
        }
        let (after, is_restart_pending) = (turn.machine.image().memory, word == "restart" && !turn.has_restarted);
        let mut next = Self { is_restart_pending, ..self.clone() }.taking_up(turn, waiting);
        if is_at_line || matches!(word.as_str(), "restore" | "restart") {
            let command = typed.trim().replace(char::is_control, " ").chars().take(MAX_COMMAND_CHARS).collect();
            next.history.push(
                Step { command, moment: self.present.clone(), playthrough: self.playthrough },
                &before,
                &after,
            );
        } else {
            next.history.follow(&before, &after);
        }
        Ok(next)
    }

    fn turn<'a>(&self, story: &'a Story, bounds: Bounds<'a>) -> Result<Turn<'a>, Stop> {
        let machine = self.present.resume(story, story.dynamic_memory(), self.generator.clone());
        let mut machine = machine.ok_or_else(|| told("This game is damaged."))?;
        let memory = machine.image().memory;
        machine.undo = self.story_undo.iter().filter_map(|image| image.unpacked(&memory)).collect();
        Ok(Turn::new(story, machine, bounds, self.slot.clone()))
    }

    fn enter(&self, turn: &mut Turn, typed: &str) -> Result<(), Stop> {
        const NO_KEY: &str = "The story is waiting for one key. Give one character, or one of space, enter, escape, \
            delete, up, down, left and right.";
        let alphabet = &turn.story.alphabet;
        Ok(match self.present.waiting {
            Waiting::Line(buffers) => turn.machine.enter_line(buffers, &input::line(alphabet, typed)),
            Waiting::Key => turn
                .machine
                .enter_key(input::key(alphabet, typed).ok_or(Stop::Refused(Refusal::Invalid(NO_KEY.into())))?),
            Waiting::Ended => return Err(told("The story has ended. You can UNDO, RESTORE or RESTART.")),
        }?)
    }

    /// The reading as a turn has left it.
    fn taking_up(mut self, mut turn: Turn, waiting: Waiting) -> Self {
        if turn.has_restarted {
            self.restarts = self.restarts.saturating_add(1);
            (self.playthrough, self.present.status) = (self.restarts, Status::default());
        }
        self.playthrough = self.saved_in.filter(|_| turn.has_restored).unwrap_or(self.playthrough);
        self.saved_in = if turn.has_saved { Some(self.playthrough) } else { self.saved_in };
        self.reply = turn.machine.screen.take_reply(matches!(waiting, Waiting::Line(_)));
        self.present = Moment::of(&turn.machine, turn.story, waiting, &self.present.status).following(&self.reply);
        let (memory, mut bytes) = (turn.machine.image().memory, 0);
        let fits = |image: &PackedImage| {
            bytes += image.bytes();
            bytes <= STORY_UNDO_BYTES
        };
        self.story_undo = turn.machine.undo.iter().rev().map(|image| image.packed(&memory)).take_while(fits).collect();
        self.story_undo.reverse();
        Self { generator: turn.machine.generator, slot: turn.slot, ..self }
    }

    fn undone(&self, story: &Story, memory: &[u8]) -> Result<Self, Stop> {
        let mut earlier = self.clone();
        let step = earlier.history.steps.pop().and_then(|step| Some((step.moment.image.unpacked(memory)?, step)));
        let (image, Step { command, moment, playthrough }) = step.ok_or_else(|| told("There is nothing to undo."))?;
        let present = Moment { image: image.packed(story.dynamic_memory()), ..moment };
        let earlier = Self { present, playthrough, story_undo: Vec::new(), is_restart_pending: false, ..earlier };
        Ok(earlier.saying(format!("Undone: “{command}”.")).asking_again())
    }

    /// This may be a question, or the reader's death, so it takes the place of the story's own save only if asked twice.
    fn saved_privately(&self) -> Self {
        const WARNING: &str = "The story itself does not save here, so your saved game is as it was. \
            To replace that all the same, SAVE again.";
        let warned = self.clone().saying(WARNING).asking_again();
        if matches!(self.slot, Some(Slot::Portable(_))) && self.reply != warned.reply {
            return warned;
        }
        let slot = Some(Slot::Private(Box::new(self.present.clone())));
        Self { slot, saved_in: Some(self.playthrough), ..warned }.saying("Saved.").asking_again()
    }

    fn asking_again(mut self) -> Self {
        self.reply.extend(self.present.asking());
        self
    }

    fn saying(self, text: impl Into<String>) -> Self {
        Self { reply: vec![Paragraph::plain(ParagraphKind::Aside, text)], ..self }
    }
}

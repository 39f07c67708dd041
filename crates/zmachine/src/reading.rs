//! A reading of one story: any number of playthroughs, with undo that works alike in every story, and a map.

use parlour_core::dice::Seed;
use parlour_core::stored::Damaged;

use crate::atlas::Atlas;
use crate::history::History;
use crate::input::{Awaits, Waiting};
use crate::interpreter::{Interpreter, TurnLimits};
use crate::machine::Machine;
use crate::prose::{self, Cell, Paragraph, Run};
use crate::random::RandomGenerator;
use crate::snapshot::Snapshot;
use crate::state::CompressedState;
use crate::status::Status;
use crate::story::Story;

/// All that changes as a story is read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) present: Snapshot,
    pub(crate) generator: RandomGenerator,
    pub(crate) history: History,
    /// What the story has kept with `save_undo`, oldest first, compressed against the present memory.
    pub(crate) story_undo: Vec<CompressedState>,
    pub(crate) reply: Vec<Paragraph>,
    /// Which playthrough this is, from 0. Undoing or restoring can go back to an earlier one.
    pub(crate) playthrough: u32,
    /// How many restarts there have been, which is also the number of the newest playthrough.
    pub(crate) restarts: u32,
    /// Whether the last command was a `restart` that the story has not carried out.
    pub(crate) is_restart_pending: bool,
    /// It is what the reader knows, so neither undoing nor restarting takes anything off it.
    pub(crate) atlas: Atlas,
}

impl Reading {
    /// Runs a story until it first waits for the reader. An error says why it never gets there.
    pub fn begin(story: &Story, seed: Seed, bounds: TurnLimits) -> Result<Self, String> {
        let machine = Machine::new(story, RandomGenerator::new(seed));
        let mut interpreter = Interpreter::new(story, machine, bounds, None);
        let waiting = interpreter.run().map_err(|fault| format!("This story cannot begin, as {fault}."))?;
        let mut reading = Self {
            present: Snapshot::take(&interpreter.machine, story, waiting, &[], None),
            generator: RandomGenerator::new(seed),
            history: History::default(),
            story_undo: Vec::new(),
            reply: Vec::new(),
            playthrough: 0,
            restarts: 0,
            is_restart_pending: false,
            atlas: Atlas::default(),
        };
        reading.take_over(interpreter, waiting);
        reading.atlas.arrive(&reading.present.status);
        Ok(reading)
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

    /// Which playthrough this is, from 0.
    pub fn playthrough(&self) -> u32 {
        self.playthrough
    }

    /// How often the story wants its timer to fire while it waits, if it has one.
    pub fn timer_millis(&self) -> Option<u32> {
        self.present.timer.map(|timer| u32::from(timer.tenths) * 100)
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// Takes on the map of another reading of the same story.
    pub fn copy_atlas(&mut self, other: &Self) {
        self.atlas = other.atlas.clone();
        self.atlas.arrive(&self.present.status);
    }

    fn upper_rows(&self) -> Vec<&[Cell]> {
        let mut rows: Vec<&[Cell]> = self.present.windows.upper.iter().map(|row| prose::trim_end(row)).collect();
        while rows.last().is_some_and(|row| row.is_empty()) {
            rows.pop();
        }
        rows
    }
}

//! A reading of one story: any number of playthroughs, with undo that works alike in every story, and a map.

use parlour_core::stored::Damaged;

use crate::atlas::Atlas;
use crate::delta;
use crate::engine::Engine;
use crate::history::History;
use crate::input::{Awaits, Waiting};
use crate::prose::Paragraph;
use crate::screen::Screen;
use crate::snapshot::Snapshot;
use crate::status::Status;

/// For how many turns after a slow one the next is expected to be slow too.
const SLOW_SPELL: u8 = 3;

/// All that changes as a story is read.
pub struct Reading<E: Engine> {
    pub(crate) present: Snapshot<E>,
    pub(crate) lasting: E::Lasting,
    pub(crate) history: History<E>,
    pub(crate) reply: Vec<Paragraph>,
    /// Which playthrough this is, from 0. Undoing or restoring can go back to an earlier one.
    pub(crate) playthrough: u32,
    /// How many restarts there have been, which is also the number of the newest playthrough.
    pub(crate) restarts: u32,
    /// Whether the last command was a `restart` that the story has not carried out.
    pub(crate) is_restart_pending: bool,
    /// How many more turns are expected to be slow.
    pub(crate) slow_turns: u8,
    /// It is what the reader knows, so neither undoing nor restarting takes anything off it.
    pub(crate) atlas: Atlas,
}

impl<E: Engine> Clone for Reading<E> {
    fn clone(&self) -> Self {
        Self {
            present: self.present.clone(),
            lasting: self.lasting.clone(),
            history: History { steps: self.history.steps.clone() },
            reply: self.reply.clone(),
            atlas: self.atlas.clone(),
            ..*self
        }
    }
}

impl<E: Engine> Reading<E> {
    /// Refuses a state that is not this story's.
    pub fn check_against(&self, story: &E) -> Result<(), Damaged> {
        let length = delta::length_after(story.initial_memory(), &self.present.memory);
        let is_valid = length.is_some_and(|length| story.is_valid(&self.present.machine, length));
        if is_valid { Ok(()) } else { Err(Damaged::because("it is not its story's")) }
    }

    /// How long the machine's writable memory is.
    pub fn memory_bytes(&self, story: &E) -> usize {
        delta::length_after(story.initial_memory(), &self.present.memory).unwrap_or(0)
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

    pub fn screen(&self) -> Screen {
        E::screen(&self.present.machine)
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
        self.present.timer_millis
    }

    /// Whether one of the last few turns was slow, so that the next had better not be tried as a quick one.
    pub fn is_slow(&self) -> bool {
        self.slow_turns > 0
    }

    /// Remembers whether the latest turn was slow.
    pub fn note_speed(&mut self, was_slow: bool) {
        self.slow_turns = if was_slow { SLOW_SPELL } else { self.slow_turns.saturating_sub(1) };
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// Takes on the map of another reading of the same story.
    pub fn copy_atlas(&mut self, other: &Self) {
        self.atlas = other.atlas.clone();
        self.atlas.arrive(&self.present.status);
    }
}

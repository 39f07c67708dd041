//! The rounds of a live lesson, which the whole class begins and ends at once.

use super::act::Objection;
use super::plan::Style;
use super::pupil::Pupil;
use super::{Lesson, Time};

impl Lesson {
    /// Whether nobody need wait for a pupil: they have voted, or finished the round or the homework.
    pub fn is_done(&self, pupil: &Pupil) -> bool {
        match self.plan.style {
            Style::Race => self.latest_phrase().and_then(|it| pupil.mark(it)).is_some_and(|it| it.outcome.is_some()),
            Style::Together => pupil.vote.is_some(),
            Style::Homework => pupil.phrases_done() == self.plan.phrases.len(),
        }
    }

    /// How much of the live round's phrase a pupil has found, or of the homework they have done, out of 100.
    pub fn progress(&self, pupil: &Pupil) -> u8 {
        match self.latest_phrase() {
            Some(phrase) => pupil.mark(phrase).map_or(0, |mark| mark.percent_found),
            None => (100 * pupil.phrases_done() / self.plan.phrases.len().max(1)) as u8,
        }
    }

    /// The place in the plan of the latest live round's phrase.
    pub fn latest_phrase(&self) -> Option<usize> {
        self.stage.round.checked_sub(1)
    }

    /// How many of the plan's phrases results may name: not one that is still being raced or voted on.
    pub fn phrases_revealed(&self) -> usize {
        match self.plan.style {
            Style::Homework => self.plan.phrases.len(),
            Style::Race | Style::Together => self.stage.round - usize::from(self.stage.is_round_open),
        }
    }

    /// Ends any open round, and begins the next. After the last, it ends the lesson.
    pub(super) fn begin_round(&mut self, now: Time) -> Result<(), Objection> {
        self.require_running()?;
        self.end_round();
        let Some(blank) = self.plan.round_on(self.stage.round) else {
            self.finish(now);
            return Ok(());
        };
        let (shared, stage) = ((self.plan.style == Style::Together).then_some(blank), self.stage_mut());
        (stage.round, stage.is_round_open, stage.shared) = (stage.round + 1, true, shared);
        self.start_clock(now);
        Ok(())
    }

    /// Votes that have not been counted are dropped. Boards stay as they are.
    pub(super) fn end_round(&mut self) {
        if self.stage.is_round_open {
            self.mark_whole_class();
        }
        for place in 0..self.pupils.len() {
            if self.pupils[place].vote.is_some() {
                self.pupil_mut(place).vote = None;
            }
        }
        let stage = self.stage_mut();
        (stage.is_round_open, stage.deadline) = (false, None);
    }

    pub(super) fn start_clock(&mut self, now: Time) {
        self.stage_mut().deadline = self.plan.seconds.map(|seconds| now + Time::from(seconds) * 1000);
    }

    pub(super) fn move_on_if_all_are_done(&mut self, now: Time) {
        // An empty room waits for its latecomers.
        let is_anyone_awaited = self.pupils.is_empty() || !self.pupils.iter().all(|pupil| self.is_done(pupil));
        match self.plan.style {
            _ if is_anyone_awaited || !self.stage.is_round_open => {}
            Style::Together => self.close_vote(now),
            Style::Race | Style::Homework => self.end_round(),
        }
    }
}

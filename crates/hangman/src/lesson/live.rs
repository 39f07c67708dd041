//! The rounds of a live lesson, which the whole class begins and ends at once.

use parlour_room::{Activity, Attendance, Time};

use super::Lesson;
use super::error::LessonError;
use super::plan::Style;
use super::pupil::{Mark, Pupil};

impl Lesson {
    /// Whether nobody need wait for a pupil: they have voted, or finished the round or the homework.
    pub fn is_done(&self, pupil: &Pupil) -> bool {
        match self.plan.style {
            Style::Race if self.is_test() => self.latest_phrase().is_some_and(|phrase| pupil.typed(phrase).is_some()),
            Style::Race => {
                let mark = self.latest_phrase().and_then(|phrase| pupil.mark(phrase));
                mark.is_some_and(|mark| mark.outcome.is_some())
            }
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
    pub(super) fn begin_round(&mut self, now: Time) -> Result<(), LessonError> {
        self.roster.require_running()?;
        self.end_round();
        let Some(blank) = self.plan.round_on(self.stage.round) else {
            self.finish(now);
            return Ok(());
        };
        self.roster.stop_expecting();
        let is_together = self.plan.style == Style::Together;
        let stage = self.stage_mut();
        stage.round += 1;
        stage.is_round_open = true;
        stage.shared = is_together.then_some(blank);
        self.start_clock(now);
        Ok(())
    }

    pub(super) fn reveal(&mut self) -> Result<(), LessonError> {
        self.require_round()?;
        self.end_round();
        Ok(())
    }

    /// Votes that have not been counted are dropped. Boards stay as they are.
    pub(super) fn end_round(&mut self) {
        if self.stage.is_round_open {
            self.mark_whole_class();
            self.mark_dictated_word();
            self.mark_those_who_came();
        }
        for index in 0..self.roster.len() {
            if self.roster.pupil(index).vote.is_some() {
                self.roster.pupil_mut(index).vote = None;
            }
        }
        self.stage_mut().is_round_open = false;
        self.roster.set_deadline(None);
    }

    /// A class's pupil who came and made no guess has a mark of nothing, where one who was away has no mark.
    fn mark_those_who_came(&mut self) {
        let Some(phrase) = self.latest_phrase() else { return };
        for index in 0..self.roster.len() {
            let pupil = self.roster.pupil(index);
            if pupil.seat.attendance == Attendance::Arrived && pupil.mark(phrase).is_none() {
                *self.roster.pupil_mut(index).mark_mut(phrase) = Mark::default();
            }
        }
    }

    pub(super) fn start_clock(&mut self, now: Time) {
        let deadline = self.plan.seconds.map(|seconds| now + Time::from(seconds) * 1000);
        self.roster.set_deadline(deadline);
    }

    /// An empty room is not done, since it waits for its latecomers.
    pub(super) fn is_everyone_done(&self) -> bool {
        let mut awaited = self.roster.attending().peekable();
        awaited.peek().is_some() && awaited.all(|pupil| self.is_done(pupil))
    }
}

//! Homework: each phrase once, in an order of the pupil's own, and then practice.

use parlour_core::dice::{Dice, Seed};
use parlour_room::{Attendance, PlayerId};

use super::Lesson;
use super::error::LessonError;
use super::pupil::{Board, Pupil};
use crate::{Outcome, Shuffle};

impl Lesson {
    /// The places in the plan of the phrases that a pupil has not found, and so may practise.
    pub fn missed_by(&self, pupil: &Pupil) -> Vec<usize> {
        // A class's homework may be opened again for those who were away, so they must not have seen its phrases.
        let may_see = |phrase| pupil.seat.attendance == Attendance::Joined || pupil.mark(phrase).is_some();
        (0..self.plan.phrases.len()).filter(|&phrase| !pupil.has_found(phrase) && may_see(phrase)).collect()
    }

    /// Lets those who practised while the homework was closed go on with it. Practice has taken the place of any board
    /// that was cut short, so that phrase is lost if it had a guess, and is otherwise dealt again.
    pub(super) fn put_practice_away(&mut self) {
        for index in 0..self.roster.len() {
            let pupil = self.roster.pupil(index);
            let is_practising = pupil.board.as_ref().is_some_and(|board| board.is_practice);
            if !is_practising || self.is_done(pupil) {
                continue;
            }
            let pupil = self.roster.pupil_mut(index);
            for mark in pupil.marks.iter_mut().flatten() {
                mark.outcome.get_or_insert(Outcome::Lost);
            }
            pupil.dealt = pupil.phrases_done();
            pupil.board = None;
        }
    }

    pub(super) fn deal_homework(&mut self, player: PlayerId) -> Result<(), LessonError> {
        let index = self.roster.index_of(player)?;
        let pupil = self.roster.pupil(index);
        self.require_no_open_board(pupil)?;
        self.roster.require_running()?;
        let count = self.plan.phrases.len();
        if pupil.dealt >= count {
            return Err(LessonError::NoneLeft);
        }
        let phrase = self.phrase_dealt_to(pupil, pupil.dealt);

        let round = self.plan.round_on(phrase).ok_or(LessonError::NoneLeft)?;

        let pupil = self.roster.pupil_mut(index);
        pupil.take_board(Board { phrase, round, is_practice: false });
        pupil.dealt += 1;
        Ok(())
    }

    /// The place in the plan of the phrase that a pupil gets after so many others.
    pub(super) fn phrase_dealt_to(&self, pupil: &Pupil, earlier: usize) -> usize {
        let mut dice = Dice::stream(self.plan.seed, pupil.seat.id.into());
        let own_seed = Seed::from_bits(dice.below(usize::MAX) as u64);
        Shuffle::new(own_seed, self.plan.phrases.len() as u32).position(earlier as u32) as usize
    }

    /// Goes round the missed phrases for as long as the pupil likes.
    pub(super) fn deal_practice(&mut self, player: PlayerId) -> Result<(), LessonError> {
        let index = self.roster.index_of(player)?;
        let pupil = self.roster.pupil(index);
        self.require_no_open_board(pupil)?;
        if !self.has_ended() && !self.is_done(pupil) {
            return Err(LessonError::NotFinished);
        }
        let missed = self.missed_by(pupil);
        if missed.is_empty() {
            return Err(LessonError::NoneLeft);
        }
        let phrase = missed[pupil.practised % missed.len()];
        let round = self.plan.round_on(phrase).ok_or(LessonError::NoneLeft)?;

        let pupil = self.roster.pupil_mut(index);
        pupil.take_board(Board { phrase, round, is_practice: true });
        pupil.practised += 1;
        Ok(())
    }

    /// Nothing may replace a board that is still being played.
    fn require_no_open_board(&self, pupil: &Pupil) -> Result<(), LessonError> {
        match &pupil.board {
            Some(board) if self.is_in_play(board) && board.round.outcome().is_none() => Err(LessonError::RoundOpen),
            _ => Ok(()),
        }
    }
}

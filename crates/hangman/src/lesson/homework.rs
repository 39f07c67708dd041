//! Homework: each phrase once, in an order of the pupil's own, and then practice.

use parlour_core::dice::{Dice, Seed};

use super::Lesson;
use super::act::Objection;
use super::pupil::{Board, Pupil};
use crate::Shuffle;

impl Lesson {
    /// The places in the plan of the phrases that a pupil has not found.
    pub fn missed_by(&self, pupil: &Pupil) -> Vec<usize> {
        (0..self.plan.phrases.len()).filter(|&phrase| !pupil.mark(phrase).is_some_and(|it| it.is_won())).collect()
    }

    pub(super) fn deal_homework(&mut self, player: i64) -> Result<(), Objection> {
        let place = self.place_between_boards(player)?;
        self.require_running()?;
        let (pupil, count) = (&self.pupils[place], self.plan.phrases.len());
        if pupil.dealt >= count {
            return Err(Objection::NoneLeft);
        }
        let seed = Seed::from_bits(Dice::stream(self.plan.seed, pupil.seat.into()).below(usize::MAX) as u64);
        let phrase = Shuffle::new(seed, count as u32).position(pupil.dealt as u32) as usize;
        self.deal(place, phrase, false)?.dealt += 1;
        Ok(())
    }

    /// Goes round the missed phrases for as long as the pupil likes.
    pub(super) fn deal_practice(&mut self, player: i64) -> Result<(), Objection> {
        let place = self.place_between_boards(player)?;
        let pupil = &self.pupils[place];
        if !self.stage.has_ended && !self.is_done(pupil) {
            return Err(Objection::NotFinished);
        }
        let missed = self.missed_by(pupil);
        let next = pupil.practised.checked_rem(missed.len()).ok_or(Objection::NoneLeft)?;
        self.deal(place, missed[next], true)?.practised += 1;
        Ok(())
    }

    /// Where a player is among the pupils, unless they have a board open, which nothing may replace.
    fn place_between_boards(&self, player: i64) -> Result<usize, Objection> {
        let place = self.place_of(player)?;
        let board = self.pupils[place].board.as_ref();
        let is_open = board.is_some_and(|board| self.is_in_play(board) && board.round.outcome().is_none());
        if is_open { Err(Objection::RoundOpen) } else { Ok(place) }
    }

    fn deal(&mut self, place: usize, phrase: usize, is_practice: bool) -> Result<&mut Pupil, Objection> {
        let round = self.plan.round_on(phrase).ok_or(Objection::NoneLeft)?;
        let pupil = self.pupil_mut(place);
        pupil.take_board(Board { phrase, round, is_practice });
        Ok(pupil)
    }
}

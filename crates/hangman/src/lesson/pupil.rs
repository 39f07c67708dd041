//! What one pupil has done in a lesson.

use parlour_room::{Occupant, Seat};

use super::attempt::Attempt;
use crate::{Outcome, Round};

/// A pupil, with all that is theirs alone.
#[derive(Clone, Debug)]
pub struct Pupil {
    pub seat: Seat,
    /// By the phrase's place in the plan. A phrase that has had no guess has no mark.
    pub(super) marks: Vec<Option<Mark>>,
    /// The last board that they played on.
    pub(super) board: Option<Board>,
    pub(super) vote: Option<Attempt>,
    /// The ticket of their last guess or vote.
    pub(super) ticket: u32,
    /// How many phrases of the homework they have been dealt.
    pub(super) dealt: usize,
    /// How many phrases they have been dealt for practice.
    pub(super) practised: usize,
    /// The places of the shared board that their votes have been paid for, in the round that is open.
    pub(super) paid_places: Vec<usize>,
    /// Their answers in a spelling test, by the word's place in the plan.
    pub(super) typed: Vec<Option<String>>,
}

/// A round that one pupil plays.
#[derive(Clone, Debug)]
pub(super) struct Board {
    /// The phrase's place in the plan.
    pub phrase: usize,
    pub round: Round,
    pub is_practice: bool,
}

/// How a pupil did at one phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    /// Hangman's points, or 1 for a word that is spelled right.
    pub score: i64,
    /// How many guesses missed.
    pub misses: usize,
    /// How much of the phrase was found, out of 100.
    pub percent_found: u8,
    /// There is none while the round is open, or if it was cut short.
    pub outcome: Option<Outcome>,
}

impl Mark {
    pub(super) fn of(round: &Round) -> Self {
        Self {
            score: round.score(),
            misses: round.misses(),
            percent_found: round.percent_found(),
            outcome: round.outcome(),
        }
    }

    /// Takes how far the class has come on its shared board. The points and the misses stay the pupil's own.
    pub(super) fn share_in(&mut self, class: Self) {
        self.percent_found = class.percent_found;
        self.outcome = class.outcome;
    }

    pub fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }
}

impl Occupant for Pupil {
    fn new(seat: Seat) -> Self {
        Self {
            seat,
            marks: Vec::new(),
            board: None,
            vote: None,
            ticket: 0,
            dealt: 0,
            practised: 0,
            paid_places: Vec::new(),
            typed: Vec::new(),
        }
    }

    fn seat(&self) -> &Seat {
        &self.seat
    }

    fn seat_mut(&mut self) -> &mut Seat {
        &mut self.seat
    }
}

impl Pupil {
    /// The sum of their points.
    pub fn score(&self) -> i64 {
        self.marks.iter().flatten().map(|mark| mark.score).sum()
    }

    /// Their mark for the phrase at this place in the plan.
    pub fn mark(&self, phrase: usize) -> Option<Mark> {
        self.marks.get(phrase).copied().flatten()
    }

    /// Their answer to the word at this place in a spelling test.
    pub fn typed(&self, phrase: usize) -> Option<&str> {
        self.typed.get(phrase)?.as_deref()
    }

    pub(super) fn has_found(&self, phrase: usize) -> bool {
        self.mark(phrase).is_some_and(|mark| mark.is_won())
    }

    pub fn phrases_found(&self) -> usize {
        self.marks.iter().flatten().filter(|mark| mark.is_won()).count()
    }

    /// How many phrases they have won or lost.
    pub fn phrases_done(&self) -> usize {
        self.marks.iter().flatten().filter(|mark| mark.outcome.is_some()).count()
    }

    /// Their vote, while it is open.
    pub fn vote(&self) -> Option<&Attempt> {
        self.vote.as_ref()
    }

    pub(super) fn mark_mut(&mut self, phrase: usize) -> &mut Mark {
        if self.marks.len() <= phrase {
            self.marks.resize(phrase + 1, None);
        }
        self.marks[phrase].get_or_insert_default()
    }

    pub(super) fn take_board(&mut self, board: Board) {
        if !board.is_practice && !board.round.guesses.is_empty() {
            *self.mark_mut(board.phrase) = Mark::of(&board.round);
        }
        self.board = Some(board);
    }
}

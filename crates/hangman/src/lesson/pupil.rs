//! One seat in a lesson.

use super::attempt::Attempt;
use crate::{Outcome, Round};

/// A seat's number in its room, from 1. None is given out twice.
pub type SeatId = u32;

/// What a pupil is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Nickname {
    /// As it is shown.
    pub text: String,
    /// The same for nicknames that count as one.
    pub key: String,
}

/// A pupil, with all that is theirs alone.
#[derive(Clone, Debug)]
pub struct Pupil {
    /// Their seat.
    pub seat: SeatId,
    /// Who sits there, who may since have been deleted.
    pub player: i64,
    /// What they are called.
    pub nickname: Nickname,
    /// From 1, if there are teams.
    pub team: Option<u8>,
    /// Whether the next to give their nickname takes the seat over.
    pub is_released: bool,
    /// By the phrase's place in the plan. A phrase that has had no guess has no mark.
    pub(super) marks: Vec<Option<Mark>>,
    /// The last that they played on.
    pub(super) board: Option<Board>,
    pub(super) vote: Option<Attempt>,
    /// The ticket of their last guess or vote.
    pub(super) ticket: u32,
    /// How many phrases of the homework they have been dealt,
    pub(super) dealt: usize,
    /// and how many for practice.
    pub(super) practised: usize,
    /// The places of the shared board that their votes have been paid for, in the round that is open.
    pub(super) paid_places: Vec<usize>,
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
    /// Hangman's points.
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
        let (percent_found, outcome) = (round.percent_found(), round.outcome());
        Self { score: round.score(), misses: round.misses(), percent_found, outcome }
    }

    /// Takes how far the class has come on its shared board. The points and the misses stay the pupil's own.
    pub(super) fn share_in(&mut self, class: Self) {
        self.percent_found = class.percent_found;
        self.outcome = class.outcome;
    }

    /// Whether the phrase was found.
    pub fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }
}

impl Pupil {
    pub(super) fn new(seat: SeatId, player: i64, nickname: Nickname, team: Option<u8>) -> Self {
        Self {
            seat,
            player,
            nickname,
            team,
            is_released: false,
            marks: Vec::new(),
            board: None,
            vote: None,
            ticket: 0,
            dealt: 0,
            practised: 0,
            paid_places: Vec::new(),
        }
    }

    /// A pupil who has just been decoded, with the player who is stored beside them.
    pub fn with_player(self, player: i64) -> Self {
        Self { player, ..self }
    }

    /// The sum of their points.
    pub fn score(&self) -> i64 {
        self.marks.iter().flatten().map(|mark| mark.score).sum()
    }

    /// Their mark for the phrase at this place in the plan.
    pub fn mark(&self, phrase: usize) -> Option<Mark> {
        self.marks.get(phrase).copied().flatten()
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
        self.marks.resize(self.marks.len().max(phrase + 1), None);
        self.marks[phrase].get_or_insert_default()
    }

    pub(super) fn take_board(&mut self, board: Board) {
        if !board.is_practice && !board.round.guesses.is_empty() {
            *self.mark_mut(board.phrase) = Mark::of(&board.round);
        }
        self.board = Some(board);
    }
}

//! A class at a list: a race, a vote on one board, or homework. It is an activity that a room hosts.
//!
//! Its rounds are games of hangman, unless its plan makes them the words of a spelling test.

mod action;
mod attempt;
mod error;
mod homework;
mod live;
mod marking;
mod plan;
mod pupil;
mod showing;
mod spelling_test;
mod standings;
mod stored;
#[cfg(test)]
mod tests;
mod voting;

use std::sync::Arc;

use parlour_core::Refusal;
use parlour_room::{Activity, Actor, PlayerId, RoomError, Roster, Time};

use crate::Round;

pub use action::{Action, LessonMove, RoomTurn};
pub use attempt::Attempt;
pub use error::LessonError;
pub use marking::FinishedPhrase;
pub use plan::{Plan, SpellingTest, Style};
pub use pupil::{Mark, Pupil};
pub use showing::{Phase, Puzzle};
pub use spelling_test::GivenAnswer;
pub use standings::{Leaders, Team};
pub use voting::VoteCount;

/// The whole state of a room that plays hangman.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub plan: Arc<Plan>,
    pub stage: Arc<Stage>,
    pub roster: Roster<Pupil>,
}

/// Where a lesson has got to.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// How many live rounds have begun.
    pub round: usize,
    is_round_open: bool,
    /// The class's one board, when it plays together.
    shared: Option<Round>,
    /// Numbers votes and wins, since several can come in one millisecond.
    last_ticket: u32,
    /// Other spellings that the host of a test has accepted, each with its word's place in the plan.
    accepted: Vec<(usize, String)>,
}

impl Activity for Lesson {
    type Stage = Stage;
    type Pupil = Pupil;
    type Move = LessonMove;
    type Error = LessonError;

    fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    fn roster(&self) -> &Roster<Pupil> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster<Pupil> {
        &mut self.roster
    }

    fn has_begun(&self) -> bool {
        self.stage.round > 0
    }

    fn play(&mut self, actor: Actor, chosen: &LessonMove, now: Time) -> Result<(), LessonError> {
        let LessonMove { action, turn } = chosen;
        if action.is_for_host(self.plan.style) && !actor.is_host {
            return Err(RoomError::NotHost.into());
        }
        if turn.is_some_and(|turn| action.is_stale(turn, self.turn_of(actor.player))) {
            return Err(LessonError::Stale);
        }
        if self.is_test() {
            return self.perform_in_test(actor.player, action, now);
        }
        self.perform(actor.player, action, now)
    }

    fn on_change(&mut self, now: Time) {
        if self.stage.is_round_open && self.is_everyone_done() {
            self.stop_waiting(now);
        }
    }

    fn on_deadline(&mut self, now: Time) {
        self.stop_waiting(now);
    }

    fn on_finish(&mut self) {
        self.end_round();
    }

    fn on_reopen(&mut self) {
        self.put_practice_away();
    }
}

impl Lesson {
    /// A lesson with nobody in it yet.
    pub fn new(plan: Plan, closes_at: Time) -> Self {
        let roster = Roster::new(plan.teams, closes_at);
        Self { plan: Arc::new(plan), stage: Arc::default(), roster }
    }

    pub fn has_ended(&self) -> bool {
        self.roster.status().has_ended
    }

    fn perform(&mut self, player: PlayerId, action: &Action, now: Time) -> Result<(), LessonError> {
        match (action, self.plan.style) {
            (Action::NextRound, Style::Homework) => self.deal_homework(player),
            (Action::NextRound, _) => self.begin_round(now),
            (Action::Practise, Style::Homework) => self.deal_practice(player),
            (Action::Reveal, Style::Race | Style::Together) => self.reveal(),
            (Action::Tally, Style::Together) => self.tally(now),
            (Action::Hint, Style::Together) => self.show_shared_hint(),
            (Action::Hint, _) => self.play_own_board(player, Round::show_hint),
            (Action::Guess(attempt), Style::Together) => self.vote(player, attempt, now),
            (Action::Guess(attempt), _) => self.play_own_board(player, |round| attempt.play_on(round)),
            (Action::Practise | Action::Reveal | Action::Tally | Action::Accept { .. }, _) => {
                Err(LessonError::WrongStyle)
            }
        }
    }

    /// Closes the open vote, or else ends the round.
    fn stop_waiting(&mut self, now: Time) {
        match self.plan.style {
            Style::Together => self.close_vote(now),
            Style::Race | Style::Homework => self.end_round(),
        }
    }

    /// Changes the board that a pupil has to themselves, and their mark with it.
    fn play_own_board(
        &mut self,
        player: PlayerId,
        change: impl FnOnce(&mut Round) -> Result<(), Refusal>,
    ) -> Result<(), LessonError> {
        let index = self.roster.index_of(player)?;
        let mut board = match self.own_board(self.roster.pupil(index)) {
            Some(board) if self.is_in_play(&board) => board.into_owned(),
            _ => return Err(self.why_no_round()),
        };
        change(&mut board.round)?;
        let ticket = self.next_ticket();
        let pupil = self.roster.pupil_mut(index);
        pupil.ticket = ticket;
        pupil.take_board(board);
        Ok(())
    }

    fn require_round(&self) -> Result<(), LessonError> {
        if self.stage.is_round_open { Ok(()) } else { Err(self.why_no_round()) }
    }

    fn why_no_round(&self) -> LessonError {
        if self.has_ended() { RoomError::Ended.into() } else { LessonError::NoRound }
    }

    fn next_ticket(&mut self) -> u32 {
        let stage = self.stage_mut();
        stage.last_ticket = stage.last_ticket.saturating_add(1);
        stage.last_ticket
    }

    fn stage_mut(&mut self) -> &mut Stage {
        Arc::make_mut(&mut self.stage)
    }
}

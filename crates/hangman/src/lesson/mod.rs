//! A class at hangman: a race, a vote on one board, or homework. The time is a value that each move is given.

mod act;
mod attempt;
mod homework;
mod live;
mod plan;
mod pupil;
mod seating;
mod showing;
mod standings;
mod stored;
#[cfg(test)]
mod tests;
mod voting;

use std::sync::Arc;

use parlour_core::Refusal;

use crate::Round;

pub use act::{Act, Actor, Objection, Removal, Turn};
pub use attempt::Attempt;
pub use plan::{Plan, Style};
pub use pupil::{Mark, Nickname, Pupil, SeatId};
pub use seating::MAX_PUPILS;
pub use showing::{Phase, Puzzle};
pub use standings::{Leaders, Team};
pub use voting::VoteCount;

/// Milliseconds since 1970.
type Time = i64;

/// A room's whole state. Its parts are stored apart, and a clone shares them until they change.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// What never changes.
    pub plan: Arc<Plan>,
    /// What is the same for everyone.
    pub stage: Arc<Stage>,
    /// In the order that they came.
    pub pupils: Vec<Arc<Pupil>>,
}

/// Where a lesson has got to.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// How many live rounds have begun.
    pub round: usize,
    /// When the open round or vote ends by itself.
    pub deadline: Option<Time>,
    /// When the lesson ends by itself, or when it did end.
    pub closes_at: Time,
    /// Whether it is over.
    pub has_ended: bool,
    /// Whether newcomers are turned away.
    pub is_locked: bool,
    /// The nicknames that the host has removed or changed, the latest last. No newcomer may take one.
    pub barred: Arc<Vec<Nickname>>,
    is_round_open: bool,
    /// The class's one board, when it plays together.
    shared: Option<Round>,
    last_seat: SeatId,
    /// Numbers votes and wins, since several can come in one millisecond.
    last_ticket: u32,
}

impl Lesson {
    /// A lesson with nobody in it yet.
    pub fn new(plan: Plan, closes_at: Time) -> Self {
        Self { plan: Arc::new(plan), stage: Arc::new(Stage { closes_at, ..Stage::default() }), pupils: Vec::new() }
    }

    /// When it next changes by itself.
    pub fn due_at(&self) -> Option<Time> {
        let Stage { deadline, closes_at, has_ended, .. } = *self.stage;
        (!has_ended).then(|| closes_at.min(deadline.unwrap_or(closes_at)))
    }

    /// Whether a deadline has passed that [`catch_up`](Self::catch_up) has yet to apply.
    pub fn is_due(&self, now: Time) -> bool {
        self.due_at().is_some_and(|time| time <= now)
    }

    /// Applies the deadlines that have passed. A new vote's clock starts now, so an outage uses up only one.
    pub fn catch_up(&mut self, now: Time) {
        if !self.is_due(now) {
            return;
        }
        match self.plan.style {
            _ if self.stage.closes_at <= now => self.finish(now),
            Style::Together => self.close_vote(now),
            Style::Race | Style::Homework => self.end_round(),
        }
    }

    /// The lesson after a move. If `turn` is given, the move is refused unless it was chosen at that turn.
    pub fn after(&self, actor: Actor, act: &Act, turn: Option<Turn>, now: Time) -> Result<Self, Objection> {
        if act.is_for_host(self.plan.style) && !actor.is_host {
            return Err(Objection::NotHost);
        }
        if turn.is_some_and(|turn| act.is_stale(turn, self.turn_of(actor.player))) {
            return Err(Objection::Stale);
        }
        let mut next = self.clone();
        next.play(actor.player, act, now)?;
        next.move_on_if_all_are_done(now);
        Ok(next)
    }

    /// Whether nothing has changed between two clones.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|lesson| lesson.pupils.iter().map(Arc::as_ptr));
        Arc::ptr_eq(&self.stage, &other.stage) && ours.eq(theirs)
    }

    /// The seat of a player.
    pub fn pupil(&self, player: i64) -> Option<&Pupil> {
        self.pupils.iter().find(|pupil| pupil.player == player).map(Arc::as_ref)
    }

    fn play(&mut self, player: i64, act: &Act, now: Time) -> Result<(), Objection> {
        match (act, self.plan.style) {
            (Act::Join(nickname), _) => self.join(player, nickname),
            (Act::Amend { seat, nickname, is_released }, _) => self.amend(*seat, nickname.as_ref(), *is_released),
            (Act::Remove(removal), _) => self.remove(removal),
            (Act::Lock(is_locked), _) => {
                self.stage_mut().is_locked = *is_locked;
                Ok(())
            }
            (Act::Finish, _) => self.require_running().map(|()| self.finish(now)),
            (Act::NextRound, Style::Homework) => self.deal_homework(player),
            (Act::NextRound, _) => self.begin_round(now),
            (Act::Practise, Style::Homework) => self.deal_practice(player),
            (Act::Reveal, Style::Race | Style::Together) => self.require_round().map(|()| self.end_round()),
            (Act::Tally, Style::Together) => self.tally(now),
            (Act::Hint, Style::Together) => self.show_shared_hint(),
            (Act::Hint, _) => self.play_own_board(player, Round::show_hint),
            (Act::Guess(attempt), Style::Together) => self.vote(player, attempt, now),
            (Act::Guess(attempt), _) => self.play_own_board(player, |round| attempt.play_on(round)),
            (Act::Practise | Act::Reveal | Act::Tally, _) => Err(Objection::WrongStyle),
        }
    }

    /// Changes the board that a pupil has to themselves, and their mark with it.
    fn play_own_board(
        &mut self,
        player: i64,
        change: impl FnOnce(&mut Round) -> Result<(), Refusal>,
    ) -> Result<(), Objection> {
        let place = self.place_of(player)?;
        let board = self.own_board(&self.pupils[place]).filter(|board| self.is_in_play(board));
        let mut board = board.ok_or_else(|| self.why_no_round())?.into_owned();
        change(&mut board.round)?;
        let (ticket, pupil) = (self.next_ticket(), self.pupil_mut(place));
        pupil.ticket = ticket;
        pupil.take_board(board);
        Ok(())
    }

    fn finish(&mut self, now: Time) {
        self.end_round();
        let stage = self.stage_mut();
        (stage.has_ended, stage.closes_at) = (true, stage.closes_at.min(now));
    }

    fn require_running(&self) -> Result<(), Objection> {
        if self.stage.has_ended { Err(Objection::Ended) } else { Ok(()) }
    }

    fn require_round(&self) -> Result<(), Objection> {
        if self.stage.is_round_open { Ok(()) } else { Err(self.why_no_round()) }
    }

    fn why_no_round(&self) -> Objection {
        if self.stage.has_ended { Objection::Ended } else { Objection::NoRound }
    }

    /// Where a player is among the pupils.
    fn place_of(&self, player: i64) -> Result<usize, Objection> {
        self.pupils.iter().position(|pupil| pupil.player == player).ok_or(Objection::NotSeated)
    }

    fn next_ticket(&mut self) -> u32 {
        let stage = self.stage_mut();
        stage.last_ticket = stage.last_ticket.saturating_add(1);
        stage.last_ticket
    }

    fn stage_mut(&mut self) -> &mut Stage {
        Arc::make_mut(&mut self.stage)
    }

    fn pupil_mut(&mut self, place: usize) -> &mut Pupil {
        Arc::make_mut(&mut self.pupils[place])
    }
}

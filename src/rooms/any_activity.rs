//! Handling the state of any activity, without knowing that activity's types.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use parlour_core::stored::{Damaged, Stored};
use parlour_room::{Actor, Newcomer, Nickname, Occupant, RoomAction, RoomError, Seat, Status};

use super::activity::{ActivityInfo, HostedActivity};
use super::errors::no_such_room;
use super::store::{Encoded, RoomChange, RoomRows, SeatRow};
use crate::accounts::name_key;
use crate::base::clock::Millis;
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::classes::store::assignments::Terms;
use crate::classes::store::marks::{AssignmentProgress, Extent, NewWork};

pub type AnyState = Arc<dyn AnyActivity>;

/// One of an activity's own moves.
pub type AnyMove = dyn Any + Send + Sync;

/// An activity's state at one moment. Its only implementation is [`Snapshot`].
pub trait AnyActivity: Any + Send + Sync {
    fn info(&self) -> ActivityInfo;
    fn style(&self) -> &'static str;
    fn title(&self) -> &str;
    fn is_live(&self) -> bool;
    fn memory_bytes(&self) -> usize;
    fn status(&self) -> &Status;
    fn seats(&self) -> Vec<&Seat>;
    fn seat_of(&self, player: PlayerId) -> Option<&Seat>;
    fn check_newcomer(&self, newcomer: &Newcomer) -> Result<(), RoomError>;

    fn after_deadline(&self, now: Millis) -> AnyState;
    /// The state with the pupils and the closing time that its assignment has.
    fn under_terms(&self, terms: &Terms, now: Millis) -> AnyState;
    fn after_action(&self, actor: Actor, action: &RoomAction, now: Millis) -> Result<AnyState>;
    fn after_move(&self, actor: Actor, chosen: &AnyMove, now: Millis) -> Result<AnyState>;
    fn is_same_as(&self, other: &dyn AnyActivity) -> bool;

    /// What has to be stored to get here from `earlier`, if anything.
    fn change_since(&self, earlier: &dyn AnyActivity, code: &str) -> Option<RoomChange>;

    /// What an assignment's marks have to be told, to get here from `earlier`.
    fn progress_since(&self, earlier: &dyn AnyActivity, assignment: i64) -> Option<AssignmentProgress>;

    /// Reads another version of the same room. It shares this one's plan, which never changes.
    fn reload(&self, rows: &RoomRows) -> Result<AnyState, Damaged>;
}

/// An activity's state, with its summary once somebody has asked for that.
pub struct Snapshot<A: HostedActivity> {
    pub activity: A,
    summary: OnceLock<A::Summary>,
}

impl<A: HostedActivity> Snapshot<A> {
    pub fn share(activity: A) -> AnyState {
        Arc::new(Self { activity, summary: OnceLock::new() })
    }

    pub fn decode(plan: Arc<A::Plan>, rows: &RoomRows) -> Result<AnyState, Damaged> {
        let mut pupils = Vec::with_capacity(rows.seats.len());
        for row in &rows.seats {
            let mut pupil: A::Pupil = row.pupil.decode()?;
            pupil.seat_mut().player = row.player_id;
            pupils.push(pupil);
        }
        let activity = A::restore(plan, rows.stage.format, &rows.stage.state, pupils)?;
        Ok(Self::share(activity))
    }

    pub fn summary(&self) -> &A::Summary {
        self.summary.get_or_init(|| self.activity.summarize())
    }

    fn activity_in(state: &dyn AnyActivity) -> Option<&A> {
        let snapshot: &Self = (state as &dyn Any).downcast_ref()?;
        Some(&snapshot.activity)
    }
}

impl<A: HostedActivity> AnyActivity for Snapshot<A> {
    fn info(&self) -> ActivityInfo {
        A::INFO
    }

    fn style(&self) -> &'static str {
        self.activity.style()
    }

    fn title(&self) -> &str {
        self.activity.title()
    }

    fn is_live(&self) -> bool {
        self.activity.is_live()
    }

    fn memory_bytes(&self) -> usize {
        self.activity.memory_bytes()
    }

    fn status(&self) -> &Status {
        self.activity.roster().status()
    }

    fn seats(&self) -> Vec<&Seat> {
        self.activity.roster().pupils().map(Occupant::seat).collect()
    }

    fn seat_of(&self, player: PlayerId) -> Option<&Seat> {
        self.activity.roster().pupil_of(player).map(Occupant::seat)
    }

    fn check_newcomer(&self, newcomer: &Newcomer) -> Result<(), RoomError> {
        self.activity.roster().check_newcomer(newcomer)
    }

    fn after_deadline(&self, now: Millis) -> AnyState {
        let mut next = self.activity.clone();
        next.catch_up(now);
        Self::share(next)
    }

    fn under_terms(&self, terms: &Terms, now: Millis) -> AnyState {
        let nickname = |name: &String| Nickname { text: name.clone(), key: name_key(name) };
        let names: Vec<_> = terms.pupils.iter().map(|(player, name)| (*player, nickname(name))).collect();
        Self::share(self.activity.after_roll_call(&names, terms.closes_at, now))
    }

    fn after_action(&self, actor: Actor, action: &RoomAction, now: Millis) -> Result<AnyState> {
        let next = self.activity.after_action(actor, action, now)?;
        Ok(Self::share(next))
    }

    fn after_move(&self, actor: Actor, chosen: &AnyMove, now: Millis) -> Result<AnyState> {
        // A move is of another activity only if its room has gone, and the code has been given out again.
        let chosen: &A::Move = chosen.downcast_ref().ok_or_else(no_such_room)?;
        let next = self.activity.after_move(actor, chosen, now).map_err(Into::into)?;
        Ok(Self::share(next))
    }

    fn is_same_as(&self, other: &dyn AnyActivity) -> bool {
        Self::activity_in(other).is_some_and(|other| self.activity.is_same_as(other))
    }

    fn change_since(&self, earlier: &dyn AnyActivity, code: &str) -> Option<RoomChange> {
        let earlier = Self::activity_in(earlier)?;
        if self.activity.is_same_as(earlier) {
            return None;
        }
        let roster = self.activity.roster();
        Some(RoomChange {
            code: code.to_owned(),
            due_at: roster.status().due_at(),
            closes_at: roster.status().closes_at,
            stage: encode_stage(&self.activity),
            seats: roster.changed_since(earlier.roster()).map(seat_row).collect(),
            removed: roster.removed_since(earlier.roster()).map(i64::from).collect(),
        })
    }

    fn progress_since(&self, earlier: &dyn AnyActivity, assignment: i64) -> Option<AssignmentProgress> {
        let earlier = Self::activity_in(earlier)?;
        let extent_of = |activity: &A| Extent {
            closes_at: activity.roster().status().closes_at,
            out_of: activity.out_of(),
            has_begun: activity.has_begun(),
        };
        let extent = Some(extent_of(&self.activity)).filter(|extent| *extent != extent_of(earlier));
        // The end of a round changes everyone's work, and nobody's seat.
        let work =
            self.activity.roster().pupils().filter_map(|pupil| new_work(earlier, &self.activity, pupil)).collect();
        Some(AssignmentProgress { assignment, work, extent })
    }

    fn reload(&self, rows: &RoomRows) -> Result<AnyState, Damaged> {
        Self::decode(self.activity.plan().clone(), rows)
    }
}

pub fn encode_stage<A: HostedActivity>(activity: &A) -> Encoded {
    Encoded { format: A::LATEST_STAGE_FORMAT, state: activity.encode_stage() }
}

/// How a pupil stands, if that has changed.
fn new_work<A: HostedActivity>(earlier: &A, later: &A, pupil: &A::Pupil) -> Option<NewWork> {
    let player = pupil.seat().player;
    let before = earlier.roster().pupil_of(player).map(|pupil| earlier.work_of(pupil)).unwrap_or_default();
    let after = later.work_of(pupil);
    let mut was_correct = vec![None; before.answers.iter().map(|answer| answer.place + 1).max().unwrap_or(0)];
    for answer in &before.answers {
        was_correct[answer.place] = Some(answer.is_correct);
    }
    let mark = after.mark();
    let mut work = NewWork { pupil: player, status: after.status, mark, answers: Vec::new(), corrections: Vec::new() };
    for answer in after.answers {
        match was_correct.get(answer.place).copied().flatten() {
            None => work.answers.push(answer),
            Some(was_correct) if was_correct != answer.is_correct => work.corrections.push(answer),
            Some(_) => {}
        }
    }
    let has_changed = work.status != before.status || !work.answers.is_empty() || !work.corrections.is_empty();
    has_changed.then_some(work)
}

fn seat_row(pupil: &(impl Occupant + Stored)) -> SeatRow {
    let seat = pupil.seat();
    SeatRow {
        seat: seat.id.into(),
        player_id: seat.player,
        nickname: seat.nickname.text.clone(),
        pupil: Encoded::of(pupil),
    }
}

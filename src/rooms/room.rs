//! A room at one version. It never changes, so everyone who looks at that version shares it.

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

use parlour_room::{RoomError, Seat, Status};

use super::activity::{ActivityInfo, HostedActivity};
use super::any_activity::{AnyState, Snapshot};
use super::errors::no_such_room;
use super::store::RoomRows;
use crate::base::clock::Millis;
use crate::base::failure::Result;
use crate::base::player::{Player, PlayerId};
use crate::base::shares::{Owner, fingerprint};
use crate::classes::store::assignments::Terms;

/// A room of any activity.
pub struct Room {
    pub code: String,
    /// Goes up with any change.
    pub version: i64,
    pub(super) host: Host,
    pub(super) state: AnyState,
    /// Its assignment's terms, if it is set for a class. A change to them gives the room a new version.
    pub(super) terms: Option<Arc<Terms>>,
    /// Whether its seats or its closing time have yet to follow those terms. Whoever next reads it has that done.
    pub(super) is_behind: bool,
}

/// Whose a room is.
#[derive(Clone, Copy)]
pub struct Host {
    pub player: PlayerId,
    /// The same for all of a member's rooms, and for all those of the guests at one address.
    pub share: u64,
    pub is_pupil: bool,
}

impl Host {
    pub fn new(player: PlayerId, guest_address: Option<&str>, is_pupil: bool) -> Self {
        let share = match guest_address {
            Some(address) => fingerprint(address),
            None => fingerprint(player),
        };
        Self { player, share, is_pupil }
    }
}

impl Room {
    /// A stored room, with the state that has been decoded from its rows.
    pub(super) fn from_rows(code: &str, rows: RoomRows, state: AnyState, now: Millis) -> Arc<Self> {
        let host = Host::new(rows.host_id, rows.guest_address.as_deref(), rows.is_host_pupil);
        let is_behind = rows.terms.as_ref().is_some_and(|terms| !state.under_terms(terms, now).is_same_as(&*state));
        let terms = rows.terms.map(Arc::new);
        Arc::new(Self { code: code.to_owned(), version: rows.version, host, state, terms, is_behind })
    }

    pub fn is_for_a_class(&self) -> bool {
        self.terms.is_some()
    }

    /// The path of its assignment's page, if it is set for a class.
    pub fn assignment_path(&self) -> Option<String> {
        Some(format!("/assignments/{}", self.terms.as_ref()?.id))
    }

    /// Whether each pupil has a code that brings their seat back. A class's pupils have their cards for that.
    pub fn has_seat_codes(&self) -> bool {
        !self.state.is_live() && !self.is_for_a_class()
    }

    pub fn info(&self) -> ActivityInfo {
        self.state.info()
    }

    pub fn title(&self) -> &str {
        self.terms.as_ref().map_or(self.state.title(), |terms| &terms.title)
    }

    /// The key of the message that names its style.
    pub fn style_name(&self) -> &'static str {
        let style = self.state.style();
        self.info().style_name(style).unwrap_or(style)
    }

    /// The path of its page for its host.
    pub fn host_path(&self) -> String {
        self.info().host_path(&self.code)
    }

    pub fn status(&self) -> &Status {
        self.state.status()
    }

    /// Every seat, in the order that they were taken.
    pub fn seats(&self) -> Vec<&Seat> {
        self.state.seats()
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<&Seat> {
        self.state.seat_of(player)
    }

    /// What is left on its clock, rounded up.
    pub fn seconds_left(&self, now: Millis) -> Option<i64> {
        let millis_left = self.status().deadline? - now;
        let seconds_left = (millis_left + 999) / 1000;
        Some(seconds_left.max(1))
    }

    /// The share that its guests draw on.
    pub fn owner(&self) -> Owner {
        Owner::Room(fingerprint(&self.code))
    }

    pub fn is_hosted_by(&self, player: &Player) -> bool {
        self.has_host(player.id)
    }

    pub(super) fn has_host(&self, player: PlayerId) -> bool {
        match &self.terms {
            Some(terms) => terms.teachers.contains(&player),
            None => self.host.player == player,
        }
    }

    /// Whether they host it or have a seat in it.
    pub fn has_member(&self, player: &Player) -> bool {
        self.is_hosted_by(player) || self.seat_of(player.id).is_some()
    }

    pub fn require_member(&self, player: &Player) -> Result<()> {
        if self.has_member(player) { Ok(()) } else { Err(RoomError::NotSeated.into()) }
    }

    pub fn require_host(&self, player: &Player) -> Result<()> {
        if self.is_hosted_by(player) { Ok(()) } else { Err(RoomError::NotHost.into()) }
    }
}

/// A room that is known to host the activity `A`. It can be used wherever a [`Room`] can.
pub struct RoomOf<A: HostedActivity> {
    room: Arc<Room>,
    snapshot: Arc<Snapshot<A>>,
}

impl<A: HostedActivity> RoomOf<A> {
    /// To one activity's routes, another's room does not exist.
    pub fn new(room: Arc<Room>) -> Result<Self> {
        let state: Arc<dyn Any + Send + Sync> = room.state.clone();
        let snapshot = state.downcast().map_err(|_| no_such_room())?;
        Ok(Self { room, snapshot })
    }

    pub fn activity(&self) -> &A {
        &self.snapshot.activity
    }

    pub fn summary(&self) -> &A::Summary {
        self.snapshot.summary()
    }

    pub fn pupil_of(&self, player: &Player) -> Option<&A::Pupil> {
        self.activity().roster().pupil_of(player.id)
    }
}

impl<A: HostedActivity> Deref for RoomOf<A> {
    type Target = Arc<Room>;

    fn deref(&self) -> &Arc<Room> {
        &self.room
    }
}

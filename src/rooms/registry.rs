//! The activities that the site hosts, and the way to each from a stored room's style.

use std::marker::PhantomData;
use std::sync::Arc;

use async_trait::async_trait;
use parlour_core::stored::Damaged;
use parlour_room::Occupant;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::activity::ActivityInfo;
use super::any_activity::{AnyState, Snapshot};
use super::room::{Room, RoomOf};
use super::store::{Encoded, RoomRows};
use super::views::{ActivityViews, Drawn};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::frame::Frame;
use crate::web::notice::Notice;

#[derive(Default)]
pub struct Registry(Vec<Box<dyn Registered>>);

impl Registry {
    pub fn add<A: ActivityViews>(&mut self) {
        for style in A::INFO.styles {
            assert!(self.with_style(style.id).is_err(), "two activities have the style {}", style.id);
        }
        self.0.push(Box::new(Entry::<A>(PhantomData)));
    }

    pub fn all(&self) -> impl Iterator<Item = ActivityInfo> {
        self.0.iter().map(|activity| activity.info())
    }

    pub fn with_style(&self, style: &str) -> Result<&dyn Registered, Damaged> {
        let found = self.0.iter().find(|activity| activity.info().style_name(style).is_some());
        found.map(Box::as_ref).ok_or_else(|| Damaged::Unknown(format!("the style {style}")))
    }

    pub fn of(&self, room: &Room) -> Result<&dyn Registered, Damaged> {
        self.with_style(room.state.style())
    }
}

/// An activity, for code that meets rooms of every kind. Each method must be given a room of this activity.
#[async_trait(?Send)]
pub trait Registered: Send + Sync {
    fn info(&self) -> ActivityInfo;
    fn decode(&self, plan: &Encoded, rows: &RoomRows) -> Result<AnyState, Damaged>;
    fn draw_seat(&self, frame: &Frame, room: &Arc<Room>, player: &Player) -> Result<Drawn>;
    async fn play_form(&self, frame: &Frame, room: &Arc<Room>, player: &Player) -> Result<Option<Notice>>;

    /// A room's listing, with the activity's fields added. There is no room if it no longer opens.
    fn export_room(&self, listing: Value, room: Option<Arc<Room>>) -> Result<Box<RawValue>>;

    /// A player's seat, with the activity's fields added, if they still have one.
    fn export_seat(&self, room: Arc<Room>, player: &Player) -> Result<Option<Box<RawValue>>>;
}

struct Entry<A>(PhantomData<A>);

#[async_trait(?Send)]
impl<A: ActivityViews> Registered for Entry<A> {
    fn info(&self) -> ActivityInfo {
        A::INFO
    }

    fn decode(&self, plan: &Encoded, rows: &RoomRows) -> Result<AnyState, Damaged> {
        Snapshot::<A>::decode(Arc::new(plan.decode()?), rows)
    }

    fn draw_seat(&self, frame: &Frame, room: &Arc<Room>, player: &Player) -> Result<Drawn> {
        A::draw_seat(frame, &RoomOf::new(room.clone())?, player)
    }

    async fn play_form(&self, frame: &Frame, room: &Arc<Room>, player: &Player) -> Result<Option<Notice>> {
        A::play_form(frame, &RoomOf::new(room.clone())?, player).await
    }

    fn export_room(&self, listing: Value, room: Option<Arc<Room>>) -> Result<Box<RawValue>> {
        let room = room.map(RoomOf::new).transpose()?;
        let exported = Extended { shared: listing, own: A::export_room(room.as_ref()) };
        Ok(to_raw_value(&exported)?)
    }

    fn export_seat(&self, room: Arc<Room>, player: &Player) -> Result<Option<Box<RawValue>>> {
        let room = RoomOf::<A>::new(room)?;
        let Some(pupil) = room.pupil_of(player) else { return Ok(None) };
        let seat = pupil.seat();
        let shared = json!({"id": seat.id, "nickname": seat.nickname.text});
        let exported = Extended { shared, own: A::export_pupil(pupil) };
        Ok(Some(to_raw_value(&exported)?))
    }
}

/// One JSON object, with the fields that every room has and then an activity's own.
#[derive(serde::Serialize)]
struct Extended<Own> {
    #[serde(flatten)]
    shared: Value,
    #[serde(flatten)]
    own: Own,
}

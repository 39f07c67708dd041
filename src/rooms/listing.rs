//! Finding a player's rooms again.

use std::sync::Arc;

use futures_util::Stream;
use jiff::Timestamp;
use serde::Serialize;

use super::Rooms;
use super::activity::{ActivityInfo, HostedActivity};
use super::room::{Room, RoomOf};
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::paging::{self, Window};
use crate::base::player::{Player, PlayerId};

/// How many rooms are read at a time when all of a player's are wanted.
const PAGE_SIZE: usize = 200;
const LATELY_JOINED: usize = 5;

/// A player's part in a room.
#[derive(Clone, Copy)]
pub enum Role {
    Host,
    Pupil,
}

/// A room in a listing, which is made without decoding any room.
#[derive(Serialize)]
pub struct ListedRoom {
    /// Its place in the order of opening.
    #[serde(skip)]
    pub number: i64,
    pub code: String,
    pub style: String,
    /// The key of the message that names its style.
    #[serde(skip)]
    pub style_name: &'static str,
    #[serde(skip)]
    pub activity: ActivityInfo,
    pub title: String,
    pub player_count: i64,
    pub ended: bool,
    pub created_at: Timestamp,
    /// When it ends by itself, or when it did end.
    pub closes_at: Timestamp,
}

impl ListedRoom {
    /// The path of the room's page for its host.
    pub fn host_path(&self) -> String {
        self.activity.host_path(&self.code)
    }
}

impl Rooms {
    /// Some of the rooms of one activity that a player hosts, newest first.
    pub async fn list_hosted<A: HostedActivity>(&self, host: &Player, window: Window) -> Result<Vec<ListedRoom>> {
        self.list_among(&[A::INFO], host.id, Role::Host, window).await
    }

    /// Some of the rooms of any activity in which a player has this role, newest first.
    pub(super) async fn list(&self, player: PlayerId, role: Role, window: Window) -> Result<Vec<ListedRoom>> {
        let activities: Vec<ActivityInfo> = self.activities.all().collect();
        self.list_among(&activities, player, role, window).await
    }

    /// Every room in which a player has this role, newest first.
    pub(super) fn list_all(&self, player: &Player, role: Role) -> impl Stream<Item = Result<ListedRoom>> {
        paging::items(Window::newest(PAGE_SIZE), move |window| async move {
            let rooms = self.list(player.id, role, window).await?;
            let next = window.after(&rooms, |room| room.number);
            Ok((rooms, next))
        })
    }

    pub(super) async fn list_among(
        &self,
        activities: &[ActivityInfo],
        player: PlayerId,
        role: Role,
        window: Window,
    ) -> Result<Vec<ListedRoom>> {
        let styles: Vec<&'static str> = activities.iter().flat_map(|info| info.styles).map(|style| style.id).collect();
        let rows = match role {
            Role::Host => self.store.rooms_hosted(player, &styles, window).await?,
            Role::Pupil => self.store.rooms_joined(player, &styles, window).await?,
        };
        let now = self.store.clock.now();
        let mut rooms = Vec::with_capacity(rows.len());
        for row in rows {
            let activity = self.activities.with_style(&row.style)?.info();
            rooms.push(ListedRoom {
                number: row.number,
                code: row.code,
                style_name: activity.style_name(&row.style).unwrap_or_default(),
                style: row.style,
                activity,
                title: row.title,
                player_count: row.players,
                ended: row.closes_at <= now,
                created_at: timestamp(row.created_at),
                closes_at: timestamp(row.closes_at),
            });
        }
        Ok(rooms)
    }

    /// The open ones among the last few rooms of these styles that a player has joined with a code.
    pub async fn lately_joined<A: HostedActivity>(
        &self,
        player: PlayerId,
        styles: &[&'static str],
    ) -> Result<Vec<RoomOf<A>>> {
        let mut rooms = Vec::new();
        for row in self.store.rooms_joined(player, styles, Window::newest(LATELY_JOINED)).await? {
            if row.closes_at > self.store.clock.now()
                && let Some(room) = self.load_listed(&row.code).await?
            {
                rooms.push(RoomOf::new(room)?);
            }
        }
        Ok(rooms)
    }

    /// What a player is called in the latest room that they have joined.
    pub(super) async fn nickname_of(&self, player: &Player) -> Result<Option<String>> {
        let joined = self.list(player.id, Role::Pupil, Window::newest(1)).await?;
        let Some(latest) = joined.first() else { return Ok(None) };
        let Some(room) = self.load_listed(&latest.code).await? else { return Ok(None) };
        Ok(room.seat_of(player.id).map(|seat| seat.nickname.text.clone()))
    }

    /// A room of a listing, unless it has gone since or no longer opens.
    pub(super) async fn load_listed(&self, code: &str) -> Result<Option<Arc<Room>>> {
        match self.current(code).await {
            Err(failure) if failure.is_damage() => Ok(None),
            found => found,
        }
    }
}

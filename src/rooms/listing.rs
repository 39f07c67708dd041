//! Finding a player's rooms again.

use std::sync::Arc;

use futures_util::Stream;
use jiff::Timestamp;
use parlour_hangman::lesson::Style;
use serde::Serialize;
use utoipa::ToSchema;

use super::Rooms;
use super::room::Room;
use super::store::RoomSummary;
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::paging::{self, Window};
use crate::base::player::Player;

/// A player's part in a room.
#[derive(Clone, Copy)]
pub enum Part {
    /// They opened it.
    Host,
    /// They have a seat.
    Pupil,
}

/// A room in a listing.
#[derive(Serialize, ToSchema)]
pub struct RoomListing {
    /// Its place in the order of opening.
    #[serde(skip)]
    pub number: i64,
    /// Its code.
    pub code: String,
    /// How it is played.
    pub style: Style,
    /// Its list's name.
    pub title: String,
    /// How many seats are taken.
    pub player_count: i64,
    /// Whether it is over.
    pub ended: bool,
    /// When it was opened.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// When it ends by itself, or when it did end.
    #[schema(value_type = String, format = DateTime)]
    pub closes_at: Timestamp,
}

impl Rooms {
    /// Some of the rooms in which a player has this part, newest first.
    pub async fn list(&self, player: &Player, part: Part, window: Window) -> Result<Vec<RoomListing>> {
        let rows = match part {
            Part::Host => self.store.rooms_hosted(player.id, window).await?,
            Part::Pupil => self.store.rooms_joined(player.id, window).await?,
        };
        let now = self.store.clock.now();
        let listing = |row: RoomSummary| RoomListing {
            number: row.number,
            style: Style::ALL.into_iter().find(|style| style.id() == row.style).unwrap_or(Style::Race),
            code: row.code,
            title: row.title,
            player_count: row.players,
            ended: row.closes_at <= now,
            created_at: timestamp(row.created_at),
            closes_at: timestamp(row.closes_at),
        };
        Ok(rows.into_iter().map(listing).collect())
    }

    /// All of them.
    pub fn list_all(&self, player: &Player, part: Part) -> impl Stream<Item = Result<RoomListing>> {
        paging::items(Window::newest(200), move |window| async move {
            let listings = self.list(player, part, window).await?;
            let next = window.after(&listings, |listing| listing.number);
            Ok((listings, next))
        })
    }

    /// What a player is called in the latest room that they have joined.
    pub async fn nickname_of(&self, player: &Player) -> Result<Option<String>> {
        let Some(latest) = self.list(player, Part::Pupil, Window::newest(1)).await?.pop() else { return Ok(None) };
        Ok(self.listed(&latest).await?.and_then(|room| Some(room.lesson.pupil(player.id)?.nickname.text.clone())))
    }

    /// A room of a listing, unless it has gone since or no longer opens.
    pub async fn listed(&self, listing: &RoomListing) -> Result<Option<Arc<Room>>> {
        self.current(&listing.code).await.or_else(|failure| if failure.is_damage() { Ok(None) } else { Err(failure) })
    }
}

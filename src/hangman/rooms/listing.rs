//! A host's lessons, as the API lists them.

use jiff::Timestamp;
use parlour_hangman::lesson::Style;
use serde::Serialize;
use utoipa::ToSchema;

use super::styles::ActivityKind;
use crate::hangman::schemas;
use crate::rooms::ListedRoom;

/// A room in a listing.
#[derive(Serialize, ToSchema)]
pub struct RoomListing {
    /// Its place in the order of opening.
    #[serde(skip)]
    pub number: i64,
    /// Its code.
    pub code: String,
    pub activity: ActivityKind,
    /// How it is played.
    #[schema(value_type = schemas::Style)]
    pub style: Style,
    /// Its title, which is its list's name unless its host gave one.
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

impl RoomListing {
    /// `None` for a room of another activity.
    pub fn of(room: ListedRoom) -> Option<Self> {
        let (activity, style) = ActivityKind::with_style(&room.style)?;
        Some(Self {
            number: room.number,
            activity,
            style,
            code: room.code,
            title: room.title,
            player_count: room.player_count,
            ended: room.ended,
            created_at: room.created_at,
            closes_at: room.closes_at,
        })
    }
}

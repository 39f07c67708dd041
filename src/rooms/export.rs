//! A player's rooms and seats, in their export.

use super::Rooms;
use super::listing::{ListedRoom, Role};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::stream::Sink;

impl Rooms {
    /// Writes the rooms that a player hosts, each with what its activity adds.
    pub(super) async fn export_hosted(&self, player: &Player, sink: &mut Sink) -> Result<()> {
        let write = async |sink: &mut Sink, listed: ListedRoom| {
            let activity = self.activities.with_style(&listed.style)?;
            let room = self.load_listed(&listed.code).await?;
            let exported = activity.export_room(serde_json::to_value(&listed)?, room)?;
            sink.json(&exported).await
        };
        sink.array_with(self.list_all(player, Role::Host), write).await
    }

    /// Writes the rooms where a player has a seat, each with that seat.
    pub(super) async fn export_joined(&self, player: &Player, sink: &mut Sink) -> Result<()> {
        let write = async |sink: &mut Sink, listed: ListedRoom| {
            let seat = match self.load_listed(&listed.code).await? {
                Some(room) => self.activities.of(&room)?.export_seat(room, player)?,
                None => None,
            };
            sink.object_before(&listed, "seat").await?;
            sink.json(&seat).await?;
            sink.text('}').await
        };
        sink.array_with(self.list_all(player, Role::Pupil), write).await
    }
}

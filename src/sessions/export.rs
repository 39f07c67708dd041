//! A player's sessions, in their export.

use futures_util::TryStreamExt;
use serde_json::json;
use serde_json::value::RawValue;

use super::SessionListing;
use crate::base::failure::{Kind, Result};
use crate::base::player::Player;
use crate::web::site::Site;
use crate::web::stream::Sink;

/// Writes an object with an array of sessions for each game.
pub async fn write_sessions(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    sink.text('{').await?;
    for (index, game) in site.all_games.iter().enumerate() {
        let comma = if index > 0 { "," } else { "" };
        sink.text(format_args!("{comma}\"{}\":", game.id)).await?;
        let write = async |sink: &mut Sink, listing| write_session(site, player, listing, sink).await;
        sink.array_with(site.sessions().list_all(player, game.id), write).await?;
    }
    sink.text('}').await
}

async fn write_session(site: &Site, player: &Player, listing: SessionListing, sink: &mut Sink) -> Result<()> {
    let mut fields = json!({"id": listing.id, "created_at": listing.created_at, "updated_at": listing.updated_at});
    let view = match site.any_game(listing.game).export(player, &listing.id).await {
        Ok(view) => Some(view),
        // It may also have been discarded since it was listed.
        Err(failure) if failure.is_damage() || failure.kind == Kind::NotFound => {
            fields["damage"] = failure.detail.into();
            None
        }
        Err(failure) => return Err(failure),
    };
    sink.object_before(&fields, "view").await?;
    sink.json(&view).await?;
    sink.key("log").await?;
    let entries = site.store.whole_log(&listing.id).map_ok(|row| RawValue::from_string(row.entry).ok());
    sink.array(entries).await?;
    sink.text('}').await
}

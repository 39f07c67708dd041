//! Everything that is stored about a player, as one JSON file.

use actix_web::{HttpResponse, get, mime, web};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::TryStreamExt;
use serde_json::json;
use serde_json::value::RawValue;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::accounts::Player;
use crate::base::clock::timestamp;
use crate::base::failure::{Kind, Result};
use crate::play::SessionListing;
use crate::scores::Filter;
use crate::server::registration::{Registration, Registry, ShownSession};
use crate::server::site::{Shared, Site};
use crate::server::stream::{Sink, Streamed, download};

pub fn routes(config: &mut ServiceConfig) {
    config.service(export_me);
}

/// Export everything
///
/// All that deleting your account would remove: your scores, your lists with their results, your stories, rooms and
/// seats, your rounds on others' lists, and your tokens' names. Each game has its rounds, inputs or transcript as `log`,
/// and any saved game in base64 as `save`. A game that cannot be opened has a null `view`, and `damage` says why.
#[utoipa::path(tag = "players", responses((status = OK, description = "A file to save", body = Object)))]
#[get("/me/export")]
async fn export_me(site: Shared, registry: web::Data<Registry>, player: Player) -> Result<HttpResponse> {
    let (head, streamed) =
        (download("parlour-export.json", mime::APPLICATION_JSON), Streamed::admit(&site, player.owner(), 0).await?);
    streamed.answer(head, async move |sink| write_export(&site, &registry, &player, sink).await).await
}

async fn write_export(site: &Site, registry: &Registry, player: &Player, sink: &mut Sink) -> Result<()> {
    let record = site.accounts.record_of(player).await?;
    let account = json!({
        "name": player.name,
        "guest": player.guest,
        "nickname": record.nickname,
        "created_at": timestamp(record.created_at),
        "seen_at": timestamp(record.seen_at),
        "api_tokens": site.accounts.api_tokens(player).await?,
    });
    sink.object_before(&account, "scores").await?;
    sink.array(site.scores.whole_history(player.id, &Filter::default())).await?;
    for belongings in registry.all().flat_map(|game| &game.belongings) {
        sink.key(belongings.key).await?;
        (belongings.export)(site, player, sink).await?;
    }
    sink.text(",\"sessions\":{").await?;
    for (index, registration) in registry.all().enumerate() {
        sink.text(format_args!("{}\"{}\":", if index > 0 { "," } else { "" }, registration.game.id)).await?;
        let write = async |sink: &mut Sink, listing| write_session(site, registration, player, listing, sink).await;
        sink.array_with(site.sessions.list_all(player, registration.game.id), write).await?;
    }
    sink.text("}}").await
}

async fn write_session(
    site: &Site,
    game: &Registration,
    player: &Player,
    listing: SessionListing,
    sink: &mut Sink,
) -> Result<()> {
    let mut fields = json!({"id": listing.id, "created_at": listing.created_at, "updated_at": listing.updated_at});
    let view = match (game.sessions.show)(site, player, &listing.id).await {
        Ok(ShownSession { view, saved_file }) => {
            if let Some(file) = saved_file {
                fields["save"] = STANDARD.encode(file).into();
            }
            Some(view)
        }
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
    sink.array(site.sessions.whole_log(&listing.id).map_ok(|row| RawValue::from_string(row.entry).ok())).await?;
    sink.text('}').await
}

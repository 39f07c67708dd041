//! Everything that is stored about a player, as one JSON file.

use actix_web::{HttpResponse, get, mime};
use serde_json::json;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::site::{Site, SiteData};
use crate::web::stream::{Sink, Streamed, download};

pub fn routes(config: &mut ServiceConfig) {
    config.service(export_me);
}

/// Export everything
///
/// All that deleting your account would remove: your scores, your lists with their results, your stories, rooms and
/// seats, your classes or your marks in one, your rounds on others' lists, and your tokens' names. Each game has its
/// rounds, inputs or transcript as `log`, and any saved game in base64 as `save`. A game that cannot be opened has a null
/// `view`, and `damage` says why.
#[utoipa::path(tag = "players", responses((status = OK, description = "A file to save", body = Object)))]
#[get("/me/export")]
async fn export_me(site: SiteData, player: Player) -> Result<HttpResponse> {
    let head = download("parlour-export.json", mime::APPLICATION_JSON);
    let streamed = Streamed::admit(&site, player.owner(), 0).await?;
    streamed.answer(head, async move |sink| write_export(&site, &player, sink).await).await
}

async fn write_export(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let record = site.accounts().record_of(player).await?;
    let account = json!({
        "name": player.name,
        "guest": player.guest,
        "nickname": record.nickname,
        "created_at": timestamp(record.created_at),
        "seen_at": timestamp(record.seen_at),
        "api_tokens": site.accounts().api_tokens(player).await?,
    });
    sink.open_object(&account).await?;
    for feature in site.features() {
        feature.export(site, player, sink).await?;
    }
    sink.text('}').await
}

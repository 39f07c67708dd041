//! The data files that a story keeps for a reader.

use actix_web::{HttpResponse, delete};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use indexmap::IndexMap;
use serde_json::json;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::extract::Id;
use crate::web::site::{Site, SiteData};
use crate::web::stream::Sink;

pub fn routes(config: &mut ServiceConfig) {
    config.service(delete_data_files);
}

/// Delete the data files that a story keeps for you
///
/// A story in Glulx may keep files from one game to the next, such as the endings that you have seen.
#[utoipa::path(
    tag = "stories",
    params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Deleted, if there were any")),
)]
#[delete("/fiction/stories/{id}/data-files")]
async fn delete_data_files(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.stories().delete_data_files(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Writes each story's files, in base64.
pub async fn export(site: &Site, reader: &Player, sink: &mut Sink) -> Result<()> {
    let write = async |sink: &mut Sink, story: String| {
        let files = site.stories().data_files(reader, &story).await?;
        let files: IndexMap<_, _> = files.0.into_iter().map(|(name, bytes)| (name, STANDARD.encode(bytes))).collect();
        sink.json(&json!({"story": story, "files": files})).await
    };
    let stories = site.store.stories_with_data(reader.id).await?;
    sink.key("data_files").await?;
    sink.array_with(futures_util::stream::iter(stories.into_iter().map(Ok)), write).await
}

//! A story's own file, and its cover.

use actix_web::{HttpResponse, get, mime};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::TryStreamExt;
use parlour_reading::System;
use serde_json::json;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::stories::downloads::{stream_file, stream_picture};
use crate::stories::report_for;
use crate::stories::store::versions::StoryRow;
use crate::web::extract::Id;
use crate::web::identity::{Client, Visitor};
use crate::web::site::{Site, SiteData};
use crate::web::stream::{Sink, download};

pub fn routes(config: &mut ServiceConfig) {
    config.service(export_story).service(export_compiled).service(get_cover);
}

/// Download a story's file
///
/// It must be built in, or yours, or have been handed in to you.
#[utoipa::path(
    tag = "stories",
    security((), ("token" = [])),
    params(("id" = String, Path)),
    responses((status = OK, description = "TOML", body = String)),
)]
#[get("/fiction/stories/{id}/story.toml")]
async fn export_story(site: SiteData, visitor: Visitor, id: Id) -> Result<HttpResponse> {
    let stories = site.stories();
    let story = stories.find(&id).await?;
    stories.check_may_copy(&story, visitor.0.as_ref()).await?;
    Ok(download("story.toml", mime::TEXT_PLAIN_UTF_8).body(stories.source(&story).await?))
}

/// Download the file of a Z-code or Glulx story of yours
#[utoipa::path(
    tag = "stories",
    params(("id" = String, Path)),
    responses(
        (
            status = OK,
            description = "The file as it was uploaded",
            body = String,
            content_type = "application/octet-stream",
        ),
    ),
)]
#[get("/fiction/stories/{id}/file")]
async fn export_compiled(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    let story = site.stories().own(&player, &id).await?;
    let contents =
        site.stories().contents(&story).await?.ok_or_else(|| Failure::not_found("story in Z-code or Glulx"))?;
    let is_blorb = contents.code.start > 0;
    let name = match contents.version {
        _ if contents.system == System::Glulx && is_blorb => "story.gblorb",
        _ if contents.system == System::Glulx => "story.ulx",
        _ if is_blorb => "story.zblorb",
        3 => "story.z3",
        4 => "story.z4",
        5 => "story.z5",
        7 => "story.z7",
        _ => "story.z8",
    };
    let head = download(name, mime::APPLICATION_OCTET_STREAM);
    stream_file(site, player.owner(), head, story.version_id, 0..contents.length).await
}

/// Download a story's cover
#[utoipa::path(
    tag = "stories",
    security((), ("token" = [])),
    params(("id" = String, Path)),
    responses(
        (
            status = OK,
            description = "The picture that its Blorb file has",
            content((String = "image/png"), (String = "image/jpeg")),
        ),
    ),
)]
#[get("/fiction/stories/{id}/cover")]
async fn get_cover(site: SiteData, visitor: Visitor, client: Client, id: Id) -> Result<HttpResponse> {
    let story = site.stories().find_for(visitor.0.as_ref(), &id).await?;
    let cover = site.stories().contents(&story).await?.and_then(|contents| contents.cover);
    let (part, is_png) = cover.ok_or_else(|| Failure::not_found("cover"))?;
    stream_picture(site, visitor.owner(client), story.version_id, part, is_png).await
}

/// Writes all of an author's stories, with their files and what readers tried.
pub async fn export(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let stories = site.stories().of(player).await?;
    let stories = futures_util::stream::iter(stories.into_iter().map(Ok));
    let write = async |sink: &mut Sink, story: StoryRow| write_story(site, player, &story, sink).await;
    sink.array_with(stories, write).await
}

/// A compiled story is written in base64.
async fn write_story(site: &Site, player: &Player, story: &StoryRow, sink: &mut Sink) -> Result<()> {
    let stories = site.stories();
    // A listing leaves the report out.
    let with_report = stories.find(&story.id).await?;
    let about = json!({
        "id": story.id,
        "title": story.title,
        "format": story.format,
        "created_at": timestamp(story.created_at),
        "report": report_for(&with_report, Some(player))?,
        "walkthrough": site.store.walkthrough(&story.id).await?,
        "failed_commands": stories.failed_commands(player, &story.id).await?,
    });
    if let Some(contents) = stories.contents(story).await? {
        sink.object_before(&about, "file").await?;
        sink.text('"').await?;
        let pieces = stories.bytes(&story.version_id, 0..contents.length);
        sink.bytes(pieces.map_ok(|piece| STANDARD.encode(piece).into_bytes())).await?;
        return sink.text("\"}").await;
    }
    sink.object_before(&about, "source").await?;
    sink.json(&stories.source(story).await?).await?;
    sink.text('}').await
}

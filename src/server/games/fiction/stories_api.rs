//! Stories, built in and uploaded.

use actix_web::{HttpRequest, HttpResponse, delete, get, mime, post, put, web};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::accounts::Player;
use crate::base::failure::Result;
use crate::games::fiction::{MAX_STORY_BYTES, Report};
use crate::server::api::answers::created;
use crate::server::api::paging::{Page, Paging};
use crate::server::body::Upload;
use crate::server::extract::{Id, Query};
use crate::server::identity::Visitor;
use crate::server::site::{Shared, Site};
use crate::server::stream::{Sink, download};
use crate::store::StoryRow;
use crate::stories::report_for;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_stories).service(create_story).service(get_story).service(replace_story).service(delete_story);
    config.service(export_story);
}

/// A story.
#[derive(Serialize, ToSchema)]
struct StoryView {
    id: String,
    title: String,
    built_in: bool,
    /// Only for its author, and not in a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<Report>,
}

impl StoryView {
    fn of(story: StoryRow, report: Option<Report>) -> Self {
        Self { id: story.id, title: story.title, built_in: story.owner_id.is_none(), report }
    }
}

async fn save(site: &Site, player: &Player, upload: Upload, id: Option<&str>) -> Result<StoryView> {
    let replacing = site.library.stories.may_upload(player, id).await?;
    let (file, _room) = upload.file(player.owner(), MAX_STORY_BYTES).await?;
    let (story, report) = site.library.stories.upload(player, &file, replacing).await?;
    Ok(StoryView::of(story, Some(report)))
}

/// List the built-in stories, and yours
#[utoipa::path(tag = "stories", security((), ("token" = [])), params(Paging), responses(
    (status = OK, description = "The default first", body = Page<StoryView>),
))]
#[get("/fiction/stories")]
async fn list_stories(
    site: Shared,
    request: HttpRequest,
    visitor: Visitor,
    paging: Query<Paging>,
) -> Result<HttpResponse> {
    let mut stories = site.library.stories.built_in().to_vec();
    if let Some(player) = &visitor.0 {
        stories.extend(site.library.stories.of(player).await?);
    }
    Ok(HttpResponse::Ok().json(paging.0.slice(&request, stories.into_iter().map(|story| StoryView::of(story, None)))))
}

/// Upload a story
///
/// The body is the file's own bytes. It needs an account. Mistakes are 422; a dead end is only reported.
#[utoipa::path(tag = "stories", request_body(content = String, content_type = "text/plain"), responses(
    (status = CREATED, description = "The story, with the checker's report", body = StoryView),
))]
#[post("/fiction/stories")]
async fn create_story(site: Shared, player: Player, upload: Upload) -> Result<HttpResponse> {
    let story = save(&site, &player, upload, None).await?;
    Ok(created(&site, &format!("/fiction/stories/{}", story.id)).json(story))
}

/// Read about a story
#[utoipa::path(tag = "stories", security((), ("token" = [])), params(("id" = String, Path, example = "lost-kite")), responses(
    (status = OK, description = "The story", body = StoryView),
))]
#[get("/fiction/stories/{id}")]
async fn get_story(site: Shared, visitor: Visitor, id: Id) -> Result<web::Json<StoryView>> {
    let story = site.library.stories.find(&id).await?;
    let report = report_for(&story, visitor.0.as_ref())?;
    Ok(web::Json(StoryView::of(story, report)))
}

/// Upload a new version of a story
///
/// Games under way keep the version that they began on.
#[utoipa::path(tag = "stories", params(("id" = String, Path)), request_body(content = String, content_type = "text/plain"), responses(
    (status = OK, description = "The story, with the checker's report", body = StoryView),
))]
#[put("/fiction/stories/{id}")]
async fn replace_story(site: Shared, player: Player, id: Id, upload: Upload) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(save(&site, &player, upload, Some(&id)).await?))
}

/// Delete a story
#[utoipa::path(tag = "stories", params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Deleted")))]
#[delete("/fiction/stories/{id}")]
async fn delete_story(site: Shared, player: Player, id: Id) -> Result<HttpResponse> {
    site.library.stories.delete(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Download a story's file
///
/// It must be built in, or yours.
#[utoipa::path(tag = "stories", security((), ("token" = [])), params(("id" = String, Path)), responses((status = OK, description = "TOML", body = String)))]
#[get("/fiction/stories/{id}/story.toml")]
async fn export_story(site: Shared, visitor: Visitor, id: Id) -> Result<HttpResponse> {
    let source = site.library.stories.source(&site.library.stories.find(&id).await?, visitor.0.as_ref()).await?;
    Ok(download("story.toml", mime::TEXT_PLAIN_UTF_8).body(source))
}

/// Writes all of an author's stories, with their files.
pub async fn export(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let stories = futures_util::stream::iter(site.library.stories.of(player).await?.into_iter().map(Ok));
    let write = async |sink: &mut Sink, story: StoryRow| {
        let source = site.library.stories.source(&story, Some(player)).await?;
        sink.json(&json!({"id": story.id, "title": story.title, "source": source})).await
    };
    sink.array_with(stories, write).await
}

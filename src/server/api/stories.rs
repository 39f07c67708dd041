//! Stories, built in and uploaded.

use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, delete, get, mime, post, put, web};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::paging::{Page, Paging};
use super::{Id, Site, created, download};
use crate::accounts::Player;
use crate::failure::{Failure, Kind, Result};
use crate::games::fiction::{MAX_STORY_BYTES, Note, Report};
use crate::library::{Upload, report_for};
use crate::server::extract::{Query, Raw};
use crate::server::identity::Visitor;
use crate::server::problem;
use crate::store::StoryRow;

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

fn answer(upload: Upload, success: impl FnOnce(&StoryRow) -> HttpResponseBuilder) -> HttpResponse {
    match upload {
        Upload::Saved(story, report) => success(&story).json(StoryView::of(*story, Some(report))),
        Upload::Refused(mistakes) => {
            let listed = mistakes.iter().map(Note::to_string).collect::<Vec<_>>().join("\n");
            let failure = Failure::new(Kind::Invalid, "story_mistakes", format!("The story has mistakes.\n{listed}"));
            problem::document(&failure, Some(&mistakes))
        }
    }
}

/// List the built-in stories, and yours
#[utoipa::path(tag = "stories", security((), ("token" = [])), params(Paging), responses(
    (status = OK, description = "The default first", body = Page<StoryView>),
))]
#[get("/fiction/stories")]
async fn list_stories(
    site: Site,
    request: HttpRequest,
    visitor: Visitor,
    paging: Query<Paging>,
) -> Result<HttpResponse> {
    let mut stories = site.library.built_in_stories().to_vec();
    if let Some(player) = &visitor.0 {
        stories.extend(site.library.stories_of(player).await?);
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
async fn create_story(site: Site, player: Player, file: Raw<MAX_STORY_BYTES>) -> Result<HttpResponse> {
    let upload = site.library.upload_story(&player, &file.0, None).await?;
    Ok(answer(upload, |story| created(&format!("/fiction/stories/{}", story.id))))
}

/// Read about a story
#[utoipa::path(tag = "stories", security((), ("token" = [])), params(("id" = String, Path, example = "lost-kite")), responses(
    (status = OK, description = "The story", body = StoryView),
))]
#[get("/fiction/stories/{id}")]
async fn get_story(site: Site, visitor: Visitor, id: Id) -> Result<web::Json<StoryView>> {
    let story = site.library.story(&id).await?;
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
async fn replace_story(site: Site, player: Player, id: Id, file: Raw<MAX_STORY_BYTES>) -> Result<HttpResponse> {
    Ok(answer(site.library.upload_story(&player, &file.0, Some(&id)).await?, |_| HttpResponse::Ok()))
}

/// Delete a story
#[utoipa::path(tag = "stories", params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Deleted")))]
#[delete("/fiction/stories/{id}")]
async fn delete_story(site: Site, player: Player, id: Id) -> Result<HttpResponse> {
    site.library.delete_story(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Download a story's file
///
/// It must be built in, or yours.
#[utoipa::path(tag = "stories", security((), ("token" = [])), params(("id" = String, Path)), responses((status = OK, description = "TOML", body = String)))]
#[get("/fiction/stories/{id}/story.toml")]
async fn export_story(site: Site, visitor: Visitor, id: Id) -> Result<HttpResponse> {
    let source = site.library.story_source(&site.library.story(&id).await?, visitor.0.as_ref()).await?;
    Ok(download("story.toml", mime::TEXT_PLAIN_UTF_8, source))
}

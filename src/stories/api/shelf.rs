//! Stories: built in, on the site's shelf, and uploaded.

use actix_web::{HttpRequest, HttpResponse, delete, get, post, put, web};
use parlour_fiction::Report;
use parlour_reading::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::stories::schemas;
use crate::stories::store::versions::StoryRow;
use crate::stories::{Format, StoryFile, report_for};
use crate::web::answers::created;
use crate::web::body::Upload;
use crate::web::extract::{Id, Query};
use crate::web::identity::{Client, Visitor};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_stories).service(create_story).service(get_story).service(replace_story).service(delete_story);
}

/// A story.
#[derive(Serialize, ToSchema)]
struct StoryView {
    id: String,
    title: String,
    built_in: bool,
    /// What it is written in.
    format: Format,
    /// Empty if its file does not say. Not in a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    /// Likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    blurb: Option<String>,
    /// The URL of its cover, if it has one. Not in a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    cover: Option<String>,
    /// Only for the author of a story in TOML, and not in a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schemas::Report>)]
    report: Option<Report>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TitleQuery {
    /// A title for Z-code or Glulx, in place of any that a Blorb file gives. A story in TOML always has its own.
    title: Option<String>,
}

impl StoryView {
    fn listed(site: &Site, story: StoryRow) -> Self {
        let built_in = site.stories().is_built_in(&story.id);
        let format = Format::of(&story.format);
        Self {
            id: story.id,
            title: story.title,
            built_in,
            format,
            author: None,
            blurb: None,
            cover: None,
            report: None,
        }
    }

    async fn detailed(request: &HttpRequest, asker: Owner, story: StoryRow, report: Option<Report>) -> Result<Self> {
        let site = Site::of(request);
        let details = site.stories().details(asker, &story).await?;
        let cover_path = format!("/api/v1/fiction/stories/{}/cover", story.id);
        let cover = details.has_cover.then(|| site.settings.url(request, &cover_path));
        Ok(Self {
            author: Some(details.author),
            blurb: Some(details.blurb),
            cover,
            report,
            ..Self::listed(site, story)
        })
    }
}

async fn save(
    request: &HttpRequest,
    player: &Player,
    upload: Upload,
    query: TitleQuery,
    id: Option<&str>,
) -> Result<StoryView> {
    let stories = Site::of(request).stories();
    let replacing = stories.may_upload(player, id).await?;
    let (bytes, _reservation) = upload.file(MAX_FILE_BYTES).await?;
    let file = StoryFile { bytes, title: query.title.as_deref(), name: None };
    let (story, report) = stories.upload(player, file, replacing).await?;
    // The story is saved, so a failure to load it again must not be reported as the upload's.
    let plain = StoryView { report: report.clone(), ..StoryView::listed(Site::of(request), story.clone()) };
    Ok(StoryView::detailed(request, player.owner(), story, report).await.unwrap_or(plain))
}

/// List the built-in stories, those on the site's shelf and your class's, and yours
#[utoipa::path(tag = "stories", security((), ("token" = [])), params(Paging), responses(
    (status = OK, description = "The default first", body = Page<StoryView>),
))]
#[get("/fiction/stories")]
async fn list_stories(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    paging: Query<Paging>,
) -> Result<HttpResponse> {
    let mut stories = site.stories().built_in().to_vec();
    stories.extend(site.stories().shelved().await?);
    if let Some(player) = &visitor.0 {
        stories.extend(site.store.class_shelf(player.id).await?.into_iter().map(|shelved| shelved.story));
        stories.extend(site.stories().of(player).await?);
    }
    let views = stories.into_iter().map(|story| StoryView::listed(&site, story));
    Ok(HttpResponse::Ok().json(paging.0.slice(&request, views)))
}

/// Upload a story
///
/// The body is the file's own bytes: TOML, Z-code, Glulx or Blorb. It needs an account.
/// Mistakes are 422; a dead end is only reported.
#[utoipa::path(
    tag = "stories",
    params(TitleQuery),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = CREATED, description = "The story, with the checker's report", body = StoryView)),
)]
#[post("/fiction/stories")]
async fn create_story(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    query: Query<TitleQuery>,
    upload: Upload,
) -> Result<HttpResponse> {
    let story = save(&request, &player, upload, query.0, None).await?;
    Ok(created(&site, &format!("/fiction/stories/{}", story.id)).json(story))
}

/// Read about a story
#[utoipa::path(
    tag = "stories",
    security((), ("token" = [])),
    params(("id" = String, Path, example = "lost-kite")),
    responses((status = OK, description = "The story", body = StoryView)),
)]
#[get("/fiction/stories/{id}")]
async fn get_story(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    client: Client,
    id: Id,
) -> Result<web::Json<StoryView>> {
    let story = site.stories().find_for(visitor.0.as_ref(), &id).await?;
    let report = report_for(&story, visitor.0.as_ref())?;
    Ok(web::Json(StoryView::detailed(&request, visitor.owner(client), story, report).await?))
}

/// Upload a new version of a story
///
/// Games under way keep the version that they began on.
#[utoipa::path(
    tag = "stories",
    params(("id" = String, Path), TitleQuery),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = OK, description = "The story, with the checker's report", body = StoryView)),
)]
#[put("/fiction/stories/{id}")]
async fn replace_story(
    request: HttpRequest,
    player: Player,
    id: Id,
    query: Query<TitleQuery>,
    upload: Upload,
) -> Result<HttpResponse> {
    let story = save(&request, &player, upload, query.0, Some(&id)).await?;
    Ok(HttpResponse::Ok().json(story))
}

/// Delete a story
#[utoipa::path(
    tag = "stories",
    params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Deleted")),
)]
#[delete("/fiction/stories/{id}")]
async fn delete_story(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.stories().delete(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

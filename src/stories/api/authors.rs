//! What helps an author: checking a draft, and the commands that failed for readers.

use actix_web::{HttpRequest, HttpResponse, delete, get, post, web};
use parlour_fiction::{MAX_STORY_BYTES, Report};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::stories::FailedCommand;
use crate::stories::schemas;
use crate::web::body::Upload;
use crate::web::extract::{Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(check_story).service(list_failures).service(delete_failures);
}

/// Check a story
///
/// The body is the file's own bytes. Nothing is saved, and mistakes are part of the report.
#[utoipa::path(tag = "stories", request_body(content = String, content_type = "application/octet-stream"), responses(
    (status = OK, description = "The checker's report", body = schemas::Report),
))]
#[post("/fiction/checks")]
async fn check_story(site: SiteData, player: Player, upload: Upload) -> Result<web::Json<Report>> {
    let (bytes, _reservation) = upload.file(MAX_STORY_BYTES).await?;
    Ok(web::Json(site.stories().check_draft(&player, &bytes).await?))
}

/// List the commands that failed for the readers of your story
#[utoipa::path(tag = "stories", params(("id" = String, Path), Paging), responses(
    (status = OK, description = "The most frequent first", body = Page<FailedCommand>),
))]
#[get("/fiction/stories/{id}/failures")]
async fn list_failures(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    paging: Query<Paging>,
) -> Result<HttpResponse> {
    let failures = site.stories().failed_commands(&player, &id).await?;
    Ok(HttpResponse::Ok().json(paging.0.slice(&request, failures.into_iter())))
}

/// Start that count again
#[utoipa::path(
    tag = "stories",
    params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Forgotten")),
)]
#[delete("/fiction/stories/{id}/failures")]
async fn delete_failures(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.stories().forget_failed_commands(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

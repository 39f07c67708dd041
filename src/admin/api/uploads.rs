//! Everybody's uploads, for admins.
//!
//! The OpenAPI document describes each kind's routes apart, so each kind has its own handlers, which only name it.

use actix_web::{HttpRequest, HttpResponse, delete, get, post, web};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Search;
use crate::admin::uploads::{Upload, upload_kind};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut ServiceConfig) {
    config.service(find_lists).service(shelve_list).service(take_down_list);
    config.service(find_stories).service(shelve_story).service(take_down_story);
    config.service(find_rooms).service(take_down_room);
    config.service(find_classes).service(hand_over_class).service(take_down_class);
}

type Found = Result<web::Json<Page<Upload>>>;

async fn find(request: &HttpRequest, admin: &Player, plural: &str, search: Search, paging: Paging) -> Found {
    let site = Site::of(request);
    let kind = upload_kind(site, plural)?;
    let uploads = site.as_admin(admin).search_uploads(kind, &search.q, paging.part()).await?;
    Ok(web::Json(paging.counted(request, uploads)))
}

async fn shelve(site: &Site, admin: &Player, plural: &str, id: &str) -> Result<web::Json<Upload>> {
    let kind = upload_kind(site, plural)?;
    let copy = site.as_admin(admin).shelve(kind, id).await?;
    Ok(web::Json(copy))
}

async fn take_down(site: &Site, admin: &Player, plural: &str, id: &str) -> Result<HttpResponse> {
    let kind = upload_kind(site, plural)?;
    site.as_admin(admin).take_down(kind, id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Find lists
#[utoipa::path(tag = "admin", params(Search, Paging), responses(
    (status = OK, description = "Newest first", body = Page<Upload>),
))]
#[get("/lists")]
async fn find_lists(request: HttpRequest, admin: Player, search: Query<Search>, paging: Query<Paging>) -> Found {
    find(&request, &admin, "lists", search.0, paging.0).await
}

/// Put a list on the site's shelf
///
/// The shelf gets a copy, which its owner cannot change. Take the copy down to have it off the shelf again.
#[utoipa::path(tag = "admin", params(("id" = String, Path)), responses(
    (status = OK, description = "The copy", body = Upload),
))]
#[post("/lists/{id}/shelf")]
async fn shelve_list(site: SiteData, admin: Player, id: Id) -> Result<web::Json<Upload>> {
    shelve(&site, &admin, "lists", &id).await
}

/// Take down a list
///
/// The games on it are thrown away, and their scores stay.
#[utoipa::path(tag = "admin", params(("id" = String, Path)), responses(
    (status = NO_CONTENT, description = "Taken down"),
))]
#[delete("/lists/{id}")]
async fn take_down_list(site: SiteData, admin: Player, id: Id) -> Result<HttpResponse> {
    take_down(&site, &admin, "lists", &id).await
}

/// Find stories
#[utoipa::path(tag = "admin", params(Search, Paging), responses(
    (status = OK, description = "Newest first", body = Page<Upload>),
))]
#[get("/stories")]
async fn find_stories(request: HttpRequest, admin: Player, search: Query<Search>, paging: Query<Paging>) -> Found {
    find(&request, &admin, "stories", search.0, paging.0).await
}

/// Put a story on the site's shelf
///
/// The shelf gets a copy, which its owner cannot change. Take the copy down to have it off the shelf again.
#[utoipa::path(tag = "admin", params(("id" = String, Path)), responses(
    (status = OK, description = "The copy", body = Upload),
))]
#[post("/stories/{id}/shelf")]
async fn shelve_story(site: SiteData, admin: Player, id: Id) -> Result<web::Json<Upload>> {
    shelve(&site, &admin, "stories", &id).await
}

/// Take down a story
///
/// The games on it are thrown away, and their scores stay.
#[utoipa::path(tag = "admin", params(("id" = String, Path)), responses(
    (status = NO_CONTENT, description = "Taken down"),
))]
#[delete("/stories/{id}")]
async fn take_down_story(site: SiteData, admin: Player, id: Id) -> Result<HttpResponse> {
    take_down(&site, &admin, "stories", &id).await
}

/// Find rooms
#[utoipa::path(tag = "admin", params(Search, Paging), responses(
    (status = OK, description = "Newest first", body = Page<Upload>),
))]
#[get("/rooms")]
async fn find_rooms(request: HttpRequest, admin: Player, search: Query<Search>, paging: Query<Paging>) -> Found {
    find(&request, &admin, "rooms", search.0, paging.0).await
}

/// Take down a room
///
/// Its results go with it.
#[utoipa::path(tag = "admin", params(("code" = String, Path)), responses(
    (status = NO_CONTENT, description = "Taken down"),
))]
#[delete("/rooms/{code}")]
async fn take_down_room(site: SiteData, admin: Player, code: Id) -> Result<HttpResponse> {
    take_down(&site, &admin, "rooms", &code).await
}

/// Find classes
#[utoipa::path(tag = "admin", params(Search, Paging), responses(
    (status = OK, description = "Newest first, each with one of its teachers as its owner", body = Page<Upload>),
))]
#[get("/classes")]
async fn find_classes(request: HttpRequest, admin: Player, search: Query<Search>, paging: Query<Paging>) -> Found {
    find(&request, &admin, "classes", search.0, paging.0).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "ada"}))]
struct HandOver {
    /// The account that is to teach it.
    name: String,
    /// Whether its present teachers stay. By default they do not.
    #[serde(default)]
    keep_teachers: bool,
}

/// Hand a class over
#[utoipa::path(tag = "admin", params(("id" = String, Path)), request_body = HandOver, responses(
    (status = NO_CONTENT, description = "Handed over"),
))]
#[post("/classes/{id}/hand-over")]
async fn hand_over_class(site: SiteData, admin: Player, id: Id, Body(to): Body<HandOver>) -> Result<HttpResponse> {
    let class = site.classes().find(&id).await?;
    site.as_admin(&admin).hand_over(&class, &to.name, to.keep_teachers).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Take down a class
///
/// Its pupils go with it, and all that is theirs.
#[utoipa::path(tag = "admin", params(("id" = String, Path)), responses(
    (status = NO_CONTENT, description = "Taken down"),
))]
#[delete("/classes/{id}")]
async fn take_down_class(site: SiteData, admin: Player, id: Id) -> Result<HttpResponse> {
    take_down(&site, &admin, "classes", &id).await
}

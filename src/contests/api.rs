//! Entering a contest, and reading its standings.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Contest;
use super::entries::Entry;
use super::standings::ContestStanding;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::access::OwnAssignment;
use crate::web::answers::created;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(enter_contest).service(list_entries).service(list_standings);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
struct NewEntry {
    /// The number that this entry is to have. If you have made that one already, you get it again and use up no other.
    number: Option<u32>,
}

/// A contest's terms, and what you have entered.
#[derive(Serialize, ToSchema)]
struct OwnEntries {
    /// Which game it is held in.
    game: String,
    /// How many games make an entry.
    games: i64,
    /// How many entries you may make in all.
    entries: i64,
    /// Oldest first.
    items: Vec<Entry>,
}

/// Enter a contest
///
/// Play each of the entry's sessions through its game's own routes. This entry then counts in place of any earlier one.
/// Past the contest's limit it is 409 `none_left`.
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = Option<NewEntry>, responses(
    (status = CREATED, description = "The entry", body = Entry),
))]
#[post("/assignments/{id}/entries")]
async fn enter_contest(site: SiteData, pupil: Player, id: Id, Body(new): Body<NewEntry>) -> Result<HttpResponse> {
    let contest = Contest::for_pupil(&site, &pupil, &id).await?;
    let entry = contest.enter(&site, pupil.id, new.number).await?;
    Ok(created(&site, &format!("{}/entries", contest.assignment.path())).json(entry))
}

/// List your entries in a contest
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses(
    (status = OK, description = "All of them", body = OwnEntries),
))]
#[get("/assignments/{id}/entries")]
async fn list_entries(site: SiteData, pupil: Player, id: Id) -> Result<web::Json<OwnEntries>> {
    let contest = Contest::for_pupil(&site, &pupil, &id).await?;
    let items = contest.entries_of(&site, pupil.id).await?;
    let terms = contest.terms;
    Ok(web::Json(OwnEntries { game: terms.game, games: terms.games, entries: terms.entries, items }))
}

/// Read a contest's standings
///
/// They are for its teachers, and have each pupil who has entered.
#[utoipa::path(tag = "classes", params(("id" = String, Path), Paging), responses(
    (status = OK, description = "Best first", body = Page<ContestStanding>),
))]
#[get("/assignments/{id}/standings")]
async fn list_standings(
    site: SiteData,
    request: HttpRequest,
    own: OwnAssignment,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<ContestStanding>>> {
    let contest = Contest::of(&site, own.assignment).await?;
    Ok(web::Json(paging.slice(&request, contest.standings(&site).await?)))
}

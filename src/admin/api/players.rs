//! Players and their scores, for admins. A player is named by their name or by their id.

use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post, web};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Search;
use crate::accounts::PlayerChange;
use crate::admin::players::{ManagedPlayer, NewPassword};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::scores::{HistoryFilter, ScoreEntry};
use crate::web::answers::created;
use crate::web::extract::{Body, Id, Query};
use crate::web::links::escaped;
use crate::web::paging::{Page, Paging};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(find_players).service(add_player).service(get_player).service(change_player).service(remove_player);
    config.service(reset_password).service(revoke_all_tokens).service(list_players_scores).service(take_down_score);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "grace"}))]
struct NewPlayer {
    name: String,
    /// Whether they may run the site.
    #[serde(default)]
    admin: bool,
}

#[derive(Serialize, ToSchema)]
struct NumberedScore {
    /// The number to take it down by.
    id: i64,
    #[serde(flatten)]
    entry: ScoreEntry,
}

/// Find players
///
/// Guests are among them, and nicknames are searched too.
#[utoipa::path(tag = "admin", params(Search, Paging), responses(
    (status = OK, description = "Newest first", body = Page<ManagedPlayer>),
))]
#[get("/players")]
async fn find_players(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<ManagedPlayer>>> {
    let players = site.as_admin(&admin).search_players(&search.q, paging.part()).await?;
    Ok(web::Json(paging.counted(&request, players)))
}

/// Make an account
#[utoipa::path(tag = "admin", request_body = NewPlayer, responses(
    (status = CREATED, description = "Its password", body = NewPassword),
))]
#[post("/players")]
async fn add_player(site: SiteData, admin: Player, Body(new): Body<NewPlayer>) -> Result<HttpResponse> {
    let account = site.as_admin(&admin).add_account(&new.name, new.admin).await?;
    Ok(created(&site, &format!("/admin/players/{}", escaped(&account.name))).json(account))
}

/// Read a player
#[utoipa::path(tag = "admin", params(("name" = String, Path)), responses(
    (status = OK, description = "The player", body = ManagedPlayer),
))]
#[get("/players/{name}")]
async fn get_player(site: SiteData, admin: Player, name: Id) -> Result<web::Json<ManagedPlayer>> {
    site.as_admin(&admin).player(&name).await.map(web::Json)
}

/// Rename, suspend or promote a player
#[utoipa::path(tag = "admin", params(("name" = String, Path)), request_body = PlayerChange, responses(
    (status = OK, description = "The player", body = ManagedPlayer),
))]
#[patch("/players/{name}")]
async fn change_player(
    site: SiteData,
    admin: Player,
    name: Id,
    change: Body<PlayerChange>,
) -> Result<web::Json<ManagedPlayer>> {
    let player = site.as_admin(&admin).player(&name).await?;
    site.as_admin(&admin).change_player(&player, &change.0).await.map(web::Json)
}

/// Remove a player
///
/// Their games, scores, lists, stories and rooms go with them.
#[utoipa::path(tag = "admin", params(("name" = String, Path)), responses(
    (status = NO_CONTENT, description = "Removed"),
))]
#[delete("/players/{name}")]
async fn remove_player(site: SiteData, admin: Player, name: Id) -> Result<HttpResponse> {
    let player = site.as_admin(&admin).player(&name).await?;
    site.as_admin(&admin).remove_player(&player).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Reset a password
///
/// The account's sign-ins and API tokens end.
#[utoipa::path(tag = "admin", params(("name" = String, Path)), responses(
    (status = OK, description = "The new one", body = NewPassword),
))]
#[post("/players/{name}/password")]
async fn reset_password(site: SiteData, admin: Player, name: Id) -> Result<web::Json<NewPassword>> {
    let player = site.as_admin(&admin).player(&name).await?;
    site.as_admin(&admin).reset_password(&player).await.map(web::Json)
}

/// End all of a player's sign-ins and API tokens
#[utoipa::path(tag = "admin", params(("name" = String, Path)), responses((status = NO_CONTENT, description = "Ended")))]
#[delete("/players/{name}/tokens")]
async fn revoke_all_tokens(site: SiteData, admin: Player, name: Id) -> Result<HttpResponse> {
    let player = site.as_admin(&admin).player(&name).await?;
    site.as_admin(&admin).revoke_tokens(&player).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// List a player's scores
#[utoipa::path(tag = "admin", params(("name" = String, Path), HistoryFilter, Paging), responses(
    (status = OK, description = "Newest first", body = Page<NumberedScore>),
))]
#[get("/players/{name}/scores")]
async fn list_players_scores(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    name: Id,
    filter: Query<HistoryFilter>,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<NumberedScore>>> {
    let player = site.as_admin(&admin).player(&name).await?;
    let entries = site.scores().history(player.key, &filter.0, paging.window()).await?;
    let scores = entries.into_iter().map(|entry| NumberedScore { id: entry.number, entry }).collect();
    Ok(web::Json(paging.page(&request, scores, |score| score.id)))
}

/// Take down a score
#[utoipa::path(tag = "admin", params(("id" = i64, Path)), responses((status = NO_CONTENT, description = "Taken down")))]
#[delete("/scores/{id}")]
async fn take_down_score(site: SiteData, admin: Player, id: web::Path<i64>) -> Result<HttpResponse> {
    site.as_admin(&admin).remove_score(*id).await?;
    Ok(HttpResponse::NoContent().finish())
}

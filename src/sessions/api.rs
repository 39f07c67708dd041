//! Listing and discarding sessions, which works alike for every game. The OpenAPI document has these once for each.

use actix_web::{HttpRequest, HttpResponse, delete, get, web};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{SessionListing, Status};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::extract::Query;
use crate::web::paging::{Page, Paging};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_game).service(discard_game);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StatusFilter {
    /// Only those that are `playing`, or `finished`.
    status: Option<Status>,
}

/// List your games
#[utoipa::path(
    params(StatusFilter, Paging),
    responses((status = OK, description = "Newest first", body = Page<SessionListing>)),
)]
#[get("/{game}/sessions")]
async fn list_game(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    game: web::Path<String>,
    filter: Query<StatusFilter>,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<SessionListing>>> {
    let game = site.game_in_path(&game)?;
    let sessions = site.sessions().list(&player, game, filter.0.status, paging.window()).await?;
    Ok(web::Json(paging.page(&request, sessions, |session| session.number)))
}

/// Discard a game
///
/// Its scores stay. A game that is over is 409 `finished`, and one that can be tried only once is 409 `one_try`.
/// A damaged game can always be discarded. In an online game you give up only your own seat, and the game goes when
/// both players have.
#[utoipa::path(params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Discarded")))]
#[delete("/{game}/sessions/{id}")]
async fn discard_game(site: SiteData, player: Player, path: web::Path<(String, String)>) -> Result<HttpResponse> {
    let (game, id) = &*path;
    let game = site.game_in_path(game)?;
    site.any_game(game).discard(&player, id).await?;
    Ok(HttpResponse::NoContent().finish())
}

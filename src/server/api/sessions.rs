//! Listing a player's sessions, which works alike for every game.

use actix_web::{HttpRequest, get, web};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Site;
use super::paging::{Page, Paging};
use crate::accounts::Player;
use crate::failure::Result;
use crate::games::GameKind;
use crate::play::{SessionListing, Status};
use crate::server::extract::Query;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_hangman).service(list_invaders).service(list_fiction);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// Only those that are `playing`, or `finished`.
    status: Option<Status>,
}

type Asked = (Site, HttpRequest, Player, Query<Which>, Query<Paging>);
type Listing = web::Json<Page<SessionListing>>;

async fn list(game: GameKind, (site, request, player, which, Query(paging)): Asked) -> Result<Listing> {
    let sessions =
        site.sessions.list(&player, game, which.0.status, (paging.cursor_or(i64::MAX), paging.fetch())).await?;
    Ok(web::Json(paging.page(&request, sessions, |session| session.number)))
}

/// List your games of hangman
#[utoipa::path(tag = "hangman", params(Which, Paging), responses((status = OK, description = "Newest first", body = Page<SessionListing>)))]
#[get("/hangman/sessions")]
async fn list_hangman(asked: Asked) -> Result<Listing> {
    list(GameKind::Hangman, asked).await
}

/// List your games of Space Invasion
#[utoipa::path(tag = "invaders", params(Which, Paging), responses((status = OK, description = "Newest first", body = Page<SessionListing>)))]
#[get("/invaders/sessions")]
async fn list_invaders(asked: Asked) -> Result<Listing> {
    list(GameKind::Invaders, asked).await
}

/// List the stories that you have begun
#[utoipa::path(tag = "fiction", params(Which, Paging), responses((status = OK, description = "Newest first", body = Page<SessionListing>)))]
#[get("/fiction/sessions")]
async fn list_fiction(asked: Asked) -> Result<Listing> {
    list(GameKind::Fiction, asked).await
}

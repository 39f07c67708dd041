//! Space Invasion with others: a partner on another machine, and people who watch.

use actix_web::{HttpRequest, HttpResponse, delete, get, post, web};
use parlour_invaders::ShipKind;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::invaders::hosting::{BroadcastView, SeatedGameView};
use crate::invaders::pages::together::broadcast_path;
use crate::invaders::schemas;
use crate::sessions::SessionView;
use crate::web::answers::created;
use crate::web::extract::{Body, Id, Query};
use crate::web::identity::Visitor;
use crate::web::site::SiteData;

type Game = web::Json<SessionView<SeatedGameView>>;

pub fn routes(config: &mut ServiceConfig) {
    config.service(accept_invitation).service(fly_alone).service(play_again);
    config.service(begin_broadcast).service(end_broadcast).service(get_broadcast);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"ship": "wasp"}))]
struct Acceptance {
    /// The default is the one that the game was started with.
    #[schema(value_type = Option<schemas::ShipKind>)]
    ship: Option<ShipKind>,
}

#[derive(Serialize, ToSchema)]
struct Broadcast {
    /// What it is read by.
    id: String,
    /// The page to give out.
    url: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct BroadcastQuery {
    /// Give a `picture` to draw, in place of the aliens, shots and bombs.
    picture: Option<bool>,
}

/// Join a friend's game
///
/// A third player gets 409 `full`. Either of the two may ask again, and keeps their seat.
#[utoipa::path(tag = "invaders", params(("invitation" = String, Path)), request_body = Option<Acceptance>, responses(
    (status = OK, description = "The game", body = SessionView<SeatedGameView>),
))]
#[post("/invaders/invitations/{invitation}")]
async fn accept_invitation(
    site: SiteData,
    player: Player,
    invitation: Id,
    Body(body): Body<Acceptance>,
) -> Result<Game> {
    let session = site.invaders().accept_invitation(&player, &invitation, body.ship).await?;
    Ok(web::Json(site.invaders().show_invaders(&session).await?))
}

/// Fly on alone
///
/// Your partner's ship holds no keys until they play again. Unless they have been paused or away for 10 s, it is 409
/// `partner_present`.
#[utoipa::path(tag = "invaders", params(("id" = String, Path)), responses(
    (status = OK, description = "The game", body = SessionView<SeatedGameView>),
))]
#[post("/invaders/sessions/{id}/alone")]
async fn fly_alone(site: SiteData, player: Player, id: Id) -> Result<Game> {
    let session = site.invaders().fly_alone(&player, &id).await?;
    Ok(web::Json(site.invaders().show_invaders(&session).await?))
}

/// Play again with the same partner
///
/// Both players of a finished online game ask, and get the same new one, with the same seats and ships.
#[utoipa::path(tag = "invaders", params(("id" = String, Path)), responses(
    (status = OK, description = "The next game", body = SessionView<SeatedGameView>),
))]
#[post("/invaders/sessions/{id}/again")]
async fn play_again(site: SiteData, player: Player, id: Id) -> Result<Game> {
    let session = site.invaders().play_again(&player, &id).await?;
    Ok(web::Json(site.invaders().show_invaders(&session).await?))
}

/// Let others watch
///
/// Asking again gives the same link.
#[utoipa::path(tag = "invaders", params(("id" = String, Path)), responses(
    (status = CREATED, description = "The link", body = Broadcast),
))]
#[post("/invaders/sessions/{id}/broadcast")]
async fn begin_broadcast(site: SiteData, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    let id = site.invaders().begin_broadcast(&player, &id).await?;
    let url = site.settings.url(&request, &broadcast_path(&id));
    Ok(created(&site, &format!("/invaders/broadcasts/{id}")).json(Broadcast { id, url }))
}

/// Stop others watching
#[utoipa::path(tag = "invaders", params(("id" = String, Path)), responses(
    (status = NO_CONTENT, description = "The link no longer works"),
))]
#[delete("/invaders/sessions/{id}/broadcast")]
async fn end_broadcast(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.invaders().end_broadcast(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Watch a game under way
#[utoipa::path(tag = "invaders", security((), ("token" = [])), params(("id" = String, Path), BroadcastQuery), responses(
    (status = OK, description = "The game, with no seed and no forecast", body = BroadcastView),
))]
#[get("/invaders/broadcasts/{id}")]
async fn get_broadcast(
    site: SiteData,
    visitor: Visitor,
    id: Id,
    Query(query): Query<BroadcastQuery>,
) -> Result<web::Json<BroadcastView>> {
    Ok(web::Json(site.invaders().spectate(visitor.0.as_ref(), &id, query.picture == Some(true)).await?))
}

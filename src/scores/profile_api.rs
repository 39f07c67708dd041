//! A player's best scores: their own, and anyone's public profile.

use actix_web::{get, web};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{MaxScores, Standing};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::extract::Id;
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_me).service(get_profile);
}

#[derive(Serialize, ToSchema)]
struct Me {
    name: String,
    guest: bool,
    /// Null, unless you are a pupil.
    #[schema(required)]
    pupil: Option<MeAsPupil>,
    max_scores: MaxScores,
}

#[derive(Serialize, ToSchema)]
struct MeAsPupil {
    /// Your id on the roster.
    id: i64,
    /// Your class's id.
    class: String,
}

#[derive(Serialize, ToSchema)]
struct Profile {
    name: String,
    /// From ranked games only.
    max_scores: MaxScores,
    /// Their all-time place on each board that they are on.
    boards: Vec<Placing>,
}

#[derive(Serialize, ToSchema)]
struct Placing {
    board: String,
    #[serde(flatten)]
    standing: Standing,
}

/// Read your name and maxima
#[utoipa::path(tag = "players", responses((status = OK, description = "You", body = Me)))]
#[get("/me")]
async fn get_me(site: SiteData, player: Player) -> Result<web::Json<Me>> {
    let max_scores = site.scores().max_scores(player.id).await?;
    let pupil = player.class.map(|class| MeAsPupil { id: player.id, class });
    Ok(web::Json(Me { name: player.name, guest: player.guest, pupil, max_scores }))
}

/// Read a public profile
#[utoipa::path(tag = "players", security(()), params(("name" = String, Path)), responses(
    (status = OK, description = "The profile", body = Profile),
))]
#[get("/users/{name}")]
async fn get_profile(site: SiteData, name: Id) -> Result<web::Json<Profile>> {
    let account = site.accounts().named(&name).await?;
    let (max_scores, places) = site.scores().profile(account.id).await?;
    let boards = places.into_iter().map(|(board, standing)| Placing { board: board.id, standing }).collect();
    Ok(web::Json(Profile { name: account.name, max_scores, boards }))
}

//! Watching a game of Space Invasion again.

use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::stream;
use parlour_core::dice::Seed;
use parlour_invaders::{Held, SECOND, ShipKind};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::classes::require_within;
use crate::invaders::hosting::{Note, Watched};
use crate::invaders::schemas;
use crate::web::extract::{Id, Query};
use crate::web::identity::{Client, Visitor};
use crate::web::paging::{Page, link};
use crate::web::site::SiteData;
use crate::web::stream::{Sink, Streamed, json};

/// Later than any game lasts, and small enough that adding to it cannot overflow.
const MAX_FROM_TICK: u32 = 1 << 30;
/// This is as often as a live game hears from the server.
const USUAL_TICKS_PER_SCENE: u32 = 6;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_replay).service(list_scenes);
}

/// All that it takes to play a game again.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes an answer, which is streamed")]
struct Replay {
    /// The game's seed. In a contest, pupils get null until it closes.
    #[schema(required, value_type = Option<schemas::Seed>)]
    seed: Option<Seed>,
    /// Its ships.
    #[schema(value_type = Vec<schemas::ShipKind>)]
    ships: Vec<ShipKind>,
    /// The version of the rules that it was played by.
    rules: u32,
    /// The wave that it started at.
    wave: u32,
    /// Every key held, from the first tick to the last.
    #[schema(value_type = Vec<schemas::Held>)]
    inputs: Vec<Held>,
    /// What its player said along the way. Only they get these, and in a contest their teacher.
    notes: Vec<Note>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ScenesQuery {
    /// The tick of the first scene. The default is 0.
    from_tick: Option<u32>,
    /// The ticks from one scene to the next. The default is 6.
    #[param(minimum = 1, maximum = 60)]
    every: Option<u32>,
}

/// Read a replay
///
/// A new session that is given these ends the same way. Anyone may read a ranked game's. A contest's game can be read
/// before it ends: by its player and their teacher, and once the contest closes by the rest of the class.
#[utoipa::path(tag = "invaders", security((), ("token" = [])), params(("id" = String, Path)), responses(
    (status = OK, description = "The seed and every input", body = Replay),
))]
#[get("/invaders/sessions/{id}/replay")]
async fn get_replay(site: SiteData, visitor: Visitor, client: Client, id: Id) -> Result<HttpResponse> {
    let watched = Watched::find(&site, visitor.0.as_ref(), &id).await?;
    let streamed = Streamed::admit(&site, visitor.owner(client), watched.replay_bytes()).await?;
    let (replay, notes) = watched.replay(&site).await?;
    let setup = replay.setup;
    let head =
        serde_json::json!({"seed": watched.seed, "ships": setup.ships, "rules": setup.rules, "wave": setup.wave});
    let write = async move |sink: &mut Sink| {
        sink.object_before(&head, "inputs").await?;
        sink.array(stream::iter(replay.inputs.into_iter().map(Ok))).await?;
        sink.key("notes").await?;
        sink.array(stream::iter(notes.into_iter().map(Ok))).await?;
        sink.text('}').await
    };
    streamed.answer(json(), write).await
}

/// Watch a replay
///
/// The game as it stood on every few ticks, as brief views with their forecasts.
#[utoipa::path(tag = "invaders", security((), ("token" = [])), params(("id" = String, Path), ScenesQuery), responses(
    (status = OK, description = "Up to 150 scenes", body = Page<schemas::View>),
))]
#[get("/invaders/sessions/{id}/scenes")]
async fn list_scenes(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    id: Id,
    client: Client,
    Query(query): Query<ScenesQuery>,
) -> Result<HttpResponse> {
    require_within("every", query.every, 1..=SECOND as u32)?;
    let watched = Watched::find(&site, visitor.0.as_ref(), &id).await?;
    let from = query.from_tick.unwrap_or(0).min(MAX_FROM_TICK) as i32;
    let every = query.every.unwrap_or(USUAL_TICKS_PER_SCENE) as i32;
    let owner = visitor.owner(client);
    let streamed = Streamed::admit(&site, owner, watched.replay_bytes()).await?;
    let (items, next) = watched.scenes(&site, owner, from, every).await?;
    let page = Page { items, next: next.map(|tick| link(&request, "from_tick", tick.into())) };
    streamed.answer(json(), async move |sink| sink.json(&page).await).await
}

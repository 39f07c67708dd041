//! Playing Space Invasion, and watching it again.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use parlour_invaders::{Detail, Held, Key, Replay};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::invaders::hosting::{SeatedGameView, Start, TickBatch};
use crate::invaders::schemas;
use crate::sessions::answers::started;
use crate::sessions::{SessionRef, SessionView};
use crate::web::extract::{Body, Id, Query};
use crate::web::identity::{Client, Visitor};
use crate::web::paging::{Page, link};
use crate::web::site::SiteData;
use crate::web::stream::{Sink, Streamed, json};

/// Room for a view and its forecast, so that the buffer is not grown and copied on the way.
const ANSWER_BYTES: usize = 4096;
/// Later than any game lasts, and small enough that adding to it cannot overflow.
const MAX_FROM_TICK: u32 = 1 << 30;

pub fn routes(config: &mut ServiceConfig) {
    config.service(start_invaders).service(get_invaders).service(get_replay).service(list_scenes);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"inputs": [{"ticks": 30, "keys": ["left", "fire"]}]}))]
pub struct Ticks {
    /// The keys held, in order, for 600 ticks at most.
    #[schema(value_type = Vec<SentKeys>)]
    inputs: Vec<Held>,
    /// The tick that they begin at, online by your own count. Ticks already sent are skipped, so a request may be sent again.
    from_tick: Option<u64>,
    /// True declares a pause after these ticks, which is then not taken for slow play. Online, false says that you
    /// are ready, and begins a countdown if your partner is. Once the game is over, it says that you are still there.
    paused: Option<bool>,
    /// Add the forecast. A live game has it by default.
    forecast: Option<bool>,
    /// Leave out the aliens, shots and bombs, which the forecast carries.
    #[serde(default)]
    brief: bool,
    /// Refuse the move unless the session is at this version.
    version: Option<i64>,
}

/// Keys held for a number of ticks, as a request gives them. A replay's can be held for longer.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a request")]
struct SentKeys {
    #[schema(minimum = 1, maximum = 600)]
    ticks: u32,
    /// The first ship's keys, or online your own.
    #[schema(required = false, value_type = Vec<schemas::Key>)]
    keys: Vec<Key>,
    /// The second ship's.
    #[schema(required = false, value_type = Vec<schemas::Key>)]
    partner_keys: Vec<Key>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ScenesQuery {
    /// The tick of the first scene. The default is 0.
    from_tick: Option<u32>,
}

/// Start a game of Space Invasion
///
/// A server that is full of live games answers 503.
#[utoipa::path(
    tag = "invaders",
    request_body = Option<Start>,
    responses((status = CREATED, description = "The game", body = SessionView<SeatedGameView>)),
)]
#[post("/invaders/sessions")]
async fn start_invaders(site: SiteData, player: Player, start: Body<Start>) -> Result<HttpResponse> {
    let session = site.invaders().start_invaders(&player, start.0).await?;
    let view = site.invaders().show_invaders(&session).await?;
    Ok(started(&site, &session).json(view))
}

/// Read a game of Space Invasion
#[utoipa::path(
    tag = "invaders",
    params(("id" = String, Path)),
    responses((status = OK, description = "The game", body = SessionView<SeatedGameView>)),
)]
#[get("/invaders/sessions/{id}")]
async fn get_invaders(site: SiteData, player: Player, id: Id) -> Result<web::Json<SessionView<SeatedGameView>>> {
    let session = site.invaders().load(&player, &id).await?;
    Ok(web::Json(site.invaders().show_invaders(&session).await?))
}

/// Play some ticks
///
/// There are 60 ticks to a second. A live game earns them at that rate and can hold 90; more is 409 `too_fast`.
/// Online, each player sends their own `keys`, and the game goes as far as both have sent. One can be 600 ticks ahead;
/// more is 409 `too_far_ahead`.
#[utoipa::path(tag = "invaders", params(("id" = String, Path)), request_body = Ticks, responses(
    (status = OK, description = "The game", body = SessionView<SeatedGameView>),
))]
#[post("/api/v1/invaders/sessions/{id}/ticks")]
pub async fn play_ticks(site: SiteData, player: Player, id: Id, Body(body): Body<Ticks>) -> Result<HttpResponse> {
    let target = SessionRef { player: &player, id: &id, version: body.version };
    let batch = TickBatch { inputs: &body.inputs, from_tick: body.from_tick, paused: body.paused };
    let detail = Detail { forecast: body.forecast, brief: body.brief };
    let view = site.invaders().play_ticks(target, batch, detail).await?;
    let mut answer = Vec::with_capacity(ANSWER_BYTES);
    serde_json::to_writer(&mut answer, &view)?;
    Ok(HttpResponse::Ok().content_type(actix_web::mime::APPLICATION_JSON).body(answer))
}

/// Read a replay
///
/// A new session that is given these ends the same way. Anyone may read a ranked game's.
#[utoipa::path(tag = "invaders", security((), ("token" = [])), params(("id" = String, Path)), responses(
    (status = OK, description = "The seed and every input", body = schemas::Replay),
))]
#[get("/invaders/sessions/{id}/replay")]
async fn get_replay(site: SiteData, visitor: Visitor, client: Client, id: Id) -> Result<HttpResponse> {
    let session = site.invaders().watch(visitor.0.as_ref(), &id).await?;
    let streamed = Streamed::admit(&site, visitor.owner(client), session.replay_bytes()).await?;
    let Replay { seed, ships, rules, inputs } = site.invaders().replay(&session).await?;
    let write = async move |sink: &mut Sink| {
        sink.object_before(&serde_json::json!({"seed": seed, "ships": ships, "rules": rules}), "inputs").await?;
        sink.array(futures_util::stream::iter(inputs.into_iter().map(Ok))).await?;
        sink.text('}').await
    };
    streamed.answer(json(), write).await
}

/// Watch a replay
///
/// The game as it stood on every sixth tick, as brief views with their forecasts.
#[utoipa::path(tag = "invaders", security((), ("token" = [])), params(("id" = String, Path), ScenesQuery), responses(
    (status = OK, description = "Fifteen seconds of it", body = Page<schemas::View>),
))]
#[get("/invaders/sessions/{id}/scenes")]
async fn list_scenes(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    id: Id,
    client: Client,
    from: Query<ScenesQuery>,
) -> Result<HttpResponse> {
    let session = site.invaders().watch(visitor.0.as_ref(), &id).await?;
    let from = from.0.from_tick.unwrap_or(0).min(MAX_FROM_TICK) as i32;
    let owner = visitor.owner(client);
    let streamed = Streamed::admit(&site, owner, session.replay_bytes()).await?;
    let (items, next) = site.invaders().scenes(owner, &session, from).await?;
    let page = Page { items, next: next.map(|tick| link(&request, "from_tick", tick.into())) };
    streamed.answer(json(), async move |sink| sink.json(&page).await).await
}

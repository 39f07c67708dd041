//! Playing Space Invasion.

use actix_web::{HttpResponse, get, post, web};
use parlour_invaders::{Detail, Held, Key, Rulebook};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::invaders::hosting::{SeatedGameView, Start, TickBatch};
use crate::invaders::schemas;
use crate::sessions::answers::started;
use crate::sessions::{SessionRef, SessionView};
use crate::web::extract::{Body, Id};
use crate::web::site::SiteData;

/// Room for a view and its forecast, so that the buffer is not grown and copied on the way.
const ANSWER_BYTES: usize = 4096;

pub fn routes(config: &mut ServiceConfig) {
    config.service(start_invaders).service(get_invaders).service(get_rules);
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
    /// Up to 200 characters, which the replay shows you from the first of these ticks.
    note: Option<String>,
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

/// Read the rules' numbers
#[utoipa::path(tag = "invaders", security(()), responses(
    (status = OK, description = "Each thing's hit box, speed and worth", body = schemas::Rulebook),
))]
#[get("/invaders/rules")]
async fn get_rules() -> web::Json<Rulebook> {
    web::Json(Rulebook::latest())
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
    let batch =
        TickBatch { inputs: &body.inputs, from_tick: body.from_tick, paused: body.paused, note: body.note.as_deref() };
    let detail = Detail { forecast: body.forecast, brief: body.brief };
    let view = site.invaders().play_ticks(target, batch, detail).await?;
    let mut answer = Vec::with_capacity(ANSWER_BYTES);
    serde_json::to_writer(&mut answer, &view)?;
    Ok(HttpResponse::Ok().content_type(actix_web::mime::APPLICATION_JSON).body(answer))
}

//! Score histories and leaderboards.

use actix_web::{HttpRequest, HttpResponse, get, mime, web};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::boards::OwnStanding;
use super::store::boards::Period;
use super::{Best, HistoryFilter, ScoreEntry, Standing};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::extract::{Id, Query};
use crate::web::game::Board;
use crate::web::identity::Visitor;
use crate::web::paging::{Page, Paging};
use crate::web::site::SiteData;
use crate::web::stream::{Sink, Streamed, download};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_scores).service(list_bests).service(export_scores).service(list_boards).service(get_board);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PeriodQuery {
    /// In the site's time zone. The default is `all`.
    period: Option<Period>,
}

#[derive(Serialize, ToSchema)]
struct Leaderboard {
    /// Each account once, best first.
    items: Vec<Standing>,
    /// Your own place, or null. A guest's is where they would stand.
    #[schema(required)]
    me: Option<Standing>,
    /// The places around yours, yours among them.
    neighbours: Vec<Standing>,
    /// The URL of the next page, or null.
    #[schema(required)]
    next: Option<String>,
}

/// List your scores
#[utoipa::path(
    tag = "scores",
    params(HistoryFilter, Paging),
    responses((status = OK, description = "Newest first", body = Page<ScoreEntry>)),
)]
#[get("/me/scores")]
async fn list_scores(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    filter: Query<HistoryFilter>,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<ScoreEntry>>> {
    let entries = site.scores().history(player.id, &filter.0, paging.window()).await?;
    Ok(web::Json(paging.page(&request, entries, |entry| entry.number)))
}

/// List your bests
///
/// One for each board, and one for each list or story that is on none. A game's other unranked scores share one.
#[utoipa::path(tag = "scores", params(Paging), responses(
    (status = OK, description = "Those on boards, then the latest first", body = Page<Best>),
))]
#[get("/me/bests")]
async fn list_bests(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<Best>>> {
    let offset = paging.cursor_or(0);
    let bests = site.scores().bests(player.id, offset, paging.fetch()).await?;
    Ok(web::Json(paging.counted(&request, bests)))
}

/// Export your scores
#[utoipa::path(tag = "scores", params(HistoryFilter), responses(
    (status = OK, description = "Newest first", body = String, content_type = "text/csv"),
))]
#[get("/me/scores.csv")]
async fn export_scores(site: SiteData, player: Player, filter: Query<HistoryFilter>) -> Result<HttpResponse> {
    let streamed = Streamed::admit(&site, player.owner(), 0).await?;
    let write = async move |sink: &mut Sink| {
        let entries = site.scores().whole_history(player.id, &filter.0);
        sink.csv(CSV_HEADER, entries.map_ok(csv_row)).await
    };
    streamed.answer(download("scores.csv", mime::TEXT_CSV_UTF_8), write).await
}

const CSV_HEADER: [&str; 14] = [
    "game",
    "board",
    "score",
    "max_score",
    "record",
    "ranked",
    "session",
    "finished_at",
    "title",
    "best",
    "is_best",
    "label",
    "seed",
    "wave",
];

fn csv_row(entry: ScoreEntry) -> [String; 14] {
    let or_blank = |number: Option<i64>| number.map(|number| number.to_string()).unwrap_or_default();
    [
        entry.game.to_string(),
        entry.board.unwrap_or_default(),
        entry.score.to_string(),
        entry.max_score.to_string(),
        entry.record.to_string(),
        entry.ranked.to_string(),
        entry.session,
        entry.finished_at.to_string(),
        entry.title,
        entry.best.to_string(),
        entry.is_best.to_string(),
        entry.label.unwrap_or_default(),
        or_blank(entry.seed),
        or_blank(entry.wave),
    ]
}

/// List the leaderboards
#[utoipa::path(
    tag = "scores",
    security(()),
    params(Paging),
    responses((status = OK, description = "The boards", body = Page<Board>)),
)]
#[get("/leaderboards")]
async fn list_boards(site: SiteData, request: HttpRequest, paging: Query<Paging>) -> web::Json<Page<Board>> {
    web::Json(paging.0.slice(&request, site.scores().boards().iter().cloned()))
}

/// Read a leaderboard
#[utoipa::path(
    tag = "scores",
    security((), ("token" = [])),
    params(("board" = String, Path, example = "hangman"), PeriodQuery, Paging),
    responses((status = OK, description = "Equal scores share a rank", body = Leaderboard)),
)]
#[get("/leaderboards/{board}")]
async fn get_board(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    board: Id,
    query: Query<PeriodQuery>,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Leaderboard>> {
    let board = site.scores().board(&board)?;
    let period = query.0.period.unwrap_or_default();
    let offset = paging.cursor_or(0);
    let standings = site.scores().standings(board, period, offset, paging.fetch()).await?;
    let Page { items, next } = paging.counted(&request, standings);
    let viewer = visitor.0.map(|player| player.id);
    let (me, neighbours) = match site.scores().own_standing(board, period, viewer).await? {
        Some(OwnStanding { standing, neighbours }) => (Some(standing), neighbours),
        None => (None, Vec::new()),
    };
    Ok(web::Json(Leaderboard { items, me, neighbours, next }))
}

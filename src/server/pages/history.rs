//! A player's scores: each game's maximum and chart, then every score.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use serde::Deserialize;

use super::chart::{Chart, PLOT};
use super::{Frame, Site, game_path, render, when};
use crate::failure::Result;
use crate::games::GameKind;
use crate::scores::{Board, Entry, Filter};
use crate::server::extract::Query;
use crate::server::identity::Visitor;

const ROWS: usize = 25;
/// How many of a game's latest scores its chart shows.
const CHARTED: usize = 100;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_history);
}

#[derive(Template)]
#[template(path = "history.html")]
struct HistoryPage<'a> {
    frame: &'a Frame,
    filter: Filter,
    /// Each game with its maximum and its chart, if it has been played.
    games: Vec<(GameKind, Option<(i64, Chart)>)>,
    entries: Vec<Entry>,
    is_first: bool,
    older: Option<i64>,
}

#[derive(Deserialize)]
struct Position {
    before: Option<i64>,
}

impl HistoryPage<'_> {
    fn query(&self) -> String {
        format!("game={}&records={}", self.filter.game.map_or("", GameKind::id), self.filter.records)
    }
}

fn board_title(entry: &Entry) -> Option<String> {
    Some(Board::find(entry.board.as_ref()?).ok()?.title)
}

#[get("/scores")]
async fn show_history(
    site: Site,
    visitor: Visitor,
    Query(filter): Query<Filter>,
    position: Query<Position>,
) -> Result<HttpResponse> {
    let (mut games, mut entries) = (GameKind::ALL.map(|game| (game, None)).into_iter().collect::<Vec<_>>(), Vec::new());
    if let Some(player) = &visitor.0 {
        for (game, summary) in &mut games {
            let latest = site
                .scores
                .history(player.id, Filter { game: Some(*game), records: false }, (i64::MAX, CHARTED))
                .await?;
            *summary = latest.first().map(|entry| entry.max_score).zip(Chart::of(&latest));
        }
        entries = site.scores.history(player.id, filter, (position.0.before.unwrap_or(i64::MAX), ROWS + 1)).await?;
    }
    let older = entries.get(ROWS).map(|_| entries[ROWS - 1].number);
    entries.truncate(ROWS);
    let frame = &Frame::new("scores", visitor.0);
    render(frame, &HistoryPage { frame, filter, games, entries, is_first: position.0.before.is_none(), older })
}

//! A player's scores: each game's maximum and chart, then every score.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use serde::Deserialize;

use super::chart::{Chart, PLOT};
use super::frame::{Frame, render, when};
use crate::base::failure::Result;
use crate::base::pages::Window;
use crate::scores::{Entry, Filter};
use crate::server::extract::Query;
use crate::server::identity::Visitor;
use crate::server::links::escaped;
use crate::server::site::{GameInfo, Shared};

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
    games: Vec<(&'a GameInfo, Option<(i64, Chart)>)>,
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
        format!("game={}&records={}", escaped(self.filter.game.as_deref().unwrap_or_default()), self.filter.records)
    }

    fn board_title(&self, entry: &Entry) -> Option<&str> {
        Some(&self.frame.site.scores.board(entry.board.as_ref()?).ok()?.title)
    }
}

#[get("/scores")]
async fn show_history(
    site: Shared,
    visitor: Visitor,
    Query(filter): Query<Filter>,
    position: Query<Position>,
) -> Result<HttpResponse> {
    let (mut games, mut entries) = (site.games.iter().map(|game| (game, None)).collect::<Vec<_>>(), Vec::new());
    if let Some(player) = &visitor.0 {
        for (game, summary) in &mut games {
            let of_game = Filter { game: Some(game.id.to_string()), records: false };
            let latest = site.scores.history(player.id, &of_game, Window::newest(CHARTED)).await?;
            *summary = latest.first().map(|entry| entry.max_score).zip(Chart::of(&latest));
        }
        entries = site
            .scores
            .history(player.id, &filter, Window { before: position.0.before.unwrap_or(i64::MAX), limit: ROWS + 1 })
            .await?;
    }
    let older = entries.get(ROWS).map(|_| entries[ROWS - 1].number);
    entries.truncate(ROWS);
    let frame = &Frame::new(&site, "scores", visitor.0);
    render(frame, &HistoryPage { frame, filter, games, entries, is_first: position.0.before.is_none(), older })
}

//! A player's scores: each of their bests with its chart, then every score.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use askama::filters::Safe;
use serde::Deserialize;

use super::chart::{self, Chart};
use crate::base::failure::Result;
use crate::base::paging::Window;
use crate::scores::{Best, HistoryFilter, ScoreEntry};
use crate::web::extract::Query;
use crate::web::feature::SharedPage;
use crate::web::frame::{Frame, render};
use crate::web::links::escaped;
use crate::web::site::SiteData;

const ROWS: usize = 25;
/// How many bests are charted at a time.
const CHARTS: usize = 9;
/// How many of the latest scores a chart shows.
const CHARTED: usize = 100;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_history);
}

#[derive(Template)]
#[template(path = "scores/history.html")]
struct HistoryPage<'a> {
    frame: &'a Frame,
    filter: HistoryFilter,
    charts: Vec<(Best, Chart)>,
    /// Where the bests that did not fit begin.
    more_charts: Option<u32>,
    entries: Vec<ScoreEntry>,
    is_first: bool,
    older: Option<i64>,
    parts: Safe<String>,
}

#[derive(Deserialize)]
struct Position {
    before: Option<i64>,
    #[serde(default)]
    charts_from: u32,
}

impl HistoryPage<'_> {
    fn public_board<'e>(&self, entry: &'e ScoreEntry) -> Option<&'e str> {
        entry.board.as_deref().filter(|board| self.frame.site.scores().board(board).is_ok())
    }

    fn query(&self) -> String {
        let HistoryFilter { game, records, bests } = &self.filter;
        format!("game={}&records={records}&bests={bests}", escaped(game.as_deref().unwrap_or_default()))
    }
}

#[get("/scores")]
async fn show_history(
    site: SiteData,
    frame: Frame,
    Query(filter): Query<HistoryFilter>,
    Query(Position { before, charts_from }): Query<Position>,
) -> Result<HttpResponse> {
    let mut charts = Vec::new();
    let mut more_charts = None;
    let mut entries = Vec::new();
    if let Some(player) = &frame.viewer {
        let bests = site.scores().bests(player.id, charts_from.into(), CHARTS + 1).await?;
        more_charts = (bests.len() > CHARTS).then(|| charts_from + CHARTS as u32);
        for best in bests.into_iter().take(CHARTS) {
            let scores = site.scores().scores_like(player.id, &best, CHARTED).await?;
            if let Some(chart) = Chart::of(&scores) {
                charts.push((best, chart));
            }
        }
        let window = Window { before: before.unwrap_or(i64::MAX), limit: ROWS + 1 };
        entries = site.scores().history(player.id, &filter, window).await?;
    }
    let older = (entries.len() > ROWS).then(|| entries[ROWS - 1].number);
    entries.truncate(ROWS);
    let frame = &frame.translated();
    let parts = SharedPage::Scores.parts(frame).await?;
    let is_first = before.is_none();
    render(frame, &HistoryPage { frame, filter, charts, more_charts, entries, is_first, older, parts })
}

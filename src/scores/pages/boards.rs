//! Leaderboards and public profiles.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use serde::Deserialize;

use crate::base::failure::{Failure, Result};
use crate::scores::Standing;
use crate::scores::boards::OwnStanding;
use crate::scores::store::boards::Period;
use crate::web::extract::{Id, Query};
use crate::web::frame::{Frame, render};
use crate::web::game::{Board, Review};
use crate::web::links::escaped;
use crate::web::site::SiteData;

const ROWS: usize = 25;
/// Each period in the query and in words, in the order of [`Period`].
const PERIODS: [(&str, &str); 3] = [("day", "Today"), ("week", "This week"), ("all", "All time")];

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_first_board).service(show_board).service(show_profile);
}

#[derive(Template)]
#[template(path = "scores/board.html")]
struct BoardPage<'a> {
    frame: &'a Frame,
    board: &'a Board,
    /// How its games are seen, if anyone may see them.
    review: Option<&'a Review>,
    /// The period's name in the query.
    period: &'static str,
    standings: Vec<Standing>,
    own: Option<OwnStanding>,
    page: u32,
    has_more: bool,
}

#[derive(Template)]
#[template(path = "scores/profile.html")]
struct ProfilePage<'a> {
    frame: &'a Frame,
    name: String,
    places: Vec<(Board, Standing)>,
}

#[derive(Deserialize)]
struct BoardQuery {
    #[serde(default)]
    period: Period,
    page: Option<std::num::NonZeroU32>,
}

impl BoardPage<'_> {
    fn is_showing(&self, period: &str) -> bool {
        self.period == period
    }

    fn is_own(&self, standing: &Standing) -> bool {
        let Some(own) = &self.own else { return false };
        // Two players can have their scores from one game.
        own.standing.session == standing.session && own.standing.name == standing.name
    }

    /// The places around the player's own, if that is not on this page.
    fn neighbours_off_page(&self) -> Option<&[Standing]> {
        if self.standings.iter().any(|standing| self.is_own(standing)) {
            return None;
        }
        Some(&self.own.as_ref()?.neighbours)
    }
}

#[get("/leaderboards")]
async fn show_first_board(site: SiteData) -> Result<HttpResponse> {
    let first = site.scores().boards().first().ok_or_else(|| Failure::not_found("leaderboard"))?;
    Ok(site.settings.links.redirect(&format!("/leaderboards/{}", first.id)))
}

#[get("/leaderboards/{board}")]
async fn show_board(site: SiteData, frame: Frame, board: Id, Query(query): Query<BoardQuery>) -> Result<HttpResponse> {
    let board = site.scores().board(&board)?;
    let page = query.page.map_or(1, u32::from);
    let offset = i64::from(page - 1) * ROWS as i64;
    let mut standings = site.scores().standings(board, query.period, offset, ROWS + 1).await?;
    let has_more = standings.len() > ROWS;
    standings.truncate(ROWS);
    let viewer = frame.viewer.as_ref().map(|player| player.id);
    let own = site.scores().own_standing(board, query.period, viewer).await?;
    let frame = &frame;
    let (period, _label) = PERIODS[query.period as usize];
    let review = site.game(board.game.0).map(|game| &game.review).filter(|review| review.is_public);
    render(frame, &BoardPage { frame, board, review, period, standings, own, page, has_more })
}

#[get("/players/{name}")]
async fn show_profile(site: SiteData, frame: Frame, name: Id) -> Result<HttpResponse> {
    let account = site.accounts().named(&name).await?;
    let (_, places) = site.scores().profile(account.id).await?;
    render(&frame, &ProfilePage { frame: &frame, name: account.name, places })
}

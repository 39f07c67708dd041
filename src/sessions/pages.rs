//! The games that a player has left unfinished: finding them again, and discarding one.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use jiff::Timestamp;
use serde::Deserialize;

use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::extract::Query;
use crate::web::frame::{Frame, NextPath, render};
use crate::web::links::game_path;
use crate::web::notice::Notice;
use crate::web::site::{Site, SiteData};

const ROWS: usize = 20;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_unfinished).service(discard_game);
}

/// Some of a player's unfinished games, the latest played first.
#[derive(Default)]
pub struct Unfinished {
    pub games: Vec<UnfinishedGame>,
    pub has_more: bool,
}

pub struct UnfinishedGame {
    /// The key of its game's name.
    pub title: &'static str,
    pub path: String,
    pub played_at: Timestamp,
    /// `None` if the game is damaged.
    pub summary: Option<String>,
    pub can_be_discarded: bool,
    pub is_one_try: bool,
}

impl UnfinishedGame {
    /// Where to post to be rid of it.
    pub fn discard_path(&self) -> String {
        format!("{}/discard", self.path)
    }
}

impl Unfinished {
    /// One page of them, counting from 0, where a page has `rows` games.
    pub async fn of(site: &Site, player: &Player, page: u32, rows: usize) -> Result<Self> {
        let offset = i64::from(page) * rows as i64;
        let listed = site.sessions().unfinished(player, offset, rows + 1).await?;
        let mut games = Vec::new();
        for row in listed.iter().take(rows) {
            let Some(game) = site.game(&row.game) else { continue };
            let summary = match site.any_game(game.id).summarize(player, &row.id).await {
                Err(failure) if failure.is_damage() => None,
                // One that cannot be loaded just now is still worth a link.
                summary => Some(summary.unwrap_or_default()),
            };
            games.push(UnfinishedGame {
                title: game.words.title,
                path: game_path(game.id, &row.id),
                played_at: timestamp(row.updated_at),
                can_be_discarded: !row.is_one_try || summary.is_none(),
                is_one_try: row.is_one_try,
                summary,
            });
        }
        Ok(Self { games, has_more: listed.len() > rows })
    }
}

#[derive(Template)]
#[template(path = "sessions/unfinished.html")]
struct UnfinishedPage<'a> {
    frame: &'a Frame,
    unfinished: Unfinished,
    page: u32,
}

#[derive(Deserialize)]
struct PageQuery {
    page: Option<std::num::NonZeroU16>,
}

#[get("/games")]
async fn show_unfinished(
    site: SiteData,
    frame: Frame,
    player: Player,
    Query(query): Query<PageQuery>,
) -> Result<HttpResponse> {
    let page = query.page.map_or(1, |page| page.get().into());
    let unfinished = Unfinished::of(&site, &player, page - 1, ROWS).await?;
    let frame = &frame.translated().live();
    render(frame, &UnfinishedPage { frame, unfinished, page })
}

#[post("/{game}/games/{id}/discard")]
async fn discard_game(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    path: web::Path<(String, String)>,
    NextPath(next): NextPath,
) -> Result<HttpResponse> {
    let (game, id) = &*path;
    let game = site.game_in_path(game)?;
    site.any_game(game).discard(&player, id).await?;
    Ok(Notice::Discarded.on(&request, &next))
}

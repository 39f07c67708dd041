//! The front page: each game, and any that were left unfinished.

use std::cmp::Reverse;

use actix_web::{HttpResponse, get, post, web};
use askama::Template;

use super::frame::{Frame, render, when};
use crate::accounts::Player;
use crate::base::failure::Result;
use crate::base::pages::Window;
use crate::play::{SessionListing, Status};
use crate::scores::MaxScores;
use crate::server::identity::Visitor;
use crate::server::links::game_path;
use crate::server::registration::Registry;
use crate::server::site::{Shared, Site};

/// How many unfinished games of each kind are offered.
const OFFERED: usize = 4;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_home).service(discard_game);
}

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    frame: &'a Frame,
    bests: MaxScores,
    unfinished: Vec<Unfinished>,
}

struct Unfinished {
    title: &'static str,
    path: String,
    listing: SessionListing,
    /// `None` if the game is damaged.
    summary: Option<String>,
}

#[get("/")]
async fn show_home(site: Shared, registry: web::Data<Registry>, Visitor(visitor): Visitor) -> Result<HttpResponse> {
    let (bests, unfinished) = match &visitor {
        Some(player) => (site.scores.max_scores(player.id).await?, unfinished(&site, &registry, player).await?),
        None => Default::default(),
    };
    let frame = &Frame::new(&site, "home", visitor);
    render(frame, &HomePage { frame, bests, unfinished })
}

#[post("/{game}/games/{id}/discard")]
async fn discard_game(
    site: Shared,
    registry: web::Data<Registry>,
    player: Player,
    path: web::Path<(String, String)>,
) -> Result<HttpResponse> {
    let (game, id) = &*path;
    (registry.find(game)?.sessions.discard)(&site, &player, id).await?;
    Ok(site.settings.links.redirect("/"))
}

async fn unfinished(site: &Site, registry: &Registry, player: &Player) -> Result<Vec<Unfinished>> {
    let mut games = Vec::new();
    for registration in &registry.0 {
        let game = &registration.game;
        for listing in site.sessions.list(player, game.id, Some(Status::Playing), Window::newest(OFFERED)).await? {
            let summary = match (registration.sessions.summarize)(site, player, &listing.id).await {
                Err(failure) if failure.is_damage() => None,
                // One that cannot be loaded just now is still worth a link.
                summary => Some(summary.unwrap_or_default()),
            };
            games.push(Unfinished { title: game.title, path: game_path(game.id, &listing.id), listing, summary });
        }
    }
    games.sort_by_key(|game| Reverse(game.listing.updated_at));
    Ok(games)
}

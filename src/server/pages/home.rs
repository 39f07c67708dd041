//! The front page: the three games, and any that were left unfinished.

use std::cmp::Reverse;

use actix_web::{HttpResponse, get, web};
use askama::Template;

use super::{Frame, Site, game_path, render, when};
use crate::accounts::Player;
use crate::failure::Result;
use crate::games::GameKind;
use crate::games::fiction::Fiction;
use crate::games::hangman::Hangman;
use crate::games::invaders::Invaders;
use crate::play::{SessionListing, Status};
use crate::scores::MaxScores;
use crate::server::identity::Visitor;

/// How many unfinished games of each kind are offered.
const OFFERED: usize = 4;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_home);
}

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    frame: &'a Frame,
    bests: MaxScores,
    unfinished: Vec<(SessionListing, String)>,
}

#[get("/")]
async fn show_home(site: Site, Visitor(visitor): Visitor) -> Result<HttpResponse> {
    let (mut bests, mut unfinished) = (MaxScores::default(), Vec::new());
    if let Some(player) = &visitor {
        bests = site.scores.max_scores(player.id).await?;
        for game in GameKind::ALL {
            for listing in site.sessions.list(player, game, Some(Status::Playing), (i64::MAX, OFFERED)).await? {
                let summary = summarise(&site, player, &listing).await?;
                unfinished.push((listing, summary));
            }
        }
        unfinished.sort_by_key(|(listing, _)| Reverse(listing.updated_at));
    }
    let frame = &Frame::new("home", visitor);
    render(frame, &HomePage { frame, bests, unfinished })
}

async fn summarise(site: &Site, player: &Player, listing: &SessionListing) -> Result<String> {
    Ok(match listing.game {
        GameKind::Hangman => {
            let view = site.sessions.load::<Hangman>(player, &listing.id).await?.view().view;
            format!("{}, round {}", view.list_name, view.round.number)
        }
        GameKind::Invaders => {
            let view = site.sessions.load::<Invaders>(player, &listing.id).await?.view().view;
            format!("Wave {}, {} points", view.wave, view.score)
        }
        GameKind::Fiction => {
            let view = site.sessions.load::<Fiction>(player, &listing.id).await?.view().view;
            format!("{}: {}", view.title, view.location.name)
        }
    })
}

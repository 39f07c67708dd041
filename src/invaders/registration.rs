//! What the site knows of Space Invasion.

use std::sync::Arc;

use actix_web::web;
use async_trait::async_trait;
use parlour_invaders::seated::SeatedGame;
use parlour_invaders::{BOARD, BOT_BOARD, DUO_BOARD};
use utoipa_actix_web::service_config::ServiceConfig;

use super::contest::InvadersContests;
use super::hosting::Library;
use super::pace::Pace;
use super::store::SeatNames;
use super::{InvadersFeature, api, pages};
use crate::base::failure::Result;
use crate::db::registration::{StoredData, Table};
use crate::sessions::{GameSessions, Hosted};
use crate::web::feature::{Feature, HotRoute};
use crate::web::game::{Board, GameInfo, GameWords, Review};
use crate::web::site::Site;

impl Site {
    pub fn invaders(&self) -> &GameSessions<SeatedGame> {
        self.sessions_of()
    }
}

/// All that it stores is in sessions and scores.
impl StoredData for InvadersFeature {
    fn tables(&self) -> &'static [Table] {
        &[]
    }
}

#[async_trait(?Send)]
impl Feature for InvadersFeature {
    fn game(&self) -> Option<GameInfo> {
        let board = |id: &str, title: &str| Board { id: id.into(), title: title.into(), game: SeatedGame::ID };
        Some(GameInfo {
            id: SeatedGame::ID,
            title: "Space Invasion",
            words: GameWords {
                title: "invaders-title",
                menu_title: "invaders-menu",
                blurb: "invaders-blurb",
                invitation: "invaders-invitation",
            },
            art: "art/invaders.svg",
            boards: vec![board(BOARD, "Space Invasion"), board(DUO_BOARD, "Two ships"), board(BOT_BOARD, "Bots")],
            review: Review { label: "review-replay", folder: "replays", is_public: true },
        })
    }

    async fn open(&self, site: &mut Site) -> Result<()> {
        let library = Library { pace: Pace::new(site.store.clock.now()), names: SeatNames::start(&site.store) };
        site.host::<SeatedGame>(Arc::new(library));
        site.add_contest_game(&InvadersContests);
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::routes(config);
    }

    /// Compressing ten small answers a second for every live player would cost more than playing their games.
    fn hot_route(&self) -> Option<HotRoute> {
        Some(HotRoute {
            pattern: "/api/v1/invaders/sessions/{id}/ticks",
            add: |config| {
                config.service(api::games::play_ticks);
            },
        })
    }
}

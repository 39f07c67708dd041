//! Space Invasion, on the web.

mod api;
mod pages;
mod together;
mod together_api;

use parlour_invaders::sortie::Sortie;
use parlour_invaders::{BOARD, BOT_BOARD, DUO_BOARD};

use crate::play::Hosted;
use crate::scores::Board;
use crate::server::registration::{HotRoute, Registration, SessionTasks};
use crate::server::site::{GameInfo, GameWords, Review};

/// All that the site knows of Space Invasion.
pub fn registration() -> Registration {
    let board = |id: &str, title: &str| Board { id: id.into(), title: title.into(), game: Sortie::ID };
    Registration {
        game: GameInfo {
            id: Sortie::ID,
            title: "Space Invasion",
            words: GameWords {
                title: "invaders-title",
                menu_title: "invaders-menu",
                blurb: "invaders-blurb",
                invitation: "invaders-invitation",
            },
            art: "art/invaders.svg",
            boards: vec![board(BOARD, "Space Invasion"), board(DUO_BOARD, "Two ships"), board(BOT_BOARD, "Bots")],
            review: Review { label: "Replay", folder: "replays", is_public: true },
        },
        sessions: SessionTasks::of::<Sortie>(),
        api: |config| {
            config.configure(api::routes).configure(together_api::routes);
        },
        pages: |config| {
            config.configure(pages::routes).configure(together::routes);
        },
        // Compressing ten small answers a second for every live player would cost more than playing their games.
        hot_route: Some(HotRoute {
            pattern: "/api/v1/invaders/sessions/{id}/ticks",
            add: |config| {
                config.service(api::play_ticks);
            },
        }),
        belongings: Vec::new(),
        upkeep: None,
    }
}

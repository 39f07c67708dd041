//! Hangman, its lists and its rooms, on the web.

mod api;
mod game;
mod invitation;
mod list;
mod list_editor;
mod list_upload;
mod lists_api;
mod results_api;
mod rooms;
mod slate;
mod welcome;

use futures_util::FutureExt;
use parlour_hangman::{BOARD, DAILY_BOARD, Hangman};

use crate::play::Hosted;
use crate::scores::Board;
use crate::server::registration::{Belongings, Registration, SessionTasks};
use crate::server::site::{GameInfo, GameWords, Review};

/// All that the site knows of hangman.
pub fn registration() -> Registration {
    let board = |id: &str, title: &str| Board { id: id.into(), title: title.into(), game: Hangman::ID };
    Registration {
        game: GameInfo {
            id: Hangman::ID,
            title: "Hangman",
            words: GameWords {
                title: "hangman-title",
                menu_title: "hangman-title",
                blurb: "hangman-blurb",
                invitation: "hangman-invitation",
            },
            art: "art/hangman.svg",
            boards: vec![board(BOARD, "Hangman"), board(DAILY_BOARD, "Daily phrase")],
            review: Review { label: "Game", folder: "games", is_public: false },
        },
        sessions: SessionTasks::of::<Hangman>(),
        api: |config| {
            config.configure(api::routes).configure(lists_api::routes).configure(results_api::routes);
            config.configure(rooms::api_routes);
        },
        pages: |config| {
            // The upload form comes before the list whose id would be `new`.
            let playing = [welcome::routes, invitation::routes, game::routes, rooms::pages];
            for routes in playing.into_iter().chain([list_upload::routes, list::routes, list_editor::routes]) {
                routes(config);
            }
        },
        hot_route: None,
        belongings: vec![
            Belongings {
                key: "lists",
                export: |site, player, sink| lists_api::export(site, player, sink).boxed_local(),
            },
            Belongings {
                key: "rounds",
                export: |site, player, sink| results_api::export_own_rounds(site, player, sink).boxed_local(),
            },
            Belongings {
                key: "rooms",
                export: |site, player, sink| rooms::export_hosted(site, player, sink).boxed_local(),
            },
            Belongings {
                key: "seats",
                export: |site, player, sink| rooms::export_joined(site, player, sink).boxed_local(),
            },
        ],
        upkeep: Some(|site| {
            Box::pin(async {
                site.store.sweep_editions().await?;
                site.rooms.sweep().await
            })
        }),
    }
}

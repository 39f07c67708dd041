//! Hangman and its lists, on the web.

mod api;
mod game;
mod invitation;
mod list;
mod list_editor;
mod list_upload;
mod lists_api;
mod results_api;
mod welcome;

use futures_util::{FutureExt, TryFutureExt};

use crate::games::GameKind;
use crate::games::hangman::{BOARD, DAILY_BOARD, Hangman};
use crate::play::Hosted;
use crate::scores::Board;
use crate::server::registration::{Belongings, Registration, SessionTasks};
use crate::server::site::{GameInfo, Review};

/// All that the site knows of hangman.
pub fn registration() -> Registration {
    let board = |id: &str, title: &str| Board { id: id.into(), title: title.into(), game: Hangman::ID };
    Registration {
        game: GameInfo {
            id: Hangman::ID,
            title: GameKind::Hangman.title(),
            menu_title: "Hangman",
            blurb: "Find the phrase in under seven misses. Play ours, the daily one, or your own list in any alphabet.",
            invitation: "Lists and rules",
            art: "art/hangman.svg",
            boards: vec![board(BOARD, "Hangman"), board(DAILY_BOARD, "Daily phrase")],
            review: Review { label: "Game", folder: "games", is_public: false },
        },
        sessions: SessionTasks::of::<Hangman>(),
        api: |config| {
            config.configure(api::routes).configure(lists_api::routes).configure(results_api::routes);
        },
        pages: |config| {
            // The upload form comes before the list whose id would be `new`.
            let playing = [welcome::routes, invitation::routes, game::routes];
            for routes in playing.into_iter().chain([list_upload::routes, list::routes, list_editor::routes]) {
                routes(config);
            }
        },
        hot_route: None,
        belongings: Some(Belongings {
            key: "lists",
            export: |site, player, sink| lists_api::export(site, player, sink).boxed_local(),
        }),
        upkeep: Some(|site| site.store.sweep_editions().err_into().boxed_local()),
    }
}

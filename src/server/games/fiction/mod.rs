//! Stories, on the web.

mod api;
mod authors_api;
mod editor;
mod files_api;
mod reading;
mod shelf;
mod stories_api;
mod story_map;
mod typesetting;

use futures_util::{FutureExt, TryFutureExt};
use parlour_fiction::board;

use crate::play::Hosted;
use crate::play::fiction::StoryGame;
use crate::scores::Board;
use crate::server::registration::{Belongings, Registration, SessionTasks};
use crate::server::site::{GameInfo, GameWords, Review};
use crate::stories::BUILT_IN_STORIES;

/// All that the site knows of interactive fiction.
pub fn registration() -> Registration {
    let boards =
        BUILT_IN_STORIES.map(|story| Board { id: board(story.id), title: story.title.into(), game: StoryGame::ID });
    Registration {
        game: GameInfo {
            id: StoryGame::ID,
            title: "Stories",
            words: GameWords {
                title: "fiction-title",
                menu_title: "fiction-title",
                blurb: "fiction-blurb",
                invitation: "fiction-invitation",
            },
            art: "art/fiction.svg",
            boards: boards.into(),
            review: Review { label: "Transcript", folder: "games", is_public: false },
        },
        sessions: SessionTasks::of::<StoryGame>(),
        api: |config| {
            config.configure(api::routes).configure(stories_api::routes).configure(files_api::routes);
            config.configure(authors_api::routes);
        },
        pages: |config| {
            config.configure(reading::routes).configure(shelf::routes).configure(editor::routes);
        },
        hot_route: None,
        belongings: vec![Belongings {
            key: "stories",
            export: |site, player, sink| files_api::export(site, player, sink).boxed_local(),
        }],
        upkeep: Some(|site| site.store.sweep_story_versions().err_into().boxed_local()),
    }
}

//! What the games are played on: phrase lists and stories, built in or uploaded.

mod built_in;
pub mod import;
mod lists;
mod results;
mod stories;

use std::sync::Arc;
use std::time::Duration;

use quick_cache::sync::Cache;

pub use built_in::{BUILT_IN_STORIES, DEFAULT_LIST, built_in_phrases};
pub use lists::{ListChange, MAX_LIST_NAME_CHARS, NewList};
pub use results::Results;
pub use stories::{Upload, report_for, story_text};

use crate::failure::{Failure, Result};
use crate::games::dice::Seed;
use crate::games::fiction::Story;
use crate::games::hangman::Alphabet;
use crate::limits::{Limits, Rate};
use crate::store::{ListRow, PlayerId, Store, StoryRow};
use crate::workers::Workers;

/// Every list and story.
pub struct Library {
    store: Store,
    limits: Limits,
    uploads: Rate<PlayerId>,
    /// Reads lists, one at a time: a large one takes a second, and much memory.
    readers: Workers,
    /// Checks stories, likewise.
    checkers: Workers,
    narrators: Workers,
    built_in_stories: Vec<StoryRow>,
    stories: Cache<String, Arc<Story>>,
    built_in_lists: Vec<ListRow>,
    alphabets: Cache<String, Arc<Alphabet>>,
    daily_seed: Seed,
}

impl Library {
    /// Opens the library, and stores this release's built-in content in it.
    pub async fn open(store: Store, limits: Limits) -> Result<Self> {
        let secret = store.setting("daily_seed", &rand::random::<u64>().to_string()).await?;
        Ok(Self {
            built_in_lists: built_in::install_lists(&store).await?,
            daily_seed: Seed::from_bits(secret.parse().map_err(Failure::fault)?),
            uploads: Rate::new(limits, 100, Duration::from_secs(10), "You have sent a great many files"),
            built_in_stories: built_in::install_stories(&store).await?,
            readers: Workers::in_background(1, 40),
            checkers: Workers::in_background(1, 8),
            narrators: Workers::new(4, 512),
            stories: Cache::new(64),
            alphabets: Cache::new(1000),
            store,
            limits,
        })
    }

    /// Orders the daily phrases. Each site has its own, so the source code does not give them away.
    pub fn daily_seed(&self) -> Seed {
        self.daily_seed
    }
}

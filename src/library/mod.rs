//! What the games are played on: phrase lists and stories, built in or uploaded.

mod built_in;
pub mod import;
mod lists;
mod results;

use std::sync::Arc;
use std::time::Duration;

use quick_cache::sync::Cache;

pub use built_in::DEFAULT_LIST;
pub use lists::{ListChange, MAX_LIST_NAME_CHARS, NewList};
pub use results::Results;

use crate::failure::{Failure, Result};
use crate::games::dice::Seed;
use crate::games::hangman::Alphabet;
use crate::limits::{Limits, Rate};
use crate::store::{ListRow, PlayerId, Store};
use crate::workers::Workers;

/// Every list and story.
pub struct Library {
    store: Store,
    limits: Limits,
    uploads: Rate<PlayerId>,
    /// Reads and checks uploads, one at a time: each can take a second or two, and much memory.
    readers: Workers,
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
            readers: Workers::new(1, 40),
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

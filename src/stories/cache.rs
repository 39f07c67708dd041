//! Stories ready to play, and the guides behind their hints. Each is made once, however many ask for it together.

use std::sync::Arc;
use std::time::Duration;

use futures_util::TryStreamExt;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::stored::Damaged;
use parlour_fiction::{HINT_INDEX_ALLOWANCE, HintIndex, Story};
use parlour_reading::{Contents, Engine, Resources};
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

use super::built_in::{BUILT_IN_STORIES, BuiltInStory};
use super::{Format, LoadedStory, Stories};
use crate::base::failure::{Failure, Result};
use crate::base::shares::Owner;
use crate::base::text;
use crate::base::work::Lane;
use crate::db::error::StoreError;

/// A stored story has been accepted once, and must go on loading, however long that takes.
const LOAD_ALLOWANCE: Allowance = Allowance { steps: u64::MAX, bytes: Lane::LONG_BYTES };
/// If the one who is making something fails, the next asker tries. This bounds the wait for them all.
const PATIENCE: Duration = Duration::from_secs(25);
const STORY_CACHE_BYTES: u64 = 64 << 20;
const GUIDE_CACHE_BYTES: u64 = 8 << 20;

/// What is kept in memory, by the id of a version.
pub struct StoryCache {
    /// These are never pushed out, so nobody's upload can make them wait.
    built_in: Vec<(String, Arc<LoadedStory>)>,
    stories: SizedCache<LoadedStory>,
    guides: SizedCache<HintIndex>,
}

impl StoryCache {
    pub fn new() -> Result<Self> {
        let mut built_in = Vec::new();
        for BuiltInStory { source, .. } in BUILT_IN_STORIES {
            let story = Story::load(source).map_err(|_| Failure::fault("a built-in story has mistakes"))?;
            built_in.push((text::digest(source), Arc::new(LoadedStory::Toml(story.into()))));
        }
        Ok(Self { built_in, stories: SizedCache::new(STORY_CACHE_BYTES)?, guides: SizedCache::new(GUIDE_CACHE_BYTES)? })
    }

    fn built_in(&self, version: &str) -> Option<&Arc<LoadedStory>> {
        self.built_in.iter().find(|(id, _)| id == version).map(|(_, story)| story)
    }
}

impl Stories {
    /// One version of a story, ready to play. If it has to be loaded, that work is charged to the asker.
    pub async fn version(&self, asker: Owner, version: &str) -> Result<Arc<LoadedStory>> {
        if let Some(story) = self.cache.built_in(version) {
            return Ok(story.clone());
        }
        let load = async {
            let row = match self.store.story_version(version).await {
                Err(StoreError::Gone) => return Err(Damaged::because("its story is missing").into()),
                row => row?,
            };
            let loaded = match Format::of(&row.format) {
                Format::Toml => self.load_toml(asker, row.source).await?,
                Format::Zcode => self.load_compiled(asker, version, &row.source, LoadedStory::Zcode).await?,
                Format::Glulx => self.load_compiled(asker, version, &row.source, LoadedStory::Glulx).await?,
            };
            Ok(loaded.ok_or_else(|| Damaged::because("its story does not load"))?)
        };
        self.cache.stories.get_or_make(version, load).await
    }

    /// The story and the memory that it takes, unless it does not load.
    async fn load_toml(&self, asker: Owner, source: String) -> Result<Option<(LoadedStory, usize)>> {
        let bytes = Story::kept_bytes(source.len());
        let load = move |budget: &Budget| Story::load_within(&source, budget).ok()?.ok();
        let story = self.work.run_growing(asker, LOAD_ALLOWANCE, load).await?.release();
        Ok(story.map(|story| (LoadedStory::Toml(story.into()), bytes)))
    }

    /// The story and the memory that it takes, unless it does not load. Its pictures and sounds are not read.
    async fn load_compiled<E: Engine>(
        &self,
        asker: Owner,
        version: &str,
        contents: &str,
        wrap: fn(Arc<E>) -> LoadedStory,
    ) -> Result<Option<(LoadedStory, usize)>> {
        // Any more than these would hold up the quick lane.
        const MAX_QUICK_BYTES: usize = 2 << 20;
        const MAX_QUICK_CHUNKS: usize = 16;

        let Ok(contents) = serde_json::from_str::<Contents>(contents) else { return Ok(None) };
        let is_small = contents.loaded_bytes() <= MAX_QUICK_BYTES && contents.data.len() <= MAX_QUICK_CHUNKS;
        let lane = if is_small { Lane::Quick } else { Lane::Short };
        let reservation = self.work.admit(asker, lane, 3 * contents.loaded_bytes()).await?;
        let code: Vec<u8> = self.bytes(version, contents.code).try_concat().await?;
        let mut resources = Resources { pictures: contents.pictures, data: Vec::new() };
        for chunk in contents.data {
            let bytes = self.bytes(version, chunk.place.clone()).try_concat().await?;
            resources.data.push((chunk, bytes));
        }
        let load = move |_: &Budget| {
            let story = E::load(code, resources).ok()?;
            // It is worked out when it is first asked for, which should not be while a page is being drawn.
            story.vocabulary();
            Some(story)
        };
        let Some(story) = reservation.run(LOAD_ALLOWANCE, load).await?.release() else { return Ok(None) };
        let bytes = story.loaded_bytes();
        Ok(Some((wrap(story.into()), bytes)))
    }

    /// The guide to one version of a story.
    pub async fn guide(&self, asker: Owner, version: &str, story: &Arc<Story>) -> Result<Arc<HintIndex>> {
        let is_built_in = self.cache.built_in(version).is_some();
        let owner = if is_built_in { Owner::Site } else { asker };
        let story = story.clone();
        let search = async {
            let search =
                self.work.run(owner, Lane::Short, HINT_INDEX_ALLOWANCE, move |budget| HintIndex::of(&story, budget));
            let guide = search.await?.release();
            let bytes = guide.bytes();
            Ok((guide, bytes))
        };
        self.cache.guides.get_or_make(version, search).await
    }
}

/// A cache that is bounded by the memory of its items.
struct SizedCache<Item>(Cache<String, (Arc<Item>, usize), ByBytes>);

#[derive(Clone)]
struct ByBytes;

impl<Item> Weighter<String, (Arc<Item>, usize)> for ByBytes {
    fn weight(&self, _: &String, &(_, bytes): &(Arc<Item>, usize)) -> u64 {
        /// For its key, and its place in the cache.
        const OVERHEAD: u64 = 256;
        OVERHEAD + bytes as u64
    }
}

impl<Item> SizedCache<Item> {
    fn new(bytes: u64) -> Result<Self> {
        // Each shard would have only its part of the room, too little for a large story.
        let options = OptionsBuilder::new().shards(1).estimated_items_capacity(100).weight_capacity(bytes).build();
        let options = options.map_err(Failure::fault)?;
        Ok(Self(Cache::with_options(options, ByBytes, DefaultHashBuilder::default(), DefaultLifecycle::default())))
    }

    /// The item with this key. Of those who miss it together, one runs `make`, which also gives its size.
    async fn get_or_make(&self, key: &str, make: impl Future<Output = Result<(Item, usize)>>) -> Result<Arc<Item>> {
        if let Some((item, _)) = self.0.get(key) {
            return Ok(item);
        }
        let make_shared = async { make.await.map(|(item, bytes)| (Arc::new(item), bytes)) };
        let waiting = tokio::time::timeout(PATIENCE, self.0.get_or_insert_async(key, make_shared));
        let made = Box::pin(waiting).await.map_err(|_| Failure::overloaded())?;
        let (item, _bytes) = made?;
        Ok(item)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[tokio::test]
    async fn what_many_ask_for_together_is_made_once() {
        let cache = SizedCache::new(1 << 20).unwrap();
        let made = AtomicUsize::new(0);
        let make = || async {
            tokio::task::yield_now().await;
            Ok((made.fetch_add(1, Ordering::SeqCst), 100))
        };
        let answers = futures_util::future::join_all((0..35).map(|_| cache.get_or_make("key", make()))).await;
        assert!(answers.into_iter().all(|answer| *answer.unwrap() == 0));
        assert_eq!(made.into_inner(), 1);
    }
}

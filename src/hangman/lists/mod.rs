//! Phrase lists, built in or uploaded.

mod built_in;
mod common_words;
mod editing;
mod results;
mod rows;

use std::sync::Arc;

use futures_util::Stream;
use futures_util::{StreamExt, TryStreamExt};
use parlour_core::dice::Seed;
use parlour_core::stored::Damaged;
use parlour_hangman::{Alphabet, Phrase};
use parlour_wordlist::{ErrorKind, ImportError, Skipped};
use quick_cache::sync::Cache;

use super::store::lists::ListRow;
use super::store::usage::ListUsage;
use crate::base::failure::{Failure, Kind, Mistake, Result};
use crate::base::limits::{Limiter, Limits};
use crate::base::player::Player;
use crate::base::work::Scheduler;
use crate::base::{paging, text};
use crate::db::error::StoreError;
use crate::db::{Quota, Store};

pub use built_in::{DEFAULT_LIST, built_in_phrases};
pub use common_words::{COMMON_WORDS, COMMON_WORDS_FILE, COMMON_WORDS_ID};
pub use editing::ListChange;
pub use editing::MAX_LIST_NAME_CHARS;
pub use editing::NewList;
pub use editing::Preview;
pub use results::{Counted, PlayerResult, Results};
pub use rows::{ROWS_PER_PAGE, RowEdit, options_for_typed_words};

const KEYBOARD_ONLY: &str = "keyboard:";

/// Every list.
pub struct Lists {
    store: Store,
    work: Scheduler,
    pub(super) limiter: Limiter,
    built_in: Vec<ListRow>,
    alphabets: Cache<String, Arc<Alphabet>>,
    daily_seed: Seed,
}

impl Lists {
    /// Refuses what would take a player past a quota on lists or rooms.
    pub fn quota(&self) -> impl Quota<ListUsage> {
        |usage: ListUsage| usage.check(self.limiter.limits)
    }

    /// Opens the lists, and stores this release's built-in ones among them.
    pub async fn open(store: Store, work: Scheduler, limits: Limits) -> Result<Self> {
        let secret = store.setting("daily_seed", &rand::random::<u64>().to_string()).await?;
        Ok(Self {
            built_in: built_in::install(&store).await?,
            daily_seed: Seed::from_bits(secret.parse().map_err(Failure::fault)?),
            limiter: Limiter::new(limits, &store.clock),
            alphabets: Cache::new(1000),
            store,
            work,
        })
    }

    /// Orders the daily phrases. Each site has its own, so the source code does not give them away.
    pub fn daily_seed(&self) -> Seed {
        self.daily_seed
    }

    /// The built-in lists, and then those that admins have put on the site's shelf.
    pub async fn offered(&self) -> Result<Vec<ListRow>> {
        Ok([self.built_in.clone(), self.store.shelved_lists().await?].concat())
    }

    pub fn built_in_ids(&self) -> Vec<&str> {
        self.built_in.iter().map(|list| list.id.as_str()).collect()
    }

    pub fn is_built_in(&self, id: &str) -> bool {
        id == COMMON_WORDS_ID || self.built_in.iter().any(|list| list.id == id)
    }

    /// A list, as a viewer may see it. Whoever has its id may play it, unless it is a pupil's and they are no classmate.
    pub async fn find_for(&self, viewer: Option<&Player>, id: &str) -> Result<ListRow> {
        let list = self.find(id).await?;
        if self.store.may_see(viewer, list.owner_id).await? { Ok(list) } else { Err(Failure::not_found("list")) }
    }

    /// Any list. The caller decides who may see it.
    pub async fn find(&self, id: &str) -> Result<ListRow> {
        if let Some(list) = self.built_in.iter().find(|list| list.id == id) {
            return Ok(list.clone());
        }
        let list = if text::is_id(id) { self.store.list(id).await? } else { None };
        list.ok_or_else(|| Failure::not_found("list"))
    }

    /// A list, if it is the player's own.
    pub async fn own(&self, player: &Player, id: &str) -> Result<ListRow> {
        let list = self.find(id).await?;
        if list.owner_id != Some(player.id) {
            return Err(Failure::not_found("list of yours"));
        }
        Ok(list)
    }

    /// A list whose phrases a viewer may read: their own, or one that the site offers to all.
    pub async fn find_readable(&self, viewer: Option<&Player>, id: &str) -> Result<ListRow> {
        if let Some(list) = self.offered().await?.into_iter().find(|list| list.id == id) {
            return Ok(list);
        }
        self.own(viewer.ok_or_else(|| Failure::not_found("list of yours"))?, id).await
    }

    /// The player's lists and challenges, newest first.
    pub async fn of(&self, player: &Player) -> Result<Vec<ListRow>> {
        Ok(self.store.lists_of(player.id).await?)
    }

    /// A list's phrases, which only its owner should see.
    pub fn phrases(&self, list: &ListRow) -> impl Stream<Item = Result<Phrase>> {
        paging::items(0, async |page| Ok(self.store.phrases(&list.edition, page).await?))
    }

    pub async fn first_phrases(&self, list: &ListRow, count: usize) -> Result<Vec<Phrase>> {
        self.phrases(list).take(count).try_collect().await
    }

    /// One phrase of an edition, counting from 0.
    pub async fn phrase(&self, edition: &str, position: u32) -> Result<Phrase> {
        Ok(self.store.phrase(edition, position).await?)
    }

    /// What stands for an edition's id in a game that draws no phrase from a list, and so needs only a keyboard.
    pub fn keyboard_id(alphabet: &Alphabet) -> String {
        format!("{KEYBOARD_ONLY}{}:{}", alphabet.language().code(), alphabet.keys())
    }

    /// The keyboard of the edition that a game is played on.
    pub async fn alphabet(&self, edition: &str) -> Result<Arc<Alphabet>> {
        if let Some(alphabet) = self.alphabets.get(edition) {
            return Ok(alphabet);
        }
        if let Some((language, keys)) = edition.strip_prefix(KEYBOARD_ONLY).and_then(|rest| rest.split_once(':')) {
            return Ok(Arc::new(Alphabet::restore(language.parse().map_err(Damaged::because)?, keys.to_owned())));
        }
        let row = match self.store.edition(edition).await {
            Err(StoreError::Gone) => return Err(Damaged::because("its list is missing").into()),
            row => row?,
        };
        let language = row.language.parse().map_err(Damaged::because)?;
        let alphabet = Arc::new(Alphabet::restore(language, row.keyboard));
        self.alphabets.insert(row.edition_id, alphabet.clone());
        Ok(alphabet)
    }
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        let refusal = match error.kind {
            ErrorKind::InvalidOption => Self::invalid(error.detail),
            ErrorKind::Unreadable => Self::new(Kind::Invalid, "unreadable_list", error.detail),
            ErrorKind::TooLarge => Self::too_large(error.detail),
        };
        Self { mistakes: error.skipped.iter().map(mistake).collect(), ..refusal }
    }
}

/// An entry that was left out, as a reason to refuse the whole list.
fn mistake(skipped: &Skipped) -> Mistake {
    let message = format!("“{}” cannot be used: {}.", skipped.text, skipped.reason);
    Mistake { line: skipped.line, message }
}

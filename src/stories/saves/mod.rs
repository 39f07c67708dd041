//! Saved games. Each belongs to a reader and a story, and outlives the game that it was made in.

mod saved;

use std::sync::Arc;

use async_trait::async_trait;
use parlour_core::budget::Budget;
use parlour_reading::quetzal::MAX_SAVE_BYTES;

use super::Stories;
use super::store::saves::{self as store, SaveRow, SaveState, SaveUsage};
use super::store::versions::StoryRow;
use crate::base::clock::Millis;
use crate::base::failure::{Failure, Result};
use crate::base::limits::Limits;
use crate::base::player::Player;
use crate::base::work::{Lane, SHORT_JOB};
use crate::base::{rates, text};
use crate::db;
use crate::db::chores::lock_player;
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;

pub use saved::{SaveFile, Saved};

pub const MAX_SAVES_OF_A_STORY: i64 = 100;
const MAX_SAVES: i64 = 1000;
const MAX_KILOBYTES: i64 = 16 << 10;
pub const MAX_SAVE_NAME_CHARS: usize = 60;

/// The story that a save is of, and the game that it is made in or brought to.
#[derive(Clone, Copy)]
pub struct SaveHome<'a> {
    pub story_id: &'a str,
    pub title: &'a str,
    pub version_id: &'a str,
    pub session_id: Option<&'a str>,
}

impl<'a> SaveHome<'a> {
    /// A story's present version, outside any game.
    pub fn of(story: &'a StoryRow) -> Self {
        Self { story_id: &story.id, title: &story.title, version_id: &story.version_id, session_id: None }
    }
}

/// A moment of a game, about to be kept.
pub struct Moment {
    pub saved: Saved,
    /// It is empty if that is not known.
    pub place: String,
    pub playthrough: Option<u32>,
}

/// A save that is ready to be stored, by itself or with the move that has made it.
pub struct NewSave {
    row: SaveRow,
    state: SaveState,
    limits: Limits,
}

impl NewSave {
    fn check_quotas(&self, usage: &SaveUsage) -> Result<()> {
        let kilobytes = (usage.bytes + self.state.state.len() as i64) >> 10;
        self.limits.check_quota(usage.of_story + 1, MAX_SAVES_OF_A_STORY, "saves of one story")?;
        self.limits.check_quota(usage.in_all + 1, MAX_SAVES, "saves in all")?;
        self.limits.check_quota(kilobytes, MAX_KILOBYTES, "KB of saves")
    }
}

#[async_trait]
impl Write for NewSave {
    async fn write(&self, transaction: &mut Transaction, _: Millis) -> db::Result<i64> {
        lock_player(transaction, self.row.player_id).await?;
        self.check_quotas(&store::usage(transaction, &self.row).await?)?;
        store::insert(transaction, &self.row, &self.state).await?;
        Ok(0)
    }
}

/// The name of a save that was given none.
fn default_name(place: &str) -> String {
    text::label(place, "A name", MAX_SAVE_NAME_CHARS).unwrap_or_else(|_| "Saved game".into())
}

fn valid_name(typed: &str) -> Result<String> {
    text::label(typed, "A save's name", MAX_SAVE_NAME_CHARS).map_err(|failure| failure.about("name"))
}

impl Stories {
    /// Checks that a reader has room for a save. A blank name counts as none.
    pub async fn new_save(&self, reader: &Player, home: SaveHome<'_>, moment: Moment, name: &str) -> Result<NewSave> {
        let name = if name.trim().is_empty() { default_name(&moment.place) } else { valid_name(name)? };
        let row = SaveRow {
            id: text::new_id(),
            player_id: reader.id,
            story_id: home.story_id.into(),
            title: home.title.into(),
            version_id: home.version_id.into(),
            session_id: home.session_id.map(str::to_owned),
            playthrough: moment.playthrough.map(i64::from),
            name,
            place: moment.place,
            created_at: self.store.clock.now(),
            has_file: moment.saved.has_file(),
        };
        let save = NewSave { row, state: moment.saved.encode(), limits: self.limiter.limits };
        // It is checked again as it is stored, but a refusal there would hold up the others in that commit.
        save.check_quotas(&self.store.save_usage(&save.row).await?)?;
        self.require_room(reader, save.state.state.len()).await?;
        Ok(save)
    }

    /// Refuses what a reader is adding too fast, or what the site has no room for.
    pub(super) async fn require_room(&self, reader: &Player, bytes: usize) -> Result<()> {
        self.limiter.spend(&rates::SAVES.to_player(reader.owner()))?;
        self.require_space(reader, bytes).await
    }

    pub(super) async fn require_space(&self, reader: &Player, bytes: usize) -> Result<()> {
        if reader.guest {
            Ok(self.store.require_space_for_guest(bytes).await?)
        } else {
            Ok(self.store.require_space_for_member(bytes).await?)
        }
    }

    pub async fn keep_save(&self, save: NewSave) -> Result<SaveRow> {
        self.store.write_alone(&save).await?;
        Ok(save.row)
    }

    /// Keeps a file as a save.
    pub async fn bring_save(
        &self,
        reader: &Player,
        home: SaveHome<'_>,
        file: Arc<[u8]>,
        name: &str,
    ) -> Result<SaveRow> {
        if file.len() > MAX_SAVE_BYTES {
            return Err(Failure::too_large(format!("A saved game can be {} MB at most.", MAX_SAVE_BYTES >> 20)));
        }
        let story = self.version(reader.owner(), home.version_id).await?;
        let version = home.version_id.to_owned();
        let read = move |_: &Budget| Saved::of_file(&story, &version, &file);
        let saved = self.work.run(reader.owner(), Lane::Short, SHORT_JOB, read).await?.release()?;
        let moment = Moment { saved, place: String::new(), playthrough: None };
        self.keep_save(self.new_save(reader, home, moment, name).await?).await
    }

    /// One of the reader's own saves.
    pub async fn own_save(&self, reader: &Player, id: &str) -> Result<SaveRow> {
        let save = if text::is_id(id) { self.store.save_of(reader.id, id).await? } else { None };
        save.ok_or_else(|| Failure::not_found("save"))
    }

    /// A reader's saves of a story, newest first. The story may have been deleted since.
    pub async fn saves(&self, reader: &Player, story: &str, limit: i64) -> Result<Vec<SaveRow>> {
        if !text::is_id(story) {
            return Err(Failure::not_found("story"));
        }
        Ok(self.store.saves_of_story(reader.id, story, limit).await?)
    }

    pub async fn open_save(&self, save: &SaveRow) -> Result<Saved> {
        let state = self.store.save_state(&save.id).await?.ok_or_else(|| Failure::not_found("save"))?;
        Ok(Saved::decode(&state)?)
    }

    pub async fn save_file(&self, save: &SaveRow) -> Result<SaveFile> {
        self.open_save(save).await?.to_file(&save.version_id)
    }

    pub async fn rename_save(&self, save: SaveRow, name: &str) -> Result<SaveRow> {
        let name = valid_name(name)?;
        self.store.rename_save(&save.id, &name).await?;
        Ok(SaveRow { name, ..save })
    }
}

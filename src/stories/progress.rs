//! How far a reader has come in each story, and so what Continue leads to.

use indexmap::IndexMap;

use super::Stories;
use super::store::reading::GameRow;
use super::store::saves::SaveRow;
use crate::base::clock::Millis;
use crate::base::failure::Result;
use crate::base::player::Player;

#[derive(Clone, Default)]
pub struct Progress {
    /// The game that was played last.
    pub game: Option<GameRow>,
    pub latest_save: Option<SaveRow>,
    pub save_count: usize,
}

impl Progress {
    pub fn unfinished_game(&self) -> Option<&GameRow> {
        self.game.as_ref().filter(|game| !game.finished)
    }

    pub fn can_continue(&self) -> bool {
        self.unfinished_game().is_some() || self.latest_save.is_some()
    }

    pub fn last_read_at(&self) -> Millis {
        let played_at = self.game.as_ref().map(|game| game.updated_at);
        played_at.max(self.latest_save.as_ref().map(|save| save.created_at)).unwrap_or_default()
    }
}

impl Stories {
    /// By each story's id, the one that was read last first.
    pub async fn progress(&self, reader: Option<&Player>) -> Result<IndexMap<String, Progress>> {
        let mut stories: IndexMap<String, Progress> = IndexMap::new();
        let Some(reader) = reader else { return Ok(stories) };
        for save in self.store.all_saves(reader.id).await? {
            let progress = stories.entry(save.story_id.clone()).or_default();
            progress.latest_save.get_or_insert(save);
            progress.save_count += 1;
        }
        for game in self.store.recent_story_games(reader.id).await? {
            let Some(story) = game.story_id() else { continue };
            let progress = stories.entry(story.to_owned()).or_default();
            // A game that has ended unsaved does not hide an earlier one that is still under way.
            if progress.game.is_none() || (!progress.can_continue() && !game.finished) {
                progress.game = Some(game);
            }
        }
        stories.sort_by_cached_key(|_, progress| std::cmp::Reverse(progress.last_read_at()));
        Ok(stories)
    }
}

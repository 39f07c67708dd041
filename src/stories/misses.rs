//! What readers typed that a story could not follow, for its author to learn from.

use parlour_fiction::Miss;
use serde::Serialize;
use utoipa::ToSchema;

use super::Stories;
use super::store::misses::MissRow;
use crate::base::clock;
use crate::base::failure::Result;
use crate::base::player::Player;

/// No sensible command is longer, and nor is a place's name.
const MAX_CHARS: usize = 80;

/// A command that failed for readers. Who they were is not kept.
#[derive(Serialize, ToSchema)]
pub struct FailedCommand {
    /// In small letters.
    pub command: String,
    /// The name of the place where it was given.
    pub place: String,
    /// How often it has failed there.
    pub times: i64,
    /// When it last did.
    #[schema(value_type = String, format = DateTime)]
    pub last_at: jiff::Timestamp,
}

impl Stories {
    /// Counts a reader's failed command. Their move stands even if this cannot be stored.
    pub async fn note_miss(&self, story: &str, reader: &Player, miss: &Miss) {
        if self.is_built_in(story) {
            return;
        }
        let command = shortened(&miss.command);
        let place = shortened(&miss.place);
        if let Err(cause) = self.store.count_miss(story, reader.id, &command, &place).await {
            tracing::warn!(%cause, "a failed command has not been counted");
        }
    }

    /// The commands that failed in one of the player's stories, the most frequent first.
    pub async fn failed_commands(&self, author: &Player, id: &str) -> Result<Vec<FailedCommand>> {
        let failed = |MissRow { command, place, times, seen_at }| FailedCommand {
            command,
            place,
            times,
            last_at: clock::timestamp(seen_at),
        };
        let story = self.own(author, id).await?;
        let misses = self.store.misses(&story.id).await?;
        Ok(misses.into_iter().map(failed).collect())
    }

    pub async fn forget_failed_commands(&self, author: &Player, id: &str) -> Result<()> {
        let story = self.own(author, id).await?;
        Ok(self.store.clear_misses(&story.id).await?)
    }
}

fn shortened(text: &str) -> String {
    text.chars().filter(|character| !character.is_control()).take(MAX_CHARS).collect()
}

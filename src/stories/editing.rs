//! Saving what has been written in the editor, without overwriting anything that its author has not seen.

use sha2::{Digest, Sha256};

use super::Stories;
use super::store::versions::StoryRow;
use super::uploading::{Destination, StoryFile, story_text};
use crate::base::clock::Millis;
use crate::base::failure::{Kind, Result};
use crate::base::player::Player;
use crate::base::text;

/// What a text in the editor began from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// A version of a story.
    Story { id: &'a str, version: &'a str },
    /// Nothing that has been saved. The tabs that share the draft share its random key.
    New { key: &'a str, opened_at: Millis },
}

pub enum SaveOutcome {
    /// The story has that text now.
    Saved(StoryRow),
    /// The story has been saved elsewhere with another text, and is left as it is.
    Conflict(StoryRow),
    Deleted,
}

impl Stories {
    /// Saves a text, unless its story has changed since the text was begun.
    pub async fn save_text(
        &self,
        author: &Player,
        bytes: impl AsRef<[u8]> + Clone + Send + 'static,
        origin: Origin<'_>,
    ) -> Result<SaveOutcome> {
        match self.try_to_save(author, bytes.clone(), origin).await {
            // Another save came between the look and the write. A second look finds out what it did.
            Err(failure) if failure.kind == Kind::NotFound => self.try_to_save(author, bytes, origin).await,
            outcome => outcome,
        }
    }

    async fn try_to_save(
        &self,
        author: &Player,
        bytes: impl AsRef<[u8]> + Clone + Send + 'static,
        origin: Origin<'_>,
    ) -> Result<SaveOutcome> {
        author.require_account("write a story")?;
        author.require_uploader()?;
        let new_version = text::digest(story_text(bytes.as_ref())?);
        let own = self.of(author).await?;
        let stored = match origin {
            Origin::Story { id, .. } => own.iter().find(|story| story.id == id),
            Origin::New { key, opened_at } => {
                let id = id_for(author, key);
                let is_twin = |story: &StoryRow| story.version_id == new_version && story.created_at >= opened_at;
                own.iter().find(|story| story.id == id || is_twin(story))
            }
        };
        let destination = match (stored.cloned(), origin) {
            (Some(story), Origin::Story { version, .. }) if story.version_id == version => {
                Destination::ReplaceIfUnchanged(story)
            }
            (Some(story), _) if story.version_id == new_version => return Ok(SaveOutcome::Saved(story)),
            (Some(story), _) => return Ok(SaveOutcome::Conflict(story)),
            (None, Origin::Story { .. }) => return Ok(SaveOutcome::Deleted),
            (None, Origin::New { key, .. }) => Destination::New(id_for(author, key)),
        };
        let file = StoryFile { bytes, title: None, name: None };
        let (story, _) = self.upload_to(author, file, destination).await?;
        Ok(SaveOutcome::Saved(story))
    }
}

/// The id that a new draft's story gets. It is hashed with its author, so that nobody can choose another's id.
fn id_for(author: &Player, key: &str) -> String {
    let hash = Sha256::digest(format!("{} {key}", author.id));
    let random_bytes = std::array::from_fn(|index| hash[index]);
    uuid::Builder::from_random_bytes(random_bytes).into_uuid().to_string()
}

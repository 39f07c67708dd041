//! Hosting stories: starting on the present version of one, and reading the transcript.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Encoding, Hosted, Opening, Session, Sessions, Target};
use crate::accounts::Player;
use crate::failure::Result;
use crate::games::fiction::{self, Exchange, Fiction, Story};
use crate::games::{Game, Played};
use crate::library::{BUILT_IN_STORIES, Library};

/// How to start a story.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewFiction, example = json!({}))]
pub struct Start {
    /// The id of a story. The default is the long built-in one.
    pub story: Option<String>,
}

impl Hosted for Fiction {
    /// In JSON, a full undo history would make each move cost several times what the first did.
    const ENCODING: Encoding = Encoding::Postcard;

    async fn content(library: &Library, version: &str) -> Result<Arc<Story>> {
        library.story_version(version).await
    }

    async fn run(mut self, story: &Arc<Story>, line: String, library: &Library) -> Result<(Self, Played<Exchange>)> {
        let story = story.clone();
        Ok(library.narrate(move || self.play(&story, line).map(|played| (self, played))).await??)
    }
}

impl Sessions {
    /// Starts a story.
    pub async fn start_fiction(&self, player: &Player, start: Start) -> Result<Session<Fiction>> {
        let row = self.library.story(start.story.as_deref().unwrap_or(BUILT_IN_STORIES[0].id)).await?;
        let story = self.library.story_version(&row.version_id).await?;
        let board = row.owner_id.is_none().then(|| fiction::board(&row.id));
        let game = self.library.narrate(move || Fiction::new(&story, row.id, board)).await?;
        self.start(player, Opening { entry: Some(game.opening()), game, content_id: row.version_id, slot: None }).await
    }

    /// Plays one line.
    pub async fn play_command(&self, target: Target<'_>, line: &str) -> Result<Session<Fiction>> {
        self.play(target, async |_: &Session<Fiction>| Ok(line.to_owned())).await
    }

    /// The transcript after version `after`, oldest first, each exchange with its version.
    pub async fn transcript(
        &self,
        session: &Session<Fiction>,
        after: i64,
        limit: usize,
    ) -> Result<Vec<(i64, Exchange)>> {
        self.log::<Fiction>(&session.id, after, limit).await
    }
}

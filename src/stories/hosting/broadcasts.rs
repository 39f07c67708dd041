//! Following a game as it is played, by a link that its reader gives out.

use super::StoryGame;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::text;
use crate::sessions::{Audience, GameSessions, Session};

/// A game that a viewer may follow.
pub struct Followed {
    session_id: String,
    pub version: i64,
}

impl GameSessions<StoryGame> {
    /// Lets others follow a game, and gives the broadcast's id. Asking again gives the same.
    pub async fn begin_broadcast(&self, reader: &Player, id: &str) -> Result<String> {
        let session = self.load(reader, id).await?;
        Ok(self.store.add_story_broadcast(&session.id, &text::new_id()).await?)
    }

    /// Makes the link stop working, for good.
    pub async fn end_broadcast(&self, reader: &Player, id: &str) -> Result<()> {
        let session = self.load(reader, id).await?;
        Ok(self.store.delete_story_broadcast(&session.id).await?)
    }

    /// A pupil's game stays within their class.
    pub async fn find_broadcast(&self, viewer: Option<&Player>, broadcast: &str) -> Result<Followed> {
        let game = if text::is_id(broadcast) { self.store.broadcast_game(broadcast).await? } else { None };
        match game {
            Some((session_id, reader, version)) if self.store.may_see(viewer, Some(reader)).await? => {
                Ok(Followed { session_id, version })
            }
            _ => Err(not_followable()),
        }
    }

    /// So does a pupil's story, whoever reads it.
    pub async fn follow(&self, viewer: Option<&Player>, followed: Followed) -> Result<Session<StoryGame>> {
        let session = self.open(self.row(&followed.session_id).await?, Audience::Spectator, Owner::Site).await?;
        let story = self.store.story(session.game.story_id()).await?;
        let may_see = self.store.may_see(viewer, story.and_then(|story| story.owner_id)).await?;
        if may_see { Ok(session) } else { Err(not_followable()) }
    }
}

fn not_followable() -> Failure {
    Failure::not_found("game to follow")
}

//! What stands beside a story: its latest saves, its notes, and the link to follow it.

use super::following::following_path;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::sessions::Session;
use crate::stories::hosting::StoryGame;
use crate::stories::notes::revision_of;
use crate::stories::store::saves::SaveRow;
use crate::web::frame::Frame;

const SAVES_SHOWN: i64 = 3;

pub struct Panel {
    /// The latest few.
    pub saves: Vec<SaveRow>,
    pub notes: String,
    pub notes_revision: String,
    /// The link by which others follow the game, if they may.
    pub link: Option<String>,
}

impl Panel {
    pub async fn of(frame: &Frame, reader: &Player, session: &Session<StoryGame>) -> Result<Self> {
        let Frame { site, form, .. } = frame;
        let story = session.game.story_id();
        let notes = site.store.notes(reader.id, story).await?;
        let broadcast = site.store.story_broadcast(&session.id).await?;
        Ok(Self {
            saves: site.stories().saves(reader, story, SAVES_SHOWN).await?,
            notes_revision: form.text_or("revision", revision_of(&notes)),
            notes: form.text_or("notes", notes),
            link: broadcast.map(|id| site.settings.url(&frame.request, &following_path(&id))),
        })
    }
}

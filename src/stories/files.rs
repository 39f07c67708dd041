//! What is read from a story's file without playing it: its blurb, its cover, and the file itself.

use std::ops::Range;

use futures_util::Stream;
use parlour_zmachine::Contents;

use super::store::versions::StoryRow;
use super::{Format, LoadedStory, Stories};
use crate::base::failure::{Failure, Result};
use crate::base::paging;
use crate::base::player::Player;
use crate::base::shares::Owner;

/// What a story says of itself, besides its title.
pub struct StoryDetails {
    /// Empty if it does not say.
    pub author: String,
    /// Likewise.
    pub blurb: String,
    /// Whether it has a picture for its cover.
    pub has_cover: bool,
}

impl Stories {
    /// A story's jacket. If the story has to be loaded for that, it takes the asker's turn.
    pub async fn details(&self, asker: Owner, story: &StoryRow) -> Result<StoryDetails> {
        if let Some(Contents { author, blurb, cover, .. }) = self.contents(story).await? {
            return Ok(StoryDetails { author, blurb, has_cover: cover.is_some() });
        }
        let loaded = self.version(asker, &story.version_id).await?;
        let (author, blurb) = if let LoadedStory::Toml(it) = &*loaded {
            (it.author.clone(), it.blurb.clone())
        } else {
            Default::default()
        };
        Ok(StoryDetails { author, blurb, has_cover: false })
    }

    /// What is in a story's file, if that is Z-code.
    pub async fn contents(&self, story: &StoryRow) -> Result<Option<Contents>> {
        if Format::of(&story.format) != Format::Zcode {
            return Ok(None);
        }
        Ok(Some(serde_json::from_str(&self.store.story_version(&story.version_id).await?.source)?))
    }

    /// Refuses a reader who may not have a story's file. It holds its own answers, so they must be its author, or an admin.
    pub fn check_may_copy(&self, story: &StoryRow, reader: Option<&Player>) -> Result<()> {
        let is_trusted = reader.is_some_and(|reader| reader.admin || story.owner_id == Some(reader.id));
        if is_trusted || self.is_built_in(&story.id) { Ok(()) } else { Err(Failure::not_found("story of yours")) }
    }

    /// The text of a story in TOML.
    pub async fn source(&self, story: &StoryRow) -> Result<String> {
        if Format::of(&story.format) != Format::Toml {
            return Err(Failure::not_found("story in TOML"));
        }
        Ok(self.store.story_version(&story.version_id).await?.source)
    }

    /// Part of the file of a version in Z-code, a piece at a time. From the file's start, all pieces but the last have
    /// a length that three divides.
    pub fn bytes(&self, version: &str, part: Range<usize>) -> impl Stream<Item = Result<Vec<u8>>> {
        paging::items(part.start, move |start| async move {
            let piece = self.store.story_piece(version, start..part.end).await?;
            let next = Some(start + piece.len()).filter(|&next| start < next && next < part.end);
            Ok((vec![piece], next))
        })
    }
}

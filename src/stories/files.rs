//! What is read from a story's file without playing it: its blurb, its cover, and the file itself.

use std::ops::Range;

use futures_util::Stream;
use parlour_reading::{Contents, PictureFile};

use super::store::versions::StoryRow;
use super::{Format, LoadedStory, Stories};
use crate::base::failure::{Failure, Result};
use crate::base::paging;
use crate::base::player::Player;
use crate::base::shares::Owner;

/// What a story says of itself, besides its title.
#[derive(Default)]
pub struct StoryDetails {
    /// The author and the blurb are empty if the story does not give them.
    pub author: String,
    pub blurb: String,
    pub has_cover: bool,
}

impl Stories {
    /// If the story has to be loaded for its details, that work is charged to the asker.
    pub async fn details(&self, asker: Owner, story: &StoryRow) -> Result<StoryDetails> {
        if let Some(Contents { author, blurb, cover, .. }) = self.contents(story).await? {
            return Ok(StoryDetails { author, blurb, has_cover: cover.is_some() });
        }
        match &*self.version(asker, &story.version_id).await? {
            LoadedStory::Toml(story) => {
                Ok(StoryDetails { author: story.author.clone(), blurb: story.blurb.clone(), has_cover: false })
            }
            LoadedStory::Zcode(_) | LoadedStory::Glulx(_) => Ok(StoryDetails::default()),
        }
    }

    /// What is in a story's file, if it is compiled.
    pub async fn contents(&self, story: &StoryRow) -> Result<Option<Contents>> {
        if !Format::of(&story.format).is_compiled() {
            return Ok(None);
        }
        let version = self.store.story_version(&story.version_id).await?;
        Ok(Some(serde_json::from_str(&version.source)?))
    }

    /// Where a picture is in a version's file.
    pub async fn picture(&self, asker: Owner, version: &str, number: u32) -> Result<PictureFile> {
        let not_found = || Failure::not_found("picture");
        if !version.bytes().all(|digit| digit.is_ascii_hexdigit()) || !self.store.has_glulx_version(version).await? {
            return Err(not_found());
        }
        match &*self.version(asker, version).await? {
            LoadedStory::Glulx(story) => story.picture(number).cloned().ok_or_else(not_found),
            _ => Err(not_found()),
        }
    }

    /// Refuses a story's file to all but its author and admins, since it holds the answers. A built-in one is public.
    pub async fn check_may_copy(&self, story: &StoryRow, reader: Option<&Player>) -> Result<()> {
        let may_copy = self.is_built_in(&story.id) || self.may_read_file(story, reader).await?;
        if may_copy { Ok(()) } else { Err(Failure::not_found("story of yours")) }
    }

    /// Whether a reader is an admin, a story's author, or a teacher to whom it was handed in.
    pub(super) async fn may_read_file(&self, story: &StoryRow, reader: Option<&Player>) -> Result<bool> {
        let Some(reader) = reader else { return Ok(false) };
        if reader.admin || story.owner_id == Some(reader.id) {
            return Ok(true);
        }
        match story.assignment {
            Some(assignment) => Ok(self.store.teaches_assignment(reader.id, assignment).await?),
            None => Ok(false),
        }
    }

    /// The text of a story in TOML.
    pub async fn source(&self, story: &StoryRow) -> Result<String> {
        if Format::of(&story.format) != Format::Toml {
            return Err(Failure::not_found("story in TOML"));
        }
        Ok(self.store.story_version(&story.version_id).await?.source)
    }

    /// Part of the file of a compiled version, a piece at a time. From the file's start, all pieces but the last have
    /// a length that three divides, so that each can be put into base64 by itself.
    pub fn bytes(&self, version: &str, part: Range<usize>) -> impl Stream<Item = Result<Vec<u8>>> {
        paging::items(part.start, move |start| async move {
            let piece = self.store.story_piece(version, start..part.end).await?;
            let next = start + piece.len();
            let has_more = !piece.is_empty() && next < part.end;
            Ok((vec![piece], has_more.then_some(next)))
        })
    }
}

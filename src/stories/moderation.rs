//! What admins can do with stories.

use async_trait::async_trait;

use super::BUILT_IN_STORIES;
use super::hosting::StoryGame;
use super::store::moderation::select_uploaded_stories;
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::sessions::Hosted;
use crate::web::moderation::{Moderation, Shelf, UploadKind};
use crate::web::site::Site;

pub fn describe() -> Moderation {
    Moderation { upload_kinds: vec![&StoryUploads], ..Moderation::default() }
}

struct StoryUploads;

#[async_trait(?Send)]
impl UploadKind for StoryUploads {
    fn noun(&self) -> &'static str {
        "story"
    }

    fn plural(&self) -> &'static str {
        "stories"
    }

    fn title(&self) -> &'static str {
        "Stories"
    }

    fn select(&self, _site: &Site) -> String {
        select_uploaded_stories(BUILT_IN_STORIES.iter().map(|story| story.id).collect())
    }

    /// Admins read a story on its own page, which is not served while stories are turned off.
    fn reading_path(&self, site: &Site, id: &str) -> Option<String> {
        let is_on = site.game(StoryGame::ID.0).is_some();
        is_on.then(|| format!("/fiction/stories/{id}"))
    }

    fn can_be_reported(&self) -> bool {
        true
    }

    fn is_taken_down_with_owner(&self) -> bool {
        true
    }

    fn shelf(&self) -> Option<&dyn Shelf> {
        Some(self)
    }

    async fn take_down(&self, site: &Site, id: &str, _owner: Option<PlayerId>) -> Result<()> {
        Ok(site.store.take_down_story(id).await?)
    }
}

#[async_trait(?Send)]
impl Shelf for StoryUploads {
    async fn find_copy(&self, site: &Site, id: &str) -> Result<Option<String>> {
        let copies = site.store.unowned_copies_of_story(id).await?;
        Ok(copies.into_iter().find(|copy| !site.stories().is_built_in(copy)))
    }

    /// A version's id is the digest of its text, so identical stories have the same version.
    async fn identical_copies(&self, site: &Site, id: &str) -> Result<Vec<String>> {
        match self.find_copy(site, id).await? {
            Some(copy) if copy != id => Ok(vec![copy]),
            _ => Ok(Vec::new()),
        }
    }

    async fn add_copy(&self, site: &Site, id: &str, copy_id: &str) -> Result<()> {
        Ok(site.store.copy_story_to_shelf(id, copy_id).await?)
    }
}

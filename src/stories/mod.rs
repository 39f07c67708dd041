//! Stories, built in, on the site's shelf, or uploaded.

mod api;
mod built_in;
mod cache;
mod data_files;
mod downloads;
mod drafts;
mod editing;
mod files;
mod format;
mod homework;
mod hosting;
mod misses;
mod moderation;
mod notes;
mod pages;
mod progress;
mod registration;
mod saves;
mod schemas;
pub mod store;
mod uploading;

pub use built_in::BUILT_IN_STORIES;
pub use drafts::{STARTER, Trial, read_walkthrough};
pub use editing::{Origin, SaveOutcome};
pub use files::StoryDetails;
pub use format::{Format, LoadedStory};
pub use misses::FailedCommand;
pub use uploading::{StoryFile, refuse_what_is_no_story, story_text};

use parlour_fiction::Report;

use crate::base::failure::{Failure, Result};
use crate::base::limits::{Limiter, Limits};
use crate::base::player::Player;
use crate::base::text;
use crate::base::work::Scheduler;
use crate::db::Store;
use cache::StoryCache;
use store::versions::StoryRow;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct StoriesFeature;

/// Every story.
pub struct Stories {
    store: Store,
    work: Scheduler,
    limiter: Limiter,
    built_in: Vec<StoryRow>,
    cache: StoryCache,
}

impl Stories {
    /// Opens the stories, and stores this release's built-in ones among them.
    pub async fn open(store: Store, work: Scheduler, limits: Limits) -> Result<Self> {
        store.finish_chores(&store::old_saves::TAKE_OUT_SAVE).await?;
        Ok(Self {
            built_in: built_in::install(&store).await?,
            cache: StoryCache::new()?,
            limiter: Limiter::new(limits, &store.clock),
            store,
            work,
        })
    }

    /// The built-in stories, the default first.
    pub fn built_in(&self) -> &[StoryRow] {
        &self.built_in
    }

    pub fn is_built_in(&self, id: &str) -> bool {
        self.built_in.iter().any(|story| story.id == id)
    }

    /// The stories that whoever runs the site has put on its shelf, by title.
    pub async fn shelved(&self) -> Result<Vec<StoryRow>> {
        let unowned = self.store.unowned_stories().await?;
        Ok(unowned.into_iter().filter(|story| !self.is_built_in(&story.id)).collect())
    }

    /// Takes a story off the site's shelf. Games under way go on.
    pub async fn unshelve(&self, id: &str) -> Result<()> {
        let shelved = self.shelved().await?;
        if !shelved.iter().any(|story| story.id == id) {
            return Err(Failure::not_found("story on the shelf"));
        }
        Ok(self.store.delete_story(id).await?)
    }

    /// A story, as a viewer may see it. Whoever has its id may play it, unless it is a pupil's and they are no classmate.
    /// One that was handed in is for classmates only once their teacher has put it on their shelf.
    pub async fn find_for(&self, viewer: Option<&Player>, id: &str) -> Result<StoryRow> {
        let story = self.find(id).await?;
        let may_see = match story.assignment {
            Some(_) => self.may_read_file(&story, viewer).await? || self.store.is_on_shelf_for(id, viewer).await?,
            None => self.store.may_see(viewer, story.owner_id).await?,
        };
        if may_see { Ok(story) } else { Err(Failure::not_found("story")) }
    }

    /// Any story. The caller decides who may see it.
    pub async fn find(&self, id: &str) -> Result<StoryRow> {
        if let Some(story) = self.built_in.iter().find(|story| story.id == id) {
            return Ok(story.clone());
        }
        let story = if text::is_id(id) { self.store.story(id).await? } else { None };
        story.ok_or_else(|| Failure::not_found("story"))
    }

    /// A story, if it is the player's own.
    pub async fn own(&self, player: &Player, id: &str) -> Result<StoryRow> {
        let story = self.find(id).await?;
        if !story.can_be_changed_by(player) {
            return Err(Failure::not_found("story of yours"));
        }
        Ok(story)
    }

    /// An author's stories, newest first.
    pub async fn of(&self, player: &Player) -> Result<Vec<StoryRow>> {
        Ok(self.store.stories_of(player.id).await?)
    }

    /// Deletes one of the player's stories. Games under way go on.
    pub async fn delete(&self, player: &Player, id: &str) -> Result<()> {
        let story = self.own(player, id).await?;
        Ok(self.store.delete_story(&story.id).await?)
    }
}

impl StoryRow {
    /// The copy that was kept of a story that was handed in is its author's, but is not theirs to change.
    pub fn can_be_changed_by(&self, player: &Player) -> bool {
        self.owner_id == Some(player.id) && self.assignment.is_none()
    }
}

/// The checker's report on a story, if the viewer is its author.
pub fn report_for(story: &StoryRow, viewer: Option<&Player>) -> Result<Option<Report>> {
    let is_author = viewer.is_some_and(|viewer| story.owner_id == Some(viewer.id));
    match &story.report {
        Some(report) if is_author => Ok(Some(serde_json::from_str(report)?)),
        _ => Ok(None),
    }
}

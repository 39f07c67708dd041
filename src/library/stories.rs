//! Finding, uploading and checking stories.

use std::sync::Arc;

use super::{Library, import};
use crate::accounts::Player;
use crate::failure::{Failure, Result};
use crate::games::fiction::{self, MAX_STORY_BYTES, Note, Report, Story};
use crate::store::{StoryRow, now};
use crate::text;

/// How many stories an author may keep.
const MAX_STORIES: usize = 50;

/// What came of an upload.
pub enum Upload {
    /// It was saved. The report may still tell of a dead end.
    Saved(Box<StoryRow>, Report),
    /// It has these mistakes, and was not saved.
    Refused(Vec<Note>),
}

/// A story file's text, in whatever encoding and with whatever line endings it was saved.
pub fn story_text(file: &[u8]) -> Result<String> {
    if file.len() > MAX_STORY_BYTES {
        return Err(Failure::too_large(format!("A story can be {} KB at most.", MAX_STORY_BYTES >> 10)));
    }
    import::plain_text(file).map_err(|_| Failure::invalid("This is not a text file. A story is plain text, in TOML."))
}

impl Library {
    /// The built-in stories, the default first.
    pub fn built_in_stories(&self) -> &[StoryRow] {
        &self.built_in_stories
    }

    /// Any story. Whoever has its id may play it.
    pub async fn story(&self, id: &str) -> Result<StoryRow> {
        if let Some(story) = self.built_in_stories.iter().find(|story| story.id == id) {
            return Ok(story.clone());
        }
        let story = if text::is_id(id) { self.store.story(id).await? } else { None };
        story.ok_or_else(|| Failure::not_found("story"))
    }

    /// A story, if it is the player's own.
    pub async fn own_story(&self, player: &Player, id: &str) -> Result<StoryRow> {
        let story = Some(self.story(id).await?).filter(|story| story.owner_id == Some(player.id));
        story.ok_or_else(|| Failure::not_found("story of yours"))
    }

    /// An author's stories, newest first.
    pub async fn stories_of(&self, player: &Player) -> Result<Vec<StoryRow>> {
        Ok(self.store.stories_of(player.id).await?)
    }

    /// A story's file. An uploaded one holds its own answers, so only its author may see it.
    pub async fn story_source(&self, story: &StoryRow, reader: Option<&Player>) -> Result<String> {
        if story.owner_id.is_some() && story.owner_id != reader.map(|reader| reader.id) {
            return Err(Failure::not_found("story of yours"));
        }
        Ok(self.store.story_source(&story.version_id).await?)
    }

    /// One version of a story, ready to play.
    pub async fn story_version(&self, version: &str) -> Result<Arc<Story>> {
        if let Some(story) = self.stories.get(version) {
            return Ok(story);
        }
        let source = self.store.story_source(version).await?;
        let loaded = self.narrators.run(move || Story::load(&source)).await?;
        let story =
            Arc::new(loaded.map_err(|notes| Failure::fault(format!("story {version} does not load: {notes:?}")))?);
        self.stories.insert(version.to_owned(), story.clone());
        Ok(story)
    }

    /// Runs a story's rules, which an author may have made slow, away from the threads that answer requests.
    pub async fn narrate<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        self.narrators.run(job).await
    }

    /// Checks a file and saves it, as a new story or as the next version of the one with the id `replacing`.
    pub async fn upload_story(&self, player: &Player, file: &[u8], replacing: Option<&str>) -> Result<Upload> {
        player.require_account("upload a story")?;
        let (id, created_at) = if let Some(id) = replacing {
            self.own_story(player, id).await.map(|story| (story.id, story.created_at))?
        } else {
            self.limits.check_quota(self.stories_of(player).await?.len(), MAX_STORIES, "stories")?;
            (text::new_id(), now())
        };
        self.uploads.spend(&player.id)?;
        let source = story_text(file)?;
        let text = source.clone();
        let check = move || Story::load(&text).map(|story| (fiction::check(&story), story.title));
        let (report, title) = match self.checkers.run(check).await? {
            Ok((report, _)) if !report.mistakes.is_empty() => return Ok(Upload::Refused(report.mistakes)),
            Err(mistakes) => return Ok(Upload::Refused(mistakes)),
            Ok(checked) => checked,
        };
        let (owner_id, version_id) = (Some(player.id), text::digest(&source));
        let story =
            StoryRow { id, owner_id, title, version_id, report: Some(serde_json::to_string(&report)?), created_at };
        self.store.put_story(&story, &source).await?;
        Ok(Upload::Saved(Box::new(story), report))
    }

    /// Deletes one of the player's stories. Games under way go on.
    pub async fn delete_story(&self, player: &Player, id: &str) -> Result<()> {
        Ok(self.store.delete_story(&self.own_story(player, id).await?.id).await?)
    }
}

/// The checker's report on a story, if the viewer is its author.
pub fn report_for(story: &StoryRow, viewer: Option<&Player>) -> Result<Option<Report>> {
    let is_author = viewer.is_some_and(|viewer| story.owner_id == Some(viewer.id));
    Ok(story.report.as_deref().filter(|_| is_author).map(serde_json::from_str).transpose()?)
}

//! Checking and saving a story's file, for its author or for the site's shelf.

use parlour_core::budget::Budget;
use parlour_core::encoding::{self, DecodeHints};
use parlour_fiction::{self as fiction, CHECK_ALLOWANCE, MAX_STORY_BYTES, Note, Report, Story};
use parlour_reading::{Contents, MAX_FILE_BYTES, System, is_compiled_story};

use super::store::versions::{NewVersion, StoryRow, StoryUsage};
use super::{Format, Stories};
use crate::base::failure::{Failure, Kind, Mistake, Result};
use crate::base::limits::Limits;
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::work::{Lane, SHORT_JOB};
use crate::base::{rates, text};

/// How many stories an author may keep.
const MAX_STORIES: i64 = 50;
/// How many versions an author may keep, with those that open games keep.
const MAX_VERSIONS: i64 = 500;
/// How many kilobytes of TOML an author may keep: as many as the largest stories would take.
const MAX_KEPT_KILOBYTES: i64 = MAX_STORIES * (MAX_STORY_BYTES as i64 >> 10);
/// How many kilobytes of Z-code and Glulx an author may keep: two of the largest files, or a hundred of the usual.
const MAX_COMPILED_KILOBYTES: i64 = 2 * (MAX_FILE_BYTES as i64 >> 10);
const MAX_TITLE_CHARS: usize = 100;

/// A story's file, as it was sent.
pub struct StoryFile<'a, Bytes> {
    /// Its bytes, which a job takes with it.
    pub bytes: Bytes,
    /// A title for a compiled story, in place of any that the file gives.
    pub title: Option<&'a str>,
    /// The file's own name, which is a title of last resort.
    pub name: Option<&'a str>,
}

/// Where a file is saved.
pub(super) enum Destination {
    /// As a new story with this id.
    New(String),
    /// As a story's next version.
    Replace(StoryRow),
    /// As a story's next version, unless another has been saved since the story was read.
    ReplaceIfUnchanged(StoryRow),
}

/// A file that can be played.
struct CheckedFile {
    format: Format,
    /// Empty if the file has none.
    title: String,
    version_id: String,
    source: String,
    report: Option<Report>,
}

/// A story file's text, in whatever encoding and with whatever line endings it was saved.
pub fn story_text(file: &[u8]) -> Result<String> {
    if file.len() > MAX_STORY_BYTES {
        let limits =
            format!("{} KB at most, or {} MB if it is Z-code or Glulx", MAX_STORY_BYTES >> 10, MAX_FILE_BYTES >> 20);
        return Err(Failure::too_large(format!("A story can be {limits}.")));
    }
    let text = encoding::decode(file, DecodeHints::default()).map_err(Failure::fault)?.text;
    text.ok_or_else(|| {
        Failure::invalid("This is not a text file, nor Z-code or Glulx. If it is in a zip file, unpack it first.")
    })
}

/// A download that has gone wrong leaves an empty file, a web page or a pointer, under the story's name.
pub fn refuse_what_is_no_story(text: &str) -> Result<()> {
    let detail = match text.trim_start().chars().next() {
        None => "This file is empty. If you downloaded it, that did not finish, so download it again.",
        Some('<') => {
            "This is a web page, not a story. It may be the page that links to the story. Open that page, and save \
             the file that its download link leads to."
        }
        Some(_) if text.starts_with("version https://git-lfs") => {
            "This is a Git LFS pointer, not the story itself. Run `git lfs pull`, or download the story from the \
             repository's web page."
        }
        Some(_) => return Ok(()),
    };
    Err(Failure::new(Kind::Invalid, "unplayable_story", detail))
}

impl Stories {
    /// The story that an upload would replace, if `id` names one. Asked before a file is so much as read.
    pub async fn may_upload(&self, player: &Player, id: Option<&str>) -> Result<Option<StoryRow>> {
        player.require_account("upload a story")?;
        player.require_uploader()?;
        if let Some(id) = id {
            return Ok(Some(self.own(player, id).await?));
        }
        let kept = self.of(player).await?.len() as i64;
        self.limiter.limits.check_quota(kept + 1, MAX_STORIES, "stories")?;
        Ok(None)
    }

    /// Checks a file and saves it, as a new story or as another's next version. A report may tell of a dead end.
    pub async fn upload(
        &self,
        player: &Player,
        file: StoryFile<'_, impl AsRef<[u8]> + Clone + Send + 'static>,
        replacing: Option<StoryRow>,
    ) -> Result<(StoryRow, Option<Report>)> {
        let destination = replacing.map_or_else(|| Destination::New(text::new_id()), Destination::Replace);
        self.upload_to(player, file, destination).await
    }

    /// Checks a file and saves it. It is `not_found` if the destination is no longer as it was given.
    pub(super) async fn upload_to(
        &self,
        player: &Player,
        file: StoryFile<'_, impl AsRef<[u8]> + Clone + Send + 'static>,
        destination: Destination,
    ) -> Result<(StoryRow, Option<Report>)> {
        self.limiter.spend(&rates::FILES.to_player(player.owner()))?;
        let checked = self.check(player.owner(), file.bytes.clone()).await?;
        let mut story = match &destination {
            Destination::New(id) => StoryRow { id: id.clone(), ..self.new_row(&checked, &file, None)? },
            Destination::Replace(old) | Destination::ReplaceIfUnchanged(old) => {
                self.new_row(&checked, &file, Some(old))?
            }
        };
        story.owner_id = Some(player.id);
        let quota = |usage: StoryUsage| check_usage(&usage, self.limiter.limits);
        let version = checked.version(file.bytes.as_ref());
        match &destination {
            Destination::New(_) => self.store.add_story(&story, version, quota).await?,
            Destination::Replace(_) => self.store.replace_story(&story, version, None, quota).await?,
            Destination::ReplaceIfUnchanged(old) => {
                self.store.replace_story(&story, version, Some(&old.version_id), quota).await?;
            }
        }
        Ok((story, checked.report))
    }

    /// Checks a file and puts it on the site's shelf, in place of any story there that has the same title.
    pub async fn shelve(&self, file: StoryFile<'_, impl AsRef<[u8]> + Clone + Send + 'static>) -> Result<StoryRow> {
        let checked = self.check(Owner::Site, file.bytes.clone()).await?;
        let new = self.new_row(&checked, &file, None)?;
        let same = self.shelved().await?.into_iter().find(|old| old.title == new.title);
        let story = StoryRow { id: same.map_or(new.id, |old| old.id), ..new };
        self.store.put_story(&story, checked.version(file.bytes.as_ref())).await?;
        Ok(story)
    }

    async fn check(&self, owner: Owner, file: impl AsRef<[u8]> + Send + 'static) -> Result<CheckedFile> {
        if is_compiled_story(file.as_ref()) {
            return self
                .work
                .run(owner, Lane::Short, SHORT_JOB, move |_| check_compiled(file.as_ref()))
                .await?
                .release();
        }
        let source = story_text(file.as_ref())?;
        refuse_what_is_no_story(&source)?;
        self.work.run_growing(owner, CHECK_ALLOWANCE, move |budget| check_toml(&source, budget)).await?.release()
    }

    fn new_row<Bytes>(
        &self,
        checked: &CheckedFile,
        file: &StoryFile<Bytes>,
        old: Option<&StoryRow>,
    ) -> Result<StoryRow> {
        Ok(StoryRow {
            id: old.map_or_else(text::new_id, |old| old.id.clone()),
            owner_id: None,
            title: choose_title(checked, file, old)?,
            format: checked.format.id().into(),
            version_id: checked.version_id.clone(),
            report: checked.report.as_ref().map(serde_json::to_string).transpose()?,
            created_at: old.map_or_else(|| self.store.clock.now(), |old| old.created_at),
            assignment: None,
        })
    }
}

impl CheckedFile {
    fn version<'a>(&'a self, file: &'a [u8]) -> NewVersion<'a> {
        NewVersion { source: &self.source, file: self.format.is_compiled().then_some(file) }
    }
}

/// Refuses a usage that is past any quota.
fn check_usage(usage: &StoryUsage, limits: Limits) -> Result<()> {
    let counted = |things| format!("{things}, counting old and deleted ones that unfinished games are played on");
    limits.check_quota(usage.stories, MAX_STORIES, &counted("stories"))?;
    limits.check_quota(usage.versions, MAX_VERSIONS, &counted("versions of your stories"))?;
    limits.check_quota(usage.toml_bytes >> 10, MAX_KEPT_KILOBYTES, &counted("KB of stories"))?;
    limits.check_quota(usage.compiled_bytes >> 10, MAX_COMPILED_KILOBYTES, &counted("KB of Z-code and Glulx"))
}

/// The first of: the title that was typed, the file's own, that of the story it replaces, and the file's name.
fn choose_title<Bytes>(checked: &CheckedFile, file: &StoryFile<Bytes>, old: Option<&StoryRow>) -> Result<String> {
    if checked.format == Format::Toml {
        return Ok(checked.title.clone());
    }
    if let Some(typed) = file.title
        && !typed.trim().is_empty()
    {
        return valid_title(typed);
    }
    if !checked.title.is_empty() {
        return Ok(checked.title.clone());
    }
    if let Some(old) = old {
        return Ok(old.title.clone());
    }
    if let Some(name) = file.name {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        if let Ok(title) = valid_title(stem) {
            return Ok(title);
        }
    }
    Ok(if checked.format == Format::Glulx { "A story in Glulx" } else { "A story in Z-code" }.into())
}

fn valid_title(title: &str) -> Result<String> {
    text::label(title, "A title", MAX_TITLE_CHARS).map_err(|failure| failure.about("title"))
}

fn check_compiled(file: &[u8]) -> Result<CheckedFile> {
    if file.len() > MAX_FILE_BYTES {
        return Err(Failure::too_large(format!("A story's file can be {} MB at most.", MAX_FILE_BYTES >> 20)));
    }
    let unplayable = |reason: String| Failure::new(Kind::Invalid, "unplayable_story", reason);
    let contents = Contents::of(file).map_err(unplayable)?;
    let loaded = match contents.system {
        System::Zcode => contents.load::<parlour_zmachine::Story>(file).map(drop),
        System::Glulx => contents.load::<parlour_glulx::Story>(file).map(drop),
    };
    loaded.map_err(unplayable)?;
    let source = serde_json::to_string(&contents)?;
    let version_id = text::digest(file);
    Ok(CheckedFile {
        format: contents.system.into(),
        title: parlour_core::text::tidy(&contents.title),
        version_id,
        source,
        report: None,
    })
}

/// A story or else its mistakes, unless even finding those is too much.
pub(super) fn load_within(source: &str, budget: &Budget) -> Result<Result<Story, Vec<Note>>> {
    let too_slow = |_| Failure::too_much_work("This story takes too long to load. Give it fewer rules or things.");
    Story::load_within(source, budget).map_err(too_slow)
}

/// A story that has no mistakes, with its report.
fn check_toml(source: &str, budget: &Budget) -> Result<CheckedFile> {
    let story = load_within(source, budget)?.map_err(refusal)?;
    let report = fiction::check_within(&story, budget);
    if !report.mistakes.is_empty() {
        return Err(refusal(report.mistakes));
    }
    let title = story.title;
    let version_id = text::digest(source);
    Ok(CheckedFile { format: Format::Toml, title, version_id, source: source.into(), report: Some(report) })
}

fn refusal(notes: Vec<Note>) -> Failure {
    let listed = notes.iter().map(Note::to_string).collect::<Vec<_>>().join("\n");
    let mistakes = notes.into_iter().map(|Note { line, message }| Mistake { line, message }).collect();
    Failure { mistakes, ..Failure::new(Kind::Invalid, "story_mistakes", format!("The story has mistakes.\n{listed}")) }
}

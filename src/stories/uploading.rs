//! Checking and saving an author's file.

use super::Stories;
use crate::accounts::Player;
use crate::base::encoding::{self, Clues};
use crate::base::failure::{Failure, Kind, Mistake, Result};
use crate::base::text;
use crate::games::budget::Budget;
use crate::games::fiction::{self, CHECK_ALLOWANCE, MAX_STORY_BYTES, Note, Report, Story};
use crate::store::{StoryRow, StoryUsage};

/// How many stories an author may keep.
const MAX_STORIES: i64 = 50;
/// How many versions of them, with those that open games keep.
const MAX_VERSIONS: i64 = 500;
/// How many kilobytes all those may come to: as many as the largest stories would.
const MAX_KEPT_KILOBYTES: i64 = MAX_STORIES * (MAX_STORY_BYTES as i64 >> 10);

/// A story file's text, in whatever encoding and with whatever line endings it was saved.
pub fn story_text(file: &[u8]) -> Result<String> {
    if file.len() > MAX_STORY_BYTES {
        return Err(Failure::too_large(format!("A story can be {} KB at most.", MAX_STORY_BYTES >> 10)));
    }
    let text = encoding::decode(file, Clues::default())?.text;
    text.ok_or_else(|| Failure::invalid("This is not a text file. A story is plain text, in TOML."))
}

impl Stories {
    /// The story that an upload would replace, if `id` names one. Asked before a file is so much as read.
    pub async fn may_upload(&self, player: &Player, id: Option<&str>) -> Result<Option<StoryRow>> {
        player.require_account("upload a story")?;
        match id {
            Some(id) => self.own(player, id).await.map(Some),
            None => {
                self.limits.check_quota(self.of(player).await?.len() as i64 + 1, MAX_STORIES, "stories").map(|()| None)
            }
        }
    }

    /// Checks a file and saves it, as a new story or as another's next version. The report may tell of a dead end.
    pub async fn upload(
        &self,
        player: &Player,
        file: &[u8],
        replacing: Option<StoryRow>,
    ) -> Result<(StoryRow, Report)> {
        self.uploads.spend(&player.id)?;
        let source = story_text(file)?;
        let copy = source.clone();
        let checked = self.work.run_growing(player.owner(), CHECK_ALLOWANCE, move |budget| check(&copy, budget));
        let (title, report) = checked.await?.release()?;
        let story = StoryRow {
            id: replacing.as_ref().map_or_else(text::new_id, |old| old.id.clone()),
            owner_id: Some(player.id),
            title,
            version_id: text::digest(&source),
            report: Some(serde_json::to_string(&report)?),
            created_at: replacing.as_ref().map_or_else(|| self.store.clock().now(), |old| old.created_at),
        };
        let quota = |usage: StoryUsage| {
            let counted =
                |things| format!("{things}, counting old and deleted ones that unfinished games are played on");
            self.limits.check_quota(usage.stories, MAX_STORIES, &counted("stories"))?;
            self.limits.check_quota(usage.versions, MAX_VERSIONS, &counted("versions of your stories"))?;
            self.limits.check_quota(usage.bytes >> 10, MAX_KEPT_KILOBYTES, &counted("KB of stories"))
        };
        match replacing {
            Some(_) => self.store.replace_story(&story, &source, quota).await?,
            None => self.store.put_story(&story, &source, quota).await?,
        }
        Ok((story, report))
    }
}

/// The title of a story with no mistakes, and its report.
fn check(source: &str, budget: &Budget) -> Result<(String, Report)> {
    let too_slow = |_| Failure::too_much_work("This story takes too long to load. Give it fewer rules or things.");
    let story = Story::load_within(source, budget).map_err(too_slow)?.map_err(refusal)?;
    let report = fiction::check_within(&story, budget);
    if report.mistakes.is_empty() { Ok((story.title, report)) } else { Err(refusal(report.mistakes)) }
}

fn refusal(notes: Vec<Note>) -> Failure {
    let listed = notes.iter().map(Note::to_string).collect::<Vec<_>>().join("\n");
    let mistakes = notes.into_iter().map(|Note { line, message }| Mistake { line, message }).collect();
    Failure { mistakes, ..Failure::new(Kind::Invalid, "story_mistakes", format!("The story has mistakes.\n{listed}")) }
}

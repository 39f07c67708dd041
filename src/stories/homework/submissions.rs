//! Handing a story in, and marking it.

use jiff::Timestamp;
use parlour_fiction::{Assessment, Counts, Obstacle, Verdict, Walkthrough, WalkthroughResult};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Homework, paragraphs};
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, PlayerId};
use crate::base::text;
use crate::stories::store::homework::{Marking, SubmissionRow};
use crate::stories::store::versions::StoryRow;
use crate::stories::{Format, schemas};
use crate::web::site::Site;

pub const MAX_COMMENT_CHARS: usize = 1000;

/// A story that has been handed in.
#[derive(Serialize, ToSchema)]
pub struct Submission {
    /// Its author's id.
    #[schema(value_type = i64)]
    pub id: PlayerId,
    /// Its author's name.
    pub name: String,
    /// The id of the copy that was kept. Its author and their teachers can play it and download it.
    pub story: String,
    pub title: String,
    #[schema(value_type = String, format = DateTime)]
    pub handed_in_at: Timestamp,
    #[schema(value_type = schemas::Counts)]
    pub counts: Counts,
    /// The obstacles that were counted, each with its items.
    #[schema(value_type = Vec<schemas::Obstacle>)]
    pub obstacles: Vec<Obstacle>,
    #[schema(value_type = schemas::Verdict)]
    pub verdict: Verdict,
    pub walkthrough_wins: bool,
    /// Where the walkthrough wins, or goes wrong. It is null if it took too long to play.
    #[schema(required, value_type = Option<schemas::WalkthroughResult>)]
    pub walkthrough: Option<WalkthroughResult>,
    /// Whether the counts are reached and the walkthrough wins. It is null if only the counts fall short and the
    /// verdict is inconclusive, since the checker may then have missed something.
    #[schema(required)]
    pub meets_rubric: Option<bool>,
    #[schema(required)]
    pub mark: Option<i64>,
    #[schema(required)]
    pub comment: Option<String>,
    /// Whether the mark was given before this copy was handed in.
    pub marked_earlier: bool,
    /// Whether the class can play it.
    pub shelved: bool,
    #[serde(skip)]
    pub assessment: Assessment,
    #[serde(skip)]
    pub version_id: String,
}

impl Submission {
    fn of(row: SubmissionRow, rubric: Counts) -> Result<Self> {
        let assessment: Assessment = serde_json::from_str(&row.assessment)?;
        Ok(Self {
            id: row.player_id,
            name: row.name,
            story: row.story_id,
            title: row.title,
            handed_in_at: timestamp(row.created_at),
            counts: assessment.report.counts.unwrap_or_default(),
            obstacles: assessment.report.obstacles.clone(),
            verdict: assessment.report.verdict,
            walkthrough_wins: assessment.walkthrough_wins(),
            walkthrough: assessment.walkthrough.clone(),
            meets_rubric: assessment.meets(rubric),
            mark: row.mark,
            comment: row.comment,
            marked_earlier: row.mark.is_some() && !row.is_marked,
            shelved: row.is_shelved,
            assessment,
            version_id: row.version_id,
        })
    }

    pub fn marking(&self) -> Marking {
        let comment = self.comment.clone();
        Marking { mark: self.mark, comment, is_shelved: self.shelved, is_for_earlier_copy: self.marked_earlier }
    }
}

impl Homework {
    /// Checks one of a pupil's stories as it now is, and keeps a copy.
    pub async fn hand_in(
        &self,
        site: &Site,
        pupil: &Player,
        story: &str,
        walkthrough: Walkthrough,
    ) -> Result<Submission> {
        // It is judged by when it was sent, however long it then waits to be checked.
        let now = site.store.clock.now();
        self.assignment.check_open(now)?;
        let stories = site.stories();
        let story = stories.own(pupil, story).await?;
        if Format::of(&story.format) != Format::Toml {
            return Err(Failure::invalid(
                "This is a compiled story, and only one in TOML can be checked and handed in.",
            ));
        }
        let commands = walkthrough.commands().join("\n");
        let source = stories.source(&story).await?;
        let assessment = stories.assess_draft(pupil, source.as_bytes(), walkthrough).await?;
        let assignment = Some(self.assignment.number);
        let copy = StoryRow { id: text::new_id(), report: None, created_at: now, assignment, ..story };
        site.store.add_submission(&copy, &commands, &serde_json::to_string(&assessment)?).await?;
        self.require_submission(site, pupil.id).await
    }

    pub async fn submission(&self, site: &Site, pupil: PlayerId) -> Result<Option<Submission>> {
        let row = site.store.submission(self.assignment.number, pupil).await?;
        row.map(|row| Submission::of(row, self.rubric)).transpose()
    }

    pub async fn require_submission(&self, site: &Site, pupil: PlayerId) -> Result<Submission> {
        self.submission(site, pupil).await?.ok_or_else(|| Failure::not_found("story that has been handed in"))
    }

    /// All that has been handed in, by name. Its authors may have moved to another class since.
    pub async fn submissions(&self, site: &Site) -> Result<Vec<Submission>> {
        let rows = site.store.submissions(self.assignment.number).await?;
        rows.into_iter().map(|row| Submission::of(row, self.rubric)).collect()
    }

    /// What a pupil has handed in, by the id in a path.
    pub async fn submission_in_path(&self, site: &Site, pupil: &str) -> Result<Submission> {
        let (pupil, _) = site.classes().pupil_marked_at(&self.assignment, pupil).await?;
        self.require_submission(site, pupil).await
    }

    /// Checks what a teacher has typed of one pupil's story.
    pub fn marking(&self, name: &str, mark: Option<i64>, comment: &str, is_shelved: bool) -> Result<Marking> {
        if mark.is_some_and(|mark| !(0..=self.out_of()).contains(&mark)) {
            return Err(self.wrong_mark(name));
        }
        let comment = paragraphs(comment, &format!("The comment for {name}"), MAX_COMMENT_CHARS)?;
        let comment = Some(comment).filter(|comment| !comment.is_empty());
        Ok(Marking { mark, comment, is_shelved, is_for_earlier_copy: false })
    }

    pub fn wrong_mark(&self, name: &str) -> Failure {
        Failure::invalid(format!("The mark for {name} must be a whole number from 0 to {}.", self.out_of()))
    }
}

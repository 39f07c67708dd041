//! The SQL of story assignments, and of what is handed in for them.

use parlour_fiction::Counts;
use sqlx::AssertSqlSafe;

use super::versions::StoryRow;
use crate::base::clock::Millis;
use crate::base::player::{Player, PlayerId};
use crate::classes::store::assignments::AssignmentDraft;
use crate::classes::store::marks::{self, WorkStatus};
use crate::db::columns::from_row;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::{Result, Store};

/// How many stories a class's shelf shows, the latest first.
const SHELF_LENGTH: i64 = 200;
const SUBMISSIONS: &str = "SELECT story_id, title, version_id, created_at, assessment, is_marked, is_shelved,
        player_id, mark, comment, (SELECT name FROM players WHERE id = player_id) AS name
    FROM stories JOIN submissions ON story_id = stories.id
        JOIN marks ON marks.assignment = stories.assignment AND player_id = owner_id
    WHERE stories.assignment = $1";
/// The stories on the shelves of the classes that the player `$1` is in or teaches.
const SHELVED_FOR: &str = "FROM assignments JOIN stories ON assignment = number JOIN submissions ON story_id = stories.id
    WHERE is_shelved = 1 AND class_id IN (
        SELECT class_id FROM players WHERE id = $1
        UNION SELECT id FROM class_teachers JOIN classes ON id = class_id WHERE player_id = $1 AND archived_at IS NULL)";

pub struct BriefRow {
    pub brief: String,
    places: i64,
    obstacles: i64,
    items: i64,
}
from_row!(BriefRow { brief, places, obstacles, items });

impl BriefRow {
    pub fn rubric(&self) -> Counts {
        Counts { places: self.places as usize, obstacles: self.obstacles as usize, items: self.items as usize }
    }
}

pub struct SubmissionRow {
    /// The copy that was kept.
    pub story_id: String,
    pub title: String,
    pub version_id: String,
    pub created_at: Millis,
    /// In JSON.
    pub assessment: String,
    /// Whether the mark was given to this copy, rather than to one that it has replaced.
    pub is_marked: bool,
    pub is_shelved: bool,
    pub player_id: PlayerId,
    pub name: String,
    pub mark: Option<i64>,
    pub comment: Option<String>,
}
from_row!(SubmissionRow {
    story_id,
    title,
    version_id,
    created_at,
    assessment,
    is_marked,
    is_shelved,
    player_id,
    name,
    mark,
    comment
});

/// A story on a class's shelf, with its author's name.
pub struct ShelvedStory {
    pub story: StoryRow,
    pub author: String,
}
from_row!(ShelvedStory { author } flatten { story });

/// What a teacher has decided of a story that was handed in.
pub struct Marking {
    pub mark: Option<i64>,
    pub comment: Option<String>,
    pub is_shelved: bool,
    /// Whether the mark is left over from a copy that this one has replaced.
    pub is_for_earlier_copy: bool,
}

impl Store {
    pub async fn add_brief(&self, draft: &AssignmentDraft, brief: &str, rubric: Counts, out_of: i64) -> Result<()> {
        const BRIEF: &str =
            "INSERT INTO story_briefs (assignment, brief, places, obstacles, items) VALUES ($1, $2, $3, $4, $5)";
        let mut transaction = self.writer.begin().await?;
        let number = draft.insert(&mut transaction, "Write a story", Some(out_of), self.clock.now()).await?;
        let query = sqlx::query(BRIEF).bind(number).bind(brief).bind(rubric.places as i64);
        query.bind(rubric.obstacles as i64).bind(rubric.items as i64).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn brief(&self, assignment: i64) -> Result<Option<BriefRow>> {
        let query = sqlx::query_as("SELECT * FROM story_briefs WHERE assignment = $1");
        Ok(query.bind(assignment).fetch_optional(&self.readers).await?)
    }

    /// Keeps a copy of a story, in place of any that its author handed in before.
    pub async fn add_submission(&self, copy: &StoryRow, walkthrough: &str, assessment: &str) -> Result<()> {
        const KEEP_VERSION: &str = "UPDATE story_versions SET retired_at = NULL WHERE id = $1";
        const COPY: &str = "INSERT INTO stories (id, owner_id, title, format, version_id, created_at, assignment,
            walkthrough) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
        const SUBMISSION: &str = "INSERT INTO submissions (story_id, assessment) VALUES ($1, $2)";
        const STATUS: &str = "UPDATE marks SET status = $3 WHERE assignment = $1 AND player_id = $2";
        let (Some(assignment), Some(pupil)) = (copy.assignment, copy.owner_id) else { return Err(StoreError::Gone) };
        self.require_space_for_member(walkthrough.len() + assessment.len()).await?;
        let mut transaction = self.writer.begin().await?;
        marks::lock(&mut transaction, assignment, pupil).await?.check_open(copy.created_at)?;
        delete_submission(&mut transaction, assignment, pupil).await?;
        sqlx::query(KEEP_VERSION).bind(&copy.version_id).execute(&mut transaction).await?;
        let insert = sqlx::query(COPY).bind(&copy.id).bind(pupil).bind(&copy.title).bind(&copy.format);
        let insert = insert.bind(&copy.version_id).bind(copy.created_at).bind(assignment).bind(walkthrough);
        insert.execute(&mut transaction).await?;
        sqlx::query(SUBMISSION).bind(&copy.id).bind(assessment).execute(&mut transaction).await?;
        sqlx::query(STATUS)
            .bind(assignment)
            .bind(pupil)
            .bind(WorkStatus::Done as i64)
            .execute(&mut transaction)
            .await?;
        Ok(transaction.commit().await?)
    }

    pub async fn submission(&self, assignment: i64, pupil: PlayerId) -> Result<Option<SubmissionRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{SUBMISSIONS} AND owner_id = $2")));
        Ok(query.bind(assignment).bind(pupil).fetch_optional(&self.readers).await?)
    }

    pub async fn submissions(&self, assignment: i64) -> Result<Vec<SubmissionRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{SUBMISSIONS} ORDER BY name, player_id")));
        Ok(query.bind(assignment).fetch_all(&self.readers).await?)
    }

    /// Stores each marking with the id of the copy that it is for. If that has been replaced meanwhile, the mark stands,
    /// but the new copy does not go on the shelf unseen.
    pub async fn put_markings(&self, assignment: i64, markings: &[(PlayerId, &str, Marking)]) -> Result<()> {
        const MARK: &str = "UPDATE marks SET mark = $3, comment = $4 WHERE assignment = $1 AND player_id = $2";
        const COPY: &str = "UPDATE submissions SET is_marked = $2, is_shelved = $3
            WHERE story_id = (SELECT id FROM stories WHERE id = $1 AND assignment = $4)";
        let mut transaction = self.writer.begin().await?;
        for (pupil, story, Marking { mark, comment, is_shelved, is_for_earlier_copy }) in markings {
            sqlx::query(MARK).bind(assignment).bind(pupil).bind(mark).bind(comment).execute(&mut transaction).await?;
            let is_marked = mark.is_some() && !is_for_earlier_copy;
            let copy = sqlx::query(COPY).bind(*story).bind(i64::from(is_marked)).bind(i64::from(*is_shelved));
            copy.bind(assignment).execute(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn teaches_assignment(&self, teacher: PlayerId, assignment: i64) -> Result<bool> {
        let query = sqlx::query(
            "SELECT number FROM assignments JOIN class_teachers USING (class_id) WHERE number = $1 AND player_id = $2",
        );
        Ok(query.bind(assignment).bind(teacher).fetch_optional(&self.readers).await?.is_some())
    }

    /// The stories on the shelves of the classes that a player is in or teaches.
    pub async fn class_shelf(&self, player: PlayerId) -> Result<Vec<ShelvedStory>> {
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT stories.id, owner_id, stories.title, format, version_id, report, stories.created_at, assignment,
                 (SELECT name FROM players WHERE id = owner_id) AS author
             {SHELVED_FOR} ORDER BY number DESC, stories.title LIMIT $2"
        )));
        Ok(query.bind(player).bind(SHELF_LENGTH).fetch_all(&self.readers).await?)
    }

    pub async fn is_on_shelf_for(&self, story: &str, viewer: Option<&Player>) -> Result<bool> {
        let Some(viewer) = viewer else { return Ok(false) };
        let query = sqlx::query(AssertSqlSafe(format!("SELECT number {SHELVED_FOR} AND stories.id = $2")));
        Ok(query.bind(viewer.id).bind(story).fetch_optional(&self.readers).await?.is_some())
    }
}

async fn delete_submission(transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> Result<()> {
    let query = sqlx::query("DELETE FROM stories WHERE assignment = $1 AND owner_id = $2");
    query.bind(assignment).bind(pupil).execute(transaction).await?;
    Ok(())
}

//! Marks and answers. They are written in the commit of the move that earns them.

use std::ops::Range;

use serde::Serialize;
use utoipa::ToSchema;

use super::ClassChange;
use super::assignments::{AssignmentRow, WordRow};
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::{Result, Store};

/// How many of a pupil's latest answers are read: many years' worth.
const MAX_ANSWERS: i64 = 20_000;

/// How far a pupil has got with an assignment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WorkStatus {
    // These numbers are stored.
    #[default]
    NotStarted = 0,
    Started = 1,
    Done = 2,
}

pub struct MarkRow {
    pub assignment: i64,
    pub player_id: PlayerId,
    status: i64,
    pub mark: Option<i64>,
}
from_row!(MarkRow { assignment, player_id, status, mark });

impl MarkRow {
    pub fn status(&self) -> WorkStatus {
        match self.status {
            0 => WorkStatus::NotStarted,
            1 => WorkStatus::Started,
            _ => WorkStatus::Done,
        }
    }
}

pub struct MarkedAssignment {
    pub assignment: AssignmentRow,
    pub mark: MarkRow,
    pub comment: Option<String>,
}
from_row!(MarkedAssignment { comment } flatten { assignment, mark });

pub struct AnswerRow {
    pub word: String,
    pub typed: Option<String>,
    pub correct: bool,
    pub answered_at: Millis,
    pub is_test: bool,
}
from_row!(AnswerRow { word, typed, correct, answered_at, is_test });

pub struct MissedWord {
    pub word: WordRow,
    pub language: Option<String>,
    pub attempts: i64,
    pub missed: i64,
}
from_row!(MissedWord { language, attempts, missed } flatten { word });

/// A pupil's attempt at one of an assignment's words.
#[derive(Clone)]
pub struct Answer {
    /// The word's place among the assignment's.
    pub place: usize,
    pub typed: Option<String>,
    pub is_correct: bool,
}

/// How a pupil now stands, with the answers that they have just added.
pub struct NewWork {
    pub pupil: PlayerId,
    pub status: WorkStatus,
    pub mark: Option<i64>,
    pub answers: Vec<Answer>,
    /// Earlier answers that have been marked afresh, as when a teacher accepts another spelling.
    pub corrections: Vec<Answer>,
}

/// What some moves have changed in an assignment.
pub struct AssignmentProgress {
    pub assignment: i64,
    pub work: Vec<NewWork>,
    /// There is none if it has not changed.
    pub extent: Option<Extent>,
}

/// What of an assignment follows its lesson as that is played.
#[derive(PartialEq)]
pub struct Extent {
    pub closes_at: Millis,
    pub out_of: Option<i64>,
    pub has_begun: bool,
}

/// Stores what some moves have changed, in their own transaction.
pub async fn record(transaction: &mut Transaction, progress: &AssignmentProgress, now: Millis) -> Result<()> {
    const EXTENT: &str = "UPDATE assignments SET closes_at = $2, out_of = $3, has_begun = $4 WHERE number = $1";
    const MARK: &str = "UPDATE marks SET status = $3, mark = $4 WHERE assignment = $1 AND player_id = $2";
    const ANSWER: &str = "INSERT INTO answers (assignment, player_id, place, typed, correct, answered_at)
        VALUES ($1, $2, $3, $4, $5, $6)";
    // The same spelling in an earlier try is marked afresh too.
    const CORRECTION: &str = "UPDATE answers SET correct = $4 WHERE player_id = $2 AND assignment = $1 AND place = $3
        AND (typed = $5 OR id = (SELECT MAX(id) FROM answers WHERE player_id = $2 AND assignment = $1 AND place = $3))";
    let assignment = progress.assignment;
    if let Some(extent) = &progress.extent {
        let query = sqlx::query(EXTENT).bind(assignment).bind(extent.closes_at).bind(extent.out_of);
        query.bind(i64::from(extent.has_begun)).execute(&mut *transaction).await?;
    }
    for work in &progress.work {
        let mark = sqlx::query(MARK).bind(assignment).bind(work.pupil).bind(work.status as i64).bind(work.mark);
        mark.execute(&mut *transaction).await?;
        for answer in &work.answers {
            let query = sqlx::query(ANSWER).bind(assignment).bind(work.pupil).bind(answer.place as i64);
            query.bind(&answer.typed).bind(i64::from(answer.is_correct)).bind(now).execute(&mut *transaction).await?;
        }
        for answer in &work.corrections {
            let query = sqlx::query(CORRECTION).bind(assignment).bind(work.pupil).bind(answer.place as i64);
            query.bind(i64::from(answer.is_correct)).bind(&answer.typed).execute(&mut *transaction).await?;
        }
    }
    Ok(())
}

/// Holds a pupil's mark until the transaction ends, so that their work changes one step at a time. Gives the assignment
/// as it then stands, unless it is no longer set for them.
pub async fn lock(transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> Result<AssignmentRow> {
    let lock = sqlx::query("UPDATE marks SET status = status WHERE assignment = $1 AND player_id = $2");
    if lock.bind(assignment).bind(pupil).execute(&mut *transaction).await?.rows_affected() == 0 {
        return Err(StoreError::Gone);
    }
    let query = sqlx::query_as("SELECT * FROM assignments WHERE number = $1");
    Ok(query.bind(assignment).fetch_one(transaction).await?)
}

impl Store {
    pub async fn marks_at(&self, assignment: i64) -> Result<Vec<MarkRow>> {
        let query = sqlx::query_as("SELECT * FROM marks WHERE assignment = $1");
        Ok(query.bind(assignment).fetch_all(&self.readers).await?)
    }

    pub async fn marks_of_class(&self, class: &str) -> Result<Vec<MarkRow>> {
        let query =
            sqlx::query_as("SELECT marks.* FROM assignments JOIN marks ON assignment = number WHERE class_id = $1");
        Ok(query.bind(class).fetch_all(&self.readers).await?)
    }

    /// The id and the name of everyone who has a mark at an assignment, by name. Some may have moved to another class.
    pub async fn pupils_marked_at(&self, assignment: i64) -> Result<Vec<(PlayerId, String)>> {
        let query = sqlx::query_as(
            "SELECT id, name FROM marks JOIN players ON id = player_id WHERE assignment = $1 ORDER BY name, id",
        );
        Ok(query.bind(assignment).fetch_all(&self.readers).await?)
    }

    /// A pupil's assignments, oldest first.
    pub async fn marks_of_pupil(&self, pupil: PlayerId) -> Result<Vec<MarkedAssignment>> {
        let query = sqlx::query_as(
            "SELECT * FROM marks JOIN assignments ON number = assignment WHERE player_id = $1 ORDER BY number",
        );
        Ok(query.bind(pupil).fetch_all(&self.readers).await?)
    }

    /// How many cells a class's gradebook has.
    pub async fn gradebook_size(&self, class: &str) -> Result<i64> {
        let query = sqlx::query_scalar(
            "SELECT (SELECT COUNT(*) + 1 FROM players WHERE class_id = $1)
                * (SELECT COUNT(*) + 1 FROM assignments WHERE class_id = $1)",
        );
        Ok(query.bind(class).fetch_one(&self.readers).await?)
    }

    /// A pupil's answers, oldest first.
    pub async fn answers_of(&self, pupil: PlayerId) -> Result<Vec<AnswerRow>> {
        let query = sqlx::query_as(
            "SELECT word, typed, correct, answered_at, is_test
             FROM answers JOIN assignment_words USING (assignment, place) JOIN assignments ON number = assignment
             WHERE player_id = $1 ORDER BY answers.id DESC LIMIT $2",
        );
        let mut answers: Vec<AnswerRow> = query.bind(pupil).bind(MAX_ANSWERS).fetch_all(&self.readers).await?;
        answers.reverse();
        Ok(answers)
    }

    /// The words that were missed most often in a class's assignments. Among equals, the least often right comes first.
    pub async fn hardest_words(&self, class: &str, times: Range<Millis>, limit: i64) -> Result<Vec<MissedWord>> {
        let query = sqlx::query_as(
            "SELECT word, language, MAX(hint) AS hint, MAX(category) AS category,
                 COUNT(*) AS attempts, CAST(SUM(1 - correct) AS BIGINT) AS missed
             FROM assignments JOIN answers ON assignment = number JOIN assignment_words USING (assignment, place)
             WHERE class_id = $1 AND answered_at >= $2 AND answered_at < $3
             GROUP BY word, language HAVING MIN(correct) = 0 ORDER BY missed DESC, attempts, word LIMIT $4",
        );
        Ok(query.bind(class).bind(times.start).bind(times.end).bind(limit).fetch_all(&self.readers).await?)
    }
}

impl ClassChange {
    /// Sets an assignment afresh for a pupil, whether or not it was set for them before.
    pub async fn reset_mark(&mut self, assignment: i64, pupil: PlayerId) -> Result<()> {
        const CHOOSE: &str = "INSERT INTO chosen_pupils (assignment, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        const RESET: &str = "INSERT INTO marks (assignment, player_id) VALUES ($1, $2)
            ON CONFLICT (assignment, player_id) DO UPDATE SET status = 0, mark = NULL, comment = NULL";
        for step in [CHOOSE, RESET] {
            sqlx::query(step).bind(assignment).bind(pupil).execute(&mut self.transaction).await?;
        }
        Ok(())
    }
}

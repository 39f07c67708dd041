//! Assignments, and their words.

use jiff::Timestamp;
use serde::Serialize;
use sqlx::{Any, AssertSqlSafe, Executor};

use super::ClassChange;
use crate::base::clock::{DAY, Millis};
use crate::base::failure::Failure;
use crate::base::player::PlayerId;
use crate::classes::check_limit;
use crate::db::columns::from_row;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::{Result, Store, rows};

const MAX_ASSIGNMENTS: usize = 400;
const SUMMARIES: &str = "SELECT assignments.*, classes.name AS class_name,
        (SELECT COUNT(*) FROM marks JOIN players ON players.id = player_id
         WHERE assignment = number AND players.class_id = classes.id) AS set_count,
        (SELECT COUNT(*) FROM marks JOIN players ON players.id = player_id
         WHERE assignment = number AND players.class_id = classes.id AND status = 2) AS done_count
    FROM assignments JOIN classes ON classes.id = assignments.class_id";

#[derive(Clone)]
pub struct AssignmentRow {
    /// Its place in the order of setting, by which other rows refer to it.
    pub number: i64,
    pub id: String,
    pub class_id: String,
    pub kind: String,
    pub title: String,
    pub room: Option<String>,
    pub is_live: bool,
    /// Whether a live lesson has had a round.
    pub has_begun: bool,
    pub out_of: Option<i64>,
    pub created_at: Millis,
    pub opens_at: Millis,
    pub closes_at: Millis,
}
from_row!(AssignmentRow {
    number,
    id,
    class_id,
    kind,
    title,
    room,
    is_live,
    has_begun,
    out_of,
    created_at,
    opens_at,
    closes_at
});

/// An assignment, with how far its pupils have got.
pub struct AssignmentSummary {
    pub row: AssignmentRow,
    pub class_name: String,
    pub set_count: i64,
    pub done_count: i64,
}
from_row!(AssignmentSummary { class_name, set_count, done_count } flatten { row });

#[derive(Serialize)]
pub struct WordRow {
    pub word: String,
    pub hint: Option<String>,
    pub category: Option<String>,
}
from_row!(WordRow { word, hint, category });

/// An assignment that has been asked for, and that its kind has yet to set up.
pub struct AssignmentDraft {
    pub id: String,
    pub class_id: String,
    pub kind: &'static str,
    /// Without a title or a closing time, the kind chooses one.
    pub title: Option<String>,
    pub opens_at: Millis,
    pub closes_at: Option<Timestamp>,
    /// Without these, it is for the whole class.
    pub pupils: Option<Vec<PlayerId>>,
}

impl AssignmentDraft {
    /// Stores it for a kind that has no room and no words, and gives its number.
    pub async fn insert(
        &self,
        transaction: &mut Transaction,
        default_title: &str,
        out_of: Option<i64>,
        now: Millis,
    ) -> Result<i64> {
        const DEFAULT_DAYS: i64 = 30;
        let new = NewAssignment {
            draft: self,
            outline: &Outline { out_of, ..Outline::default() },
            title: self.title.as_deref().unwrap_or(default_title),
            room: None,
            closes_at: self.closes_at.map_or(self.opens_at + DEFAULT_DAYS * DAY, Timestamp::as_millisecond),
        };
        insert(transaction, &new, now).await
    }
}

/// What is to be done in an assignment.
#[derive(Default)]
pub struct Outline {
    pub is_live: bool,
    pub out_of: Option<i64>,
    /// The code of its words' language.
    pub language: Option<String>,
    pub words: Vec<WordRow>,
    /// It has these if its words are a secret until they are answered.
    pub test: Option<TestTerms>,
}

#[derive(Clone, Copy, Default)]
pub struct TestTerms {
    /// Whether pupils get its words to practise before they begin it.
    pub has_practice_first: bool,
    pub capitals_count: bool,
}

/// A draft, with what its kind has added.
pub struct NewAssignment<'a> {
    pub draft: &'a AssignmentDraft,
    pub outline: &'a Outline,
    pub title: &'a str,
    pub room: Option<&'a str>,
    pub closes_at: Millis,
}

/// What an assignment's work must follow.
#[derive(Clone)]
pub struct Terms {
    pub number: i64,
    pub id: String,
    pub title: String,
    pub opens_at: Millis,
    pub closes_at: Millis,
    pub teachers: Vec<PlayerId>,
    /// Those whom it is set for, with their names.
    pub pupils: Vec<(PlayerId, String)>,
}

pub fn opens_too_late() -> Failure {
    Failure::invalid("It must open before it closes.").about("opens_at")
}

impl Store {
    pub async fn assignment(&self, id: &str) -> Result<Option<AssignmentRow>> {
        let query = sqlx::query_as("SELECT * FROM assignments WHERE id = $1");
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    /// A class's assignments, oldest first.
    pub async fn assignments_of(&self, class: &str) -> Result<Vec<AssignmentRow>> {
        let query = sqlx::query_as("SELECT * FROM assignments WHERE class_id = $1 ORDER BY number");
        Ok(query.bind(class).fetch_all(&self.readers).await?)
    }

    /// A class's assignments, the latest to close first.
    pub async fn summaries_of_class(&self, class: &str) -> Result<Vec<AssignmentSummary>> {
        let sql = format!("{SUMMARIES} WHERE classes.id = $1 ORDER BY closes_at DESC, number DESC");
        Ok(sqlx::query_as(AssertSqlSafe(sql)).bind(class).fetch_all(&self.readers).await?)
    }

    /// A teacher's assignments that close after a time, soonest first. Those of archived classes are left out.
    pub async fn summaries_of_teacher(
        &self,
        teacher: PlayerId,
        after: Millis,
        limit: i64,
    ) -> Result<Vec<AssignmentSummary>> {
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "{SUMMARIES} WHERE classes.id IN (SELECT class_id FROM class_teachers WHERE player_id = $1)
             AND archived_at IS NULL AND closes_at > $2 ORDER BY closes_at, number LIMIT $3"
        )));
        Ok(query.bind(teacher).bind(after).bind(limit).fetch_all(&self.readers).await?)
    }

    pub async fn assignment_words(&self, assignment: i64) -> Result<Vec<WordRow>> {
        let query = sqlx::query_as("SELECT * FROM assignment_words WHERE assignment = $1 ORDER BY place");
        Ok(query.bind(assignment).fetch_all(&self.readers).await?)
    }
}

/// Adds an assignment in its kind's own transaction, and gives its number.
pub async fn insert(transaction: &mut Transaction, new: &NewAssignment<'_>, now: Millis) -> Result<i64> {
    const COUNT: &str = "SELECT COUNT(*) FROM assignments WHERE class_id = $1";
    const CHOOSE: &str = "INSERT INTO chosen_pupils (assignment, player_id)
        SELECT $1, id FROM players WHERE id = $2 AND class_id = $3 ON CONFLICT DO NOTHING";
    let NewAssignment { draft, outline, .. } = new;
    if draft.opens_at >= new.closes_at {
        return Err(opens_too_late().into());
    }
    let class = super::lock(transaction, &draft.class_id).await?.ok_or(StoreError::Gone)?;
    class.refuse_if_archived()?;
    let count: i64 = sqlx::query_scalar(COUNT).bind(&class.id).fetch_one(&mut *transaction).await?;
    check_limit(count as usize + 1, MAX_ASSIGNMENTS, "assignments")?;

    let test = outline.test.unwrap_or_default();
    let number: i64 = sqlx::query_scalar(
        "INSERT INTO assignments (
             id, class_id, kind, title, room, language, is_live, is_for_all, out_of, created_at, opens_at, closes_at,
             is_test, has_practice_first, capitals_count
         ) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15) RETURNING number",
    )
    .bind(&draft.id)
    .bind(&class.id)
    .bind(draft.kind)
    .bind(new.title)
    .bind(new.room)
    .bind(&outline.language)
    .bind(i64::from(outline.is_live))
    .bind(i64::from(draft.pupils.is_none()))
    .bind(outline.out_of)
    .bind(now)
    .bind(draft.opens_at)
    .bind(new.closes_at)
    .bind(i64::from(outline.test.is_some()))
    .bind(i64::from(test.has_practice_first))
    .bind(i64::from(test.capitals_count))
    .fetch_one(&mut *transaction)
    .await?;
    insert_words(transaction, number, &outline.words).await?;
    for pupil in draft.pupils.iter().flatten() {
        sqlx::query(CHOOSE).bind(number).bind(pupil).bind(&class.id).execute(&mut *transaction).await?;
    }
    super::set_open_work(transaction, &class.id, draft.opens_at).await?;
    Ok(number)
}

async fn insert_words(transaction: &mut Transaction, assignment: i64, words: &[WordRow]) -> Result<()> {
    let numbered: Vec<(i64, &WordRow)> = (0..).zip(words).collect();
    for run in rows::runs(&numbered) {
        let values = rows::placeholders(transaction.dialect(), run.len(), 5);
        let sql = format!("INSERT INTO assignment_words (assignment, place, word, hint, category) VALUES {values}");
        let mut query = sqlx::query(AssertSqlSafe(sql));
        for (place, word) in run {
            query = query.bind(assignment).bind(place).bind(&word.word).bind(&word.hint).bind(&word.category);
        }
        query.execute(&mut *transaction).await?;
    }
    Ok(())
}

/// An assignment's terms as they were at one moment. There are none once its class is being deleted.
pub async fn terms(database: impl Executor<'_, Database = Any>, number: i64) -> Result<Option<Terms>> {
    struct Row {
        assignment: AssignmentRow,
        player_id: PlayerId,
        /// A teacher has none.
        pupil_name: Option<String>,
    }
    from_row!(Row { player_id, pupil_name } flatten { assignment });
    let query = sqlx::query_as(
        "SELECT assignments.*, player_id, pupil_name FROM assignments CROSS JOIN (
             SELECT player_id, CAST(NULL AS TEXT) AS pupil_name FROM class_teachers
             WHERE class_id = (SELECT class_id FROM assignments WHERE number = $1)
             UNION ALL SELECT player_id, name FROM marks JOIN players ON id = player_id WHERE assignment = $1
         ) people WHERE number = $1 ORDER BY player_id",
    );
    let rows: Vec<Row> = query.bind(number).fetch_all(database).await?;
    let Some(first) = rows.iter().find(|row| row.pupil_name.is_none()) else { return Ok(None) };
    let AssignmentRow { id, title, opens_at, closes_at, .. } = first.assignment.clone();
    let mut terms = Terms { number, id, title, opens_at, closes_at, teachers: Vec::new(), pupils: Vec::new() };
    for row in rows {
        match row.pupil_name {
            Some(name) => terms.pupils.push((row.player_id, name)),
            None => terms.teachers.push(row.player_id),
        }
    }
    Ok(Some(terms))
}

impl ClassChange {
    pub async fn assignment(&mut self, number: i64) -> Result<AssignmentRow> {
        let query = sqlx::query_as("SELECT * FROM assignments WHERE number = $1").bind(number);
        query.fetch_optional(&mut self.transaction).await?.ok_or(StoreError::Gone)
    }

    /// Stores an assignment's title and times.
    pub async fn put_assignment(&mut self, assignment: &AssignmentRow) -> Result<()> {
        let query = sqlx::query("UPDATE assignments SET title = $2, opens_at = $3, closes_at = $4 WHERE number = $1");
        let query = query.bind(assignment.number).bind(&assignment.title);
        query.bind(assignment.opens_at).bind(assignment.closes_at).execute(&mut self.transaction).await?;
        Ok(())
    }

    pub async fn delete_assignment(&mut self, number: i64) -> Result<()> {
        sqlx::query("DELETE FROM assignments WHERE number = $1").bind(number).execute(&mut self.transaction).await?;
        Ok(())
    }
}

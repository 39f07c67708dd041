//! The SQL of practice.

use parlour_practice::{Day, Memory, Progress};

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::{Quota, Result, Store};

/// How many practised words a player keeps. Past this, those that were answered longest ago are forgotten.
const MAX_WORDS: i64 = 5000;
/// How many of a player's days of practice are kept.
const MAX_DAYS: i64 = 400;
const FORGOTTEN_AT_ONCE: usize = 100;
const THOUSANDTHS: f64 = 1000.0;

/// A word to practise, wherever it has come from.
#[derive(Clone)]
pub struct PracticeWordRow {
    pub id: String,
    pub word: String,
    pub hint: Option<String>,
    pub language: String,
    pub capitals_count: bool,
    /// There is none if a teacher has set it.
    pub list_id: Option<String>,
}
from_row!(PracticeWordRow { id, word, hint, language, capitals_count, list_id });

pub struct PractisedRow {
    pub word: PracticeWordRow,
    stability: i64,
    difficulty: i64,
    reviewed_on: Day,
    started_on: Day,
    is_missed: bool,
    answered_at: Millis,
    /// The last answer.
    pub typed: String,
}
from_row!(
    PractisedRow { stability, difficulty, reviewed_on, started_on, is_missed, answered_at, typed } flatten { word }
);

pub struct PracticeDayRow {
    pub day: Day,
    pub answers: i64,
    pub next_due_on: Day,
}
from_row!(PracticeDayRow { day, answers, next_due_on });

/// An answer, with all that it changes.
pub struct PracticeAnswer<'a> {
    pub player: PlayerId,
    pub word: &'a PracticeWordRow,
    pub typed: &'a str,
    pub progress: Progress,
    pub today: Day,
    /// The first day on which anything is now due.
    pub next_due_on: Day,
}

impl PractisedRow {
    pub fn progress(&self) -> Progress {
        let memory = Memory {
            stability: self.stability as f64 / THOUSANDTHS,
            difficulty: self.difficulty as f64 / THOUSANDTHS,
            reviewed_on: self.reviewed_on,
        };
        Progress { memory, started_on: self.started_on, is_missed: self.is_missed, answered_at: self.answered_at }
    }
}

impl Store {
    /// The ids of the lists that a player practises, in the order of adding.
    pub async fn practice_lists(&self, player: PlayerId) -> Result<Vec<String>> {
        let query =
            sqlx::query_scalar("SELECT list_id FROM practice_lists WHERE player_id = $1 ORDER BY added_at, list_id");
        Ok(query.bind(player).fetch_all(&self.readers).await?)
    }

    /// Adding a list twice changes nothing. The quota judges how many lists the player then has.
    pub async fn add_practice_list(&self, player: PlayerId, list: &str, quota: impl Quota<i64>) -> Result<()> {
        const ADD: &str = "INSERT INTO practice_lists VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        const COUNT: &str = "SELECT COUNT(*) FROM practice_lists WHERE player_id = $1";
        let mut transaction = self.writer.begin().await?;
        lock_player(&mut transaction, player).await?;
        sqlx::query(ADD).bind(player).bind(list).bind(self.clock.now()).execute(&mut transaction).await?;
        quota(sqlx::query_scalar(COUNT).bind(player).fetch_one(&mut transaction).await?)?;
        Ok(transaction.commit().await?)
    }

    pub async fn remove_practice_list(&self, player: PlayerId, list: &str) -> Result<()> {
        let query = sqlx::query("DELETE FROM practice_lists WHERE player_id = $1 AND list_id = $2");
        query.bind(player).bind(list).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn forget_practised_words(&self, player: PlayerId, ids: &[&str]) -> Result<()> {
        const FORGET: &str = "DELETE FROM practice_words WHERE player_id = $1 AND id = $2";
        // Each commit is kept short, since moves wait for it.
        for some in ids.chunks(FORGOTTEN_AT_ONCE) {
            let mut transaction = self.writer.begin().await?;
            for &id in some {
                sqlx::query(FORGET).bind(player).bind(id).execute(&mut transaction).await?;
            }
            transaction.commit().await?;
        }
        Ok(())
    }

    pub async fn practised_words(&self, player: PlayerId) -> Result<Vec<PractisedRow>> {
        let query = sqlx::query_as("SELECT * FROM practice_words WHERE player_id = $1 ORDER BY started_on, id");
        Ok(query.bind(player).fetch_all(&self.readers).await?)
    }

    /// The days on which a player has practised, the latest first.
    pub async fn practice_days(&self, player: PlayerId) -> Result<Vec<PracticeDayRow>> {
        let query = sqlx::query_as("SELECT * FROM practice_days WHERE player_id = $1 ORDER BY day DESC");
        Ok(query.bind(player).fetch_all(&self.readers).await?)
    }

    pub async fn record_practice(&self, answer: &PracticeAnswer<'_>) -> Result<()> {
        const WORD: &str = "INSERT INTO practice_words (
                player_id, id, word, hint, language, capitals_count, list_id,
                stability, difficulty, reviewed_on, started_on, is_missed, answered_at, typed
            ) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
            ON CONFLICT (player_id, id) DO UPDATE SET word = $3, hint = $4, capitals_count = $6, list_id = $7,
                stability = $8, difficulty = $9, reviewed_on = $10, is_missed = $12, answered_at = $13, typed = $14";
        const DAY: &str = "INSERT INTO practice_days (player_id, day, answers, next_due_on) VALUES ($1, $2, 1, $3)
            ON CONFLICT (player_id, day) DO UPDATE SET answers = practice_days.answers + 1, next_due_on = $3";
        const OLD_DAYS: &str = "DELETE FROM practice_days WHERE player_id = $1 AND day < $2";
        const OLD_WORDS: &str = "DELETE FROM practice_words WHERE player_id = $1 AND answered_at <= (
            SELECT answered_at FROM practice_words WHERE player_id = $1 ORDER BY answered_at DESC LIMIT 1 OFFSET $2)";
        let PracticeAnswer { player, word, typed, progress, today, next_due_on } = *answer;
        let mut transaction = self.writer.begin().await?;
        sqlx::query(WORD)
            .bind(player)
            .bind(&word.id)
            .bind(&word.word)
            .bind(&word.hint)
            .bind(&word.language)
            .bind(i64::from(word.capitals_count))
            .bind(&word.list_id)
            .bind((progress.memory.stability * THOUSANDTHS).round() as i64)
            .bind((progress.memory.difficulty * THOUSANDTHS).round() as i64)
            .bind(progress.memory.reviewed_on)
            .bind(progress.started_on)
            .bind(i64::from(progress.is_missed))
            .bind(progress.answered_at)
            .bind(typed)
            .execute(&mut transaction)
            .await?;
        sqlx::query(DAY).bind(player).bind(today).bind(next_due_on).execute(&mut transaction).await?;
        sqlx::query(OLD_DAYS).bind(player).bind(today - MAX_DAYS).execute(&mut transaction).await?;
        if progress.started_on == today {
            sqlx::query(OLD_WORDS).bind(player).bind(MAX_WORDS).execute(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

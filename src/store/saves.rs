//! Saving moves. Those that wait at the same moment share one commit.

use std::collections::HashSet;

use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Row};

use super::{Batcher, Pools, Result, Store, StoreError, Transaction, now, rows, scores, sessions};
use crate::games::Score;

/// A move to store: all of it, or none.
#[derive(Default)]
pub struct Save {
    /// The session.
    pub id: String,
    /// The version that the move was played on.
    pub version: i64,
    /// Whether the game has ended.
    pub finished: bool,
    /// The version of the state's layout.
    pub format: i64,
    /// The game after the move.
    pub state: Vec<u8>,
    /// What to append to the log.
    pub entry: Option<String>,
    /// What the move scored.
    pub scores: Vec<Score>,
}

/// What became of a [`Save`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    /// It is on the disk.
    Committed,
    /// Another move was saved first.
    Overtaken,
}

impl Store {
    /// Stores a move, unless its session has moved on. Returns once it is committed.
    pub async fn save(&self, save: Save) -> Result<Saved> {
        self.saves.ask(save).await
    }
}

pub(super) fn saver(pools: Pools) -> Batcher<Save, Saved> {
    Batcher::start(move |saves: Vec<Save>| {
        let pools = pools.clone();
        async move {
            match commit(&pools, &saves).await {
                Ok(answers) => answers.into_iter().map(Ok).collect(),
                Err(error @ StoreError::Unavailable(_)) => vec![Err(error); saves.len()],
                Err(_) => commit_each(&pools, &saves).await,
            }
        }
    })
}

/// Finds the save that spoiled a batch, and lets the others through.
async fn commit_each(pools: &Pools, saves: &[Save]) -> Vec<Result<Saved>> {
    let mut answers = Vec::new();
    for save in saves.chunks(1) {
        answers.push(commit(pools, save).await.map(|answer| answer[0]));
    }
    answers
}

async fn commit(pools: &Pools, saves: &[Save]) -> Result<Vec<Saved>> {
    let now = now();
    let (mut transaction, answers) = update(pools, saves, now).await?;
    let winners = || saves.iter().zip(&answers).filter(|(_, answer)| **answer == Saved::Committed).map(|it| it.0);
    let entries: Vec<_> =
        winners().filter_map(|save| Some((save.id.as_str(), save.version + 1, save.entry.as_deref()?))).collect();
    sessions::append(&mut transaction, &entries, now).await?;
    let scored: Vec<_> = winners().flat_map(|save| save.scores.iter().map(|score| (&save.id, score))).collect();
    for (session, score) in scored {
        scores::record(&mut transaction, session, score, now).await?;
    }
    transaction.commit().await?;
    Ok(answers)
}

/// Begins a transaction, and stores each state whose session is still at the version that it was played on.
async fn update(pools: &Pools, saves: &[Save], now: i64) -> Result<(Transaction, Vec<Saved>)> {
    let mut transaction = pools.begin().await?;
    // Naming the winners takes SQLite's driver a tenth of a move's time, and with one server there is seldom a loser.
    if rows::is_sqlite(&transaction) {
        let statement = updating(&transaction, saves.iter(), now, "");
        if statement.execute(&mut *transaction).await?.rows_affected() == saves.len() as u64 {
            return Ok((transaction, vec![Saved::Committed; saves.len()]));
        }
        transaction.rollback().await?;
        transaction = pools.begin().await?;
    }
    // One statement cannot tell apart two saves of a session, so only the first takes part.
    let mut seen = HashSet::new();
    let firsts: Vec<&Save> = saves.iter().filter(|save| seen.insert(&save.id)).collect();
    let updated = updating(&transaction, firsts.into_iter(), now, "RETURNING id").fetch_all(&mut *transaction).await?;
    let mut winners = updated.iter().map(|row| row.try_get(0)).collect::<Result<HashSet<String>, _>>()?;
    let answer = |save: &Save| if winners.remove(&save.id) { Saved::Committed } else { Saved::Overtaken };
    Ok((transaction, saves.iter().map(answer).collect()))
}

fn updating<'a>(
    connection: &AnyConnection,
    saves: impl ExactSizeIterator<Item = &'a Save>,
    now: i64,
    returning: &str,
) -> Query<'static, Any, AnyArguments> {
    let (size, blank) = (rows::padded(saves.len()), Save::default());
    // Otherwise SQLite copies each page, so as to undo this statement alone. A failure undoes the whole transaction.
    let update = if rows::is_sqlite(connection) { "UPDATE OR FAIL" } else { "UPDATE" };
    let sql = format!(
        "WITH moves (session, played_on, ended, layout, encoded) AS (VALUES {})
         {update} sessions
         SET version = version + 1, finished = ended, format = layout, state = encoded, updated_at = ${}
         FROM moves WHERE id = session AND version = played_on {returning}",
        rows::placeholders(connection, size, 5),
        size * 5 + 1,
    );
    let bind = |query: Query<'static, Any, _>, save: &Save| {
        query.bind(&save.id).bind(save.version).bind(i64::from(save.finished)).bind(save.format).bind(&save.state)
    };
    let padding = std::iter::repeat_n(&blank, size - saves.len());
    padding.fold(saves.fold(sqlx::query(AssertSqlSafe(sql)), bind), bind).bind(now)
}

#[cfg(test)]
mod tests {
    use sqlx::Execute;

    use super::*;
    use crate::store::Address;

    #[tokio::test]
    async fn a_batch_of_any_size_finds_its_sessions_by_key() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Address::Sqlite(folder.path().join("plans.db"))).await.unwrap();
        let (mut connection, save) = (store.pools.writer.acquire().await.unwrap(), Save::default());
        for size in [1, 2, 16, 100, 512] {
            let sql = updating(&connection, std::iter::repeat_n(&save, size), 0, "").sql();
            let plan = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {}", sql.as_str())));
            let steps: Vec<String> =
                plan.fetch_all(&mut *connection).await.unwrap().iter().map(|row| row.get("detail")).collect();
            assert!(
                steps.iter().any(|step| step.starts_with("SEARCH sessions") && step.ends_with("(id=?)")),
                "{steps:?}"
            );
        }
    }
}

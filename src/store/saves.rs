//! Saving moves. Those that wait at the same moment share one commit.

use std::collections::HashSet;

use sqlx::AssertSqlSafe;

use super::{Batcher, Pools, Result, Store, StoreError, Transaction, now, placeholders, scores, sessions};
use crate::games::Score;

/// A move to store: all of it, or none.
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
    // One statement cannot tell apart two saves of a session, so only the first takes part.
    let mut seen = HashSet::new();
    let firsts: Vec<&Save> = saves.iter().filter(|save| seen.insert(&save.id)).collect();

    let now = now();
    let mut transaction = pools.begin().await?;
    let mut updated = update(&mut transaction, &firsts, now).await?;
    let winners = || firsts.iter().filter(|save| updated.contains(&save.id));
    let entries: Vec<_> =
        winners().filter_map(|save| Some((save.id.as_str(), save.version + 1, save.entry.as_deref()?))).collect();
    sessions::append(&mut transaction, &entries, now).await?;
    let scored: Vec<_> = winners().flat_map(|save| save.scores.iter().map(|score| (&save.id, score))).collect();
    for (session, score) in scored {
        scores::record(&mut transaction, session, score, now).await?;
    }
    transaction.commit().await?;
    Ok(saves.iter().map(|save| if updated.remove(&save.id) { Saved::Committed } else { Saved::Overtaken }).collect())
}

/// Returns the ids of the sessions that were still at the expected version.
async fn update(transaction: &mut Transaction, saves: &[&Save], now: i64) -> Result<HashSet<String>> {
    let sql = format!(
        "WITH moves (session, played_on, ended, layout, encoded) AS (VALUES {})
         UPDATE sessions SET version = version + 1, finished = ended, format = layout, state = encoded, updated_at = ${}
         FROM moves WHERE id = session AND version = played_on RETURNING id",
        placeholders(saves.len(), 5),
        saves.len() * 5 + 1,
    );
    let mut query = sqlx::query_scalar(AssertSqlSafe(sql));
    for save in saves {
        query = query.bind(&save.id).bind(save.version).bind(i64::from(save.finished));
        query = query.bind(save.format).bind(&save.state);
    }
    Ok(query.bind(now).fetch_all(&mut **transaction).await?.into_iter().collect())
}

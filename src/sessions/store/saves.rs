//! Saving moves. Those that wait at the same moment share one commit.

use std::collections::HashSet;

use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe, Row};

use super::log::{self, NewEntry};
use super::seats::{self, SeatChange};
use crate::base::clock::Millis;
use crate::db::address::Dialect;
use crate::db::batch::Batcher;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;
use crate::db::{Result, Store, rows};
use crate::scores::store::scoring::{self, ScoreDetails, SeatScore};

/// A move to store: all of it, or none.
#[derive(Default)]
pub struct Save {
    pub id: String,
    /// The version that the move was played on.
    pub version: i64,
    pub finished: bool,
    /// The version of the state's layout.
    pub format: i64,
    /// The game after the move.
    pub state: Vec<u8>,
    /// What to append to the log.
    pub entry: Option<String>,
    /// How many bytes of the log's oldest entries make way for it.
    pub bytes_to_drop: i64,
    pub scores: Vec<SeatScore>,
    /// What the history says of those scores, if there are any.
    pub details: Option<Box<ScoreDetails>>,
    /// Anything else that its game stores with it.
    pub extra_rows: Option<Box<dyn Write>>,
    /// The seat that is taken or given up with it.
    pub seat_change: Option<SeatChange>,
}

/// What became of a [`Save`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    /// It is on the disk.
    Committed,
    /// Another move was saved first.
    Overtaken,
}

/// What commits batches of moves.
#[derive(Clone)]
pub struct Saver {
    pub store: Store,
}

impl Saver {
    pub fn start(self) -> Batcher<Save, Saved> {
        Batcher::start(move |saves: Vec<Save>| {
            let saver = self.clone();
            async move {
                match saver.commit(&saves).await {
                    Ok(answers) => answers.into_iter().map(Ok).collect(),
                    Err(error @ StoreError::Unavailable(_)) => vec![Err(error); saves.len()],
                    Err(_) => saver.commit_each(&saves).await,
                }
            }
        })
    }

    /// Finds the save that spoiled a batch, and lets the others through.
    async fn commit_each(&self, saves: &[Save]) -> Vec<Result<Saved>> {
        let mut answers: Vec<Result<Saved>> = Vec::new();
        for save in saves {
            let answer = match answers.last() {
                // Once the database is unavailable, each of the rest would only wait out the same deadline.
                Some(Err(error @ StoreError::Unavailable(_))) => Err(error.clone()),
                _ => self.commit(std::slice::from_ref(save)).await.map(|answers| answers[0]),
            };
            answers.push(answer);
        }
        answers
    }

    async fn commit(&self, saves: &[Save]) -> Result<Vec<Saved>> {
        let now = self.store.clock.now();
        let (mut transaction, answers) = self.update(saves, now).await?;
        let mut winners = Vec::new();
        for (save, &answer) in saves.iter().zip(&answers) {
            if answer == Saved::Committed {
                winners.push(save);
            }
        }

        let mut entries = Vec::new();
        let mut leaves_chore = false;
        for save in &winners {
            match save.seat_change {
                Some(SeatChange::Taken(seated)) => seats::add(&mut transaction, &save.id, seated).await?,
                Some(SeatChange::GivenUp(seat)) => seats::give_up(&mut transaction, &save.id, seat).await?,
                None => {}
            }
            if save.bytes_to_drop > 0 {
                log::drop_oldest(&mut transaction, &save.id, save.bytes_to_drop).await?;
            }
            if let Some(entry) = &save.entry {
                entries.push(NewEntry { session: &save.id, version: save.version + 1, entry });
            }
            let Some(details) = &save.details else { continue };
            for score in &save.scores {
                let local_now = self.store.clock.local(now);
                leaves_chore |= scoring::record(&mut transaction, &save.id, score, details, &local_now).await?;
            }
        }
        log::append(&mut transaction, &entries, now).await?;
        // A game's own rows are locked after players here, as they are when one is edited.
        for save in &winners {
            if let Some(extra_rows) = &save.extra_rows {
                extra_rows.write(&mut transaction, now).await?;
            }
        }
        transaction.commit().await?;
        if leaves_chore {
            self.store.wake_janitor();
        }
        Ok(answers)
    }

    /// Begins a transaction, and stores each state whose session is still at the version that it was played on.
    async fn update(&self, saves: &[Save], now: Millis) -> Result<(Transaction, Vec<Saved>)> {
        let dialect = self.store.saves.dialect();
        // Naming the winners takes SQLite's driver a tenth of a move's time, and one server seldom has a loser.
        if dialect == Dialect::Sqlite {
            let mut transaction = self.store.saves.begin().await?;
            let updated = update_statement(dialect, saves.iter(), now, "").execute(&mut transaction).await?;
            if updated.rows_affected() == saves.len() as u64 {
                return Ok((transaction, vec![Saved::Committed; saves.len()]));
            }
        }
        let mut transaction = self.store.saves.begin().await?;
        // One statement cannot tell apart two saves of a session, so only the first takes part.
        let mut seen = HashSet::new();
        let firsts: Vec<&Save> = saves.iter().filter(|save| seen.insert(&save.id)).collect();
        let updated =
            update_statement(dialect, firsts.into_iter(), now, "RETURNING id").fetch_all(&mut transaction).await?;
        let mut winners: HashSet<String> = HashSet::new();
        for row in &updated {
            winners.insert(row.try_get(0)?);
        }
        let mut answers = Vec::with_capacity(saves.len());
        for save in saves {
            let has_won = winners.remove(&save.id);
            answers.push(if has_won { Saved::Committed } else { Saved::Overtaken });
        }
        Ok((transaction, answers))
    }
}

fn update_statement<'a>(
    dialect: Dialect,
    mut saves: impl ExactSizeIterator<Item = &'a Save>,
    now: Millis,
    returning: &str,
) -> Query<'static, Any, AnyArguments> {
    const COLUMNS: usize = 6;
    let size = rows::padded(saves.len());
    let blank = Save::default();
    // Without `OR FAIL`, SQLite copies each page so that it could undo this statement alone.
    // A failure undoes the whole transaction anyway.
    let update = if dialect == Dialect::Sqlite { "UPDATE OR FAIL" } else { "UPDATE" };
    let sql = format!(
        "WITH moves (session, played_on, ended, layout, encoded, logged) AS (VALUES {})
         {update} sessions
         SET version = version + 1, finished = ended, format = layout, state = encoded, log_bytes = log_bytes + logged,
             updated_at = ${}
         FROM moves WHERE id = session AND version = played_on {returning}",
        rows::placeholders(dialect, size, COLUMNS),
        size * COLUMNS + 1,
    );
    let mut query = sqlx::query(AssertSqlSafe(sql));

    for _ in 0..size {
        // The padding matches no session.
        let save = saves.next().unwrap_or(&blank);
        let logged_bytes = save.entry.as_ref().map_or(0, String::len) as i64;
        query = query.bind(&save.id).bind(save.version).bind(i64::from(save.finished));
        query = query.bind(save.format).bind(&save.state).bind(logged_bytes);
    }
    query.bind(now)
}

#[cfg(test)]
mod tests {
    use sqlx::Execute;

    use super::*;
    use crate::base::clock::Clock;
    use crate::db::open::IfNew;
    use crate::db::scratch;
    use crate::sessions::store::Batches;
    use crate::sessions::store::log::LogRange;
    use crate::sessions::store::rows::{NewSession, SessionRow};

    /// Sessions `a` to `d`, each at version 1.
    async fn add_sessions(store: &Store) {
        let player = "INSERT INTO players (name, created_at, seen_at) VALUES ('', 0, 0) RETURNING id";
        let host = sqlx::query_scalar(player).fetch_one(&store.writer).await.unwrap();
        for id in ["a", "b", "c", "d"].map(String::from) {
            let row = SessionRow {
                id,
                host,
                host_seat: 0,
                game: String::new(),
                content_id: String::new(),
                version: 1,
                format: 1,
                state: Vec::new(),
                log_bytes: 0,
                assignment: None,
            };
            let new = NewSession::of(&row);
            store.add_session(new, None).await.unwrap();
        }
    }

    /// On a test's one thread, they are all waiting before the worker takes any.
    async fn save_in_one_batch<const N: usize>(store: &Store, moves: [(&str, i64); N]) -> Vec<Option<Saved>> {
        let batches = Batches::start(store);
        let save = |(place, (id, version)): (usize, (&str, i64))| {
            batches.save(Save { id: id.into(), version, entry: Some(place.to_string()), ..Save::default() })
        };
        let answers = futures_util::future::join_all(moves.into_iter().enumerate().map(save)).await;
        answers.into_iter().map(Result::ok).collect()
    }

    /// Each session's version, and its log.
    async fn stored(store: &Store) -> Vec<(i64, String)> {
        let mut sessions = Vec::new();
        for id in ["a", "b", "c", "d"] {
            let log = store.log(id, LogRange::Latest { limit: 9 }).await.unwrap();
            let row = Batches::start(store).load(id).await.unwrap().unwrap();
            sessions.push((row.version, log.into_iter().map(|row| row.entry).collect()));
        }
        sessions
    }

    #[test]
    fn one_bad_save_does_not_fail_the_others_in_its_batch() {
        scratch(async |store| {
            add_sessions(store).await;
            sqlx::query("INSERT INTO session_log VALUES ('b', 2, 'in the way', 0)")
                .execute(&store.writer)
                .await
                .unwrap();
            let answers = save_in_one_batch(store, [("a", 1), ("b", 1), ("c", 1), ("d", 1)]).await;
            assert_eq!(answers, [Some(Saved::Committed), None, Some(Saved::Committed), Some(Saved::Committed)]);
            assert_eq!(
                stored(store).await,
                [(2, "0"), (1, "in the way"), (2, "2"), (2, "3")].map(|(v, log)| (v, log.into()))
            );
        });
    }

    #[test]
    fn moves_that_share_a_batch_with_a_lost_race_are_each_saved_once() {
        scratch(async |store| {
            add_sessions(store).await;
            let answers = save_in_one_batch(store, [("a", 1), ("b", 0), ("c", 1), ("c", 1), ("d", 1)]).await;
            let won = Some(Saved::Committed);
            let lost = Some(Saved::Overtaken);
            assert_eq!(answers, [won, lost, won, lost, won]);
            assert_eq!(stored(store).await, [(2, "0"), (1, ""), (2, "2"), (2, "4")].map(|(v, log)| (v, log.into())));
        });
    }

    #[tokio::test]
    async fn a_batch_of_any_size_finds_its_sessions_by_key() {
        let database = crate::test_database::Database::sqlite();
        let save = Save::default();
        let store =
            Store::open(&database.address.parse().unwrap(), IfNew::Create, Clock::default(), Vec::new()).await.unwrap();
        for size in [1, 2, 16, 100, 512] {
            let sql = update_statement(Dialect::Sqlite, std::iter::repeat_n(&save, size), 0, "").sql();
            let plan = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {}", sql.as_str())));
            let steps: Vec<String> =
                plan.fetch_all(&store.writer).await.unwrap().iter().map(|row| row.get("detail")).collect();
            assert!(
                steps.iter().any(|step| step.starts_with("SEARCH sessions") && step.ends_with("(id=?)")),
                "{steps:?}"
            );
        }
    }
}

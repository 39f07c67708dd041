//! Long work on the database, done in slices so that moves are saved in between.
//!
//! A chore is enqueued in the transaction that makes it necessary, so it survives a crash. Its asker does the first
//! second of it, which is all of it for any ordinary player, and the janitor does the rest.

mod chore;
mod slice;

use std::time::{Duration, Instant};

use super::{Result, Store};

pub use chore::{Chore, ChoreKind, lock_player};
pub use slice::Progress;
pub use slice::{Slice, Throttle};

/// How long whoever caused a chore works on it before they are answered.
const ASKERS_PART: Duration = Duration::from_secs(1);

impl Store {
    /// Does every chore that is waiting, a slice of each in turn, until there is none.
    pub async fn do_chores(&self) -> Result<()> {
        loop {
            let chores = self.waiting_chores().await?;
            if chores.is_empty() {
                return Ok(());
            }
            for chore in chores {
                self.do_slice(&chore).await?;
            }
        }
    }

    /// Does every waiting chore of one kind to its end.
    pub async fn finish_chores(&self, kind: &'static ChoreKind) -> Result<()> {
        const SOME: &str = "SELECT subject FROM chores WHERE kind = $1 LIMIT 100";
        loop {
            let subjects: Vec<String> = sqlx::query_scalar(SOME).bind(kind.name).fetch_all(&self.readers).await?;
            if subjects.is_empty() {
                return Ok(());
            }
            for subject in subjects {
                self.do_slice(&kind.of(subject)).await?;
            }
        }
    }

    /// Returns once this server has left a chore unfinished.
    pub async fn chore_left(&self) {
        self.chores_waiting.notified().await;
    }

    /// Works on a chore that has just been enqueued. It cannot fail, since the change that it completes is committed.
    pub async fn begin_chore(&self, chore: Chore) {
        let began = Instant::now();
        while began.elapsed() < ASKERS_PART {
            match self.do_slice(&chore).await {
                Ok(Progress::Done) => break,
                Ok(Progress::Unfinished) => {}
                Err(cause) => {
                    tracing::warn!(%cause, "a chore has been put off");
                    return;
                }
            }
        }
        self.wake_janitor();
    }

    /// Tells the janitor that a chore has been enqueued.
    pub fn wake_janitor(&self) {
        self.chores_waiting.notify_one();
    }

    async fn waiting_chores(&self) -> Result<Vec<Chore>> {
        let query = sqlx::query_as("SELECT kind, subject FROM chores LIMIT 100");
        let rows: Vec<(String, String)> = query.fetch_all(&self.readers).await?;
        let chores = rows.into_iter().filter_map(|(name, subject)| Some(self.chore_kind(&name)?.of(subject)));
        Ok(chores.collect())
    }

    fn chore_kind(&self, name: &str) -> Option<&'static ChoreKind> {
        let mut kinds = self.features.iter().flat_map(|feature| feature.chores());
        kinds.find(|kind| kind.name == name).copied()
    }

    async fn do_slice(&self, chore: &Chore) -> Result<Progress> {
        let mut transaction = self.writer.begin().await?;
        let throttle = Throttle::begin();
        let Some(argument) = chore.claim(&mut transaction).await? else { return Ok(Progress::Done) };
        let mut slice = Slice::new(self, &mut transaction);
        let progress = (chore.kind.run)(&mut slice, chore, argument).await?;
        if progress == Progress::Done {
            chore.remove(&mut transaction).await?;
        }
        transaction.commit().await?;
        if progress == Progress::Unfinished {
            throttle.pause().await;
        }
        Ok(progress)
    }
}

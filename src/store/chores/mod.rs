//! Long work on the database, done in slices so that moves are saved in between.
//!
//! A chore is promised in the transaction that makes it necessary, so it survives a crash. Its asker does the first
//! second of it, which is all of it for any ordinary player, and the janitor does the rest.

mod erase;
mod ledger;
mod merge;
mod reckon;
mod slice;

use std::time::{Duration, Instant};

use super::{Result, Store};
use ledger::Progress;
use slice::Slice;

pub use erase::Parting;
pub(super) use erase::shut_out;
pub(super) use ledger::{Chore, lock_player};
pub(super) use reckon::reckon_from;
pub(super) use slice::Rest;

/// How long whoever caused a chore works on it before they are answered.
const ASKERS_PART: Duration = Duration::from_secs(1);

impl Store {
    /// Does every chore that is waiting, a slice of each in turn, until there is none.
    pub async fn do_chores(&self) -> Result<()> {
        loop {
            let chores = Chore::waiting(&self.readers).await?;
            if chores.is_empty() {
                return Ok(());
            }
            for chore in chores {
                self.do_slice(&chore).await?;
            }
        }
    }

    /// Returns once this server has left a chore unfinished.
    pub async fn chore_left(&self) {
        self.chores_waiting.notified().await;
    }

    /// Works on a chore that has just been promised. It cannot fail, since the change that it completes is committed.
    pub(super) async fn begin_chore(&self, chore: Chore) {
        let began = Instant::now();
        while began.elapsed() < ASKERS_PART {
            match self.do_slice(&chore).await {
                Ok(Progress::Done) => break,
                Ok(Progress::Unfinished) => {}
                Err(cause) => return tracing::warn!(%cause, "a chore has been put off"),
            }
        }
        self.chores_waiting.notify_one();
    }

    async fn do_slice(&self, chore: &Chore) -> Result<Progress> {
        let (mut transaction, rest) = (self.writer.begin().await?, Rest::begin());
        let Some(argument) = chore.claim(&mut transaction).await? else { return Ok(Progress::Done) };
        let (slice, now) = (&mut Slice::new(&mut transaction), &self.clock.local(self.clock.now()));
        let progress = match chore {
            Chore::Erase(player) => erase::player(slice, *player, argument == 1).await?,
            Chore::Merge(guest) => merge::guest(slice, *guest, argument, now).await?,
            Chore::Reckon(player) => reckon::records(slice.transaction, *player, argument, now).await?,
            Chore::ClearLog(session) => erase::log(slice, session).await?,
            Chore::ClearResults(list) => erase::results(slice, list).await?,
        };
        if progress == Progress::Done {
            chore.strike_off(&mut transaction).await?;
        }
        transaction.commit().await?;
        if progress == Progress::Unfinished {
            rest.take().await;
        }
        Ok(progress)
    }
}

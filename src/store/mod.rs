//! The database. Every SQL statement is in this module, written once for SQLite and PostgreSQL.

mod address;
mod admin_log;
mod batch;
mod boards;
mod calendar;
mod chores;
pub mod columns;
mod connector;
mod entries;
mod error;
mod file;
mod idleness;
mod inspection;
mod invitations;
mod lists;
mod log;
mod lookup;
mod migrations;
mod open;
mod players;
mod pool;
mod postgres;
mod reader;
mod receipts;
mod renaming;
mod reports;
mod restore;
mod results;
mod rooms;
mod roster;
mod rows;
mod saves;
mod scores;
mod scoring;
mod search;
mod seats;
mod sessions;
mod site;
mod space;
mod stories;
mod story_misses;
mod sweep;
mod tokens;
mod transfer;
mod unfinished;
mod uploads;

use std::sync::Arc;

use tokio::sync::Notify;

use crate::base::clock::{Clock, DAY, Millis};
use crate::base::failure::Failure;
use lookup::Lookup;
use pool::Pool;

pub use address::{Address, OpenError, may_hold_password};
pub use batch::Batcher;
pub use boards::{BestRow, Mark, Period, Span, Stretch};
pub use chores::Parting;
pub use error::StoreError;
pub use invitations::InvitationRow;
pub use lists::{EditionRow, ListEdit, ListRow, NewEdition};
pub use log::{LogRange, LogRow};
pub use open::IfNew;
pub use players::{AccountName, NewAccount, PlayerRow};
pub use reader::Reader;
pub use receipts::Claim;
pub use renaming::CHALLENGE_FROM;
pub use reports::ReportRow;
pub use restore::restore;
pub use results::{NewResult, OwnRoundRow, ResultRow};
pub use rooms::{Encoded, HeldRooms, NewRoom, RoomChange, RoomRows, RoomSummary, SeatRow};
pub use roster::{Amendment, RosterRow};
pub use saves::{Save, Saved};
pub use scores::{ScoreFilter, ScoreRow};
pub use scoring::{SeatScore, Subject};
pub use seats::{Newcomer, SeatChange};
pub use sessions::{Added, Allowed, NewSession, SessionFilter, SessionRow, SessionSummary};
pub use space::{ListUsage, guests_limit};
pub use stories::{NewVersion, StoryRow, StoryUsage};
pub use story_misses::MissRow;
pub use sweep::RECORDS_KEPT_DAYS;
pub use tokens::TokenRow;
pub use transfer::{back_up, copy};
pub use unfinished::UnfinishedRow;
pub use uploads::{UploadKind, UploadRow};

type Result<T, E = StoreError> = std::result::Result<T, E>;

/// An open game makes its list's or story's old version count against a quota until it has lain idle for this long.
const COUNTED_FOR: Millis = 90 * DAY;

/// The key of a player.
pub type PlayerId = i64;

/// Judges what a player would have after a change, inside its transaction. A refusal undoes the change.
pub trait Quota<Usage>: Fn(Usage) -> Result<(), Failure> {}
impl<Usage, Judge: Fn(Usage) -> Result<(), Failure>> Quota<Usage> for Judge {}

/// An open database, cheap to clone.
#[derive(Clone)]
pub struct Store {
    /// For all that is not a move's load or save. Those have connections set aside.
    readers: Pool,
    writer: Pool,
    holders: Lookup<tokens::Holder>,
    loads: Lookup<sessions::Loaded>,
    second_seats: Lookup<(PlayerId, i64)>,
    pairs: Lookup<seats::Pair>,
    room_stamps: Lookup<rooms::RoomStamp>,
    receipts: Lookup<(Vec<u8>, Millis)>,
    saves: Batcher<Save, Saved>,
    entries: entries::Entries,
    trial_writes: Batcher<(), ()>,
    chores_waiting: Arc<Notify>,
    clock: Clock,
    /// The size past which nothing new is begun.
    cap: Option<u64>,
}

impl Store {
    /// Opens the database, migrating it as needed.
    pub async fn open(address: &Address, if_new: IfNew, clock: Clock) -> Result<Self, OpenError> {
        let (pools, chores_waiting) = (open::connect(address, if_new).await?, Arc::new(Notify::new()));
        let saver = saves::Saver { pool: pools.saves, clock: clock.clone(), chores_waiting: chores_waiting.clone() };
        let store = Self {
            holders: lookup::start(pools.loads.clone(), tokens::HOLDERS),
            second_seats: lookup::start(pools.loads.clone(), seats::SECOND_SEATS),
            pairs: lookup::start(pools.loads.clone(), seats::PAIRS),
            room_stamps: lookup::start(pools.loads.clone(), rooms::STAMPS),
            receipts: lookup::start(pools.loads.clone(), receipts::RECEIPTS),
            loads: lookup::start(pools.loads, sessions::LOADS),
            saves: saver.start(),
            entries: entries::start(pools.writer.clone()),
            readers: pools.readers,
            trial_writes: site::start_trial_writes(pools.writer.clone(), clock.clone()),
            writer: pools.writer,
            chores_waiting,
            clock,
            cap: None,
        };
        store.recall_zone().await.map(|()| store).map_err(|error| address.failed(error))
    }

    /// The same store, which takes no new game, room or upload once it has this many bytes.
    pub fn capped(self, cap: Option<u64>) -> Self {
        Self { cap, ..self }
    }

    /// The clock that all stored times are read from.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// Closes the connections that are idle, which lets SQLite fold its journal into the file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// Runs a test on a store of its own, on one thread.
#[cfg(test)]
fn scratch(test: impl AsyncFnOnce(&Store)) {
    let database = crate::test_database::Database::new();
    let open =
        async { Store::open(&database.address.parse().unwrap(), IfNew::Create, Clock::default()).await.unwrap() };
    crate::test_database::block_on(async { test(&open.await).await });
}

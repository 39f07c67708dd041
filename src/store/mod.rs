//! The database. Every SQL statement is in this module, written once for SQLite and PostgreSQL.

mod batch;
mod boards;
mod error;
mod lists;
mod lookup;
mod open;
mod players;
mod rows;
mod saves;
mod scores;
mod sessions;
mod stories;
mod tokens;
mod transfer;
mod upkeep;

use jiff::Timestamp;
use sqlx::{Any, AnyPool};

pub use boards::{BestRow, Period};
pub use error::StoreError;
pub use lists::{EditionRow, ListRow, NewEdition};
pub use open::{Address, OpenError};
pub use players::PlayerRow;
pub use saves::{Save, Saved};
pub use scores::{ScoreFilter, ScoreRow};
pub use sessions::{NewSession, SessionRow, SessionSummary};
pub use stories::StoryRow;
pub use tokens::TokenRow;
pub use transfer::{back_up, copy};

use batch::Batcher;
use lookup::Lookup;

type Result<T, E = StoreError> = std::result::Result<T, E>;
type Transaction = sqlx::Transaction<'static, Any>;

/// The key of a player.
pub type PlayerId = i64;

/// A time as it is stored: milliseconds since 1970.
pub type Millis = i64;

/// The length of a day.
pub const DAY: Millis = 86_400_000;

/// The present time.
pub fn now() -> Millis {
    Timestamp::now().as_millisecond()
}

/// A stored time as a date and time.
pub fn timestamp(time: Millis) -> Timestamp {
    Timestamp::from_millisecond(time).unwrap_or_default()
}

/// An open database, cheap to clone.
#[derive(Clone)]
pub struct Store {
    pools: Pools,
    holders: Lookup<tokens::Holder>,
    loads: Lookup<sessions::Loaded>,
    saves: Batcher<Save, Saved>,
}

impl Store {
    /// Opens the database, creating and migrating it as needed.
    pub async fn open(address: &Address) -> Result<Self, OpenError> {
        let pools = open::connect(address).await?;
        Ok(Self {
            holders: lookup::start(pools.clone(), tokens::HOLDERS),
            loads: lookup::start(pools.clone(), sessions::LOADS),
            saves: saves::saver(pools.clone()),
            pools,
        })
    }

    /// Waits for the work under way, and closes the connections.
    pub async fn close(&self) {
        self.pools.readers.close().await;
        self.pools.writer.close().await;
    }
}

/// SQLite takes one writer at a time, so its writes queue here rather than poll for the file's lock.
#[derive(Clone)]
struct Pools {
    readers: AnyPool,
    writer: AnyPool,
    begin: &'static str,
}

impl Pools {
    async fn begin(&self) -> Result<Transaction> {
        Ok(self.writer.begin_with(self.begin).await?)
    }
}

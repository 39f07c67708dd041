//! Games that are played for an assignment. Their results go to whoever supervises it, and to nobody else.

use async_trait::async_trait;
use parlour_core::digest::Digest;

use crate::base::failure::Result;
use crate::db::small_writes::Write;

/// How a game stands, as its supervisor is told.
pub struct GameReport {
    /// What it is worth if it ends here.
    pub points: i64,
    /// A few words, such as how far it has got.
    pub summary: String,
    /// A digest of every move so far.
    pub moves: Digest,
}

/// Keeps the results of the games that are played for assignments. The site has one.
#[async_trait(?Send)]
pub trait Supervisor: Send + Sync {
    /// Refuses a move at an assignment that has closed.
    async fn check_open(&self, assignment: &str) -> Result<()>;

    /// What to store with a move that has changed a game's points, or has ended it.
    fn record(&self, session: &str, report: GameReport, has_ended: bool) -> Box<dyn Write>;
}

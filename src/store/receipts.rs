//! What forms have done, so that one that is sent again does nothing more.

use super::{Result, Store};
use crate::base::clock::{MINUTE, Millis};

/// A claim lapses after this long, in case its server has stopped. No request takes as long.
const CLAIMED_FOR: Millis = 2 * MINUTE;
/// A school day.
const KEPT_FOR: Millis = 8 * 60 * MINUTE;

/// How a form stands.
pub enum Claim {
    /// Nobody had sent it, and the asker is to answer it.
    Granted,
    /// Another request is answering it.
    Pending,
    /// It has been answered, with this receipt.
    Settled(Vec<u8>),
}

impl Store {
    /// Claims a form, unless it has been claimed before.
    pub async fn claim_receipt(&self, id: &str) -> Result<Claim> {
        const FIND: &str = "SELECT sealed FROM receipts WHERE id = $1 AND expires_at > $2";
        const CLAIM: &str = "INSERT INTO receipts (id, sealed, expires_at) VALUES ($1, $2, $3)
            ON CONFLICT (id) DO UPDATE SET sealed = $2, expires_at = $3 WHERE receipts.expires_at <= $4";
        let now = self.clock.now();
        let found: Option<Vec<u8>> = sqlx::query_scalar(FIND).bind(id).bind(now).fetch_optional(&self.readers).await?;
        if let Some(sealed) = found {
            return Ok(if sealed.is_empty() { Claim::Pending } else { Claim::Settled(sealed) });
        }
        let claim = sqlx::query(CLAIM).bind(id).bind(Vec::<u8>::new()).bind(now + CLAIMED_FOR).bind(now);
        Ok(if claim.execute(&self.writer).await?.rows_affected() > 0 { Claim::Granted } else { Claim::Pending })
    }

    /// Gives a claim its receipt.
    pub async fn settle_receipt(&self, id: &str, sealed: &[u8]) -> Result<()> {
        let query = sqlx::query("UPDATE receipts SET sealed = $2, expires_at = $3 WHERE id = $1");
        Ok(query.bind(id).bind(sealed).bind(self.clock.now() + KEPT_FOR).execute(&self.writer).await.map(drop)?)
    }

    /// Withdraws a receipt if it is still `sealed`, or a claim if that is empty.
    pub async fn withdraw_receipt(&self, id: &str, sealed: &[u8]) -> Result<()> {
        let query = sqlx::query("DELETE FROM receipts WHERE id = $1 AND sealed = $2");
        Ok(query.bind(id).bind(sealed).execute(&self.writer).await.map(drop)?)
    }
}

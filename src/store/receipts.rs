//! What forms have done, so that one that is sent again does nothing more.

use super::entries::{Entry, ReceiptChange};
use super::lookup::Query;
use super::{Result, Store};
use crate::base::clock::{MINUTE, Millis};

/// A claim lapses after this long, in case its server has stopped. No request takes as long.
const CLAIMED_FOR: Millis = 2 * MINUTE;
/// A school day.
const KEPT_FOR: Millis = 8 * 60 * MINUTE;

pub(super) const RECEIPTS: Query = Query { select: "sealed, expires_at", from: "receipts WHERE id = wanted_key" };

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
        let now = self.clock.now();
        let found = self.receipts.ask(id.to_owned()).await?;
        if let Some((sealed, _)) = found.filter(|&(_, expires_at)| expires_at > now) {
            return Ok(if sealed.is_empty() { Claim::Pending } else { Claim::Settled(sealed) });
        }
        let is_granted = self.change_receipt(id, ReceiptChange::Claim { now, expires_at: now + CLAIMED_FOR }).await?;
        Ok(if is_granted { Claim::Granted } else { Claim::Pending })
    }

    /// Gives a claim its receipt.
    pub async fn settle_receipt(&self, id: &str, sealed: Vec<u8>) -> Result<()> {
        let expires_at = self.clock.now() + KEPT_FOR;
        self.change_receipt(id, ReceiptChange::Settle { sealed, expires_at }).await.map(drop)
    }

    /// Withdraws a receipt if it is still `sealed`, or a claim if that is empty.
    pub async fn withdraw_receipt(&self, id: &str, sealed: Vec<u8>) -> Result<()> {
        self.change_receipt(id, ReceiptChange::Withdraw { sealed }).await.map(drop)
    }

    /// Whether the change found anything to change.
    async fn change_receipt(&self, id: &str, change: ReceiptChange) -> Result<bool> {
        let changed_rows = self.entries.ask(Entry::Receipt { id: id.to_owned(), change }).await?;
        Ok(changed_rows > 0)
    }
}

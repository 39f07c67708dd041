//! What forms have done, so that one that is sent again does nothing more.

use async_trait::async_trait;

use crate::base::clock::{MINUTE, Millis};
use crate::base::limits::{Limiter, Limits};
use crate::db::lookup::{self, Lookup, LookupQuery};
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;
use crate::db::sweep::step;
use crate::db::{Result, Store};

/// A claim lapses after this long, in case its server has stopped. No request takes as long.
const CLAIMED_FOR: Millis = 2 * MINUTE;

/// A school day.
const KEPT_FOR: Millis = 8 * 60 * MINUTE;

const RECEIPTS: LookupQuery = LookupQuery { select: "sealed, expires_at", from: "receipts WHERE id = wanted_key" };

/// How a form stands.
pub enum Claim {
    /// Nobody had sent it, and the asker is to answer it.
    Granted,
    /// Another request is answering it.
    Pending,
    /// It has been answered, with this receipt.
    Settled(Vec<u8>),
}

/// Every form's receipt.
pub struct Receipts {
    store: Store,
    lookup: Lookup<(Vec<u8>, Millis)>,
    /// Bounds how many receipts are kept.
    pub limiter: Limiter,
}

impl Receipts {
    pub fn new(store: &Store, limits: Limits) -> Self {
        Self {
            store: store.clone(),
            lookup: lookup::start(store.loads.clone(), RECEIPTS),
            limiter: Limiter::new(limits, &store.clock),
        }
    }

    /// Asks to be the one who carries out a form.
    pub(super) async fn claim(&self, id: &str) -> Result<Claim> {
        let found = self.lookup.ask(id.to_owned()).await?;
        if let Some((sealed, expires_at)) = found
            && expires_at > self.store.clock.now()
        {
            return Ok(if sealed.is_empty() { Claim::Pending } else { Claim::Settled(sealed) });
        }
        let is_granted = self.change(id, Action::Claim).await?;
        Ok(if is_granted { Claim::Granted } else { Claim::Pending })
    }

    /// Stores what a claimed form did.
    pub(super) async fn settle(&self, id: &str, sealed: Vec<u8>) -> Result<()> {
        self.change(id, Action::Settle(sealed)).await?;
        Ok(())
    }

    /// Deletes a receipt if it still holds this, so that its form can be carried out afresh.
    pub(super) async fn withdraw(&self, id: &str, sealed: Vec<u8>) -> Result<()> {
        self.change(id, Action::Withdraw(sealed)).await?;
        Ok(())
    }

    pub async fn clear_expired(&self) -> Result<()> {
        let expired = step!("DELETE FROM receipts", "receipts", "id", "expires_at <= $1");
        self.store.clear::<String>(&expired, self.store.clock.now()).await
    }

    /// Whether the action changed the receipt.
    async fn change(&self, id: &str, action: Action) -> Result<bool> {
        let changed_rows = self.store.write_small(ReceiptChange { id: id.to_owned(), action }).await?;
        Ok(changed_rows > 0)
    }
}

struct ReceiptChange {
    id: String,
    action: Action,
}

enum Action {
    Claim,
    Settle(Vec<u8>),
    Withdraw(Vec<u8>),
}

#[async_trait]
impl Write for ReceiptChange {
    async fn write(&self, transaction: &mut Transaction, now: Millis) -> Result<i64> {
        const CLAIM: &str = "INSERT INTO receipts (id, sealed, expires_at) VALUES ($1, $2, $3)
            ON CONFLICT (id) DO UPDATE SET sealed = $2, expires_at = $3 WHERE receipts.expires_at <= $4";
        const SETTLE: &str = "UPDATE receipts SET sealed = $2, expires_at = $3 WHERE id = $1";
        const WITHDRAW: &str = "DELETE FROM receipts WHERE id = $1 AND sealed = $2";
        let id = &self.id;
        let query = match &self.action {
            Action::Claim => sqlx::query(CLAIM).bind(id).bind(Vec::<u8>::new()).bind(now + CLAIMED_FOR).bind(now),
            Action::Settle(sealed) => sqlx::query(SETTLE).bind(id).bind(sealed).bind(now + KEPT_FOR),
            Action::Withdraw(sealed) => sqlx::query(WITHDRAW).bind(id).bind(sealed),
        };
        Ok(query.execute(transaction).await?.rows_affected() as i64)
    }

    fn locked_key(&self) -> Option<&str> {
        Some(&self.id)
    }
}

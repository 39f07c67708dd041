//! The small writes that anyone makes on their way in: a new guest, and a form's receipt.
//!
//! Those that wait at the same moment share one commit. A school at the bell then makes few commits, and so does one
//! pupil who floods the site, before it is known whose share either draws on.

use super::batch::Batcher;
use super::pool::{Pool, Transaction};
use super::tokens::{self, TokenRow};
use super::{PlayerId, Result, Store, players};
use crate::base::clock::Millis;
use crate::base::queue::MAX_CROWD;

/// One of those writes.
pub enum Entry {
    /// A guest with a first token.
    Guest { name: String, token: TokenRow },
    /// A change to the receipt with this id.
    Receipt { id: String, change: ReceiptChange },
}

/// What can be done to a receipt.
pub enum ReceiptChange {
    Claim { now: Millis, expires_at: Millis },
    Settle { sealed: Vec<u8>, expires_at: Millis },
    Withdraw { sealed: Vec<u8> },
}

/// Answers a guest with their key, and a receipt's change with the number of rows that it has changed.
pub type Entries = Batcher<Entry, i64>;

impl Store {
    /// Adds a guest with a first token.
    pub async fn add_guest(&self, name: &str, token: &TokenRow) -> Result<PlayerId> {
        self.entries.ask(Entry::Guest { name: name.to_owned(), token: token.clone() }).await
    }
}

pub fn start(writer: Pool) -> Entries {
    Batcher::with_length(MAX_CROWD, move |entries: Vec<Entry>| {
        let writer = writer.clone();
        async move {
            match write_all(&writer, &entries).await {
                Ok(answers) => answers.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error); entries.len()],
            }
        }
    })
}

async fn write_all(writer: &Pool, entries: &[Entry]) -> Result<Vec<i64>> {
    // Every server locks receipts in the same order, so that no two wait for each other.
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|&place| entries[place].receipt_id());

    let mut answers = vec![0; entries.len()];
    let mut transaction = writer.begin().await?;
    for place in order {
        answers[place] = entries[place].write(&mut transaction).await?;
    }
    transaction.commit().await?;
    Ok(answers)
}

impl Entry {
    fn receipt_id(&self) -> Option<&str> {
        match self {
            Self::Guest { .. } => None,
            Self::Receipt { id, .. } => Some(id),
        }
    }

    async fn write(&self, transaction: &mut Transaction) -> Result<i64> {
        match self {
            Self::Guest { name, token } => {
                let id = players::insert(transaction, name, token.created_at).await?;
                tokens::insert(transaction, id, token).await?;
                Ok(id)
            }
            Self::Receipt { id, change } => change.write(transaction, id).await,
        }
    }
}

impl ReceiptChange {
    async fn write(&self, transaction: &mut Transaction, id: &str) -> Result<i64> {
        const CLAIM: &str = "INSERT INTO receipts (id, sealed, expires_at) VALUES ($1, $2, $3)
            ON CONFLICT (id) DO UPDATE SET sealed = $2, expires_at = $3 WHERE receipts.expires_at <= $4";
        const SETTLE: &str = "UPDATE receipts SET sealed = $2, expires_at = $3 WHERE id = $1";
        const WITHDRAW: &str = "DELETE FROM receipts WHERE id = $1 AND sealed = $2";
        let query = match self {
            Self::Claim { now, expires_at } => {
                sqlx::query(CLAIM).bind(id).bind(Vec::<u8>::new()).bind(expires_at).bind(now)
            }
            Self::Settle { sealed, expires_at } => sqlx::query(SETTLE).bind(id).bind(sealed).bind(expires_at),
            Self::Withdraw { sealed } => sqlx::query(WITHDRAW).bind(id).bind(sealed),
        };
        Ok(query.execute(transaction).await?.rows_affected() as i64)
    }
}

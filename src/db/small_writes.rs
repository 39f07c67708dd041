//! The small writes that anyone makes on their way in, such as a new guest or a form's receipt.
//!
//! Those that wait at the same moment share one commit. A school at the bell then makes few commits, and so does one
//! pupil who floods the site, before it is known whose share either draws on.

use async_trait::async_trait;

use super::batch::Batcher;
use super::pool::{Pool, Transaction};
use super::{Result, Store};
use crate::base::clock::{Clock, Millis};
use crate::base::queue::MAX_CROWD;

/// A change that is made inside a commit that it shares with others.
#[async_trait]
pub trait Write: Send + Sync {
    /// Makes the change. Gives a number for its asker, such as a new row's key.
    async fn write(&self, transaction: &mut Transaction, now: Millis) -> Result<i64>;

    /// The key of any existing row that it locks. Rows are locked in the order of their keys, so that two servers
    /// cannot deadlock.
    fn locked_key(&self) -> Option<&str> {
        None
    }
}

/// Several changes that are made together. None may lock an existing row by its key.
#[async_trait]
impl Write for Vec<Box<dyn Write>> {
    async fn write(&self, transaction: &mut Transaction, now: Millis) -> Result<i64> {
        for change in self {
            change.write(transaction, now).await?;
        }
        Ok(0)
    }
}

pub(super) type SmallWrites = Batcher<Box<dyn Write>, i64>;

impl Store {
    /// Makes a small write, and returns once it is committed.
    pub async fn write_small(&self, write: impl Write + 'static) -> Result<i64> {
        self.small_writes.ask(Box::new(write)).await
    }

    /// Makes a write in a commit of its own, as one must that may be refused.
    pub async fn write_alone(&self, write: &impl Write) -> Result<i64> {
        let mut transaction = self.writer.begin().await?;
        let answer = write.write(&mut transaction, self.clock.now()).await?;
        transaction.commit().await?;
        Ok(answer)
    }
}

pub(super) fn start(writer: Pool, clock: Clock) -> SmallWrites {
    Batcher::with_length(MAX_CROWD, move |writes: Vec<Box<dyn Write>>| {
        let writer = writer.clone();
        let now = clock.now();
        async move {
            match write_all(&writer, &writes, now).await {
                Ok(answers) => answers.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error); writes.len()],
            }
        }
    })
}

async fn write_all(writer: &Pool, writes: &[Box<dyn Write>], now: Millis) -> Result<Vec<i64>> {
    let mut order: Vec<usize> = (0..writes.len()).collect();
    order.sort_by_key(|&place| writes[place].locked_key());

    let mut answers = vec![0; writes.len()];
    let mut transaction = writer.begin().await?;
    for place in order {
        answers[place] = writes[place].write(&mut transaction, now).await?;
    }
    transaction.commit().await?;
    Ok(answers)
}

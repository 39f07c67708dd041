//! Clearing out what has expired. Rows are found without the writer, and deleted a few at a time.

use sqlx::{Any, Decode, Encode, Type};

use super::chores::Throttle;
use super::{Result, Store};
use crate::base::clock::{MINUTE, Millis};

/// Content stays this long after it is replaced, for a game that was being started on it just then.
const GRACE: Millis = MINUTE;

/// One kind of row to clear. `$1` is a time in both statements, and `$2` is a key that `find` has given.
pub struct Step {
    pub find: &'static str,
    /// This is run until it changes nothing. It asks again whether the row is due, as that may have changed.
    pub clear: &'static str,
}

/// A step that changes each row of a table where a condition holds.
macro_rules! step {
    ($change:literal, $table:literal, $key:literal, $condition:expr) => {
        $crate::db::sweep::Step {
            find: concat!("SELECT ", $key, " FROM ", $table, " WHERE ", $condition, " LIMIT 200"),
            clear: concat!($change, " WHERE ", $key, " = $2 AND ", $condition),
        }
    };
}

pub(crate) use step;

impl Store {
    /// Marks the content that nothing needs any more, and deletes what was marked a while ago.
    pub async fn retire_and_delete(&self, retire: &Step, deletions: &[Step]) -> Result<()> {
        let now = self.clock.now();
        self.clear::<String>(retire, now).await?;
        for step in deletions {
            self.clear::<String>(step, now - GRACE).await?;
        }
        Ok(())
    }

    /// Runs a step on every row that is due at a time. `Key` is the type of the rows' key.
    pub async fn clear<Key>(&self, step: &Step, time: Millis) -> Result<()>
    where
        Key: for<'r> Decode<'r, Any> + for<'q> Encode<'q, Any> + Type<Any> + Send + Sync + Unpin,
    {
        loop {
            let keys: Vec<Key> = sqlx::query_scalar(step.find).bind(time).fetch_all(&self.readers).await?;
            if keys.is_empty() {
                return Ok(());
            }
            let mut keys = keys.iter().peekable();
            while keys.peek().is_some() {
                let mut transaction = self.writer.begin().await?;
                let throttle = Throttle::begin();
                while let Some(key) = keys.peek()
                    && !throttle.is_due()
                {
                    let cleared = sqlx::query(step.clear).bind(time).bind(*key).execute(&mut transaction).await?;
                    if cleared.rows_affected() == 0 {
                        keys.next();
                    }
                }
                transaction.commit().await?;
                throttle.pause().await;
            }
        }
    }
}

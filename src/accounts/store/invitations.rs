//! Invitations to sign up.

use crate::base::clock::Millis;
use crate::base::paging::PageRange;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;
use crate::db::sweep::step;
use crate::db::{Result, Store};

pub struct InvitationRow {
    /// The secret in its link.
    pub code: String,
    /// How many more accounts it can make.
    pub uses_left: i64,
    pub expires_at: Millis,
}
from_row!(InvitationRow { code, uses_left, expires_at });

impl Store {
    pub async fn clear_expired_invitations(&self) -> Result<()> {
        let expired = step!("DELETE FROM invitations", "invitations", "code", "expires_at <= $1");
        self.clear::<String>(&expired, self.clock.now()).await
    }

    pub async fn add_invitation(&self, new: &InvitationRow) -> Result<()> {
        let query =
            sqlx::query("INSERT INTO invitations (code, uses_left, expires_at, created_at) VALUES ($1, $2, $3, $4)");
        let query = query.bind(&new.code).bind(new.uses_left).bind(new.expires_at).bind(self.clock.now());
        query.execute(&self.writer).await?;
        Ok(())
    }

    /// The invitation with this code, if it still works.
    pub async fn invitation(&self, code: &str) -> Result<Option<InvitationRow>> {
        let query = sqlx::query_as("SELECT * FROM invitations WHERE code = $1 AND uses_left > 0 AND expires_at > $2");
        Ok(query.bind(code).bind(self.clock.now()).fetch_optional(&self.readers).await?)
    }

    /// The invitations that still work, newest first.
    pub async fn invitations(&self, range: PageRange) -> Result<Vec<InvitationRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM invitations WHERE uses_left > 0 AND expires_at > $1
             ORDER BY created_at DESC, code LIMIT $2 OFFSET $3",
        );
        Ok(query.bind(self.clock.now()).bind(range.limit as i64).bind(range.offset).fetch_all(&self.readers).await?)
    }

    pub async fn delete_invitation(&self, code: &str) -> Result<()> {
        sqlx::query("DELETE FROM invitations WHERE code = $1").bind(code).execute(&self.writer).await?;
        Ok(())
    }
}

/// Takes one use of an invitation. False if it has none to give.
pub async fn spend(transaction: &mut Transaction, code: &str, now: Millis) -> Result<bool> {
    const SPEND: &str =
        "UPDATE invitations SET uses_left = uses_left - 1 WHERE code = $1 AND uses_left > 0 AND expires_at > $2";
    let updated = sqlx::query(SPEND).bind(code).bind(now).execute(transaction).await?;
    Ok(updated.rows_affected() > 0)
}

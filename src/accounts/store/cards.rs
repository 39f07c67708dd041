//! Finding a card's pupil, and signing them in.

use async_trait::async_trait;

use super::tokens::{self, TokenRow};
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::lookup::{self, Lookup, LookupQuery};
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;
use crate::db::{Result, Store};

const HOLDERS: LookupQuery =
    LookupQuery { select: "id, name, class_id, suspended, archived", from: "players WHERE card_hash = wanted_key" };

pub struct CardHolder {
    pub id: PlayerId,
    pub name: String,
    pub class_id: String,
    pub suspended: bool,
    /// Whether their class is archived.
    pub archived: bool,
}
from_row!(CardHolder { id, name, class_id, suspended, archived });

struct CardSignIn {
    card_hash: String,
    token: TokenRow,
}

#[async_trait]
impl Write for CardSignIn {
    /// Gives the pupil's key, or 0 if the card has been ended since it was looked up.
    async fn write(&self, transaction: &mut Transaction, now: Millis) -> Result<PlayerId> {
        const HOLD: &str = "UPDATE players SET seen_at = $2 WHERE card_hash = $1 AND archived = 0 RETURNING id";
        let query = sqlx::query_scalar(HOLD).bind(&self.card_hash).bind(now);
        let Some(pupil) = query.fetch_optional(&mut *transaction).await? else { return Ok(0) };
        tokens::sign_in(transaction, pupil, &self.token).await?;
        Ok(pupil)
    }

    fn locked_key(&self) -> Option<&str> {
        Some(&self.card_hash)
    }
}

impl Store {
    /// Finds pupils by the hashes of their cards. It waits in no share, so a flood of wrong cards shuts nobody out.
    pub fn start_card_lookup(&self) -> Lookup<CardHolder> {
        lookup::start(self.loads.clone(), HOLDERS)
    }

    /// Adds a sign-in for a card's pupil. False if the card no longer works.
    pub async fn sign_in_with_card(&self, card_hash: String, token: &TokenRow) -> Result<bool> {
        let pupil = self.write_small(CardSignIn { card_hash, token: token.clone() }).await?;
        Ok(pupil != 0)
    }
}

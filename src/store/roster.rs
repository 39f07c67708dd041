//! Every player, guests too, as admins find and change them.

use sqlx::AssertSqlSafe;

use super::columns::from_row;
use super::players::AccountName;
use super::renaming::CHALLENGE_FROM;
use super::{PlayerId, Result, Store, search};
use crate::base::clock::Millis;

/// A player, in a listing.
pub struct RosterRow {
    /// The key.
    pub id: PlayerId,
    /// The name that others see.
    pub name: String,
    /// A guest has none.
    pub name_key: Option<String>,
    /// A nickname that they have given.
    pub nickname: Option<String>,
    /// Whether they may run the site.
    pub admin: bool,
    /// Whether they are kept out.
    pub suspended: bool,
    /// When they first came.
    pub created_at: Millis,
    /// When they last came, to within a day.
    pub seen_at: Millis,
}
from_row!(RosterRow { id, name, name_key, nickname, admin, suspended, created_at, seen_at });

/// Changes to a player. What is left out stays as it is.
pub struct Amendment {
    /// A new name, which takes the place of their nicknames too.
    pub name: Option<AccountName>,
    /// Whether they are kept out, and off the boards.
    pub suspended: Option<bool>,
    /// Whether they may run the site.
    pub admin: Option<bool>,
}

/// Every player, and every guest who has been cleared but is still named in a list's results.
const EVERYONE: &str = "(
    SELECT id, name, name_key, nickname, admin, suspended, created_at, seen_at FROM players WHERE name <> ''
    UNION ALL
    SELECT player_id, MAX(player_name), NULL, MAX(nickname), 0, 0, MIN(finished_at), MAX(finished_at) FROM results
    WHERE player_name <> '' AND NOT EXISTS (SELECT 1 FROM players WHERE id = player_id) GROUP BY player_id
) everyone";

impl Store {
    /// Some of the players with a text in their name or in any nickname that they have had in a room or on a list,
    /// newest first. A nickname that has the text is the one given.
    pub async fn roster(&self, text: &str, offset: i64, limit: usize) -> Result<Vec<RosterRow>> {
        let (has, pattern) = search::containing(self.readers.dialect(), text);
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT id, name, name_key, COALESCE(found, nickname) AS nickname, admin, suspended, created_at, seen_at
             FROM (
                SELECT *, CASE WHEN nickname {has} $1 THEN nickname ELSE COALESCE(
                    (SELECT MAX(seats.nickname) FROM room_seats seats
                     WHERE player_id = everyone.id AND seats.nickname <> '' AND seats.nickname {has} $1),
                    (SELECT MAX(results.nickname) FROM results
                     WHERE player_id = everyone.id AND player_name <> '' AND results.nickname {has} $1)
                ) END AS found FROM {EVERYONE}
             ) searched WHERE name {has} $1 OR found IS NOT NULL ORDER BY id DESC LIMIT $2 OFFSET $3"
        )));
        Ok(query.bind(pattern).bind(limit as i64).bind(offset).fetch_all(&self.readers).await?)
    }

    /// The player with this key.
    pub async fn on_roster(&self, player: PlayerId) -> Result<Option<RosterRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("SELECT * FROM {EVERYONE} WHERE id = $1")));
        Ok(query.bind(player).fetch_optional(&self.readers).await?)
    }

    /// Up to two of the guests with just this name.
    pub async fn guests_called(&self, name: &str) -> Result<Vec<PlayerId>> {
        let query =
            sqlx::query_scalar("SELECT id FROM players WHERE name_key IS NULL AND name = $1 AND name <> '' LIMIT 2");
        Ok(query.bind(name).fetch_all(&self.readers).await?)
    }

    /// Changes a player. A name that is taken is a `Duplicate`.
    pub async fn amend_player(&self, player: PlayerId, amendment: &Amendment) -> Result<()> {
        const FLAGS: &str =
            "UPDATE players SET suspended = COALESCE($2, suspended), admin = COALESCE($3, admin) WHERE id = $1";
        const LISTING: &str = "UPDATE bests SET listed = (
            SELECT CASE WHEN name_key IS NULL THEN 0 ELSE 1 - suspended END FROM players WHERE id = $1
        ) WHERE player_id = $1";
        const KEYS: &str =
            "UPDATE players SET name_key = $2, look = $3, folded_look = $4 WHERE id = $1 AND name_key IS NOT NULL";
        const CHALLENGES: &str =
            "UPDATE lists SET name = $3 || $2 WHERE owner_id = $1 AND challenge = 1 AND name LIKE $3 || '%'";
        const NAME: &str = "UPDATE players SET name = $2, nickname = CASE WHEN nickname IS NOT NULL THEN $2 END
            WHERE id = $1 AND name <> ''";
        let mut transaction = self.writer.begin().await?;
        let [suspended, admin] = [amendment.suspended, amendment.admin].map(|flag| flag.map(i64::from));
        sqlx::query(FLAGS).bind(player).bind(suspended).bind(admin).execute(&mut transaction).await?;
        sqlx::query(LISTING).bind(player).execute(&mut transaction).await?;
        if let Some(AccountName { text, key, look, folded_look }) = &amendment.name {
            sqlx::query(KEYS).bind(player).bind(key).bind(look).bind(folded_look).execute(&mut transaction).await?;
            sqlx::query(NAME).bind(player).bind(text).execute(&mut transaction).await?;
            sqlx::query(CHALLENGES).bind(player).bind(text).bind(CHALLENGE_FROM).execute(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

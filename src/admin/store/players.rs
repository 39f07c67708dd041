//! Every player, guests too, as admins find and change them.

use sqlx::AssertSqlSafe;

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::{Result, Store, search};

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
}

//! Every player, guests too, as admins find them.

use sqlx::AssertSqlSafe;

use crate::base::clock::Millis;
use crate::base::paging::PageRange;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::{Result, Store, search};

pub struct ManagedPlayerRow {
    pub id: PlayerId,
    pub name: String,
    pub nickname: Option<String>,
    pub guest: bool,
    pub pupil: bool,
    pub admin: bool,
    pub suspended: bool,
    pub created_at: Millis,
    pub seen_at: Millis,
}
from_row!(ManagedPlayerRow { id, name, nickname, guest, pupil, admin, suspended, created_at, seen_at });

/// The SQL that features give, in their `Moderation`, for what they know of players.
#[derive(Default)]
pub struct PlayerSources {
    pub nicknames: Vec<&'static str>,
    pub cleared_guests: Vec<&'static str>,
}

impl PlayerSources {
    /// A `SELECT` of every player, and of every guest who has been cleared but is still named somewhere.
    fn everyone(&self) -> String {
        const PLAYERS: &str = "SELECT id, name, nickname,
                CAST(CASE WHEN name_key IS NULL AND class_id IS NULL THEN 1 ELSE 0 END AS BIGINT) AS guest,
                CAST(CASE WHEN class_id IS NULL THEN 0 ELSE 1 END AS BIGINT) AS pupil,
                admin, suspended, created_at, seen_at
            FROM players WHERE name <> ''";
        let mut selects = vec![PLAYERS.to_owned()];
        for guests in &self.cleared_guests {
            selects.push(format!("SELECT id, name, nickname, 1, 0, 0, 0, created_at, seen_at FROM ({guests}) cleared"));
        }
        selects.join(" UNION ALL ")
    }

    /// An expression for a nickname that a row of `everyone` has had and that matches `$1`. Their latest comes first.
    fn matching_nickname(&self, matches: &str) -> String {
        let mut candidates = vec![format!("CASE WHEN nickname {matches} $1 THEN nickname END")];
        for nicknames in &self.nicknames {
            candidates.push(format!(
                "(SELECT MAX(given.nickname) FROM ({nicknames}) given
                  WHERE given.player_id = everyone.id AND given.nickname {matches} $1)"
            ));
        }
        // SQLite's `COALESCE` needs at least two arguments.
        format!("COALESCE({}, NULL)", candidates.join(", "))
    }
}

impl Store {
    /// The players with a text in their name or in any nickname that they have had, newest first. Where a nickname has
    /// the text, that is the one given.
    pub async fn search_players(
        &self,
        sources: &PlayerSources,
        text: &str,
        range: PageRange,
    ) -> Result<Vec<ManagedPlayerRow>> {
        let (matches, pattern) = search::containing(self.readers.dialect(), text);
        let everyone = sources.everyone();
        let matching_nickname = sources.matching_nickname(matches);
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT id, name, COALESCE(found, nickname) AS nickname, guest, pupil, admin, suspended, created_at, seen_at
             FROM (SELECT *, {matching_nickname} AS found FROM ({everyone}) everyone) searched
             WHERE name {matches} $1 OR found IS NOT NULL ORDER BY id DESC LIMIT $2 OFFSET $3"
        )));
        Ok(query.bind(pattern).bind(range.limit as i64).bind(range.offset).fetch_all(&self.readers).await?)
    }

    pub async fn managed_player(&self, sources: &PlayerSources, id: PlayerId) -> Result<Option<ManagedPlayerRow>> {
        let sql = format!("SELECT * FROM ({}) everyone WHERE id = $1", sources.everyone());
        Ok(sqlx::query_as(AssertSqlSafe(sql)).bind(id).fetch_optional(&self.readers).await?)
    }

    /// Up to two of the guests and pupils with just this name, which is enough to tell whether it is ambiguous.
    pub async fn guests_called(&self, name: &str) -> Result<Vec<PlayerId>> {
        const SQL: &str = "SELECT id FROM players WHERE name_key IS NULL AND name = $1 AND name <> '' LIMIT 2";
        Ok(sqlx::query_scalar(SQL).bind(name).fetch_all(&self.readers).await?)
    }
}

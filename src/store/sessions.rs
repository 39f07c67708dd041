//! Starting, loading and listing game sessions, and reading their logs.

use sqlx::{AssertSqlSafe, FromRow};

use super::{Millis, PlayerId, Result, Store, Transaction, lookup, rows};

pub(super) const LOADS: lookup::Query = lookup::Query {
    select: "player_id, game, content_id, version, format, state",
    from: "sessions WHERE id = wanted_key",
};
pub(super) type Loaded = (PlayerId, String, String, i64, i64, Vec<u8>);

/// A stored session.
#[derive(Clone, Debug, FromRow)]
pub struct SessionRow {
    /// The key.
    pub id: String,
    /// Whose it is.
    pub player_id: PlayerId,
    /// Which game it is.
    pub game: String,
    /// The edition, story version or rules that it is played on.
    pub content_id: String,
    /// How many moves have been saved, plus one.
    pub version: i64,
    /// The version of the state's layout.
    pub format: i64,
    /// The game, encoded.
    pub state: Vec<u8>,
}

/// A session in a listing.
#[derive(Clone, Debug, FromRow)]
pub struct SessionSummary {
    /// Its place in the order of starting.
    pub number: i64,
    /// When it was started.
    pub created_at: Millis,
    /// When it was last played.
    pub updated_at: Millis,
    /// The key.
    pub id: String,
    /// How many moves have been saved, plus one.
    pub version: i64,
    /// 1 if it has ended.
    pub finished: i64,
}

/// A session about to be stored.
pub struct NewSession {
    /// The session itself.
    pub row: SessionRow,
    /// A name under which the player can have only one session.
    pub slot: Option<String>,
    /// The first entry of its log.
    pub entry: Option<String>,
    /// The present time.
    pub now: Millis,
}

/// An entry in a session's log.
#[derive(Clone, Debug, FromRow)]
pub struct LogRow {
    /// The version of the session that the move made.
    pub version: i64,
    /// The entry, in JSON.
    pub entry: String,
}

impl Store {
    /// Stores a new session.
    pub async fn add_session(&self, new: &NewSession) -> Result<()> {
        let row = &new.row;
        let mut transaction = self.pools.begin().await?;
        sqlx::query(
            "INSERT INTO sessions
                 (id, player_id, game, content_id, slot, version, finished, created_at, updated_at, format, state)
             VALUES ($1, $2, $3, $4, $5, $6, 0, $7, $7, $8, $9)",
        )
        .bind(&row.id)
        .bind(row.player_id)
        .bind(&row.game)
        .bind(&row.content_id)
        .bind(&new.slot)
        .bind(row.version)
        .bind(new.now)
        .bind(row.format)
        .bind(&row.state)
        .execute(&mut *transaction)
        .await?;
        if let Some(entry) = &new.entry {
            append(&mut transaction, &[(&row.id, row.version, entry)], new.now).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The session with this id.
    pub async fn session(&self, id: &str) -> Result<Option<SessionRow>> {
        Ok(self.loads.ask(id.to_owned()).await?.map(|(player_id, game, content_id, version, format, state)| {
            SessionRow { id: id.to_owned(), player_id, game, content_id, version, format, state }
        }))
    }

    /// The player's session in a slot.
    pub async fn session_in_slot(&self, player: PlayerId, slot: &str) -> Result<Option<SessionRow>> {
        let query = sqlx::query_as("SELECT * FROM sessions WHERE player_id = $1 AND slot = $2");
        Ok(query.bind(player).bind(slot).fetch_optional(&self.pools.readers).await?)
    }

    /// A player's sessions of one game that were started before number `before`, newest first.
    pub async fn sessions(
        &self,
        (player, game): (PlayerId, &str),
        finished: Option<bool>,
        before: i64,
        limit: i64,
    ) -> Result<Vec<SessionSummary>> {
        let query = sqlx::query_as(
            "SELECT number, id, version, finished, created_at, updated_at FROM sessions
             WHERE player_id = $1 AND game = $2 AND number < $3 AND finished <> $4 ORDER BY number DESC LIMIT $5",
        );
        let unwanted = finished.map_or(-1, |finished| i64::from(!finished));
        let query = query.bind(player).bind(game).bind(before).bind(unwanted).bind(limit);
        Ok(query.fetch_all(&self.pools.readers).await?)
    }

    /// When the player started the session that is `back` before their newest.
    pub async fn start_time(&self, player: PlayerId, back: i64) -> Result<Option<Millis>> {
        let query = sqlx::query_scalar(
            "SELECT created_at FROM sessions WHERE player_id = $1 ORDER BY created_at DESC LIMIT 1 OFFSET $2",
        );
        Ok(query.bind(player).bind(back).fetch_optional(&self.pools.readers).await?)
    }

    /// A session's log after version `after`, oldest first.
    pub async fn log(&self, session: &str, after: i64, limit: i64) -> Result<Vec<LogRow>> {
        let query = sqlx::query_as(
            "SELECT version, entry FROM session_log WHERE session_id = $1 AND version > $2 ORDER BY version LIMIT $3",
        );
        Ok(query.bind(session).bind(after).bind(limit).fetch_all(&self.pools.readers).await?)
    }

    /// The slots of a player's once-only games, each with its log's entries, last slot first.
    pub async fn slot_entries(&self, player: PlayerId) -> Result<Vec<(String, String)>> {
        let query = sqlx::query_as(
            "SELECT slot, entry FROM sessions JOIN session_log ON session_id = id
             WHERE player_id = $1 AND slot IS NOT NULL ORDER BY slot DESC",
        );
        Ok(query.bind(player).fetch_all(&self.pools.readers).await?)
    }
}

/// Appends `(session, version, entry)` rows to the log.
pub(super) async fn append(transaction: &mut Transaction, entries: &[(&str, i64, &str)], now: Millis) -> Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    let rows = rows::placeholders(transaction, entries.len(), 4);
    let sql = format!("INSERT INTO session_log (session_id, version, entry, created_at) VALUES {rows}");
    // Keeping a statement for every size would push the others out of the cache.
    let mut query = sqlx::query(AssertSqlSafe(sql)).persistent(entries.len() <= 16);
    for &(session, version, entry) in entries {
        query = query.bind(session).bind(version).bind(entry).bind(now);
    }
    query.execute(&mut **transaction).await?;
    Ok(())
}

//! Who sits where at a session. Its host's seat is in its own row, and the others' are in `seats`.

use crate::base::player::PlayerId;
use crate::db::pool::Transaction;
use crate::db::{Result, Store, lookup};

pub const SECOND_SEATS: lookup::LookupQuery =
    lookup::LookupQuery { select: "player_id, seat", from: "seats WHERE session_id = wanted_key" };

/// A player who takes a seat that is not the host's.
#[derive(Clone, Copy)]
pub struct SeatedPlayer {
    pub seat: i64,
    pub player: PlayerId,
}

/// A change to who sits at a session.
#[derive(Clone, Copy)]
pub enum SeatChange {
    Taken(SeatedPlayer),
    /// The player at this seat leaves the game to the others.
    GivenUp(i64),
}

impl Store {
    /// Whether anybody but this player sits at a session.
    pub async fn has_other_players(&self, session: &str, player: PlayerId) -> Result<bool> {
        let query = sqlx::query(
            "SELECT id FROM players WHERE id <> $2 AND name <> '' AND id IN (
                SELECT player_id FROM sessions WHERE id = $1 UNION SELECT player_id FROM seats WHERE session_id = $1)",
        );
        Ok(query.bind(session).bind(player).fetch_optional(&self.readers).await?.is_some())
    }
}

pub async fn add(
    transaction: &mut Transaction,
    session: &str,
    SeatedPlayer { seat, player }: SeatedPlayer,
) -> Result<()> {
    let query = sqlx::query("INSERT INTO seats (session_id, seat, player_id) VALUES ($1, $2, $3)");
    query.bind(session).bind(seat).bind(player).execute(transaction).await?;
    Ok(())
}

/// Empties a seat. If it is the host's, the next player becomes the host.
pub async fn give_up(transaction: &mut Transaction, session: &str, seat: i64) -> Result<()> {
    const STEPS: [&str; 2] = [
        "UPDATE sessions SET (seat, player_id) =
         (SELECT seat, player_id FROM seats WHERE session_id = $1 ORDER BY seat LIMIT 1)
         WHERE id = $1 AND seat = $2 AND EXISTS (SELECT 1 FROM seats WHERE session_id = $1)",
        "DELETE FROM seats WHERE session_id = $1 AND seat IN ($2, (SELECT seat FROM sessions WHERE id = $1))",
    ];
    for step in STEPS {
        sqlx::query(step).bind(session).bind(seat).execute(&mut *transaction).await?;
    }
    Ok(())
}

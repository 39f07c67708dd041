//! Looking up a game's players. An online game needs their names in the answer to every move.

use crate::base::player::PlayerId;
use crate::db::lookup::{self, Lookup, LookupQuery};
use crate::db::{Result, Store};

const NAMES: LookupQuery = LookupQuery {
    select: "sessions.seat, (SELECT name FROM players WHERE players.id = sessions.player_id),
        (SELECT name FROM seats CROSS JOIN players
         WHERE session_id = sessions.id AND players.id = seats.player_id LIMIT 1)",
    from: "sessions WHERE sessions.id = wanted_key",
};

/// The host's seat, the host's name, and the other player's name.
type NameColumns = (i64, String, Option<String>);

/// The look-ups that wait at the same moment share one statement.
pub struct SeatNames(Lookup<NameColumns>);

impl SeatNames {
    pub fn start(store: &Store) -> Self {
        Self(lookup::start(store.loads.clone(), NAMES))
    }

    /// The names at a session's two seats. A free seat has none, and nor has a player who is being deleted.
    pub async fn of(&self, session: &str) -> Result<[Option<String>; 2]> {
        let Some((host_seat, host, other)) = self.0.ask(session.to_owned()).await? else { return Ok([None, None]) };
        let names = if host_seat == 0 { [Some(host), other] } else { [other, Some(host)] };
        Ok(names.map(|name| name.filter(|name| !name.is_empty())))
    }
}

impl Store {
    /// Those of a session's players who are pupils.
    pub async fn pupils_at(&self, session: &str) -> Result<Vec<PlayerId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM players WHERE class_id IS NOT NULL AND id IN (
                 SELECT player_id FROM sessions WHERE id = $1 UNION SELECT player_id FROM seats WHERE session_id = $1)",
        );
        Ok(query.bind(session).fetch_all(&self.readers).await?)
    }
}

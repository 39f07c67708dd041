//! A player's tries at the daily phrase. Each is a session whose slot is `daily:` and the date.

use jiff::civil::Date;
use parlour_hangman::{Outcome, RoundResult};

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::{Result, Store};

const SLOT_PREFIX: &str = "daily:";

pub fn daily_slot(date: Date) -> String {
    format!("{SLOT_PREFIX}{date}")
}

fn date_of(slot: &str) -> Option<Date> {
    slot.strip_prefix(SLOT_PREFIX)?.parse().ok()
}

impl Store {
    /// The latest day whose phrase a player has tried, and when they began that try.
    pub async fn last_daily_try(&self, player: PlayerId) -> Result<Option<(Date, Millis)>> {
        const SQL: &str = "SELECT slot, created_at FROM sessions
            WHERE player_id = $1 AND slot IS NOT NULL AND slot LIKE $2 ORDER BY slot DESC LIMIT 1";
        let query = sqlx::query_as(SQL).bind(player).bind(format!("{SLOT_PREFIX}%"));
        let row: Option<(String, Millis)> = query.fetch_optional(&self.readers).await?;
        let Some((slot, begun_at)) = row else { return Ok(None) };
        Ok(date_of(&slot).map(|date| (date, begun_at)))
    }

    /// How each of a player's finished tries ended, the latest day first. One that cannot be read is left out.
    pub async fn daily_outcomes(&self, player: PlayerId) -> Result<Vec<(Date, Outcome)>> {
        const SQL: &str = "SELECT slot, entry FROM sessions JOIN session_log ON session_id = id
            WHERE player_id = $1 AND slot IS NOT NULL AND slot LIKE $2 ORDER BY slot DESC";
        let query = sqlx::query_as(SQL).bind(player).bind(format!("{SLOT_PREFIX}%"));
        let rows: Vec<(String, String)> = query.fetch_all(&self.readers).await?;
        let mut outcomes = Vec::new();
        for (slot, entry) in rows {
            if let Some(date) = date_of(&slot)
                && let Ok(round) = serde_json::from_str::<RoundResult>(&entry)
            {
                outcomes.push((date, round.outcome));
            }
        }
        Ok(outcomes)
    }
}

//! Changing the site's time zone, which moves the days and weeks of the leaderboards.
//!
//! The zone is stored, so that a command keeps the same days as the server.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::base::clock::DAY;
use crate::db::{Result, Store};

impl Store {
    /// Moves the site to a zone. If that is another, today's and this week's boards are worked out again.
    pub async fn move_to_zone(&self, zone: TimeZone) -> Result<()> {
        const ZONE: &str = "INSERT INTO settings (name, value) VALUES ('time_zone', $1)
            ON CONFLICT (name) DO UPDATE SET value = $1";
        const DAYS: &str = "INSERT INTO settings (name, value) VALUES ('broken_days', $1)
            ON CONFLICT (name) DO UPDATE SET value = settings.value || ' ' || $1";
        const RECALCULATE: &str = "INSERT INTO chores
            SELECT 'reckon', CAST(player_id AS TEXT), MIN(id) FROM scores WHERE finished_at > $1 AND board IS NOT NULL
            GROUP BY player_id ON CONFLICT (kind, subject) DO UPDATE SET argument = 0";
        let now = self.clock.now();
        let name = zone.iana_name().unwrap_or("UTC").to_owned();
        let before = self.clock.local(now);
        if before.time_zone().iana_name() == Some(&name) {
            return Ok(());
        }
        self.clock.set_zone(zone);
        let days = days_between(before.date(), self.clock.local(now).date());
        let mut transaction = self.writer.begin().await?;
        sqlx::query(ZONE).bind(name).execute(&mut transaction).await?;
        sqlx::query(DAYS).bind(days.join(" ")).execute(&mut transaction).await?;
        sqlx::query("DELETE FROM bests WHERE period <> 'all'").execute(&mut transaction).await?;
        sqlx::query(RECALCULATE).bind(now - 8 * DAY).execute(&mut transaction).await?;
        transaction.commit().await?;
        self.do_chores().await
    }

    /// The days that a change of zone has cut short, or left out.
    pub async fn broken_days(&self) -> Result<Vec<Date>> {
        let days = self.stored_setting("broken_days").await?.unwrap_or_default();
        Ok(days.split(' ').filter_map(|day| day.parse().ok()).collect())
    }
}

/// Both dates and any between them, in order, as text.
fn days_between(one: Date, other: Date) -> Vec<String> {
    let last = one.max(other);
    let days = std::iter::successors(Some(one.min(other)), |day| day.tomorrow().ok());
    days.take_while(|&day| day <= last).map(|day| day.to_string()).collect()
}

//! Site-wide settings, the health check, and clearing out what has expired.

use super::{Millis, Period, Result, Store};

/// Content stays this long after it is replaced, for a game that was being started on it just then.
const GRACE: Millis = 600_000;

impl Store {
    /// A setting's value. Whichever server asks first gives it `initial`.
    pub async fn setting(&self, name: &str, initial: &str) -> Result<String> {
        let query = sqlx::query_scalar(
            "INSERT INTO settings (name, value) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET value = settings.value RETURNING value",
        );
        let mut transaction = self.pools.begin().await?;
        let value = query.bind(name).bind(initial).fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(value)
    }

    /// Fails unless the database can be read, and locked for writing.
    pub async fn check_health(&self) -> Result<()> {
        let mut transaction = self.pools.begin().await?;
        sqlx::query("SELECT name FROM settings LIMIT 1").fetch_optional(&mut *transaction).await?;
        Ok(transaction.rollback().await?)
    }

    /// Deletes expired tokens, guests not seen since `idle_since`, past boards, and content that nothing needs.
    pub async fn sweep(&self, now: Millis, idle_since: Millis) -> Result<()> {
        let steps = [
            ("DELETE FROM tokens WHERE expires_at <= $1", now),
            (
                "UPDATE editions SET retired_at = $1
                 WHERE retired_at IS NULL AND NOT EXISTS (SELECT 1 FROM lists WHERE edition_id = editions.id)",
                now,
            ),
            (
                "UPDATE story_versions SET retired_at = $1
                 WHERE retired_at IS NULL AND NOT EXISTS (SELECT 1 FROM stories WHERE version_id = story_versions.id)",
                now,
            ),
            (
                "DELETE FROM phrase_pages WHERE edition_id IN (SELECT id FROM editions WHERE retired_at < $1
                     AND NOT EXISTS (SELECT 1 FROM sessions WHERE content_id = editions.id AND finished = 0))",
                now - GRACE,
            ),
            (
                "DELETE FROM editions
                 WHERE retired_at < $1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE content_id = editions.id)",
                now - GRACE,
            ),
            (
                "DELETE FROM story_versions
                 WHERE retired_at < $1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE content_id = story_versions.id)",
                now - GRACE,
            ),
        ];
        self.clear_guests(idle_since).await?;
        for (step, time) in steps {
            sqlx::query(step).bind(time).execute(&self.pools.writer).await?;
        }
        let past = sqlx::query("DELETE FROM bests WHERE period NOT IN ($1, $2, $3)");
        Period::ALL.iter().fold(past, |query, period| query.bind(period.key(now))).execute(&self.pools.writer).await?;
        Ok(())
    }

    /// A few at a time, so that moves can be saved in between. A guest stays while others play on a list of theirs.
    async fn clear_guests(&self, idle_since: Millis) -> Result<()> {
        const SOME: &str = "DELETE FROM players WHERE id IN (
            SELECT id FROM players WHERE name_key IS NULL AND seen_at < $1 AND NOT EXISTS (
                SELECT 1 FROM lists JOIN sessions ON content_id = edition_id
                WHERE owner_id = players.id AND updated_at >= $1
            ) LIMIT 50)";
        while sqlx::query(SOME).bind(idle_since).execute(&self.pools.writer).await?.rows_affected() > 0 {}
        Ok(())
    }
}

//! Clearing out what has expired. Rows are found without the writer, and deleted a few at a time.

use sqlx::{Any, Decode, Encode, Type};

use super::boards::Period;
use super::chores::Rest;
use super::{Result, Store};
use crate::base::clock::{DAY, MINUTE, Millis};

/// How long a report, or an entry in the admins' log, is kept.
pub const RECORDS_KEPT_DAYS: i64 = 400;
/// Content stays this long after it is replaced, for a game that was being started on it just then.
const GRACE: Millis = MINUTE;

/// One kind of row to clear. `$1` is a time in both statements, and `$2` is a key that `find` has given.
struct Step {
    find: &'static str,
    /// Run until it changes nothing. It asks again whether the row is due, as that may have changed.
    clear: &'static str,
}

/// A step that changes each row of a table where a condition holds.
macro_rules! step {
    ($change:literal, $table:literal, $key:literal, $condition:expr) => {
        Step {
            find: concat!("SELECT ", $key, " FROM ", $table, " WHERE ", $condition, " LIMIT 200"),
            clear: concat!($change, " WHERE ", $key, " = $2 AND ", $condition),
        }
    };
}

/// Whether an edition is past its grace, and no game will draw another phrase from it.
macro_rules! is_played_out {
    () => {
        "retired_at < $1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE content_id = editions.id AND finished = 0)"
    };
}

impl Store {
    /// Clears the editions that no list or game needs.
    pub async fn sweep_editions(&self) -> Result<()> {
        const RETIRE: Step = step!(
            "UPDATE editions SET retired_at = $1",
            "editions",
            "id",
            "retired_at IS NULL AND NOT EXISTS (SELECT 1 FROM lists WHERE edition_id = editions.id)"
        );
        const DELETE: [Step; 3] = [
            Step {
                find: concat!(
                    "SELECT id FROM editions WHERE EXISTS (SELECT 1 FROM phrase_pages WHERE edition_id = editions.id) AND ",
                    is_played_out!(),
                    " LIMIT 200"
                ),
                clear: concat!(
                    "DELETE FROM phrase_pages WHERE edition_id = $2
                     AND page IN (SELECT page FROM phrase_pages WHERE edition_id = $2 LIMIT 32)
                     AND EXISTS (SELECT 1 FROM editions WHERE id = $2 AND ",
                    is_played_out!(),
                    ")"
                ),
            },
            step!(
                "DELETE FROM editions",
                "editions",
                "id",
                "retired_at < $1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE content_id = editions.id)"
            ),
            step!(
                "UPDATE editions SET owner_id = NULL",
                "editions",
                "id",
                concat!("owner_id > 0 AND ", is_played_out!())
            ),
        ];
        self.retire_and_delete(&RETIRE, &DELETE).await
    }

    /// Clears the story versions that no story or game needs.
    pub async fn sweep_story_versions(&self) -> Result<()> {
        const RETIRE: Step = step!(
            "UPDATE story_versions SET retired_at = $1",
            "story_versions",
            "id",
            "retired_at IS NULL AND NOT EXISTS (SELECT 1 FROM stories WHERE version_id = story_versions.id)"
        );
        const DELETE: Step = step!(
            "DELETE FROM story_versions",
            "story_versions",
            "id",
            "retired_at < $1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE content_id = story_versions.id)"
        );
        self.retire_and_delete(&RETIRE, &[DELETE]).await
    }

    /// Clears the rooms that closed before a time.
    pub async fn sweep_rooms(&self, closed_before: Millis) -> Result<()> {
        self.clear::<i64>(&step!("DELETE FROM rooms", "rooms", "number", "closes_at < $1"), closed_before).await
    }

    async fn retire_and_delete(&self, retire: &Step, deletions: &[Step]) -> Result<()> {
        let now = self.clock.now();
        self.clear::<String>(retire, now).await?;
        for step in deletions {
            self.clear::<String>(step, now - GRACE).await?;
        }
        Ok(())
    }

    /// Clears what has expired, guests not seen since `idle_since`, past boards, and what is left of discarded games.
    pub async fn sweep_players(&self, idle_since: Millis) -> Result<()> {
        const API_TOKENS: Step = step!("DELETE FROM tokens", "tokens", "hash", "name IS NOT NULL AND expires_at <= $1");
        const RECEIPTS: Step = step!("DELETE FROM receipts", "receipts", "id", "expires_at <= $1");
        const INVITATIONS: Step = step!("DELETE FROM invitations", "invitations", "code", "expires_at <= $1");
        const REPORTS: Step = step!("DELETE FROM reports", "reports", "id", "created_at < $1");
        const ACTIONS: Step = step!("DELETE FROM admin_log", "admin_log", "id", "created_at < $1");
        const DISCARDED: Step = step!(
            "DELETE FROM sessions",
            "sessions",
            "number",
            "discarded = 1 AND updated_at < $1 AND slot IS NULL
             AND NOT EXISTS (SELECT 1 FROM scores WHERE session_id = sessions.id)"
        );
        let now = self.clock.now();
        self.clear::<String>(&API_TOKENS, now).await?;
        self.clear_sign_ins(idle_since).await?;
        self.clear::<String>(&RECEIPTS, now).await?;
        self.clear::<String>(&INVITATIONS, now).await?;
        for step in [REPORTS, ACTIONS] {
            self.clear::<i64>(&step, now - RECORDS_KEPT_DAYS * DAY).await?;
        }
        // For a day, a discarded game still counts among those that its player has started.
        self.clear::<i64>(&DISCARDED, now - DAY).await?;
        self.clear_guests(idle_since).await?;
        self.clear_past_boards(now).await
    }

    async fn clear<Key>(&self, step: &Step, time: Millis) -> Result<()>
    where
        Key: for<'r> Decode<'r, Any> + for<'q> Encode<'q, Any> + Type<Any> + Send + Sync + Unpin,
    {
        loop {
            let keys: Vec<Key> = sqlx::query_scalar(step.find).bind(time).fetch_all(&self.readers).await?;
            if keys.is_empty() {
                return Ok(());
            }
            let mut keys = keys.iter().peekable();
            while keys.peek().is_some() {
                let (mut transaction, rest) = (self.writer.begin().await?, Rest::begin());
                while let Some(key) = keys.peek().filter(|_| !rest.is_due()) {
                    let cleared = sqlx::query(step.clear).bind(time).bind(*key).execute(&mut transaction).await?;
                    keys.next_if(|_| cleared.rows_affected() == 0);
                }
                transaction.commit().await?;
                rest.take().await;
            }
        }
    }

    async fn clear_past_boards(&self, now: Millis) -> Result<()> {
        const PAST: &str = "SELECT board, period FROM bests WHERE period NOT IN ($1, $2, $3) LIMIT 1";
        const SOME: &str = "DELETE FROM bests WHERE board = $1 AND period = $2
            AND player_id IN (SELECT player_id FROM bests WHERE board = $1 AND period = $2 LIMIT 500)";
        let now = &self.clock.local(now);
        let past = || Period::ALL.iter().fold(sqlx::query_as(PAST), |query, period| query.bind(period.key(now)));
        while let Some::<(String, String)>((board, period)) = past().fetch_optional(&self.readers).await? {
            while sqlx::query(SOME).bind(&board).bind(&period).execute(&self.writer).await?.rows_affected() > 0 {}
        }
        Ok(())
    }
}

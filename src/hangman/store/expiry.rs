//! Clearing the editions of lists that nothing needs any more.

use crate::db::sweep::{Step, step};
use crate::db::{Result, Store};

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
                    "SELECT id FROM editions
                     WHERE EXISTS (SELECT 1 FROM phrase_pages WHERE edition_id = editions.id) AND ",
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
}

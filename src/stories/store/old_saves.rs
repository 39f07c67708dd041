//! Taking the one save out of each game of Z-code that version 0.2 stored.

use parlour_core::stored::Stored;
use parlour_reading::SavedGame;
use parlour_zmachine::save_in_format_1;

use super::saves::{self, SaveRow, SaveState};
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::base::text;
use crate::db::Result;
use crate::db::chores::{ChoreKind, Progress};
use crate::db::pool::Transaction;
use crate::stories::Format;

/// A migration enqueues it for each such game. All are done before any is played, which would drop its save.
pub static TAKE_OUT_SAVE: ChoreKind = ChoreKind {
    name: "take_out_save",
    is_about_player: false,
    run: |slice, chore, _| Box::pin(take_out_save(slice.transaction, &chore.subject)),
};

async fn take_out_save(transaction: &mut Transaction, session: &str) -> Result<Progress> {
    const GAME: &str = "SELECT player_id, content_id, updated_at, state FROM sessions
        WHERE id = $1 AND format = 1 AND content_id IN (SELECT id FROM story_versions)";
    let game: Option<(PlayerId, String, Millis, Vec<u8>)> =
        sqlx::query_as(GAME).bind(session).fetch_optional(&mut *transaction).await?;
    let Some((player_id, version_id, created_at, state)) = game else { return Ok(Progress::Done) };
    // A damaged game has no save to give.
    let Ok(((story_id, title), reading)) = postcard::take_from_bytes(&state) else { return Ok(Progress::Done) };
    let Ok(Some(save)) = save_in_format_1(reading) else { return Ok(Progress::Done) };

    let format = SavedGame::<parlour_zmachine::Story>::LATEST_FORMAT;
    let state = SaveState { engine: Format::Zcode.id().into(), format, state: save.game.encode() };
    let row = SaveRow {
        id: text::new_id(),
        player_id,
        story_id,
        title,
        version_id,
        session_id: Some(session.into()),
        playthrough: save.playthrough.map(i64::from),
        name: "Saved game".into(),
        place: String::new(),
        created_at,
        has_file: save.game.file().is_some(),
    };
    saves::insert(transaction, &row, &state).await?;
    Ok(Progress::Done)
}

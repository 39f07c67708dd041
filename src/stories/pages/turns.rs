//! The turns of a game that a page shows.

use crate::base::failure::Result;
use crate::sessions::store::log::LogRange;
use crate::stories::hosting::TranscriptEntry;
use crate::web::site::Site;

const MOST_SHOWN: i64 = 40;

/// The latest turns since the story last cleared its screen, oldest first, each with the version that it made.
pub async fn latest_turns(site: &Site, session: &str) -> Result<Vec<(i64, TranscriptEntry)>> {
    let mut turns = site.story_games().transcript(session, LogRange::Latest { limit: MOST_SHOWN }).await?;
    let last_clearing = turns.iter().rposition(|(_, turn)| turn.clears);
    turns.drain(..last_clearing.unwrap_or(0));
    Ok(turns)
}

//! A player's bests: one for each board, one for each list or story that is on none, and one for the rest of a game.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::store::history::ScoreFilter;
use super::{ScoreEntry, Scores};
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::web::game::GameId;

/// A player's best of one kind.
#[derive(Serialize, ToSchema)]
pub struct Best {
    /// Tells it from the game's other kinds.
    #[serde(skip)]
    contest: String,
    /// Which game.
    pub game: GameId,
    /// Its leaderboard, if it has one.
    #[schema(required)]
    pub board: Option<String>,
    /// The board, list or story.
    pub title: String,
    /// The points.
    pub score: i64,
    /// The id of its session.
    pub session: String,
    /// When it was scored.
    #[schema(value_type = String, format = DateTime)]
    pub finished_at: Timestamp,
}

/// The player's best of the kind that has just been scored.
#[derive(Clone, Serialize, ToSchema)]
pub struct BestSoFar {
    /// The board, list or story.
    pub title: String,
    /// The points.
    pub score: i64,
    /// Whether the result on show set it, and is worth a cheer.
    pub is_new: bool,
}

/// The record and the best that a result has earned its player.
#[derive(Default)]
pub struct Achievements {
    /// Whether it set their record in the whole game.
    pub record: bool,
    /// Their best of its kind.
    pub best: Option<BestSoFar>,
}

impl Scores {
    /// Some of a player's bests: those on boards, and then the latest first.
    pub async fn bests(&self, player: PlayerId, offset: i64, limit: usize) -> Result<Vec<Best>> {
        let mut bests = Vec::new();
        for row in self.store.personal_bests(player, offset, limit as i64).await? {
            let contest = row.contest.clone();
            if let Some(ScoreEntry { game, board, title, score, session, finished_at, .. }) = self.entry(row) {
                bests.push(Best { contest, game, board, title, score, session, finished_at });
            }
        }
        Ok(bests)
    }

    /// The latest scores of the same kind as a best, newest first.
    pub async fn scores_like(&self, player: PlayerId, best: &Best, limit: usize) -> Result<Vec<ScoreEntry>> {
        let filter =
            ScoreFilter { game: Some(best.game.0), contest: Some(&best.contest), ..ScoreFilter::newest(limit as i64) };
        let rows = self.store.scores(player, filter).await?;
        Ok(rows.into_iter().filter_map(|row| self.entry(row)).collect())
    }

    /// What the player at a seat achieved in one part of a session.
    pub async fn achievements(&self, session: &str, part: u32, seat: i64) -> Result<Achievements> {
        let Some(row) = self.store.score_of(session, part, seat).await? else { return Ok(Achievements::default()) };
        let best = |entry: ScoreEntry| BestSoFar {
            is_new: entry.is_cheered() && entry.score == entry.best,
            title: entry.title,
            score: entry.best,
        };
        Ok(Achievements { record: row.record, best: self.entry(row).map(best) })
    }
}

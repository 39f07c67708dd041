//! Leaderboards: which there are, and who stands where on them.

use serde::Serialize;
use utoipa::ToSchema;

use super::store::boards::{BestRow, BoardPosition, BoardRange, Period, PeriodAt};
use super::{MaxScores, Scores};
use crate::base::failure::{Failure, Result};
use crate::base::player::PlayerId;
use crate::web::game::Board;

/// How many players are shown on each side of one's own place.
const NEIGHBOURS: i64 = 2;

/// A player's place on a board.
#[derive(Clone, Serialize, ToSchema)]
pub struct Standing {
    /// One more than the number of players with a higher score.
    pub rank: i64,
    /// The player's name.
    pub name: String,
    /// Their best score in the period.
    pub score: i64,
    /// The session that it came from.
    pub session: String,
}

/// Where a player stands on a board.
pub struct OwnStanding {
    pub standing: Standing,
    /// The places around the player's, with theirs among them.
    pub neighbours: Vec<Standing>,
}

impl Standing {
    fn of(best: BestRow, rank: i64) -> Self {
        Self { rank, name: best.name, score: best.score, session: best.session_id }
    }
}

impl Scores {
    /// Every public board, in the order that the site shows them.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub fn board(&self, id: &str) -> Result<&Board> {
        self.boards.iter().find(|board| board.id == id).ok_or_else(|| Failure::not_found("leaderboard"))
    }

    /// Consecutive places on a board, best first.
    pub async fn standings(&self, board: &Board, period: Period, offset: i64, limit: usize) -> Result<Vec<Standing>> {
        let period_at = self.current(period);
        let range = BoardRange { from: BoardPosition::TOP, offset, limit: limit as i64 };
        let rows = self.store.board(&board.id, period_at, range).await?;
        self.assign_ranks(rows, period_at, offset).await
    }

    fn current(&self, period: Period) -> PeriodAt {
        PeriodAt { period, at: self.store.clock.now() }
    }

    /// Gives ranks to rows that have `offset` others above them.
    async fn assign_ranks(&self, rows: Vec<BestRow>, period_at: PeriodAt, offset: i64) -> Result<Vec<Standing>> {
        let Some(first) = rows.first() else { return Ok(Vec::new()) };
        let mut rank = offset + 1 - self.store.count_sooner(first, period_at).await?;
        let mut score = first.score;
        let mut standings = Vec::with_capacity(rows.len());
        for (position, row) in (offset + 1..).zip(rows) {
            // Equal scores share a rank.
            if row.score != score {
                rank = position;
                score = row.score;
            }
            standings.push(Standing::of(row, rank));
        }
        Ok(standings)
    }

    /// A player's own place, and the places around it. A guest's is where they would stand.
    pub async fn own_standing(
        &self,
        board: &Board,
        period: Period,
        player: Option<PlayerId>,
    ) -> Result<Option<OwnStanding>> {
        let Some(player) = player else { return Ok(None) };
        let period_at = self.current(period);
        let bests = self.store.bests(player, period_at).await?;
        let Some(best) = bests.into_iter().find(|best| best.board == board.id) else { return Ok(None) };
        let higher = self.store.count_higher(&best, period_at).await?;
        let sooner = self.store.count_sooner(&best, period_at).await?;
        let positions_above = self.store.positions_above(&best, period_at, NEIGHBOURS).await?;
        let count_above = positions_above.len() as i64;
        let own_position = BoardPosition { score: best.score, score_id: best.score_id };
        let from = positions_above.last().copied().unwrap_or(own_position);
        let limit = count_above + 1 + NEIGHBOURS;
        let rows = self.store.board(&board.id, period_at, BoardRange { from, offset: 0, limit }).await?;

        let is_listed = rows.iter().any(|row| row.score_id == best.score_id);
        let standing = Standing::of(best, higher + 1);
        let mut neighbours = self.assign_ranks(rows, period_at, higher + sooner - count_above).await?;
        if !is_listed {
            // A guest is not on the board, and so has not been counted above those with fewer points.
            for other in &mut neighbours {
                if other.score < standing.score {
                    other.rank += 1;
                }
            }
            let index = neighbours.len().min(count_above as usize);
            neighbours.insert(index, standing.clone());
            neighbours.truncate(limit as usize);
        }
        Ok(Some(OwnStanding { standing, neighbours }))
    }

    /// What anyone may know of an account: its all-time place on each board, and the maxima that those give.
    pub async fn profile(&self, player: PlayerId) -> Result<(MaxScores, Vec<(Board, Standing)>)> {
        let period_at = self.current(Period::All);
        let bests = self.store.bests(player, period_at).await?;
        let mut places = Vec::new();
        for board in &self.boards {
            if let Some(best) = bests.iter().find(|best| best.board == board.id) {
                let rank = self.store.count_higher(best, period_at).await? + 1;
                places.push((board.clone(), Standing::of(best.clone(), rank)));
            }
        }
        let best = |game| places.iter().filter(|(board, _)| board.game == game).map(|(_, place)| place.score).max();
        Ok((self.max_scores_from(best), places))
    }
}

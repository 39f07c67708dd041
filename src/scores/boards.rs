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

    /// The board with this id.
    pub fn board(&self, id: &str) -> Result<&Board> {
        self.boards.iter().find(|board| board.id == id).ok_or_else(|| Failure::not_found("leaderboard"))
    }

    /// A stretch of a board, best first.
    pub async fn standings(&self, board: &Board, period: Period, offset: i64, limit: usize) -> Result<Vec<Standing>> {
        let period_at = self.present(period);
        let range = BoardRange { from: BoardPosition::TOP, offset, limit: limit as i64 };
        self.ranked(self.store.board(&board.id, period_at, range).await?, period_at, offset).await
    }

    fn present(&self, period: Period) -> PeriodAt {
        PeriodAt { period, at: self.store.clock.now() }
    }

    /// Gives ranks to rows that have `offset` others above them.
    async fn ranked(&self, rows: Vec<BestRow>, period_at: PeriodAt, offset: i64) -> Result<Vec<Standing>> {
        let Some(first) = rows.first() else { return Ok(Vec::new()) };
        let mut rank = offset + 1 - self.store.count_sooner(first, period_at).await?;
        let mut score = first.score;
        let ranked = rows.into_iter().zip(offset + 1..).map(|(row, position)| {
            if row.score != score {
                (rank, score) = (position, row.score);
            }
            Standing::of(row, rank)
        });
        Ok(ranked.collect())
    }

    /// A player's own place, and the places around it. A guest's is where they would stand.
    pub async fn own_standing(
        &self,
        board: &Board,
        period: Period,
        player: Option<PlayerId>,
    ) -> Result<Option<(Standing, Vec<Standing>)>> {
        let Some(player) = player else { return Ok(None) };
        let period_at = self.present(period);
        let bests = self.store.bests(player, period_at).await?;
        let Some(best) = bests.into_iter().find(|best| best.board == board.id) else { return Ok(None) };
        let higher = self.store.count_higher(&best, period_at).await?;
        let sooner = self.store.count_sooner(&best, period_at).await?;
        let marks = self.store.positions_above(&best, period_at, NEIGHBOURS).await?;
        let above = marks.len() as i64;
        let from = marks.last().copied().unwrap_or(BoardPosition { score: best.score, score_id: best.score_id });
        let rows = self
            .store
            .board(&board.id, period_at, BoardRange { from, offset: 0, limit: above + 1 + NEIGHBOURS })
            .await?;
        let is_listed = rows.iter().any(|row| row.score_id == best.score_id);
        let own = Standing::of(best, higher + 1);
        let mut around = self.ranked(rows, period_at, higher + sooner - above).await?;
        if !is_listed {
            // A guest is not on the board, and so has not been counted above those with fewer points.
            around.iter_mut().filter(|other| other.score < own.score).for_each(|other| other.rank += 1);
            around.insert(around.len().min(above as usize), own.clone());
            around.truncate((above + 1 + NEIGHBOURS) as usize);
        }
        Ok(Some((own, around)))
    }

    /// What anyone may know of an account: its all-time place on each board, and the maxima that those give.
    pub async fn profile(&self, player: PlayerId) -> Result<(MaxScores, Vec<(Board, Standing)>)> {
        let period_at = self.present(Period::All);
        let bests = self.store.bests(player, period_at).await?;
        let mut places = Vec::new();
        for board in &self.boards {
            if let Some(best) = bests.iter().find(|best| best.board == board.id) {
                places.push((
                    board.clone(),
                    Standing::of(best.clone(), self.store.count_higher(best, period_at).await? + 1),
                ));
            }
        }
        let best = |game| places.iter().filter(|(board, _)| board.game == game).map(|(_, place)| place.score).max();
        Ok((self.for_each_game(best), places))
    }
}

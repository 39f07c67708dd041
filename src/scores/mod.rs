//! Reading scores: a player's history, maxima and bests, and the leaderboards.

mod api;
mod bests;
mod boards;
mod pages;
mod profile_api;
mod registration;
pub mod store;

use futures_util::Stream;
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::paging::{Window, items};
use crate::base::player::PlayerId;
use crate::db::Store;
use crate::web::game::{Board, GameId};
use crate::web::site::Site;
use store::history::{ScoreFilter, ScoreRow};

pub use bests::{Achievements, Best, BestSoFar};
pub use boards::Standing;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct ScoresFeature;

/// A player's best score in each game, or null where none has been finished.
#[derive(Default, Serialize, ToSchema)]
#[schema(value_type = Object)]
pub struct MaxScores(IndexMap<GameId, Option<i64>>);

/// One finished round, game or playthrough.
#[derive(Serialize, ToSchema)]
pub struct ScoreEntry {
    /// Its place in the history.
    #[serde(skip)]
    pub number: i64,
    /// Which game.
    pub game: GameId,
    /// The leaderboard that it counts on.
    #[schema(required)]
    pub board: Option<String>,
    /// The points.
    pub score: i64,
    /// The player's best in this game, up to and including this entry.
    pub max_score: i64,
    /// Whether this entry set it.
    pub record: bool,
    /// Its board, or else its list or story. A game's other unranked scores share a title.
    pub title: String,
    /// The player's best under that title, up to and including this entry.
    pub best: i64,
    /// Whether this entry set it.
    pub is_best: bool,
    /// Whether its game can still be seen.
    #[serde(skip)]
    pub has_game: bool,
    /// Whether it counts on a leaderboard.
    pub ranked: bool,
    /// The id of its session.
    pub session: String,
    /// When it was scored.
    #[schema(value_type = String, format = DateTime)]
    pub finished_at: Timestamp,
    /// The label that its game was started with.
    #[schema(required)]
    pub label: Option<String>,
    /// In Space Invasion, the seed that plays the same game again. A contest's is only in its replay.
    #[schema(required)]
    pub seed: Option<i64>,
    /// In Space Invasion, the wave that was reached.
    #[schema(required)]
    pub wave: Option<i64>,
}

impl ScoreEntry {
    /// Whether it set a best that is worth pointing out, which a first score of nothing is not.
    pub fn is_cheered(&self) -> bool {
        self.is_best && self.score > 0
    }
}

/// Which part of a history to read.
#[derive(Clone, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct HistoryFilter {
    /// Only this game's scores.
    #[param(value_type = Option<GameId>)]
    pub game: Option<String>,
    /// Only the records.
    #[serde(default)]
    pub records: bool,
    /// Only those that set a best.
    #[serde(default)]
    pub bests: bool,
}

/// Every player's scores.
pub struct Scores {
    store: Store,
    /// Every game, with its title.
    games: IndexMap<GameId, &'static str>,
    /// The boards that anyone can read.
    boards: Vec<Board>,
    /// Every board, with those that are turned off, since a history still needs their titles.
    all_boards: Vec<Board>,
}

impl Scores {
    pub fn new(site: &Site) -> Self {
        Self {
            store: site.store.clone(),
            games: site.all_games.iter().map(|game| (game.id, game.title)).collect(),
            boards: site.boards.clone(),
            all_boards: site.all_games.iter().flat_map(|game| game.boards.clone()).collect(),
        }
    }

    /// Every game that can have scores, turned off or not, with its title.
    pub fn games(&self) -> &IndexMap<GameId, &'static str> {
        &self.games
    }

    /// A player's maxima, ranked or not.
    pub async fn max_scores(&self, player: PlayerId) -> Result<MaxScores> {
        let bests = self.store.max_scores(player).await?;
        Ok(self.max_scores_from(|game| bests.iter().find(|(id, _)| id == game.0).map(|&(_, score)| score)))
    }

    /// Part of a player's history, newest first.
    pub async fn history(&self, player: PlayerId, filter: &HistoryFilter, window: Window) -> Result<Vec<ScoreEntry>> {
        let (entries, _next) = self.page(player, filter, window).await?;
        Ok(entries)
    }

    /// All of a player's history that passes the filter, newest first.
    pub fn whole_history(&self, player: PlayerId, filter: &HistoryFilter) -> impl Stream<Item = Result<ScoreEntry>> {
        items(Window::newest(500), move |window| self.page(player, filter, window))
    }

    async fn page(
        &self,
        player: PlayerId,
        filter: &HistoryFilter,
        window: Window,
    ) -> Result<(Vec<ScoreEntry>, Option<Window>)> {
        let game = filter.game.as_deref();
        let is_unknown_game = game.is_some_and(|id| !self.games.keys().any(|game| game.0 == id));
        if is_unknown_game {
            let ids: Vec<_> = self.games.keys().map(|game| format!("`{game}`")).collect();
            return Err(Failure::invalid(format!("`game` is wrong: expected one of {}.", ids.join(", "))));
        }
        let filter = ScoreFilter {
            game,
            records: filter.records,
            bests: filter.bests,
            before: window.before,
            ..ScoreFilter::newest(window.limit as i64)
        };
        let rows = self.store.scores(player, filter).await?;
        let next = window.after(&rows, |row| row.id);
        Ok((rows.into_iter().filter_map(|row| self.entry(row)).collect(), next))
    }

    /// `None` for a game that this site does not have.
    fn entry(&self, row: ScoreRow) -> Option<ScoreEntry> {
        let (&game, game_title) = self.games.iter().find(|(game, _)| game.0 == row.game)?;
        let title = match (&row.board, row.title) {
            (Some(id), _) => {
                let board = self.all_boards.iter().find(|board| board.id == *id);
                board.map_or(id, |board| &board.title).clone()
            }
            (None, _) if row.contest.is_empty() => format!("{game_title}, unranked"),
            (None, title) => title.unwrap_or_else(|| format!("{game_title}, a deleted upload")),
        };
        Some(ScoreEntry {
            number: row.id,
            game,
            ranked: row.board.is_some(),
            board: row.board,
            score: row.score,
            max_score: row.max_score,
            record: row.record,
            title,
            best: row.best,
            is_best: row.is_best,
            has_game: !row.discarded,
            session: row.session_id,
            finished_at: timestamp(row.finished_at),
            label: row.label,
            seed: row.seed,
            wave: row.wave,
        })
    }

    fn max_scores_from(&self, best: impl Fn(GameId) -> Option<i64>) -> MaxScores {
        MaxScores(self.games.keys().map(|&game| (game, best(game))).collect())
    }
}

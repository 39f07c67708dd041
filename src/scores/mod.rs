//! Reading scores: a player's history and maxima, and the leaderboards.

mod boards;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use boards::{Board, Standing};

use crate::failure::Result;
use crate::games::GameKind;
use crate::store::{PlayerId, ScoreFilter, ScoreRow, Store, timestamp};
use crate::text;

/// A player's best score in each game, or null where none has been finished.
#[derive(Default, Serialize, ToSchema)]
pub struct MaxScores {
    /// The best round.
    pub hangman: Option<i64>,
    /// The best game.
    pub invaders: Option<i64>,
    /// The best playthrough.
    pub fiction: Option<i64>,
}

impl MaxScores {
    /// The best in one game.
    pub fn of(&self, game: GameKind) -> Option<i64> {
        match game {
            GameKind::Hangman => self.hangman,
            GameKind::Invaders => self.invaders,
            GameKind::Fiction => self.fiction,
        }
    }
}

/// One finished round, game or playthrough.
#[derive(Serialize, ToSchema)]
#[schema(as = ScoreEntry)]
pub struct Entry {
    /// Its place in the history.
    #[serde(skip)]
    pub number: i64,
    /// Which game.
    pub game: GameKind,
    /// The leaderboard that it counts on.
    pub board: Option<String>,
    /// The points.
    pub score: i64,
    /// The player's best in this game, up to and including this entry.
    pub max_score: i64,
    /// Whether this entry set it.
    pub record: bool,
    /// Whether it counts on a leaderboard.
    pub ranked: bool,
    /// The id of its session.
    pub session: String,
    /// When it was scored.
    #[schema(value_type = String, format = DateTime)]
    pub finished_at: Timestamp,
}

impl Entry {
    fn of(row: ScoreRow) -> Option<Self> {
        Some(Self {
            number: row.id,
            game: GameKind::from_id(&row.game)?,
            ranked: row.board.is_some(),
            board: row.board,
            score: row.score,
            max_score: row.max_score,
            record: row.record == 1,
            session: row.session_id,
            finished_at: timestamp(row.finished_at),
        })
    }
}

/// Which part of a history to read.
#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// Only this game's scores.
    pub game: Option<GameKind>,
    /// Only the records.
    #[serde(default)]
    pub records: bool,
}

/// Every player's scores.
pub struct Scores {
    store: Store,
}

impl Scores {
    /// The scores in a store.
    pub fn new(store: Store) -> Self {
        Self { store }
    }

    /// A player's maxima, ranked or not.
    pub async fn max_scores(&self, player: PlayerId) -> Result<MaxScores> {
        let bests = self.store.max_scores(player).await?;
        let best = |game: GameKind| bests.iter().find(|(id, _)| id == game.id()).map(|&(_, score)| score);
        let [hangman, invaders, fiction] = GameKind::ALL.map(best);
        Ok(MaxScores { hangman, invaders, fiction })
    }

    /// A player's scores, newest first, from before the one numbered `before`.
    pub async fn history(&self, player: PlayerId, filter: Filter, (before, limit): (i64, usize)) -> Result<Vec<Entry>> {
        let limit = i64::try_from(limit).unwrap_or(i64::MAX);
        let filter = ScoreFilter { game: filter.game.map(GameKind::id), records: filter.records, before, limit };
        Ok(self.store.scores(player, filter).await?.into_iter().filter_map(Entry::of).collect())
    }

    /// The whole history as a CSV file.
    pub async fn history_csv(&self, player: PlayerId, filter: Filter) -> Result<Vec<u8>> {
        let row = |entry: Entry| {
            [
                entry.game.id().to_owned(),
                entry.board.unwrap_or_default(),
                entry.score.to_string(),
                entry.max_score.to_string(),
                entry.record.to_string(),
                entry.ranked.to_string(),
                entry.session,
                entry.finished_at.to_string(),
            ]
        };
        let header = ["game", "board", "score", "max_score", "record", "ranked", "session", "finished_at"];
        text::csv(header, self.history(player, filter, (i64::MAX, usize::MAX)).await?.into_iter().map(row))
    }
}

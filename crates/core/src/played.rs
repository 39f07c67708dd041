//! What playing a move gives: history and scores, or a refusal.

/// What a move did.
#[derive(Debug, PartialEq)]
pub enum Played<Entry> {
    /// The move had been played before, and there is nothing to save.
    Already,
    Moved {
        /// History to append to the session's log.
        entry: Option<Entry>,
        /// Scores to record along with the move.
        scores: Vec<Score>,
    },
}

impl<Entry> Played<Entry> {
    /// A move that leaves no history and no score.
    pub fn without_history() -> Self {
        Self::Moved { entry: None, scores: Vec::new() }
    }
}

/// The result of a round, a game or a playthrough.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// Which round or playthrough of the session. Each keeps one score, its best.
    pub part: u32,
    pub points: i64,
    /// The leaderboard that it counts on, if it is ranked.
    pub board: Option<String>,
    /// Whether it counts on its leaderboard only if the session is its player's one try at the game.
    pub needs_first_try: bool,
}

/// Why a move was not played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The move would be wrong in any state.
    #[error("{0}")]
    Invalid(String),
    /// The move is not possible just now.
    #[error("{reason}")]
    NotNow {
        /// A stable name for programs.
        code: &'static str,
        /// What to do about it, for people.
        reason: String,
    },
}

impl Refusal {
    pub fn not_now(code: &'static str, reason: impl Into<String>) -> Self {
        Self::NotNow { code, reason: reason.into() }
    }

    pub fn finished() -> Self {
        Self::not_now("finished", "This game is over. Start a new one to play again.")
    }
}

//! The rules of each game, as pure state machines: no server, database, clock or global randomness.

pub(crate) mod budget;
pub mod dice;
pub mod fiction;
pub mod hangman;
pub mod invaders;
pub(crate) mod stored;
pub(crate) mod zcode;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A game in progress. The value is the whole of what a session stores.
pub trait Game: Serialize + DeserializeOwned {
    /// Which game this is.
    const KIND: GameKind;
    /// The version of the layout that it is serialized in.
    const FORMAT: i64;

    /// What is played: an alphabet, a story. Immutable, shared, never copied into a session.
    type Content;
    /// One thing that a player does.
    type Move;
    /// What the player may see. A type of its own, so a secret cannot leak by omission.
    type View: Serialize;
    /// A piece of history. It is appended to the session's log, so the state need not grow.
    type Entry: Serialize + DeserializeOwned;

    /// Plays one move. A refused move changes nothing.
    fn play(&mut self, content: &Self::Content, action: Self::Move) -> Result<Played<Self::Entry>, Refusal>;

    /// Shows the game to its player.
    fn view(&self, content: &Self::Content) -> Self::View;

    /// Whether the game has ended.
    fn is_finished(&self) -> bool;

    /// The [`Score::part`] that has just ended, while the player is looking at its result.
    fn scored_part(&self) -> Option<u32>;
}

/// The games whose rules this library makes public. A site may host others beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GameKind {
    /// Guess a phrase, letter by letter.
    Hangman,
    /// Space Invasion.
    Invaders,
    /// Interactive fiction.
    Fiction,
}

impl GameKind {
    /// Every game, in the order the site shows them.
    pub const ALL: [Self; 3] = [Self::Hangman, Self::Invaders, Self::Fiction];

    /// The name in routes and in the database.
    pub fn id(self) -> &'static str {
        match self {
            Self::Hangman => "hangman",
            Self::Invaders => "invaders",
            Self::Fiction => "fiction",
        }
    }

    /// The name that people read.
    pub fn title(self) -> &'static str {
        match self {
            Self::Hangman => "Hangman",
            Self::Invaders => "Space Invasion",
            Self::Fiction => "Stories",
        }
    }

    /// The game with this [`id`](Self::id).
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.id() == id)
    }
}

/// What a move did.
#[derive(Debug, PartialEq)]
pub enum Played<Entry> {
    /// Nothing: the move had been played before, and there is nothing to save.
    Already,
    /// The game moved on.
    Moved {
        /// History to append to the session's log.
        entry: Option<Entry>,
        /// Scores to record along with the move.
        scores: Vec<Score>,
    },
}

impl<Entry> Played<Entry> {
    /// A move that leaves no history and no score.
    pub fn quietly() -> Self {
        Self::Moved { entry: None, scores: Vec::new() }
    }
}

/// The result of a round, a game or a playthrough.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// Which round or playthrough of the session. Each keeps one score, its best.
    pub part: u32,
    /// The points earned.
    pub points: i64,
    /// The leaderboard that it counts on, if it is ranked.
    pub board: Option<String>,
    /// Whether it counts there only if the session is its player's one try at the game.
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
    fn not_now(code: &'static str, reason: impl Into<String>) -> Self {
        Self::NotNow { code, reason: reason.into() }
    }

    pub(crate) fn finished() -> Self {
        Self::not_now("finished", "This game is over. Start a new one to play again.")
    }
}

//! What shared pages and routes know of a game.

use serde::Serialize;
use utoipa::ToSchema;

/// Which game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[schema(as = GameKind)]
pub struct GameId(pub &'static str);

impl std::fmt::Display for GameId {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.0)
    }
}

/// A leaderboard.
#[derive(Clone, Serialize, ToSchema)]
pub struct Board {
    /// Its name in routes.
    pub id: String,
    /// Its name for people.
    pub title: String,
    /// The game that it belongs to.
    pub game: GameId,
}

/// What shared pages and documents say of a game.
#[derive(Clone)]
pub struct GameInfo {
    /// Its name in routes. Its page is `/{id}`, posting there starts it, and it is played at `/{id}/games/{session}`.
    pub id: GameId,
    /// The name that people read.
    pub title: &'static str,
    /// What translated pages say of it.
    pub words: GameWords,
    /// Its picture, among the static files.
    pub art: &'static str,
    pub boards: Vec<Board>,
    /// How a score's game is seen again.
    pub review: Review,
}

/// Keys of messages in the catalogues. A game that has none there gives the words themselves.
#[derive(Clone)]
pub struct GameWords {
    pub title: &'static str,
    /// A shorter title, for the menu.
    pub menu_title: &'static str,
    /// Its line on the home page.
    pub blurb: &'static str,
    /// The words of the link from the home page to its own.
    pub invitation: &'static str,
}

/// The page that shows a scored game.
#[derive(Clone)]
pub struct Review {
    /// The key of the words of a link to it.
    pub label: &'static str,
    /// It is at `/{game}/{folder}/{session}`.
    pub folder: &'static str,
    /// Whether anyone may see a ranked game's, so that boards link to it.
    pub is_public: bool,
}

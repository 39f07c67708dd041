//! A loaded session, how it is shown, and what a game must provide to be hosted.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::failure::{Failure, Result};
use crate::games::{Game, GameKind, Played};
use crate::library::Library;
use crate::store::{SessionSummary, timestamp};

/// What the pipeline needs of a game, beyond its rules.
pub trait Hosted: Game {
    /// How its state is stored.
    const ENCODING: Encoding;

    /// The content that a session names.
    async fn content(library: &Library, id: &str) -> Result<Arc<Self::Content>>;

    /// Plays a move. A game whose moves can be slow takes them to another thread.
    async fn run(
        mut self,
        content: &Arc<Self::Content>,
        action: Self::Move,
        _library: &Library,
    ) -> Result<(Self, Played<Self::Entry>)> {
        let played = self.play(content, action)?;
        Ok((self, played))
    }
}

/// How a game's state is stored.
#[derive(Clone, Copy)]
pub enum Encoding {
    /// Easy to inspect and to migrate.
    Json,
    /// Far smaller and faster, but any change to a field is a new format.
    Postcard,
}

impl Encoding {
    /// Room for most states, so that the buffer is seldom grown and copied.
    const USUAL_BYTES: usize = 1024;

    pub(super) fn encode(self, game: &impl Game) -> Result<Vec<u8>> {
        match self {
            Self::Json => Ok(serde_json::to_vec(game)?),
            Self::Postcard => postcard::to_extend(game, Vec::with_capacity(Self::USUAL_BYTES)).map_err(Failure::fault),
        }
    }

    pub(super) fn decode<G: Game>(self, state: &[u8]) -> Result<G> {
        match self {
            Self::Json => Ok(serde_json::from_slice(state)?),
            Self::Postcard => postcard::from_bytes(state).map_err(Failure::fault),
        }
    }
}

/// A game, with the content that it is played on.
pub struct Session<G: Game> {
    /// The key.
    pub id: String,
    /// Goes up by one with each move.
    pub version: i64,
    /// Whether the result on show set the player's record.
    pub record: bool,
    /// The state.
    pub game: G,
    /// What it is played on.
    pub content: Arc<G::Content>,
    pub(super) content_id: String,
}

impl<G: Game> Session<G> {
    /// What the player sees.
    pub fn view(&self) -> SessionView<G::View> {
        self.showing(self.game.view(&self.content))
    }

    /// The same, around a view of the caller's making.
    pub fn showing(&self, view: G::View) -> SessionView<G::View> {
        let status = Status::of(self.game.is_finished());
        SessionView { id: self.id.clone(), game: G::KIND, version: self.version, status, record: self.record, view }
    }
}

/// Whether a session takes moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It does.
    Playing,
    /// It has ended.
    Finished,
}

impl Status {
    fn of(finished: bool) -> Self {
        if finished { Self::Finished } else { Self::Playing }
    }
}

/// A game's own view, with the fields that all games share.
#[derive(Serialize, ToSchema)]
pub struct SessionView<View> {
    /// The session's id.
    pub id: String,
    /// Which game it is.
    pub game: GameKind,
    /// Goes up by one with each move.
    pub version: i64,
    /// Whether it takes moves.
    pub status: Status,
    /// Whether the result on show set the player's record.
    pub record: bool,
    /// The rest.
    #[serde(flatten)]
    pub view: View,
}

/// A session in a listing.
#[derive(Serialize, ToSchema)]
pub struct SessionListing {
    /// Its place in the order of starting.
    #[serde(skip)]
    pub number: i64,
    /// The session's id.
    pub id: String,
    /// Which game it is.
    pub game: GameKind,
    /// Goes up by one with each move.
    pub version: i64,
    /// Whether it takes moves.
    pub status: Status,
    /// When it was started.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// When it was last played.
    #[schema(value_type = String, format = DateTime)]
    pub updated_at: Timestamp,
}

impl SessionListing {
    pub(super) fn of(game: GameKind, row: SessionSummary) -> Self {
        Self {
            number: row.number,
            id: row.id,
            game,
            version: row.version,
            status: Status::of(row.finished == 1),
            created_at: timestamp(row.created_at),
            updated_at: timestamp(row.updated_at),
        }
    }
}

//! A loaded session, and how it is shown.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use jiff::Timestamp;
use parlour_core::stored::Damaged;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::hosted::{Audience, Hosted};
use super::store::rows::SessionSummary;
use super::supervision::GameReport;
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::scores::{Achievements, BestSoFar};
use crate::web::game::GameId;

/// A state that decodes, but that no play could have reached, can make its rules panic. That spoils only its own game.
pub fn damage_from_panic(_panic: Box<dyn Any + Send>) -> Failure {
    Damaged::because("no game could have come to it").into()
}

/// A game, with the content that it is played on.
pub struct Session<G: Hosted> {
    pub id: String,
    /// Goes up by one with each move.
    pub version: i64,
    /// Whether the result on show is a record or a best.
    pub achievements: Achievements,
    /// Whom it was loaded for.
    pub audience: Audience,
    pub game: G,
    pub content: Arc<G::Content>,
    pub content_id: String,
    pub log_bytes: i64,
    /// The id of the assignment that it is played for, if any.
    pub assignment: Option<String>,
}

impl<G: Hosted> Session<G> {
    /// What its audience sees.
    pub fn view(&self) -> Result<SessionView<G::View>> {
        self.view_with(|game| game.view_for(self.audience, &self.content))
    }

    /// How it stands, if it is played for an assignment.
    pub(super) fn report(&self) -> Option<GameReport> {
        self.assignment.as_ref().and_then(|_| self.game.report(&self.content))
    }

    /// Wraps a view of the caller's making in the fields that all games share.
    pub fn view_with(&self, show: impl FnOnce(&G) -> G::View) -> Result<SessionView<G::View>> {
        let look = AssertUnwindSafe(|| (show(&self.game), Status::of(self.game.has_ended())));
        let (view, status) = catch_unwind(look).map_err(damage_from_panic)?;
        Ok(SessionView {
            id: self.id.clone(),
            game: G::ID,
            version: self.version,
            status,
            record: self.achievements.record,
            best: self.achievements.best.clone(),
            view,
        })
    }
}

/// Whether a session takes moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It is waiting for a move.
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
    pub game: GameId,
    /// Goes up by one with each move.
    pub version: i64,
    /// Whether it takes moves.
    pub status: Status,
    /// Whether the result on show set the player's record.
    pub record: bool,
    /// While a result is on show, the player's best of its kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<BestSoFar>,
    /// The game's own fields.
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
    pub game: GameId,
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
    pub fn of(game: GameId, row: SessionSummary) -> Self {
        Self {
            number: row.number,
            id: row.id,
            game,
            version: row.version,
            status: Status::of(row.finished),
            created_at: timestamp(row.created_at),
            updated_at: timestamp(row.updated_at),
        }
    }
}

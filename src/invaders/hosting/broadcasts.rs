//! Watching a game under way, by a link that one of its players gives out.

use parlour_invaders::seated::SeatedGame;
use parlour_invaders::{Detail, Forecast, View};
use serde::Serialize;
use utoipa::ToSchema;

use super::Action;
use super::link::SecretLink;
use super::view::SeatView;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::invaders::schemas;
use crate::sessions::{Audience, GameSessions, Session, SessionRef};

/// A game as anyone with its link sees it. It never has a seed or a forecast.
#[derive(Serialize, ToSchema)]
pub struct BroadcastView {
    /// Goes up with each move.
    pub version: i64,
    /// The milliseconds to leave between looks.
    pub pace: u32,
    /// Who is playing.
    pub seats: Vec<SeatView>,
    /// If it was asked for: the present in a forecast's form, with one point in each path.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schemas::Forecast>)]
    pub picture: Option<Forecast>,
    /// The field.
    #[serde(flatten)]
    #[schema(value_type = schemas::View)]
    pub game: View,
}

impl Session<SeatedGame> {
    /// The id by which others watch the game, if they may.
    pub fn broadcast(&self) -> Option<String> {
        self.game.broadcast_key.map(|key| SecretLink { session: &self.id, key }.to_string())
    }
}

impl GameSessions<SeatedGame> {
    /// Lets others watch a game, and gives the broadcast's id. Asking again gives the same.
    pub async fn begin_broadcast(&self, player: &Player, id: &str) -> Result<String> {
        let action = async |session: &Session<SeatedGame>| {
            if session.assignment.is_some() {
                let detail = "Others have yet to play this game in the contest, so nobody may watch it.";
                return Err(Failure::new(Kind::Conflict, "in_contest", detail));
            }
            let key = session.game.broadcast_key.unwrap_or_else(rand::random);
            Ok(Action::Broadcast(Some(key)))
        };
        let session = self.play(SessionRef { player, id, version: None }, action).await?;
        Ok(session.broadcast().unwrap_or_default())
    }

    /// Makes the link stop working, for good.
    pub async fn end_broadcast(&self, player: &Player, id: &str) -> Result<()> {
        let action = async |_: &Session<SeatedGame>| Ok(Action::Broadcast(None));
        self.play(SessionRef { player, id, version: None }, action).await?;
        Ok(())
    }

    /// How a game stands, with its aliens, shots and bombs either listed or as a picture.
    pub async fn spectate(&self, viewer: Option<&Player>, broadcast: &str, as_picture: bool) -> Result<BroadcastView> {
        let unknown = || Failure::not_found("game to watch");
        let SecretLink { session, key } = SecretLink::parse(broadcast).ok_or_else(unknown)?;
        let row = match self.row(session).await {
            Err(failure) if failure.kind == Kind::NotFound => return Err(unknown()),
            row => row?,
        };
        let Session { id, version, game: seated, .. } = self.open(row, Audience::Spectator, Owner::Site).await?;
        if seated.broadcast_key != Some(key) || !self.may_look_on(viewer, &id).await? {
            return Err(unknown());
        }
        let names = self.library.names.of(&id).await?;
        let now = self.store.clock.now();
        Ok(BroadcastView {
            version,
            pace: self.library.pace.millis(now),
            seats: SeatView::all(&seated, names, now),
            picture: as_picture.then(|| seated.game.picture()),
            game: View { seed: None, ..seated.game.view_in(Detail { forecast: Some(false), brief: as_picture }) },
        })
    }
}

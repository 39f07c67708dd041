//! A game's one registration. Shared code loops over these, and names no game.

use actix_web::web;
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use serde_json::value::{RawValue, to_raw_value};
use utoipa_actix_web::service_config::ServiceConfig;

use super::site::{GameInfo, Site};
use super::stream::Sink;
use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::play::Hosted;

/// What a registration's functions give.
pub type Task<'a, T = ()> = LocalBoxFuture<'a, Result<T>>;

/// All that the site knows of a game.
pub struct Registration {
    /// What is said of it.
    pub game: GameInfo,
    /// What is done alike to every game's sessions.
    pub sessions: SessionTasks,
    /// Adds its routes under `/api/v1`. Listing and discarding sessions come with the registration.
    pub api: fn(&mut ServiceConfig),
    /// Adds its pages.
    pub pages: fn(&mut web::ServiceConfig),
    /// A route that is called many times a second.
    pub hot_route: Option<HotRoute>,
    /// What players keep for it, besides sessions and scores.
    pub belongings: Vec<Belongings>,
    /// Clears out what it no longer needs. It is run every minute.
    pub upkeep: Option<fn(&Site) -> Task<'_>>,
}

/// A route that is matched first, is never compressed, and is logged only when it fails.
pub struct HotRoute {
    /// Its whole path, as the router has it.
    pub pattern: &'static str,
    /// Adds it.
    pub add: fn(&mut ServiceConfig),
}

/// A game's part of a player's export.
pub struct Belongings {
    /// Its key there.
    pub key: &'static str,
    /// Writes it, as one JSON value.
    pub export: for<'a> fn(&'a Site, &'a Player, &'a mut Sink) -> Task<'a>,
}

/// Something that is done to one of a player's sessions, given its id.
type SessionTask<T> = for<'a> fn(&'a Site, &'a Player, &'a str) -> Task<'a, T>;

/// The ways in which shared code handles a session without knowing its game's types.
pub struct SessionTasks {
    /// Where it stands, in a few words.
    pub summarize: SessionTask<String>,
    /// All of it that its player may see.
    pub show: SessionTask<ShownSession>,
    /// Throws it away.
    pub discard: SessionTask<()>,
}

/// A session, for its player's export.
pub struct ShownSession {
    /// Its view, as JSON.
    pub view: Box<RawValue>,
    /// Any saved game that it holds.
    pub saved_file: Option<Vec<u8>>,
}

impl SessionTasks {
    /// The tasks for one game.
    pub fn of<G: Hosted>() -> Self {
        Self {
            summarize: |site, player, id| {
                async { Ok(G::summary(&site.sessions.load::<G>(player, id).await?.view()?.view)) }.boxed_local()
            },
            show: |site, player, id| {
                Box::pin(async {
                    let session = site.sessions.load::<G>(player, id).await?;
                    let saved_file = session.game.saved_file().map(<[u8]>::to_vec);
                    Ok(ShownSession { view: to_raw_value(&session.view()?)?, saved_file })
                })
            },
            discard: |site, player, id| site.sessions.discard::<G>(player, id).boxed_local(),
        }
    }
}

/// Every game, in the order that the site shows them.
pub struct Registry {
    /// Those that can be played.
    pub on: Vec<Registration>,
    /// Those that the site has turned off. What players have of them is still exported and tended.
    pub off: Vec<Registration>,
}

impl Registry {
    /// Every game, on or off.
    pub fn all(&self) -> impl Iterator<Item = &Registration> {
        self.on.iter().chain(&self.off)
    }

    /// The game whose id stands in a path.
    pub fn find(&self, id: &str) -> Result<&Registration> {
        self.on.iter().find(|it| it.game.id.0 == id).ok_or_else(|| Failure::not_found("route"))
    }
}

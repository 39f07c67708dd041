//! The site that every handler works with.

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use actix_web::{HttpRequest, web};
use async_trait::async_trait;

use super::game::{Board, GameInfo};
use super::settings::{BOARDS, Settings};
use crate::base::failure::Result;
use crate::base::keyed_semaphore::KeyedSemaphore;
use crate::base::limits::Limits;
use crate::base::player::Player;
use crate::base::work::Scheduler;
use crate::db::Store;

/// How many of one player's requests are worked on at once. It bounds their share of the database and of memory.
const REQUESTS_AT_ONCE: usize = 8;
const REQUEST_PATIENCE: Duration = Duration::from_secs(10);

/// The site, as a handler asks for it.
pub type SiteData = web::Data<Site>;

/// Tells whom a token stands for.
#[async_trait(?Send)]
pub trait Authenticator: Send + Sync {
    /// The player that a token stands for, if it is a live one. A player who is suspended is refused.
    async fn identify(&self, token: &str, from: IpAddr) -> Result<Option<Player>>;

    /// What sets this site's tokens and cookies apart from those of any other on the same host.
    fn site_mark(&self) -> &str;

    /// Whether a token was plainly made by another site.
    fn is_anothers(&self, token: &str) -> bool;

    /// Whether a token is of the older kind that has no mark, and so could be any site's.
    fn is_unmarked(&self, token: &str) -> bool;
}

/// Everything that handlers share. None of it is any player's state.
///
/// A feature adds its services when it is opened, and gives the site a method for each, such as `site.lists()`.
pub struct Site {
    pub settings: Settings,
    pub store: Store,
    pub work: Scheduler,

    /// Every game in the order that the site shows them, with those that are turned off.
    pub all_games: Vec<GameInfo>,
    /// The leaderboards that anyone can read.
    pub boards: Vec<Board>,
    /// Bounds how many requests each player has under way. It is `None` if the limits are lifted.
    pub requests: Option<KeyedSemaphore>,
    services: HashMap<TypeId, Box<dyn Any + Send + Sync>>,
}

impl Site {
    /// A site that has no services yet.
    pub(super) fn new(store: Store, settings: Settings, all_games: Vec<GameInfo>) -> Self {
        let with_boards = all_games.iter().filter(|game| settings.has(BOARDS) && settings.has(game.id.0));
        let boards = with_boards.flat_map(|game| game.boards.clone()).collect();
        let refusal = "Too many of your requests are under way. Wait for some to be answered.";
        let is_limited = settings.limits == Limits::Enforced;
        let requests = is_limited.then(|| KeyedSemaphore::new(REQUESTS_AT_ONCE, REQUEST_PATIENCE, refusal));
        Self { settings, store, work: Scheduler::default(), all_games, boards, requests, services: HashMap::new() }
    }

    /// The site that a request came to.
    pub fn of(request: &HttpRequest) -> &SiteData {
        request.app_data::<SiteData>().expect("the app is built with its site")
    }

    /// Adds a service. The site has one of each type.
    pub fn add<Service: Any + Send + Sync>(&mut self, service: Service) {
        self.services.insert(TypeId::of::<Service>(), Box::new(service));
    }

    /// A service that a feature has added.
    pub fn service<Service: Any>(&self) -> &Service {
        let service = self.services.get(&TypeId::of::<Service>()).and_then(|service| service.downcast_ref());
        service.unwrap_or_else(|| panic!("no feature has added {}", type_name::<Service>()))
    }

    /// A service that a feature has added, for a later feature to register something with as it is opened.
    pub fn service_mut<Service: Any>(&mut self) -> &mut Service {
        let service = self.services.get_mut(&TypeId::of::<Service>()).and_then(|service| service.downcast_mut());
        service.unwrap_or_else(|| panic!("no feature has added {}", type_name::<Service>()))
    }

    pub fn authenticator(&self) -> &dyn Authenticator {
        self.service::<Arc<dyn Authenticator>>().as_ref()
    }

    /// The games that are turned on.
    pub fn games(&self) -> impl Iterator<Item = &GameInfo> {
        self.all_games.iter().filter(|game| self.settings.has(game.id.0))
    }

    /// The game with this id, if it is turned on.
    pub fn game(&self, id: &str) -> Option<&GameInfo> {
        self.games().find(|game| game.id.0 == id)
    }
}

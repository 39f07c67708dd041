//! The site that every handler works with.

use std::sync::Arc;
use std::time::Duration;

use actix_web::{HttpRequest, web};

use super::metrics::Metrics;
use super::settings::{BOARDS, Settings};
use crate::accounts::{Accounts, Player};
use crate::admin::{Desk, Postbox};
use crate::base::failure::Result;
use crate::base::limits::{Limiter, Limits};
use crate::base::turns::Turns;
use crate::base::work::Scheduler;
use crate::lists::Lists;
use crate::play::{Library, Sessions};
use crate::rooms::Rooms;
use crate::scores::{Board, GameId, Scores};
use crate::store::Store;
use crate::stories::Stories;

/// How many of one player's requests are worked on at once. It bounds their share of the database and of memory.
const REQUESTS_AT_ONCE: usize = 8;
const REQUEST_PATIENCE: Duration = Duration::from_secs(10);

/// The site, as a handler asks for it.
pub type Shared = web::Data<Site>;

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
    /// Its leaderboards.
    pub boards: Vec<Board>,
    /// How a score's game is seen again.
    pub review: Review,
}

/// Keys of messages in the catalogues. A game that has none there gives the words themselves.
#[derive(Clone)]
pub struct GameWords {
    /// Its name.
    pub title: &'static str,
    /// A shorter one, for the menu.
    pub menu_title: &'static str,
    /// Its line on the home page.
    pub blurb: &'static str,
    /// The link from there to its page.
    pub invitation: &'static str,
}

/// The page that shows a scored game.
#[derive(Clone)]
pub struct Review {
    /// The words of a link to it.
    pub label: &'static str,
    /// It is at `/{game}/{folder}/{session}`.
    pub folder: &'static str,
    /// Whether anyone may see a ranked game's, so that boards link to it.
    pub is_public: bool,
}

/// Everything that handlers share. None of it is any player's state.
pub struct Site {
    pub settings: Settings,
    /// Those that are turned on.
    pub games: Vec<GameInfo>,
    pub store: Store,
    pub accounts: Accounts,
    pub library: Arc<Library>,
    pub sessions: Sessions,
    pub rooms: Rooms,
    pub scores: Arc<Scores>,
    pub postbox: Postbox,
    pub metrics: Metrics,
    /// Each player's requests, unless the limits are lifted.
    pub requests: Option<Turns>,
    /// Bounds how many forms' receipts are kept.
    pub receipts: Limiter,
}

impl Site {
    /// Sets the site up on an open store.
    pub async fn open(store: Store, settings: Settings, mut games: Vec<GameInfo>) -> Result<Self> {
        let (work, limits) = (Scheduler::default(), settings.limits);
        let library = Arc::new(Library {
            lists: Lists::open(store.clone(), work.clone(), limits).await?,
            stories: Stories::open(store.clone(), work.clone(), limits).await?,
            work: work.clone(),
        });
        let ids: Vec<GameId> = games.iter().map(|game| game.id).collect();
        let refusal = "Too many of your requests are under way. Wait for some to be answered.";
        let titles = games.iter().map(|game| (game.id, game.title)).collect();
        let boards = games.iter().flat_map(|game| game.boards.clone()).collect();
        let is_public = |board: &Board| settings.has(BOARDS) && settings.has(board.game.0);
        let scores = Arc::new(Scores::new(store.clone(), titles, boards, is_public));
        games.retain(|game| settings.has(game.id.0));
        Ok(Self {
            accounts: Accounts::open(store.clone(), work, limits, settings.policy).await?,
            postbox: Postbox::new(store.clone(), limits),
            sessions: Sessions::new(store.clone(), library.clone(), scores.clone(), limits, &ids),
            rooms: Rooms::new(store.clone(), limits).await?,
            receipts: Limiter::new(limits, store.clock()),
            scores,
            metrics: Metrics::new(),
            requests: (limits == Limits::Enforced).then(|| Turns::new(REQUESTS_AT_ONCE, REQUEST_PATIENCE, refusal)),
            library,
            games,
            store,
            settings,
        })
    }

    /// The site that a request came to.
    pub fn of(request: &HttpRequest) -> &Shared {
        request.app_data::<Shared>().expect("the app is built with its site")
    }

    /// What an admin can do.
    pub fn desk<'a>(&'a self, admin: &'a Player) -> Desk<'a> {
        Desk::of(admin, &self.store, &self.accounts, &self.rooms)
    }

    /// What is said of the game with this id.
    pub fn game(&self, id: &str) -> Option<&GameInfo> {
        self.games.iter().find(|game| game.id.0 == id)
    }
}

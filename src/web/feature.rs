//! A feature's one registration. Shared code loops over these, and names no feature.

use std::time::Duration;

use actix_web::web;
use askama::filters::Safe;
use async_trait::async_trait;
use utoipa_actix_web::service_config::ServiceConfig;

use super::frame::Frame;
use super::game::GameInfo;
use super::moderation::{Moderation, UploadKind};
use super::settings::Settings;
use super::site::Site;
use super::stream::Sink;
use crate::base::failure::Result;
use crate::base::player::{Player, PlayerId};
use crate::db::Store;
use crate::db::registration::StoredData;

/// All that the site knows of a feature. [`StoredData`] is the half that merges and erases a player's rows.
#[async_trait(?Send)]
pub trait Feature: StoredData {
    /// What the site says of it, if it is a game. A game that is turned off has no routes, and keeps all the rest.
    fn game(&self) -> Option<GameInfo> {
        None
    }

    /// Adds its services to a site that has those of the features before it.
    async fn open(&self, site: &mut Site) -> Result<()>;

    /// Adds its routes under `/api/v1`.
    fn api(&self, _config: &mut ServiceConfig) {}

    /// Adds its pages. Every form works without JavaScript, and a post that changes anything must redirect, since a
    /// second click is given the same answer.
    fn pages(&self, _config: &mut web::ServiceConfig) {}

    /// Draws its part of a page that is not its own, as HTML.
    async fn page_part(&self, _frame: &Frame, _page: SharedPage) -> Result<String> {
        Ok(String::new())
    }

    /// What admins can find, read, shelve and take down in it.
    fn moderation(&self) -> Moderation {
        Moderation::default()
    }

    /// A route that is called many times a second.
    fn hot_route(&self) -> Option<HotRoute> {
        None
    }

    /// Writes its part of a player's export: any number of keys, each with its value.
    async fn export(&self, _site: &Site, _player: &Player, _sink: &mut Sink) -> Result<()> {
        Ok(())
    }

    /// Notes what a player has in it, for the pages that ask before a browser changes hands.
    async fn add_holdings(&self, _site: &Site, _player: &Player, _holdings: &mut Holdings) -> Result<()> {
        Ok(())
    }

    /// Puts the name that an admin has given a player wherever the feature has a copy of an old one.
    async fn rename(&self, _site: &Site, _player: PlayerId, _name: &str) -> Result<()> {
        Ok(())
    }

    /// Clears out what has expired.
    async fn expire(&self, _site: &Site) -> Result<()> {
        Ok(())
    }

    /// How long the janitor waits between calls of [`expire`](Self::expire).
    fn expiry_interval(&self) -> Duration {
        Duration::from_secs(60 * 60)
    }

    /// Work that goes on for as long as the server does.
    async fn run(&self, _site: &Site) {}

    /// Ends whatever would keep a server that is stopping from finishing its requests.
    fn stop(&self, _site: &Site) {}

    /// Fails if the feature's way to the database is blocked.
    async fn check_health(&self, _site: &Site) -> Result<()> {
        Ok(())
    }

    /// Whether a path is the page of something that is over. A form that led there does its work afresh if it is sent
    /// again.
    async fn has_ended(&self, _site: &Site, _path: &str) -> Result<bool> {
        Ok(false)
    }
}

/// A page that any feature can add a part to.
#[derive(Clone, Copy)]
pub enum SharedPage {
    /// The front page, above the games.
    Home,
    /// A player's scores, beside their bests.
    Scores,
    /// The form that deletes an account.
    Deletion,
}

impl SharedPage {
    /// Every feature's part of it.
    pub async fn parts(self, frame: &Frame) -> Result<Safe<String>> {
        let mut html = String::new();
        for feature in frame.site.served_features() {
            html += &feature.page_part(frame, self).await?;
        }
        Ok(Safe(html))
    }
}

/// The site keeps its features among its services, so that `site.rs` need not know this trait.
struct Features(Vec<&'static dyn Feature>);

impl Site {
    /// Sets the site up on an open store.
    pub async fn open(store: Store, settings: Settings, features: Vec<&'static dyn Feature>) -> Result<Self> {
        let all_games = features.iter().filter_map(|feature| feature.game()).collect();
        let mut site = Self::new(store, settings, all_games);
        site.add(Features(features.clone()));
        for feature in features {
            feature.open(&mut site).await?;
        }
        Ok(site)
    }

    /// Every feature, with the games that are turned off.
    pub fn features(&self) -> &[&'static dyn Feature] {
        &self.service::<Features>().0
    }

    /// The features whose routes are served: all but the games that are turned off.
    pub fn served_features(&self) -> impl Iterator<Item = &'static dyn Feature> {
        let is_on = |feature: &&dyn Feature| feature.game().is_none_or(|game| self.settings.has(game.id.0));
        self.features().iter().copied().filter(is_on)
    }

    /// Every kind of upload, with those of the games that are turned off. The games' own come first.
    pub fn upload_kinds(&self) -> Vec<&'static dyn UploadKind> {
        let mut features = self.features().to_vec();
        features.sort_by_key(|feature| feature.game().is_none());
        features.into_iter().flat_map(|feature| feature.moderation().upload_kinds).collect()
    }
}

/// A route that is matched first, is never compressed, and is logged only when it fails.
pub struct HotRoute {
    /// Its whole path, as the router has it.
    pub pattern: &'static str,
    /// Adds the route to the app.
    pub add: fn(&mut ServiceConfig),
}

/// Who a browser's player is, and what they have.
#[derive(Default)]
pub struct Holdings {
    /// The nickname that a guest goes by, or else their name.
    pub name: String,
    pub nickname: Option<String>,
    pub is_guest: bool,
    pub games: i64,
    /// The names of their lists and challenges.
    pub lists: Vec<String>,
    /// The titles of the latest rooms that they host.
    pub rooms: Vec<String>,
    /// The titles of the latest rooms where they have a seat.
    pub seats: Vec<String>,
}

impl Holdings {
    pub async fn of(site: &Site, player: &Player) -> Result<Self> {
        let mut holdings = Self { name: player.name.clone(), is_guest: player.guest, ..Self::default() };
        for feature in site.features() {
            feature.add_holdings(site, player, &mut holdings).await?;
        }
        Ok(holdings)
    }

    pub fn is_empty(&self) -> bool {
        self.games == 0 && self.lists.is_empty() && self.rooms.is_empty() && self.seats.is_empty()
    }
}

//! What the site knows of rooms.

use std::time::Duration;

use async_trait::async_trait;

use super::{Part, Rooms, RoomsFeature, moderation};
use crate::base::failure::Result;
use crate::base::paging::Window;
use crate::base::player::{Player, PlayerId};
use crate::web::feature::{Feature, Holdings};
use crate::web::moderation::Moderation;
use crate::web::site::Site;

/// How many of a player's rooms are named before their browser changes hands.
const ROOMS_NAMED: usize = 50;

impl Site {
    pub fn rooms(&self) -> &Rooms {
        self.service()
    }
}

#[async_trait(?Send)]
impl Feature for RoomsFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        let rooms = Rooms::new(site.store.clone(), site.settings.limits).await?;
        site.add(rooms);
        Ok(())
    }

    fn moderation(&self) -> Moderation {
        moderation::describe()
    }

    async fn add_holdings(&self, site: &Site, player: &Player, holdings: &mut Holdings) -> Result<()> {
        let rooms = site.rooms();
        let hosted = rooms.list(player, Part::Host, Window::newest(ROOMS_NAMED)).await?;
        let joined = rooms.list(player, Part::Pupil, Window::newest(ROOMS_NAMED)).await?;
        holdings.rooms = hosted.into_iter().map(|room| room.title).collect();
        holdings.seats = joined.into_iter().map(|room| room.title).collect();
        let is_nameless = player.guest && holdings.nickname.is_none();
        if is_nameless && let Some(nickname) = rooms.nickname_of(player).await? {
            holdings.name = nickname;
        }
        Ok(())
    }

    async fn rename(&self, site: &Site, player: PlayerId, name: &str) -> Result<()> {
        site.rooms().overrule_nicknames(player, Some(name)).await
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        site.rooms().sweep().await
    }

    fn expiry_interval(&self) -> Duration {
        Duration::from_secs(60)
    }

    async fn run(&self, site: &Site) {
        site.rooms().watch().await;
    }

    /// A stream never ends by itself, and would keep the server waiting until its deadline.
    fn stop(&self, site: &Site) {
        site.rooms().dismiss_followers();
    }
}

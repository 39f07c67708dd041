//! What the site knows of rooms.

use std::time::Duration;

use actix_web::web;
use async_trait::async_trait;

use super::{ActivityViews, Role, Rooms, RoomsFeature, moderation, pages};
use crate::base::failure::Result;
use crate::base::paging::Window;
use crate::base::player::{Player, PlayerId};
use crate::web::feature::{Feature, Holdings};
use crate::web::moderation::Moderation;
use crate::web::site::Site;
use crate::web::stream::Sink;

/// How many of a player's rooms are named before their browser changes hands.
const ROOMS_NAMED: usize = 50;

impl Site {
    pub fn rooms(&self) -> &Rooms {
        self.service()
    }

    /// Lets rooms host an activity. Its feature also adds the host's pages, with [`pages::host_routes`].
    pub fn host_activity<A: ActivityViews>(&mut self) {
        self.service_mut::<Rooms>().activities.add::<A>();
    }
}

#[async_trait(?Send)]
impl Feature for RoomsFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        let rooms = Rooms::new(site.store.clone(), site.settings.limits).await?;
        site.add(rooms);
        site.add_work_keeper(&RoomsFeature);
        Ok(())
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::pupil_routes(config);
    }

    async fn export(&self, site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
        sink.key("rooms").await?;
        site.rooms().export_hosted(player, sink).await?;
        sink.key("seats").await?;
        site.rooms().export_joined(player, sink).await
    }

    fn moderation(&self) -> Moderation {
        moderation::describe()
    }

    async fn add_holdings(&self, site: &Site, player: &Player, holdings: &mut Holdings) -> Result<()> {
        let rooms = site.rooms();
        let hosted = rooms.list(player.id, Role::Host, Window::newest(ROOMS_NAMED)).await?;
        let joined = rooms.list(player.id, Role::Pupil, Window::newest(ROOMS_NAMED)).await?;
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

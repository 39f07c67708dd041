//! What the site knows of sessions.

use actix_web::web;
use async_trait::async_trait;
use utoipa_actix_web::service_config::ServiceConfig;

use super::any_game::HostedGames;
use super::store::Batches;
use super::store::saves::Save;
use super::{Sessions, SessionsFeature, api, export, pages};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::feature::{Feature, Holdings};
use crate::web::links::session_in;
use crate::web::site::Site;
use crate::web::stream::Sink;

impl Site {
    pub fn sessions(&self) -> &Sessions {
        self.service()
    }
}

#[async_trait(?Send)]
impl Feature for SessionsFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        site.add(Sessions { store: site.store.clone(), batches: Batches::start(&site.store) });
        site.add(HostedGames::default());
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::routes(config);
    }

    async fn export(&self, site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
        sink.key("sessions").await?;
        export::write_sessions(site, player, sink).await
    }

    async fn add_holdings(&self, site: &Site, player: &Player, holdings: &mut Holdings) -> Result<()> {
        holdings.games = site.sessions().count(player).await?;
        Ok(())
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        Ok(site.store.clear_discarded_sessions().await?)
    }

    /// Loads and saves a session that does not exist, by the same connections as a move.
    async fn check_health(&self, site: &Site) -> Result<()> {
        let batches = &site.sessions().batches;
        let save = Save { id: "health".into(), ..Save::default() };
        futures_util::future::try_join(batches.load("health"), batches.save(save)).await?;
        Ok(())
    }

    async fn has_ended(&self, site: &Site, path: &str) -> Result<bool> {
        match session_in(path) {
            Some(session) => site.sessions().is_over(session).await,
            None => Ok(false),
        }
    }
}

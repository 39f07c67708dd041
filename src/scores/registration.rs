//! What the site knows of scores.

use std::sync::Arc;

use actix_web::web;
use async_trait::async_trait;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{HistoryFilter, Scores, ScoresFeature, api, pages, profile_api};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::feature::Feature;
use crate::web::site::Site;
use crate::web::stream::Sink;

impl Site {
    pub fn scores(&self) -> &Arc<Scores> {
        self.service()
    }
}

#[async_trait(?Send)]
impl Feature for ScoresFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        site.add(Arc::new(Scores::new(site)));
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        profile_api::routes(config);
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::routes(config);
    }

    async fn export(&self, site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
        sink.key("scores").await?;
        sink.array(site.scores().whole_history(player.id, &HistoryFilter::default())).await
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        Ok(site.store.clear_past_boards().await?)
    }
}

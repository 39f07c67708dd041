//! What the site knows of classes.

use actix_web::web;
use async_trait::async_trait;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{ARCHIVED_DAYS, Classes, ClassesFeature, api, moderation, pages};
use crate::base::clock::DAY;
use crate::base::failure::Result;
use crate::base::limits::Limiter;
use crate::base::player::{Player, PlayerId};
use crate::web::feature::{Feature, SharedPage};
use crate::web::frame::Frame;
use crate::web::moderation::Moderation;
use crate::web::site::Site;
use crate::web::stream::Sink;

impl Site {
    pub fn classes(&self) -> &Classes {
        self.service()
    }
}

#[async_trait(?Send)]
impl Feature for ClassesFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        let limiter = Limiter::new(site.settings.limits, &site.store.clock);
        site.add(Classes { store: site.store.clone(), limiter, kinds: Vec::new(), keepers: Vec::new() });
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::routes(config);
    }

    async fn page_part(&self, frame: &Frame, page: SharedPage) -> Result<String> {
        pages::parts::draw(frame, page).await
    }

    fn moderation(&self) -> Moderation {
        moderation::describe()
    }

    async fn export(&self, site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
        site.classes().export(player, sink).await
    }

    async fn rename(&self, site: &Site, player: PlayerId, name: &str) -> Result<()> {
        site.classes().accept_new_name(site.accounts(), player, name).await
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        let archived_before = site.store.clock.now() - ARCHIVED_DAYS * DAY;
        for class in site.store.classes_to_delete(archived_before).await? {
            site.classes().delete(site.accounts(), &class).await?;
        }
        Ok(())
    }
}

//! What the site knows of administration.

use actix_web::web;
use async_trait::async_trait;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{AdminFeature, Desk, Postbox, api, pages, report_api, report_page};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::feature::Feature;
use crate::web::site::Site;

impl Site {
    pub fn postbox(&self) -> &Postbox {
        self.service()
    }

    /// What an admin can do.
    pub fn desk<'a>(&'a self, admin: &'a Player) -> Desk<'a> {
        Desk::new(self, Some(admin))
    }
}

#[async_trait(?Send)]
impl Feature for AdminFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        site.add(Postbox::new(site.store.clone(), site.settings.limits));
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        report_api::routes(config);
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        report_page::routes(config);
        pages::routes(config);
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        Ok(site.store.clear_old_admin_records().await?)
    }
}

//! What the site knows of administration.

use actix_web::web;
use async_trait::async_trait;
use utoipa_actix_web::service_config::ServiceConfig;

use super::reports::Reports;
use super::{Admin, AdminFeature, api, pages, report_api, report_page};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::feature::Feature;
use crate::web::moderation::Moderation;
use crate::web::site::Site;

impl Site {
    pub(super) fn reports(&self) -> &Reports {
        self.service()
    }

    pub(super) fn as_admin<'a>(&'a self, account: &'a Player) -> Admin<'a> {
        Admin { site: self, account: Some(account) }
    }
}

#[async_trait(?Send)]
impl Feature for AdminFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        site.add(Reports::new(site));
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        report_api::routes(config);
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        report_page::routes(config);
    }

    fn moderation(&self) -> Moderation {
        Moderation { pages: Some(pages::routes), ..Moderation::default() }
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        Ok(site.store.clear_old_admin_records().await?)
    }
}

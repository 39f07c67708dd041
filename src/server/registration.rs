//! What the site has whichever features it has: its own pages, metrics, and the receipts of forms.

use actix_web::web;
use async_trait::async_trait;

use super::metrics::Metrics;
use super::{ServerFeature, pages};
use crate::base::failure::Result;
use crate::db::registration::{Contents, StoredData, Table};
use crate::web::feature::Feature;
use crate::web::forms::store::Receipts;
use crate::web::site::Site;

const TABLES: [Table; 3] = [
    Table::new("settings", Contents::Site),
    Table::new("chores", Contents::Site),
    Table::new("receipts", Contents::Site),
];

impl Site {
    pub(super) fn metrics(&self) -> &Metrics {
        self.service()
    }
}

impl StoredData for ServerFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }
}

#[async_trait(?Send)]
impl Feature for ServerFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        site.add(Metrics::new());
        site.add(Receipts::new(&site.store, site.settings.limits));
        Ok(())
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::routes(config);
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        Ok(site.service::<Receipts>().clear_expired().await?)
    }

    async fn check_health(&self, site: &Site) -> Result<()> {
        Ok(site.store.try_writing().await?)
    }
}

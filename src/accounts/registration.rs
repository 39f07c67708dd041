//! What the site knows of accounts.

use std::sync::Arc;

use actix_web::web;
use async_trait::async_trait;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{Accounts, AccountsFeature, api, pages};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::feature::{Feature, Holdings};
use crate::web::site::{Authenticator, Site};

impl Site {
    pub fn accounts(&self) -> &Accounts {
        self.service::<Arc<Accounts>>()
    }
}

#[async_trait(?Send)]
impl Feature for AccountsFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        let settings = &site.settings;
        let accounts = Accounts::open(site.store.clone(), site.work.clone(), settings.limits, settings.policy).await?;
        let accounts = Arc::new(accounts);
        site.add::<Arc<dyn Authenticator>>(accounts.clone());
        site.add(accounts);
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::routes(config);
    }

    async fn add_holdings(&self, site: &Site, player: &Player, holdings: &mut Holdings) -> Result<()> {
        holdings.nickname = site.accounts().nickname(player).await?;
        if player.guest
            && let Some(nickname) = &holdings.nickname
        {
            holdings.name.clone_from(nickname);
        }
        Ok(())
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        let idle_since = site.accounts().idle_since();
        site.store.clear_expired_api_tokens().await?;
        site.store.clear_sign_ins(idle_since).await?;
        site.store.clear_expired_invitations().await?;
        site.store.clear_guests(idle_since).await?;
        Ok(())
    }

    async fn check_health(&self, site: &Site) -> Result<()> {
        site.accounts().token_holder("health").await?;
        Ok(())
    }
}

//! What the site knows of hangman.

use std::sync::Arc;
use std::time::Duration;

use actix_web::web;
use async_trait::async_trait;
use parlour_hangman::lesson::Lesson;
use parlour_hangman::{BOARD, DAILY_BOARD, Hangman};
use utoipa_actix_web::service_config::ServiceConfig;

use super::contest::{self, HangmanContests};
use super::lists::Lists;
use super::practice;
use super::{HangmanFeature, api, hardest_words, moderation, pages, renaming, rooms};
use crate::base::failure::Result;
use crate::base::player::{Player, PlayerId};
use crate::sessions::{GameSessions, Hosted};
use crate::web::feature::SharedPage;
use crate::web::feature::{Feature, Holdings};
use crate::web::frame::Frame;
use crate::web::game::{Board, GameInfo, GameWords, Review};
use crate::web::moderation::Moderation;
use crate::web::site::Site;
use crate::web::stream::Sink;

impl Site {
    pub fn lists(&self) -> &Lists {
        &self.hangman().library
    }

    pub fn hangman(&self) -> &GameSessions<Hangman> {
        self.sessions_of()
    }
}

#[async_trait(?Send)]
impl Feature for HangmanFeature {
    fn game(&self) -> Option<GameInfo> {
        let board = |id: &str, title: &str| Board { id: id.into(), title: title.into(), game: Hangman::ID };
        Some(GameInfo {
            id: Hangman::ID,
            title: "Hangman",
            words: GameWords {
                title: "hangman-title",
                menu_title: "hangman-title",
                blurb: "hangman-blurb",
                invitation: "hangman-invitation",
            },
            art: "art/hangman.svg",
            boards: vec![board(BOARD, "Hangman"), board(DAILY_BOARD, "Daily phrase")],
            review: Review { label: "review-game", folder: "games", is_public: false },
        })
    }

    async fn open(&self, site: &mut Site) -> Result<()> {
        let lists = Lists::open(site.store.clone(), site.work.clone(), site.settings.limits).await?;
        site.host::<Hangman>(Arc::new(lists));
        site.host_activity::<Lesson>();
        site.add_contest_game(&HangmanContests);
        for kind in &rooms::ASSIGNMENT_KINDS {
            site.add_assignment_kind(kind);
        }
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        api::routes(config);
        rooms::api_routes(config);
        hardest_words::api_routes(config);
        practice::api::routes(config);
        contest::api_routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        rooms::pages(config);
        pages::routes(config);
        hardest_words::pages(config);
        practice::pages::routes(config);
    }

    async fn page_part(&self, frame: &Frame, page: SharedPage) -> Result<String> {
        match page {
            SharedPage::Home => practice::pages::home_part(frame).await,
            SharedPage::Scores | SharedPage::Deletion => Ok(String::new()),
        }
    }

    fn moderation(&self) -> Moderation {
        moderation::describe()
    }

    async fn export(&self, site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
        sink.key("lists").await?;
        api::lists::export(site, player, sink).await?;
        sink.key("rounds").await?;
        api::results::export_own_rounds(site, player, sink).await?;
        sink.key("practice").await?;
        practice::api::export(site, player, sink).await
    }

    async fn add_holdings(&self, site: &Site, player: &Player, holdings: &mut Holdings) -> Result<()> {
        let lists = site.lists().of(player).await?;
        let mut practised = practice::lists_of(site, player.id).await?;
        practised.retain(|list| list.owner_id != Some(player.id));
        holdings.lists = lists.into_iter().chain(practised).map(|list| list.name).collect();
        Ok(())
    }

    async fn rename(&self, site: &Site, player: PlayerId, name: &str) -> Result<()> {
        renaming::spread_name(site, player, name).await
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        Ok(site.store.sweep_editions().await?)
    }

    fn expiry_interval(&self) -> Duration {
        Duration::from_secs(60)
    }
}

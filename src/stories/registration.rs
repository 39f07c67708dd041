//! What the site knows of stories.

use std::sync::Arc;
use std::time::Duration;

use actix_web::web;
use async_trait::async_trait;
use parlour_fiction::board;
use utoipa_actix_web::service_config::ServiceConfig;

use super::hosting::StoryGame;
use super::{BUILT_IN_STORIES, Stories, StoriesFeature, api, moderation, pages};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::sessions::{GameSessions, Hosted};
use crate::web::feature::Feature;
use crate::web::game::{Board, GameInfo, GameWords, Review};
use crate::web::moderation::Moderation;
use crate::web::site::Site;
use crate::web::stream::Sink;

impl Site {
    pub fn stories(&self) -> &Stories {
        &self.story_games().library
    }

    pub fn story_games(&self) -> &GameSessions<StoryGame> {
        self.sessions_of()
    }
}

#[async_trait(?Send)]
impl Feature for StoriesFeature {
    fn game(&self) -> Option<GameInfo> {
        let boards =
            BUILT_IN_STORIES.map(|story| Board { id: board(story.id), title: story.title.into(), game: StoryGame::ID });
        Some(GameInfo {
            id: StoryGame::ID,
            title: "Stories",
            words: GameWords {
                title: "fiction-title",
                menu_title: "fiction-title",
                blurb: "fiction-blurb",
                invitation: "fiction-invitation",
            },
            art: "art/fiction.svg",
            boards: boards.into(),
            review: Review { label: "review-transcript", folder: "games", is_public: false },
        })
    }

    async fn open(&self, site: &mut Site) -> Result<()> {
        let stories = Stories::open(site.store.clone(), site.work.clone(), site.settings.limits).await?;
        site.host::<StoryGame>(Arc::new(stories));
        site.add_assignment_kind(&StoriesFeature);
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        api::routes(config);
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        pages::routes(config);
    }

    fn moderation(&self) -> Moderation {
        moderation::describe()
    }

    async fn export(&self, site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
        sink.key("stories").await?;
        api::files::export(site, player, sink).await?;
        api::saves::export(site, player, sink).await?;
        api::data_files::export(site, player, sink).await?;
        sink.key("submissions").await?;
        api::homework::export(site, player, sink).await
    }

    async fn expire(&self, site: &Site) -> Result<()> {
        Ok(site.store.sweep_story_versions().await?)
    }

    fn expiry_interval(&self) -> Duration {
        Duration::from_secs(60)
    }
}

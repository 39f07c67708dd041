//! Setting a contest.

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::Value;

use super::store::{self, ContestRow};
use super::{ContestsFeature, DealRequest, Deals, KIND, contest_games};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::classes::store::assignments::{AssignmentDraft, AssignmentRow};
use crate::classes::{AssignmentKind, AssignmentLinks, KindInfo, require_within};
use crate::web::extract::from_json;
use crate::web::site::Site;

pub const DEFAULT_GAMES: u32 = 10;
pub const MAX_GAMES: u32 = 50;
pub const DEFAULT_ENTRIES: u32 = 3;
pub const MAX_ENTRIES: u32 = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContestOptions {
    pub game: String,
    pub games: Option<u32>,
    pub entries: Option<u32>,
    pub list: Option<String>,
}

#[async_trait(?Send)]
impl AssignmentKind for ContestsFeature {
    fn info(&self) -> KindInfo {
        KindInfo {
            id: KIND,
            name: "A contest for bots",
            can_reopen: false,
            form_path: |class| format!("/contests/new?class={class}"),
            form_label: "assign-contest",
            makes_lists: false,
            tab: None,
        }
    }

    fn is_turned_on(&self, site: &Site) -> bool {
        contest_games(site).next().is_some()
    }

    async fn set(&self, site: &Site, teacher: &Player, draft: &AssignmentDraft, options: Value) -> Result<()> {
        let options = from_json(options.to_string().as_bytes())?;
        DealtContest::deal(site, teacher, draft, &options).await?.store(site).await
    }

    fn links(&self, assignment: &AssignmentRow) -> Option<AssignmentLinks> {
        let path = assignment.path();
        Some(AssignmentLinks {
            pupil: format!("{path}/entries"),
            screen: Some(format!("{path}/screen")),
            results: format!("{path}/standings"),
            results_label: "The standings",
        })
    }
}

/// A contest that has been checked and dealt, and has yet to be stored.
pub struct DealtContest<'a> {
    draft: &'a AssignmentDraft,
    default_title: String,
    terms: ContestRow,
    deals: Vec<String>,
}

impl<'a> DealtContest<'a> {
    pub async fn deal(
        site: &Site,
        teacher: &Player,
        draft: &'a AssignmentDraft,
        options: &ContestOptions,
    ) -> Result<Self> {
        teacher.require_uploader()?;
        require_within("games", options.games, 1..=MAX_GAMES)?;
        require_within("entries", options.entries, 1..=MAX_ENTRIES)?;
        let Some(game) = contest_games(site).find(|game| game.id().0 == options.game) else {
            let ids: Vec<_> = contest_games(site).map(|game| format!("`{}`", game.id())).collect();
            return Err(Failure::invalid(format!("`game` is wrong: it can be {}.", ids.join(" or "))).about("game"));
        };
        let class = site.classes().find(&draft.class_id).await?;
        let pupils = match &draft.pupils {
            Some(chosen) => chosen.len(),
            None => site.classes().pupils(&class).await?.len(),
        };
        let mut request = DealRequest {
            games: options.games.unwrap_or(DEFAULT_GAMES) as usize,
            entries: options.entries.unwrap_or(DEFAULT_ENTRIES) as usize,
            pupils,
            list: options.list.as_deref(),
        };
        let (deals, shares_deals) = loop {
            match game.deal(site, teacher, request).await? {
                Deals::Shared(deals) => break (deals, true),
                Deals::OneEach(deals) => break (deals, false),
                // A teacher who has not said how many entries she wants gets as many as there is enough for.
                Deals::TooFew(_) if options.entries.is_none() && request.entries > 1 => request.entries -= 1,
                Deals::TooFew(reason) => return Err(Failure::invalid(reason).about("list")),
            }
        };
        let terms = ContestRow {
            game: game.id().0.to_owned(),
            games: request.games as i64,
            entries: request.entries as i64,
            shares_deals,
            deals: deals.len() as i64,
        };
        let game_title = site.game(game.id().0).map_or("A", |game| game.title);
        Ok(Self { draft, default_title: format!("{game_title} contest"), terms, deals })
    }

    pub async fn store(&self, site: &Site) -> Result<()> {
        site.store.require_space_for_member(self.deals.iter().map(String::len).sum()).await?;
        Ok(store::add_contest(&site.store, self.draft, &self.default_title, &self.terms, &self.deals).await?)
    }
}

//! A whole game in one file, which no other file of the site names: snails race, and none sees how far the rest are.

use std::sync::Arc;

use actix_web::{HttpResponse, post};
use async_trait::async_trait;
use parlour_core::stored::{Damaged, Stored, to_postcard};
use parlour_core::{Refusal, Score};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::db::registration::{StoredData, Table};
use crate::scores::store::scoring::SeatScore;
use crate::sessions::answers::started;
use crate::sessions::{Audience, Hosted, MoveContext, MoveEffects, NewGame, Seat, Session, SessionRef};
use crate::web::extract::{Body, Id};
use crate::web::feature::Feature;
use crate::web::game::{Board, GameId, GameInfo, GameWords, Review};
use crate::web::site::{Site, SiteData};

const COURSE: i64 = 3;

/// The first format, from before the course could have any length.
#[derive(Deserialize)]
struct FormatOne {
    distances: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
struct Snails {
    distances: Vec<i64>,
    course: i64,
}

#[derive(Serialize)]
struct View {
    left: Option<i64>,
}

impl Stored for Snails {
    const LATEST_FORMAT: i64 = 2;

    fn encode(&self) -> Vec<u8> {
        to_postcard(self)
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let upgrade = |FormatOne { distances }| Self { distances, course: COURSE };
        match format {
            1 => postcard::from_bytes(state).map(upgrade).map_err(Damaged::because),
            2 => postcard::from_bytes(state).map_err(Damaged::because),
            _ => Err(Damaged::unknown_format(format)),
        }
    }
}

impl Hosted for Snails {
    const ID: GameId = GameId("snails");

    type Library = ();
    type Content = ();
    type Move = ();
    type View = View;
    type LogEntry = i64;

    async fn content(_: &(), _: Owner, _: &str) -> Result<Arc<()>> {
        Ok(Arc::new(()))
    }

    async fn play_move(mut self, context: MoveContext<'_, Self>, (): ()) -> Result<(Self, Option<MoveEffects<i64>>)> {
        if self.has_ended() {
            return Err(Refusal::finished().into());
        }
        self.distances[context.seat.0 as usize] += 1;
        let score = |(seat, &points)| SeatScore {
            seat,
            score: Score { part: 1, points, board: Some("snails".into()), needs_first_try: false },
        };
        let scores = (0..).zip(&self.distances).filter(|_| self.has_ended()).map(score).collect();
        Ok((self, Some(MoveEffects { entry: Some(context.seat.0), scores, extra_rows: None })))
    }

    fn view_for(&self, audience: Audience, (): &()) -> View {
        let Audience::Seat(Seat(seat)) = audience else { return View { left: None } };
        View { left: Some(self.course - self.distances[seat as usize]) }
    }

    fn summary(view: &View) -> String {
        format!("{} to crawl", view.left.unwrap_or_default())
    }

    fn has_ended(&self) -> bool {
        self.distances.contains(&self.course)
    }

    fn part_on_show(&self) -> Option<u32> {
        self.has_ended().then_some(1)
    }
}

#[derive(Deserialize, ToSchema)]
struct NewRace {
    rival: Option<String>,
}

#[utoipa::path(request_body = NewRace)]
#[post("/snails/sessions")]
async fn start_race(site: SiteData, player: Player, Body(race): Body<NewRace>) -> Result<HttpResponse> {
    let others = match race.rival {
        Some(name) => vec![site.accounts().named(&name).await?.id],
        None => Vec::new(),
    };
    let game = Snails { distances: vec![0; 1 + others.len()], course: COURSE };
    let session =
        site.sessions_of::<Snails>().start(&player, NewGame { others, ..NewGame::of(game, String::new()) }).await?;
    Ok(started(&site, &session).json(session.view()?))
}

#[utoipa::path(params(("id" = String, Path)))]
#[post("/snails/sessions/{id}/crawls")]
async fn crawl(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    let target = SessionRef { player: &player, id: &id, version: None };
    Ok(HttpResponse::Ok()
        .json(site.sessions_of::<Snails>().play(target, async |_: &Session<Snails>| Ok(())).await?.view()?))
}

pub struct SnailsFeature;

impl StoredData for SnailsFeature {
    fn tables(&self) -> &'static [Table] {
        &[]
    }
}

#[async_trait(?Send)]
impl Feature for SnailsFeature {
    fn game(&self) -> Option<GameInfo> {
        Some(GameInfo {
            id: Snails::ID,
            title: "Snail Race",
            words: GameWords {
                title: "Snail Race",
                menu_title: "Snails",
                blurb: "Crawl for glory.",
                invitation: "To the course",
            },
            art: "icon.svg",
            boards: vec![Board { id: "snails".into(), title: "Furthest snails".into(), game: Snails::ID }],
            review: Review { label: "Trail", folder: "games", is_public: false },
        })
    }

    async fn open(&self, site: &mut Site) -> Result<()> {
        site.host::<Snails>(Arc::new(()));
        Ok(())
    }

    fn api(&self, config: &mut ServiceConfig) {
        config.service(start_race).service(crawl);
    }
}

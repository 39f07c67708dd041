//! A whole activity in one file, which no other file of the site names: a show of hands against the clock.

use std::sync::Arc;

use actix_web::{HttpResponse, post, web};
use async_trait::async_trait;
use parlour_core::stored::{Damaged, Freeze, Stored, to_postcard};
use parlour_room::{Activity, Actor, Occupant, RoomError, Roster, Seat, Status, StoredActivity, Time};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::base::clock::DAY;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::db::pool::Transaction;
use crate::db::registration::{StoredData, Table};
use crate::db::space::Addition;
use crate::rooms::{self, ActivityInfo, ActivityViews, Drawn, HostedActivity, RoomOf, StyleInfo};
use crate::web::external_address::ExternalAddress;
use crate::web::feature::Feature;
use crate::web::frame::Frame;
use crate::web::game::GameId;
use crate::web::notice::Notice;
use crate::web::site::{Site, SiteData};

/// How long after the first hand goes up they are all counted.
pub const COUNTDOWN: Time = 10_000;

#[derive(Clone)]
struct ShowOfHands {
    question: Arc<Question>,
    /// How many hands were up at the count, once there has been one.
    count: Arc<Option<usize>>,
    roster: Roster<Voter>,
}

struct Question(String);

#[derive(Clone)]
struct Voter {
    seat: Seat,
    has_hand_up: bool,
}

struct RaiseHand;

impl Occupant for Voter {
    fn new(seat: Seat) -> Self {
        Self { seat, has_hand_up: false }
    }

    fn seat(&self) -> &Seat {
        &self.seat
    }

    fn seat_mut(&mut self) -> &mut Seat {
        &mut self.seat
    }
}

impl Activity for ShowOfHands {
    type Stage = Option<usize>;
    type Pupil = Voter;
    type Move = RaiseHand;
    type Error = RoomError;

    fn stage(&self) -> &Arc<Option<usize>> {
        &self.count
    }

    fn roster(&self) -> &Roster<Voter> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster<Voter> {
        &mut self.roster
    }

    fn has_begun(&self) -> bool {
        self.hands_up() > 0
    }

    fn play(&mut self, actor: Actor, _: &RaiseHand, now: Time) -> Result<(), RoomError> {
        self.roster.require_running()?;
        let index = self.roster.index_of(actor.player)?;
        if !self.has_begun() {
            self.roster.set_deadline(Some(now + COUNTDOWN));
        }
        self.roster.pupil_mut(index).has_hand_up = true;
        Ok(())
    }

    fn on_deadline(&mut self, _: Time) {
        self.count = Arc::new(Some(self.hands_up()));
    }
}

impl ShowOfHands {
    const TEAMS: u8 = 2;

    fn hands_up(&self) -> usize {
        self.roster.pupils().filter(|voter| voter.has_hand_up).count()
    }
}

fn read<Frozen: DeserializeOwned>(format: i64, state: &[u8]) -> Result<Frozen, Damaged> {
    match format {
        1 => postcard::from_bytes(state).map_err(Damaged::because),
        _ => Err(Damaged::unknown_format(format)),
    }
}

impl Stored for Question {
    const LATEST_FORMAT: i64 = 1;

    fn encode(&self) -> Vec<u8> {
        to_postcard(&self.0)
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        read(format, state).map(Self)
    }
}

impl Stored for Voter {
    const LATEST_FORMAT: i64 = 1;

    fn encode(&self) -> Vec<u8> {
        to_postcard(&(self.seat.freeze(), self.has_hand_up))
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let (seat, has_hand_up) = read(format, state)?;
        Ok(Self { seat: Seat::thaw(seat)?, has_hand_up })
    }
}

impl StoredActivity for ShowOfHands {
    type Plan = Question;

    const LATEST_STAGE_FORMAT: i64 = 1;

    fn plan(&self) -> &Arc<Question> {
        &self.question
    }

    fn encode_stage(&self) -> Vec<u8> {
        to_postcard(&(self.roster.status().freeze(), *self.count))
    }

    fn restore(question: Arc<Question>, format: i64, stage: &[u8], voters: Vec<Voter>) -> Result<Self, Damaged> {
        let (status, count) = read(format, stage)?;
        let roster = Roster::restore(Self::TEAMS, Status::thaw(status)?, voters);
        Ok(Self { question, count: Arc::new(count), roster })
    }
}

impl HostedActivity for ShowOfHands {
    const INFO: ActivityInfo = ActivityInfo {
        game: GameId("hands"),
        path: "/hands/rooms",
        styles: &[StyleInfo { id: "hands", name: "Show of hands" }],
        stylesheets: &[],
        scripts: &[],
    };

    type Summary = String;

    fn summarize(&self) -> String {
        match *self.count {
            Some(count) => format!("Counted {count}"),
            None => format!("{} of {} up", self.hands_up(), self.roster.len()),
        }
    }

    fn style(&self) -> &'static str {
        "hands"
    }

    fn title(&self) -> &str {
        &self.question.0
    }

    fn memory_bytes(&self) -> usize {
        self.question.0.len() + self.roster.len() * size_of::<Voter>()
    }
}

#[async_trait(?Send)]
impl ActivityViews for ShowOfHands {
    fn draw_projector(_: &Frame, room: &RoomOf<Self>, _: &Player, _: &ExternalAddress) -> Result<Drawn> {
        Ok(Drawn { html: room.summary().clone(), refresh_seconds: None })
    }

    fn draw_seat(_: &Frame, room: &RoomOf<Self>, player: &Player) -> Result<Drawn> {
        let voter = room.pupil_of(player).ok_or(RoomError::NotSeated)?;
        let html = if voter.has_hand_up { "Your hand is up" } else { "Your hand is down" };
        Ok(Drawn { html: html.into(), refresh_seconds: None })
    }

    async fn play_form(frame: &Frame, room: &RoomOf<Self>, player: &Player) -> Result<Option<Notice>> {
        frame.site.rooms().play(room, player, RaiseHand).await?;
        Ok(None)
    }

    fn export_room(room: Option<&RoomOf<Self>>) -> impl Serialize {
        json!({"hands_up": room.map(|room| room.activity().hands_up())})
    }

    fn export_pupil(voter: &Voter) -> impl Serialize {
        json!({"has_hand_up": voter.has_hand_up})
    }
}

/// Opens a room, and answers with its code.
#[post("/hands/rooms/new")]
async fn ask(site: SiteData, host: Player) -> Result<HttpResponse> {
    let activity = ShowOfHands {
        question: Arc::new(Question("Who likes snails?".into())),
        count: Arc::default(),
        roster: Roster::new(ShowOfHands::TEAMS, site.store.clock.now() + DAY),
    };
    let no_quota = async |_: &mut Transaction, _: Addition<'_>| Ok(());
    let room = site.rooms().open(&host, None, async { Ok(activity) }, no_quota).await?;
    Ok(HttpResponse::Ok().body(room.code.clone()))
}

pub struct HandsFeature;

impl StoredData for HandsFeature {
    fn tables(&self) -> &'static [Table] {
        &[]
    }
}

#[async_trait(?Send)]
impl Feature for HandsFeature {
    async fn open(&self, site: &mut Site) -> Result<()> {
        site.host_activity::<ShowOfHands>();
        Ok(())
    }

    fn pages(&self, config: &mut web::ServiceConfig) {
        config.service(ask);
        rooms::pages::host_routes::<ShowOfHands>(config);
    }
}

//! Hosting Space Invasion: secret seeds, the real clock, and the pace.

mod broadcasts;
mod link;
mod log;
mod pairing;
mod replays;
mod view;

use std::sync::Arc;
use std::time::{Duration, Instant};

use parlour_core::dice::Seed;
use parlour_core::{Played, Refusal};
use parlour_invaders::seated::{Crew, SeatedGame, TickRequest};
use parlour_invaders::{Detail, Held, LATEST_RULES, Mode, Move, SeedSource, Setup, ShipKind};
use serde::Deserialize;
use utoipa::ToSchema;

use super::store::SeatNames;
use crate::base::clock::Millis;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::invaders::pace::{Pace, QUICKEST};
use crate::invaders::schemas;
use crate::scores::store::scoring::{ScoreDetails, SeatScore};
use crate::sessions::{
    self, Audience, GameReport, GameSessions, Hosted, LogLimit, MoveContext, MoveEffects, NewGame, Seat, Session,
    SessionRef, SessionView,
};
use crate::web::game::GameId;

pub use broadcasts::BroadcastView;
pub use log::{LogEntry, Note};
pub use replays::Watched;
pub use view::SeatedGameView;

/// How to start a game of Space Invasion.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewInvaders, example = json!({}))]
pub struct Start {
    /// What moves time on. The default is `step`.
    #[schema(value_type = Option<schemas::Mode>)]
    pub mode: Option<Mode>,
    /// Fixes all that is random. The game is then unranked.
    #[schema(value_type = Option<schemas::Seed>)]
    pub seed: Option<Seed>,
    /// One ship or two. The default is a falcon for each player.
    #[schema(value_type = Option<Vec<schemas::ShipKind>>)]
    pub ships: Option<Vec<ShipKind>>,
    /// The version of the rules. The default is the latest.
    pub rules: Option<u32>,
    /// Leave the second ship to another player, who joins by the view's `invitation`.
    #[serde(default)]
    pub online: bool,
    /// The wave to start at. Any but the first makes the game unranked.
    #[schema(minimum = 1, maximum = 10)]
    pub wave: Option<u32>,
    /// Your own name for this game, such as a bot's version, which your history shows.
    pub label: Option<String>,
}

/// Keys, as a request gives them.
pub struct TickBatch<'a> {
    /// What is held, in order.
    pub inputs: &'a [Held],
    /// The tick that they begin at.
    pub from_tick: Option<u64>,
    /// Whether the player is paused after them.
    pub paused: Option<bool>,
    /// What the replay is to say as they begin.
    pub note: Option<&'a str>,
}

/// One thing that a player does.
pub enum Action {
    /// Posts some keys, perhaps with a note.
    Post(TickRequest, Option<String>),
    /// Goes on without their partner, at this time.
    FlyAlone(Millis),
    /// Sets or withdraws the secret by which others watch.
    Broadcast(Option<u64>),
    /// Leaves their partner the invitation to the next game, unless the one that it replaces has been replaced already.
    OfferSequel { invitation: String, replacing: Option<String> },
}

/// What Space Invasion needs of the server.
pub struct Library {
    /// How often live games are asked to send their ticks.
    pub pace: Pace,
    pub names: SeatNames,
}

impl Hosted for SeatedGame {
    const ID: GameId = GameId("invaders");
    /// Its log is its replay. This much holds over an hour in which the keys change on every tick.
    const LOG_LIMIT: LogLimit = LogLimit::Refuse(16 << 20);

    type Library = Library;
    type Content = ();
    type Move = Action;
    type View = SeatedGameView;
    type LogEntry = LogEntry;

    async fn content(_: &Library, _: Owner, _: &str) -> Result<Arc<()>> {
        Ok(Arc::new(()))
    }

    async fn play_move(
        mut self,
        context: MoveContext<'_, Self>,
        action: Action,
    ) -> Result<(Self, Option<MoveEffects<LogEntry>>)> {
        let seat = context.seat.0 as usize;
        let mut note = None;
        let played = match action {
            Action::Post(post, text) => {
                let tick = self.tick_of(seat);
                let played = post_keys(&mut self, seat, &post)?;
                // A request that is sent again brings no new tick, and its note is in the log already.
                note = text.filter(|_| self.tick_of(seat) != tick).map(|text| Note { tick, text });
                played
            }
            Action::FlyAlone(now) => self.fly_alone(seat, now)?,
            Action::Broadcast(key) if key == self.broadcast_key => Played::Already,
            Action::Broadcast(key) => {
                self.broadcast_key = key;
                Played::without_history()
            }
            Action::OfferSequel { invitation, replacing } => match &mut self.crew {
                Some(crew) if crew.sequel == replacing => {
                    crew.sequel = Some(invitation);
                    Played::without_history()
                }
                _ => Played::Already,
            },
        };
        let effects = effects_of(&self, context.seat, played, note);
        Ok((self, effects))
    }

    fn give_up_seat(&mut self, seat: Seat, now: Millis) -> Option<MoveEffects<LogEntry>> {
        let played = SeatedGame::give_up_seat(self, seat.0 as usize, now);
        effects_of(self, seat, played, None)
    }

    fn view_for(&self, audience: Audience, (): &()) -> SeatedGameView {
        SeatedGameView::from_state(self, audience)
    }

    fn summary(SeatedGameView { game, crew, .. }: &SeatedGameView) -> String {
        let company = if crew.is_some() { ", with a friend" } else { "" };
        format!("Wave {}, {} points{company}", game.wave, game.score)
    }

    fn score_details(&self, (): &(), _: &Library) -> ScoreDetails {
        ScoreDetails {
            subject: None,
            seed: self.game.known_seed().map(Seed::number),
            wave: Some(self.game.wave() as i64),
        }
    }

    fn report(&self, (): &()) -> Option<GameReport> {
        let summary = format!("wave {}", self.game.wave());
        Some(GameReport { points: self.game.score(), summary, moves: self.game.inputs_digest() })
    }

    fn has_ended(&self) -> bool {
        self.game.is_finished()
    }

    fn part_on_show(&self) -> Option<u32> {
        self.game.scored_part()
    }
}

/// Plays a post. One that is too soon for the clock is told how long to wait.
fn post_keys(seated: &mut SeatedGame, seat: usize, post: &TickRequest) -> Result<Played<Vec<Held>>> {
    match seated.post(seat, post) {
        Err(Refusal::NotNow { code: code @ "too_fast", reason }) => {
            let wait = Duration::from_millis(seated.millis_until_allowed(seat, post));
            Err(Failure::new(Kind::NotYet(wait), code, reason))
        }
        played => Ok(played?),
    }
}

/// What a seat's move leaves to be stored. In an online game, its scores are both seats'.
fn effects_of(
    seated: &SeatedGame,
    seat: Seat,
    played: Played<Vec<Held>>,
    note: Option<Note>,
) -> Option<MoveEffects<LogEntry>> {
    let MoveEffects { entry: inputs, mut scores, extra_rows } = MoveEffects::by(seat, played)?;
    if seated.crew.is_some() {
        let for_both = |own: &SeatScore| [0, 1].map(|seat| SeatScore { seat, score: own.score.clone() });
        scores = scores.iter().flat_map(for_both).collect();
    }
    Some(MoveEffects { entry: LogEntry::of(inputs, note), scores, extra_rows })
}

/// A game for its first seat, which is online if it has a crew.
pub fn new_game(setup: Setup, crew: Option<Crew>) -> Result<NewGame<SeatedGame>> {
    let content_id = format!("rules-{}", setup.rules);
    Ok(NewGame::of(SeatedGame::new(setup, crew)?, content_id))
}

impl GameSessions<SeatedGame> {
    pub async fn start_invaders(&self, player: &Player, start: Start) -> Result<Session<SeatedGame>> {
        self.start_at_seat(player, Seat::FIRST, start).await
    }

    /// Plays a batch of ticks, and shows the game with the pace for its player's next.
    pub async fn play_ticks(
        &self,
        target: SessionRef<'_>,
        batch: TickBatch<'_>,
        detail: Detail,
    ) -> Result<SessionView<SeatedGameView>> {
        let began = Instant::now();
        let clock = &self.store.clock;
        let note = Note::check(batch.note, batch.inputs)?;
        let post = async |_: &Session<SeatedGame>| {
            let now = clock.now();
            let ticks = Move { inputs: batch.inputs.to_vec(), from_tick: batch.from_tick, now };
            let server_busy_at = self.library.pace.busy_at(began.elapsed(), now);
            Ok(Action::Post(TickRequest { batch: ticks, paused: batch.paused, server_busy_at }, note.clone()))
        };
        let played = self.play(target, post).await;
        if played.as_ref().is_err_and(|failure| failure.kind == Kind::Unavailable) {
            self.library.pace.count_refusal(began.elapsed(), clock.now());
        }
        let session = played?;
        let pace =
            if session.game.is_live() { self.library.pace.count(began.elapsed(), clock.now()) } else { QUICKEST };
        self.show_at_pace(&session, detail, pace).await
    }

    async fn start_at_seat(&self, player: &Player, seat: Seat, start: Start) -> Result<Session<SeatedGame>> {
        let now = self.store.clock.now();
        let label = sessions::label(start.label.as_deref())?;
        if self.library.pace.is_full(now) {
            return Err(Failure::busy("The server has no room for another game just now. Try again in a minute."));
        }
        let players = if start.online { 2 } else { 1 };
        let setup = Setup {
            mode: start.mode.unwrap_or_default(),
            seed: start.seed.unwrap_or_else(|| Seed::from_bits(rand::random())),
            seed_source: if start.seed.is_some() { SeedSource::Chosen } else { SeedSource::Random },
            ships: start.ships.unwrap_or_else(|| vec![ShipKind::default(); players]),
            rules: start.rules.unwrap_or(LATEST_RULES),
            wave: start.wave.unwrap_or(1) as usize,
        };
        let crew = start.online.then(|| Crew::inviting(seat.0 as usize, rand::random(), now));
        self.start(player, NewGame { seat, label, ..new_game(setup, crew)? }).await
    }
}

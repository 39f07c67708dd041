//! What a player sees of a hosted game: the field, and around it the pace, the pauses and the partner.

use parlour_invaders::seated::{Presence, SeatedGame};
use parlour_invaders::{Detail, Held, Tick, View};
use serde::Serialize;
use utoipa::ToSchema;

use super::link::SecretLink;
use crate::base::clock::Millis;
use crate::base::failure::Result;
use crate::invaders::pace;
use crate::invaders::schemas;
use crate::sessions::{Audience, GameSessions, Hosted, Seat, Session, SessionView};

/// Each of two seats also waits for the other's post, so they cannot leave as long between their own.
const SLOWEST_ONLINE_PACE: u32 = 250;

/// A game of Space Invasion, from one seat.
#[derive(Serialize, ToSchema)]
#[schema(as = InvadersGame)]
pub struct SeatedGameView {
    /// The field.
    #[serde(flatten)]
    #[schema(value_type = schemas::View)]
    pub game: View,
    /// In a live game, the milliseconds to leave between posts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<u32>,
    /// While a live game is ranked, how many more pauses it can have and stay so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pauses_left: Option<u32>,
    /// Only in an online game.
    #[serde(flatten)]
    pub crew: Option<CrewView>,
}

/// What an online game adds.
#[derive(Serialize, ToSchema)]
pub struct CrewView {
    /// The asker's seat and ship: 0 or 1.
    seat: usize,
    /// Both players.
    seats: Vec<SeatView>,
    /// What the second player joins by. A brief view leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    invitation: Option<String>,
    /// The asker's keys that wait for their partner's. A brief view leaves them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<schemas::Held>>)]
    ahead: Option<Vec<Held>>,
    /// During a countdown, the milliseconds until both begin.
    #[serde(skip_serializing_if = "Option::is_none")]
    countdown: Option<i64>,
    /// True once the partner has been absent for long enough to be left behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    may_fly_alone: Option<bool>,
    /// True while the partner in a finished game has asked to play again, and is waiting.
    #[serde(skip_serializing_if = "Option::is_none")]
    partner_waiting: Option<bool>,
}

/// One player of a game.
#[derive(Serialize, ToSchema)]
#[schema(as = InvadersSeat)]
pub struct SeatView {
    /// Null while the seat is free, and once its player has been deleted.
    #[schema(required)]
    pub name: Option<String>,
    /// How many ticks they have sent.
    tick: Tick,
    /// Only in an online game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schemas::Presence>)]
    state: Option<Presence>,
}

/// All that a view depends on, besides the game.
#[derive(Default)]
struct ViewContext<'a> {
    /// The session's id, which the invitation is made from.
    session: Option<&'a str>,
    detail: Detail,
    names: [Option<String>; 2],
    pace: u32,
    now: Millis,
    is_partner_waiting: bool,
}

impl SeatView {
    /// The one seat of a game, or its two.
    pub(super) fn all(seated: &SeatedGame, names: [Option<String>; 2], now: Millis) -> Vec<Self> {
        let seat_count = if seated.crew.is_some() { 2 } else { 1 };
        let mut seats = Vec::new();
        for (seat, name) in names.into_iter().enumerate().take(seat_count) {
            let state = seated.crew.as_ref().map(|crew| crew.pilots[seat].presence(now));
            seats.push(Self { name, tick: seated.tick_of(seat), state });
        }
        seats
    }
}

impl SeatedGameView {
    /// A game as its state alone shows it: with no names or invitation, and long after anyone last posted.
    pub(super) fn from_state(seated: &SeatedGame, audience: Audience) -> Self {
        let long_after = Millis::MAX / 2;
        let context = ViewContext { pace: pace::QUICKEST, now: long_after, ..ViewContext::default() };
        Self::of(seated, audience, context)
    }

    fn of(seated: &SeatedGame, audience: Audience, context: ViewContext<'_>) -> Self {
        let ViewContext { session, detail, names, pace, now, is_partner_waiting } = context;
        let mut view = Self {
            game: seated.game.view_in(detail),
            pace: seated.is_live().then_some(pace),
            pauses_left: seated.pauses_left(),
            crew: None,
        };
        let Some(crew) = &seated.crew else { return view };
        let Audience::Seat(Seat(seat)) = audience else { return view };

        let seat = seat as usize;
        let is_flying = !seated.has_ended();
        let invitation = match session {
            Some(session) if !detail.brief => Some(SecretLink { session, key: crew.key }.to_string()),
            _ => None,
        };
        let shows_keys_ahead = is_flying && !detail.brief;
        let countdown = crew.countdown_ends_at - now;
        let may_fly_alone = is_flying && crew.may_fly_alone(seat, now);
        view.pace = view.pace.map(|pace| pace.min(SLOWEST_ONLINE_PACE));
        view.crew = Some(CrewView {
            seat,
            seats: SeatView::all(seated, names, now),
            invitation,
            ahead: shows_keys_ahead.then(|| crew.pilots[seat].ahead.clone()),
            countdown: (countdown > 0).then_some(countdown),
            may_fly_alone: may_fly_alone.then_some(true),
            partner_waiting: is_partner_waiting.then_some(true),
        });
        view
    }
}

impl GameSessions<SeatedGame> {
    /// Shows a game as it is just now.
    pub async fn show_invaders(&self, session: &Session<SeatedGame>) -> Result<SessionView<SeatedGameView>> {
        let pace = self.library.pace.millis(self.store.clock.now());
        self.show_at_pace(session, Detail::default(), pace).await
    }

    pub(super) async fn show_at_pace(
        &self,
        session: &Session<SeatedGame>,
        detail: Detail,
        pace: u32,
    ) -> Result<SessionView<SeatedGameView>> {
        // A move has been committed by now, so a failure to look the names up must not be reported as the move's.
        let names = match session.game.crew {
            Some(_) => Box::pin(self.library.names.of(&session.id)).await.unwrap_or_default(),
            None => Default::default(),
        };
        let now = self.store.clock.now();
        let is_partner_waiting = self.is_partner_waiting(session).await;
        let context = ViewContext { session: Some(&session.id), detail, names, pace, now, is_partner_waiting };
        session.view_with(|seated| SeatedGameView::of(seated, session.audience, context))
    }

    /// The names of a game's players, as a title has them.
    pub async fn player_names(&self, id: &str) -> Result<String> {
        let seats = self.library.names.of(id).await?;
        let names: Vec<String> = seats.into_iter().flatten().collect();
        Ok(names.join(" and "))
    }
}

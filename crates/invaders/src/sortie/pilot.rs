//! One of the two seats of an online game: the keys that it has sent ahead, and whether its player is there.

use serde::Serialize;
use utoipa::ToSchema;

use crate::Held;
use crate::clock::Meter;

/// A seat that has been silent for longer than this is away.
const AWAY_MILLIS: i64 = 2000;

/// What a seat's player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Nobody has taken the seat yet.
    Invited,
    /// They are flying, or ready to.
    Playing,
    /// They have paused, or have yet to begin.
    Paused,
    /// Nothing has come from them for two seconds.
    Away,
    /// The other flies on without them, until they play again.
    LeftBehind,
}

/// A seat.
#[derive(Clone, Debug, Default)]
pub struct Pilot {
    pub is_seated: bool,
    /// Its keys for the ticks that the world has not come to, in `keys` whichever ship it has.
    pub ahead: Vec<Held>,
    pub meter: Meter,
    pub heard_at: i64,
    pub paused_since: Option<i64>,
    pub is_left_behind: bool,
}

impl Pilot {
    /// A seat that has just been taken. It is paused until its player's first post, as their page may yet have to load.
    pub fn seated(now: i64) -> Self {
        Self { is_seated: true, heard_at: now, paused_since: Some(now), ..Self::default() }
    }

    /// How many ticks it is ahead of the world.
    pub fn lead(&self) -> u64 {
        self.ahead.iter().map(|held| u64::from(held.ticks)).sum()
    }

    /// Takes the keys of its next ticks. Past those that it has sent, it holds none.
    pub fn take(&mut self, ticks: usize) -> Vec<Held> {
        let mut all: Vec<Held> = Held::each_tick(&std::mem::take(&mut self.ahead)).collect();
        all.drain(ticks.min(all.len())..).for_each(|held| held.append_to(&mut self.ahead));
        all.resize(ticks, Held::IDLE);
        all
    }

    pub fn presence(&self, now: i64) -> Presence {
        match self {
            Self { is_seated: false, .. } => Presence::Invited,
            Self { is_left_behind: true, .. } => Presence::LeftBehind,
            Self { paused_since: Some(_), .. } => Presence::Paused,
            _ if now - self.heard_at > AWAY_MILLIS => Presence::Away,
            _ => Presence::Playing,
        }
    }

    /// Whether the game has to wait for it.
    pub fn is_awaited(&self, now: i64) -> bool {
        !matches!(self.presence(now), Presence::Playing | Presence::LeftBehind)
    }

    /// Since when it has been paused or away.
    pub fn absent_since(&self, now: i64) -> Option<i64> {
        (self.is_seated && self.is_awaited(now)).then(|| self.paused_since.unwrap_or(self.heard_at))
    }
}

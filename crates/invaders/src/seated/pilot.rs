//! One of the two seats of an online game: the keys that it has sent ahead, and whether its player is there.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Held;
use crate::clock::Meter;

/// A seat that has been silent for longer than this is away.
const AWAY_MILLIS: i64 = 2000;

/// What a seat's player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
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

/// One seat of an online game.
#[derive(Clone, Debug, Default)]
pub struct Pilot {
    pub is_seated: bool,
    /// Its keys for the ticks that the world has not come to, in `keys` whichever ship it has.
    pub ahead: Vec<Held>,
    pub meter: Meter,
    /// When its last post was noted.
    pub heard_at: i64,
    pub paused_since: Option<i64>,
    pub is_left_behind: bool,
}

impl Pilot {
    /// A seat that has just been taken. It is paused until its player's first post, as their page may yet have to load.
    pub(super) fn seated(now: i64) -> Self {
        Self { is_seated: true, heard_at: now, paused_since: Some(now), ..Self::default() }
    }

    /// How many ticks it is ahead of the world.
    pub(super) fn lead(&self) -> u64 {
        self.ahead.iter().map(|held| u64::from(held.ticks)).sum()
    }

    /// Takes the keys of its next ticks. Past those that it has sent, it holds none.
    pub(super) fn take(&mut self, ticks: usize) -> Vec<Held> {
        let mut inputs: Vec<Held> = Held::each_tick(&self.ahead).collect();
        self.ahead.clear();
        for held in inputs.iter().skip(ticks) {
            held.append_to(&mut self.ahead);
        }
        inputs.resize(ticks, Held::IDLE);
        inputs
    }

    /// Marks the seat as neither paused nor left behind.
    pub(super) fn resume(&mut self) {
        self.paused_since = None;
        self.is_left_behind = false;
    }

    pub fn presence(&self, now: i64) -> Presence {
        if !self.is_seated {
            Presence::Invited
        } else if self.is_left_behind {
            Presence::LeftBehind
        } else if self.paused_since.is_some() {
            Presence::Paused
        } else if now - self.heard_at > AWAY_MILLIS {
            Presence::Away
        } else {
            Presence::Playing
        }
    }

    /// Whether the game has to wait for it.
    pub(super) fn is_awaited(&self, now: i64) -> bool {
        !matches!(self.presence(now), Presence::Playing | Presence::LeftBehind)
    }

    /// Since when it has been paused or away.
    pub(super) fn absent_since(&self, now: i64) -> Option<i64> {
        match self.presence(now) {
            Presence::Paused => self.paused_since,
            Presence::Away => Some(self.heard_at),
            Presence::Invited | Presence::Playing | Presence::LeftBehind => None,
        }
    }
}

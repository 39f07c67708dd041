//! Format 2 of a game of Space Invasion, as postcard: format 1, and what the site keeps beside it. Never edit it.

use serde::{Deserialize, Serialize};

use super::v1;

#[derive(Serialize, Deserialize)]
pub struct SeatedGame {
    pub game: v1::Invaders,
    pub crew: Option<Crew>,
    pub broadcast_key: Option<u64>,
    pub referee: Referee,
    pub is_pause_declared: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Crew {
    pub pilots: [Pilot; 2],
    pub key: u64,
    pub is_halted: bool,
    pub countdown_ends_at: i64,
    pub sequel: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Pilot {
    pub is_seated: bool,
    pub ahead: Vec<v1::Held>,
    pub meter: Meter,
    pub heard_at: i64,
    pub paused_since: Option<i64>,
    pub is_left_behind: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Meter {
    pub last_move_at: Option<i64>,
    pub credit: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Referee {
    pub marks: Vec<Mark>,
    pub countdown_due_by: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub ticks: i64,
    pub unpaused_millis: i64,
}

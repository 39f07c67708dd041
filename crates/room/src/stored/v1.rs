//! Format 1 of the room's parts. Once it is released, never edit it.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Status {
    pub deadline: Option<i64>,
    pub closes_at: i64,
    pub has_ended: bool,
    pub is_locked: bool,
    pub barred: Vec<Nickname>,
    pub last_seat: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Seat {
    pub id: u32,
    pub nickname: Nickname,
    pub team: Option<u8>,
    pub is_released: bool,
    pub attendance: Attendance,
    pub browser: Option<String>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Attendance {
    #[default]
    Joined,
    Expected,
    Away,
    Arrived,
}

#[derive(Serialize, Deserialize)]
pub struct Nickname {
    pub text: String,
    pub key: String,
}

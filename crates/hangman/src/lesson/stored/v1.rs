//! Format 1 of a room's plan, its stage and each of its seats, as JSON. Once it is released, never edit it.

pub use parlour_room::stored::v1::Nickname;
use serde::{Deserialize, Serialize};

pub use crate::stored::v1::{Figure, Phrase, Round};

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub style: Style,
    pub title: String,
    pub phrases: Vec<Phrase>,
    pub alphabet: (String, String),
    pub figure: Figure,
    pub seconds: Option<u32>,
    pub teams: u8,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Style {
    Race,
    Together,
    Homework,
}

#[derive(Serialize, Deserialize)]
pub struct Stage {
    pub round: usize,
    pub deadline: Option<i64>,
    pub closes_at: i64,
    pub has_ended: bool,
    pub is_locked: bool,
    pub is_round_open: bool,
    pub shared: Option<Round>,
    pub last_seat: u32,
    pub last_ticket: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Pupil {
    pub seat: u32,
    pub nickname: Nickname,
    pub team: Option<u8>,
    pub is_released: bool,
    pub marks: Vec<Option<Mark>>,
    pub board: Option<Board>,
    pub vote: Option<Attempt>,
    pub ticket: u32,
    pub dealt: usize,
    pub practised: usize,
}

/// The score, the misses, how much was found and the outcome. A seat can have hundreds, so they have no names.
#[derive(Serialize, Deserialize)]
pub struct Mark(pub i32, pub u16, pub u8, pub Option<Outcome>);

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Serialize, Deserialize)]
pub struct Board {
    pub phrase: usize,
    pub round: Round,
    pub is_practice: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Attempt {
    Letter(String),
    Phrase(String),
}

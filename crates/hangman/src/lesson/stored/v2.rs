//! Format 2 of a room's plan, its stage and each of its seats, as JSON. Once it is released, never edit it.

use parlour_room::stored::v1::Attendance;
use serde::{Deserialize, Serialize};

use super::v1;

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub style: v1::Style,
    pub title: String,
    pub phrases: Vec<v1::Phrase>,
    pub alphabet: (String, String),
    pub figure: v1::Figure,
    pub seconds: Option<u32>,
    pub teams: u8,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test: Option<SpellingTest>,
}

#[derive(Serialize, Deserialize)]
pub struct SpellingTest {
    pub clues: Vec<Option<String>>,
    pub capitals_count: bool,
    pub has_practice_first: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Stage {
    pub stage: v1::Stage,
    pub barred: Vec<v1::Nickname>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepted: Vec<(usize, String)>,
}

#[derive(Serialize, Deserialize)]
pub struct Pupil {
    pub pupil: v1::Pupil,
    pub paid_places: Vec<usize>,
    #[serde(default, skip_serializing_if = "has_joined")]
    pub attendance: Attendance,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub browser: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub typed: Vec<Option<String>>,
}

fn has_joined(attendance: &Attendance) -> bool {
    *attendance == Attendance::Joined
}

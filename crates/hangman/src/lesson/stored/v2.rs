//! Format 2 of a room's stage and of its seats, as JSON. Once it is released, never edit it.

use parlour_room::stored::v1::Attendance;
use serde::{Deserialize, Serialize};

use super::v1;

#[derive(Serialize, Deserialize)]
pub struct Stage {
    pub stage: v1::Stage,
    pub barred: Vec<v1::Nickname>,
}

#[derive(Serialize, Deserialize)]
pub struct Pupil {
    pub pupil: v1::Pupil,
    pub paid_places: Vec<usize>,
    #[serde(default, skip_serializing_if = "has_joined")]
    pub attendance: Attendance,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub browser: Option<String>,
}

fn has_joined(attendance: &Attendance) -> bool {
    *attendance == Attendance::Joined
}

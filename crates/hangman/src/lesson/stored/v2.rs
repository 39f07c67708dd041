//! Format 2 of a room's stage and of its seats, as JSON. Once it is released, never edit it.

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
}

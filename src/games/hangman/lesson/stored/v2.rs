//! Format 2 of a room's seats, as JSON. Once it is released, never edit it.

use serde::{Deserialize, Serialize};

use super::v1;

#[derive(Serialize, Deserialize)]
pub struct Pupil {
    pub pupil: v1::Pupil,
    pub paid_places: Vec<usize>,
}

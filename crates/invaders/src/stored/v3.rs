//! Format 3 of a game of Space Invasion, as postcard: format 2, and how the game began. Once it is released, never
//! edit it.

use serde::{Deserialize, Serialize};

use super::v2;

#[derive(Serialize, Deserialize)]
pub struct SeatedGame {
    pub seated: v2::SeatedGame,
    pub first_wave: usize,
    pub is_in_contest: bool,
    pub inputs_digest: u64,
}

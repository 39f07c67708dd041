//! Format 2 of a game of hangman: format 1, with the version of its rules. Once it is released, never edit it.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Hangman {
    pub rules: Rules,
    #[serde(flatten)]
    pub game: super::v1::Hangman,
}

#[derive(Serialize, Deserialize)]
pub enum Rules {
    V1,
    V2,
}

//! Format 1 of a game of hangman, as JSON. It is released: never edit it.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Hangman {
    pub setup: Setup,
    pub round: Round,
    pub round_number: u32,
    pub max_score: Option<i64>,
    pub stopped: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub list: String,
    pub list_name: String,
    pub shuffle: Shuffle,
    pub mode: Mode,
    pub figure: Figure,
    pub nickname: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Shuffle {
    pub seed: u64,
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Ranked,
    Unranked,
    Challenge,
    Daily(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Gallows,
    Snowman,
}

#[derive(Serialize, Deserialize)]
pub struct Round {
    pub phrase: Phrase,
    pub language: String,
    pub guesses: Vec<Guess>,
    pub hint_shown: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Phrase {
    pub text: String,
    pub hint: Option<String>,
    pub category: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Guess {
    pub key: Option<char>,
    pub revealed: usize,
}

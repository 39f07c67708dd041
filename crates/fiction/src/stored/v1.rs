//! Format 1 of a reading of a story, as postcard. It is released: never edit it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Fiction {
    pub story_id: String,
    pub board: Option<String>,
    pub world: Vec<u16>,
    pub journey: Journey,
    pub playthroughs: u32,
    pub past: Vec<Step>,
    pub memory: Memory,
    pub text: String,
    pub recent: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Journey {
    pub playthrough: u32,
    pub turns: u32,
    pub visited: Vec<usize>,
    pub came_from: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub command: String,
    pub world: Vec<(usize, u16)>,
    pub journey: Journey,
}

/// A word, or `#12` for the thing with that number.
pub type Token = String;

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub pronouns: Pronouns,
    pub question: Option<Question>,
    pub last_command: Vec<Token>,
    pub slip: Option<(Vec<Token>, usize)>,
    pub hints: Option<(Option<usize>, u8)>,
}

#[derive(Serialize, Deserialize)]
pub struct Pronouns {
    pub it: Option<usize>,
    pub them: Vec<usize>,
    pub him: Option<usize>,
    pub her: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub command: Vec<Token>,
    pub gap: Range<usize>,
    pub choices: Vec<usize>,
    pub rest: Vec<Token>,
}

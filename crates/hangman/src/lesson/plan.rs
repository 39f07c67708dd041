//! What is fixed when a room is opened.

use parlour_core::dice::Seed;
use serde::{Deserialize, Serialize};

use crate::rules::Rules;
use crate::{Alphabet, Figure, Phrase, Round};

/// How a class plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RoomStyle)]
pub enum Style {
    /// Everyone has the same phrase, on a board of their own.
    Race,
    /// There is one board, and the guess with most votes is played.
    Together,
    /// Each goes through the phrases at their own pace.
    Homework,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 3] = [Self::Race, Self::Together, Self::Homework];

    /// The name in the API and the database.
    pub fn id(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Together => "together",
            Self::Homework => "homework",
        }
    }
}

/// A lesson's settings, with its own copy of its phrases, so that it outlives its list.
#[derive(Debug)]
pub struct Plan {
    /// How the class plays.
    pub style: Style,
    /// The list's name.
    pub title: String,
    /// One for each round.
    pub phrases: Vec<Phrase>,
    /// The whole list's, so that it gives no phrase away.
    pub alphabet: Alphabet,
    /// What the misses draw.
    pub figure: Figure,
    /// How long a round of a race lasts, or a vote.
    pub seconds: Option<u32>,
    /// How many teams there are. With none, everyone plays for themselves.
    pub teams: u8,
    /// Gives each pupil's homework an order of its own.
    pub seed: Seed,
}

impl Plan {
    /// A blank board for one of the phrases.
    pub(super) fn round_on(&self, phrase: usize) -> Option<Round> {
        // Named, so that later rules cannot change a room that is under way.
        Some(Round::under(Rules::V2, self.phrases.get(phrase)?.clone(), self.alphabet.language()))
    }
}

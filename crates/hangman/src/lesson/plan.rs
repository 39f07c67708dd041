//! What is fixed when a room is opened.

use parlour_core::dice::Seed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::Rules;
use crate::spelling::clue_for;
use crate::{Alphabet, Figure, Phrase, Round};

/// How a class plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RoomStyle")]
pub enum Style {
    /// Everyone has the same phrase, on a board of their own.
    Race,
    /// There is one board, and the guess with most votes is played.
    Together,
    /// Each goes through the phrases at their own pace.
    Homework,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Race, Self::Together, Self::Homework];

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|style| style.id() == id)
    }

    /// The name in the API and the database.
    pub const fn id(self) -> &'static str {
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
    pub style: Style,
    /// Its host's title, or else the list's name.
    pub title: String,
    /// One for each round.
    pub phrases: Vec<Phrase>,
    /// It is the whole list's alphabet, so that it gives no phrase away.
    pub alphabet: Alphabet,
    /// What the misses draw.
    pub figure: Figure,
    /// How long a round of a race lasts, or a vote.
    pub seconds: Option<u32>,
    /// How many teams there are. With none, everyone plays for themselves.
    pub teams: u8,
    /// Gives each pupil's homework an order of its own.
    pub seed: Seed,
    /// With this, each phrase is spelled in one go instead of being played as hangman.
    pub test: Option<SpellingTest>,
}

/// The settings of a spelling test.
#[derive(Debug)]
pub struct SpellingTest {
    /// One for each phrase. In homework, a word that has none is spoken by the pupil's browser.
    pub clues: Vec<Option<String>>,
    pub capitals_count: bool,
    /// Whether a class's pupils get its words to practise beforehand.
    pub has_practice_first: bool,
}

impl SpellingTest {
    /// The clue for each word of a test, which gives neither that word nor any other away.
    pub fn clues_for(phrases: &[Phrase]) -> Vec<Option<String>> {
        let words = || phrases.iter().map(|phrase| phrase.text.as_str());
        phrases.iter().map(|phrase| clue_for(&phrase.text, phrase.hint.as_deref(), words())).collect()
    }
}

impl Plan {
    /// A blank board for one of the phrases.
    pub(super) fn round_on(&self, phrase: usize) -> Option<Round> {
        let phrase = self.phrases.get(phrase)?.clone();
        // The rules are named, so that later ones cannot change a room that is under way.
        Some(Round::under(Rules::V2, phrase, self.alphabet.language()))
    }
}

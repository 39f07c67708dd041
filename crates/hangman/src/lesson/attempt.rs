//! A guess that has yet to be played, as a move and a vote both hold it.

use parlour_core::Refusal;

use crate::Round;

/// A guess, as it was typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    Letter(String),

    Phrase(String),
}

impl Attempt {
    pub(super) fn play_on(&self, round: &mut Round) -> Result<(), Refusal> {
        match self {
            Self::Letter(letter) => round.guess_letter(letter)?,
            Self::Phrase(phrase) => round.guess_phrase(phrase)?,
        };
        Ok(())
    }
}

//! What became of a guess, ready to be put into words in any language.

use crate::{POINTS_PER_PLACE, Round};

/// The result of one guess. A letter is as it is printed on its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The letter revealed some places.
    Found {
        letter: char,
        places: usize,
        points: i64,
    },
    /// The letter is not in the phrase.
    Absent(char),
    /// The letter had been tried before.
    Repeated(char),
    /// Another letter of its cluster had revealed it.
    AlreadyShowing(char),
    RightPhrase {
        points: i64,
    },
    WrongPhrase,
}

impl Verdict {
    /// The verdict on a round's last guess, if it has had any.
    pub(super) fn on(round: &Round) -> Option<Self> {
        let (guess, is_miss) = round.judged_guesses().last()?;
        let places = guess.revealed;
        let points = places as i64 * POINTS_PER_PLACE;
        let Some(key) = guess.key else {
            return Some(if is_miss { Self::WrongPhrase } else { Self::RightPhrase { points } });
        };
        let letter = round.language.label(key);
        let times_tried = round.guesses.iter().filter(|other| other.key == Some(key)).count();
        let verdict = if places > 0 {
            Self::Found { letter, places, points }
        } else if !is_miss {
            Self::AlreadyShowing(letter)
        } else if times_tried > 1 {
            Self::Repeated(letter)
        } else {
            Self::Absent(letter)
        };
        Some(verdict)
    }
}

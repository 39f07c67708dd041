//! What became of a guess, ready to be put into words in any language.

use crate::{POINTS_PER_PLACE, Round};

/// The result of one guess. A letter is as it is printed on its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The letter revealed some places.
    Found { letter: char, places: usize, points: i64 },
    /// The letter is not in the phrase.
    Absent(char),
    /// The letter had been tried before.
    Repeated(char),
    /// Another letter of its cluster had revealed it.
    AlreadyShowing(char),
    /// The whole phrase was right.
    RightPhrase { points: i64 },
    /// The whole phrase was wrong.
    WrongPhrase,
}

impl Verdict {
    /// The verdict on a round's last guess, if it has had any.
    pub(super) fn on(round: &Round) -> Option<Self> {
        let (guess, is_miss) = round.judged_guesses().last()?;
        let (places, points) = (guess.revealed, guess.revealed as i64 * POINTS_PER_PLACE);
        let is_repeat = round.guesses.iter().filter(|other| other.key == guess.key).count() > 1;
        Some(match guess.key.map(|key| round.language.label(key)) {
            None if is_miss => Self::WrongPhrase,
            None => Self::RightPhrase { points },
            Some(letter) if places > 0 => Self::Found { letter, places, points },
            Some(letter) if !is_miss => Self::AlreadyShowing(letter),
            Some(letter) if is_repeat => Self::Repeated(letter),
            Some(letter) => Self::Absent(letter),
        })
    }
}

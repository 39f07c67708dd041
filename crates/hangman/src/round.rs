//! One round: a hidden phrase, the guesses at it, and their score.

use parlour_core::Refusal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::Language;
use crate::rules::Rules;

/// What a guess earns for each place that it reveals.
pub const POINTS_PER_PLACE: i64 = 10;
/// What a guess costs when it reveals nothing.
pub const MISS_COST: i64 = 5;
/// The miss that loses the round.
pub const MAX_MISSES: usize = 7;
/// The longest that a phrase may be.
pub const MAX_PHRASE_CHARS: usize = 200;

/// An entry in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
// Every field is written, but a sender may leave out all but this one.
#[schemars(extend("required" = ["text"]))]
pub struct Phrase {
    /// What is to be guessed.
    pub text: String,
    /// A clue, shown on request.
    pub hint: Option<String>,
    /// What kind of thing it is, shown from the start.
    pub category: Option<String>,
}

impl Phrase {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), hint: None, category: None }
    }
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Every place was revealed.
    Won,
    /// The picture was completed first.
    Lost,
}

/// One grapheme of the phrase, as the player knows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// A letter still to be found.
    Hidden,
    /// A letter that a guess revealed.
    Found(String),
    /// A letter that was never found, shown because the round is lost.
    Missed(String),
    /// A space, digit or punctuation mark, shown from the start.
    Given(String),
}

impl Place {
    /// What is written in it, unless it is hidden.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Hidden => None,
            Self::Found(text) | Self::Missed(text) | Self::Given(text) => Some(text),
        }
    }
}

/// A guess, and how many places it revealed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Guess {
    /// The key pressed, or `None` for a try at the whole phrase.
    pub key: Option<char>,
    pub revealed: usize,
}

/// A round in progress or just ended.
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) phrase: Phrase,
    pub(super) language: Language,
    pub(super) guesses: Vec<Guess>,
    pub(super) hint_shown: bool,
    pub(super) rules: Rules,
}

impl Round {
    /// Opens a round with every letter hidden.
    pub fn new(phrase: Phrase, language: Language) -> Self {
        Self::under(Rules::default(), phrase, language)
    }

    /// Opens a round in a game that began under `rules`.
    pub(super) fn under(rules: Rules, phrase: Phrase, language: Language) -> Self {
        let phrase = Phrase { text: rules.lay_out(&phrase.text).into_owned(), ..phrase };
        Self { phrase, language, guesses: Vec::new(), hint_shown: false, rules }
    }

    /// Guesses one letter, and returns how many places it revealed. A repeat, or a letter that is not there, is a miss.
    pub fn guess_letter(&mut self, letter: &str) -> Result<usize, Refusal> {
        self.require_open()?;
        let mut graphemes = letter.trim().graphemes(true);
        let first_key = graphemes.next().and_then(|grapheme| self.language.key(grapheme));
        let has_more = graphemes.next().is_some();
        let (Some(key), false) = (first_key, has_more) else {
            return Err(Refusal::Invalid("Guess exactly one letter. Digits and punctuation are already shown.".into()));
        };
        let revealed = self.hidden_places().filter(|place| self.is_found_by(place, key)).count();
        self.guesses.push(Guess { key: Some(key), revealed });
        Ok(revealed)
    }

    /// Guesses the whole phrase, and returns how many places it revealed. A wrong guess is a miss.
    pub fn guess_phrase(&mut self, attempt: &str) -> Result<usize, Refusal> {
        self.require_open()?;
        // Room for the longest phrase, typed with decomposed accents or extra spaces.
        if attempt.chars().count() > 4 * MAX_PHRASE_CHARS {
            return Err(Refusal::Invalid(format!("No phrase is longer than {MAX_PHRASE_CHARS} characters.")));
        }
        if !attempt.graphemes(true).any(|place| self.language.key(place).is_some()) {
            return Err(Refusal::Invalid("A guess at the whole phrase needs at least one letter.".into()));
        }
        let attempt = self.rules.lay_out(attempt);
        let is_right = self.language.spelling(&attempt) == self.language.spelling(&self.phrase.text);
        let revealed = if is_right { self.hidden_places().count() } else { 0 };
        self.guesses.push(Guess { key: None, revealed });
        Ok(revealed)
    }

    /// The points so far, which may be below zero.
    pub fn score(&self) -> i64 {
        self.revealed_count() as i64 * POINTS_PER_PLACE - self.misses() as i64 * MISS_COST
    }

    pub fn misses(&self) -> usize {
        self.judged_guesses().filter(|&(_, is_miss)| is_miss).count()
    }

    /// How the round ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.misses() >= MAX_MISSES {
            Some(Outcome::Lost)
        } else if self.hidden_places().next().is_none() {
            Some(Outcome::Won)
        } else {
            None
        }
    }

    /// The phrase with `*` for each letter not found.
    pub fn pattern(&self) -> String {
        let shown = |place| if self.is_hidden(place) { "*" } else { place };
        self.phrase.text.graphemes(true).map(shown).collect()
    }

    /// Each place of the phrase, as the player may see it.
    pub fn places(&self) -> Vec<Place> {
        self.places_showing(self.outcome() == Some(Outcome::Lost))
    }

    /// Each place of the phrase. The letters that were not found stay hidden unless `shows_missed` is set.
    pub(super) fn places_showing(&self, shows_missed: bool) -> Vec<Place> {
        let describe = |place: &str| match (self.language.key(place), self.is_hidden(place)) {
            (None, _) => Place::Given(place.into()),
            (Some(_), false) => Place::Found(place.into()),
            (Some(_), true) if shows_missed => Place::Missed(place.into()),
            (Some(_), true) => Place::Hidden,
        };
        self.phrase.text.graphemes(true).map(describe).collect()
    }

    /// How much of the phrase has been found, out of 100.
    pub(super) fn percent_found(&self) -> u8 {
        let found = self.revealed_count();
        let total = found + self.hidden_places().count();
        (100 * found / total.max(1)) as u8
    }

    pub(super) fn show_hint(&mut self) -> Result<(), Refusal> {
        self.require_open()?;
        if self.phrase.hint.is_none() {
            return Err(Refusal::not_now("no_hint", "This phrase has no hint."));
        }
        self.hint_shown = true;
        Ok(())
    }

    /// Each guess, and whether it missed.
    pub(super) fn judged_guesses(&self) -> impl Iterator<Item = (&Guess, bool)> {
        self.guesses.iter().enumerate().map(|(index, guess)| (guess, self.is_miss(guess, &self.guesses[..index])))
    }

    /// A guess that reveals nothing is a miss, unless it is a new letter in a cluster that was showing already.
    fn is_miss(&self, guess: &Guess, earlier_guesses: &[Guess]) -> bool {
        if guess.revealed > 0 {
            return false;
        }
        let Some(key) = guess.key else { return true };
        let text = &self.phrase.text;
        // ASCII has no clusters, so most phrases need no search.
        if text.is_ascii() {
            return true;
        }
        let is_repeat = earlier_guesses.iter().any(|earlier| earlier.key == Some(key));
        is_repeat || !text.graphemes(true).any(|place| self.is_found_by(place, key))
    }

    fn revealed_count(&self) -> usize {
        self.guesses.iter().map(|guess| guess.revealed).sum()
    }

    fn is_found_by(&self, place: &str, key: char) -> bool {
        self.rules.keys(self.language, place).any(|own| own == key)
    }

    fn require_open(&self) -> Result<(), Refusal> {
        match self.outcome() {
            None => Ok(()),
            Some(_) => Err(Refusal::not_now("round_over", "This round is over. Start another round, or finish.")),
        }
    }

    fn is_hidden(&self, place: &str) -> bool {
        let mut keys = self.rules.keys(self.language, place).peekable();
        let is_letter = keys.peek().is_some();
        is_letter && !keys.any(|key| self.is_key_found(key))
    }

    /// Whether `key` has revealed a place, or the whole phrase has been guessed.
    fn is_key_found(&self, key: char) -> bool {
        let mut hits = self.guesses.iter().filter(|guess| guess.revealed > 0);
        hits.any(|hit| hit.key.is_none() || hit.key == Some(key))
    }

    fn hidden_places(&self) -> impl Iterator<Item = &str> {
        self.phrase.text.graphemes(true).filter(|place| self.is_hidden(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(phrase: &str, letters: &str) -> Round {
        let mut round = Round::new(Phrase::plain(phrase), Language::ENGLISH);
        for letter in letters.graphemes(true) {
            round.guess_letter(letter).unwrap();
        }
        round
    }

    #[test]
    fn a_letter_scores_once_for_each_place_it_fills() {
        let round = played("THE WIGGLES", "g");
        assert_eq!((round.pattern().as_str(), round.score()), ("*** **GG***", 20));
    }

    #[test]
    fn the_reference_rounds_score_85_and_5() {
        let won = played("THE WIGGLES", "IMOCTHEGWLS");
        let lost = played("MOJAVE DESERT", "IMOJXYNJQSZ");
        assert_eq!((won.outcome(), won.score()), (Some(Outcome::Won), 85));
        assert_eq!((lost.outcome(), lost.score()), (Some(Outcome::Lost), 5));
    }

    #[test]
    fn a_repeated_letter_is_a_miss_in_any_case_or_accent() {
        let round = played("Éclair", "eEé");
        assert_eq!((round.pattern().as_str(), round.misses(), round.score()), ("É*****", 2, 0));
    }

    #[test]
    fn a_letter_that_is_in_the_word_is_never_a_miss_unless_it_is_a_repeat_or_the_languages_own() {
        for (language, phrase, letters, pattern, misses) in [
            ("en", "ﬁsh", "i", "*i**", 0),
            ("nl", "ĳsbeer", "ji", "ij*****", 0),
            ("ar", "\u{fefb}م", "ا", "*ا*", 0),
            ("hi", "नमस्ते", "त", "**स्ते", 0),
            ("hi", "नमस्ते", "तस", "**स्ते", 0),
            ("hi", "नमस्ते", "तससत", "**स्ते", 2),
            ("ko", "한글", "ㄴㅏㅎ", "한*", 0),
            ("fr", "cœur", "eoœ", "*œ**", 0),
            ("da", "træ", "ae", "***", 2),
            ("de", "Fuß", "s", "***", 1),
            ("es", "año", "n", "***", 1),
        ] {
            let mut round = Round::new(Phrase::plain(phrase), Language::find(language).unwrap());
            for letter in letters.chars() {
                round.guess_letter(&letter.to_string()).unwrap();
            }
            assert_eq!((round.pattern().as_str(), round.misses()), (pattern, misses), "{letters} in {phrase}");
        }
    }

    #[test]
    fn what_is_not_one_letter_costs_nothing() {
        let mut round = played("OX", "");
        for guess in ["", " ", "7", "ox", "*", "🙂", "\u{301}"] {
            assert!(matches!(round.guess_letter(guess), Err(Refusal::Invalid(_))), "{guess}");
        }
        assert!(matches!(round.guess_phrase("?!"), Err(Refusal::Invalid(_))));
        assert_eq!(round.misses(), 0);
    }

    #[test]
    fn the_whole_phrase_scores_each_hidden_place_or_one_miss() {
        let mut round = played("Rock 'n' roll", "r");
        assert_eq!(round.guess_phrase("rock and roll"), Ok(0));
        assert_eq!(round.guess_phrase("ROCKN ROLL"), Ok(7));
        assert_eq!((round.outcome(), round.score(), round.misses()), (Some(Outcome::Won), 85, 1));
    }
}

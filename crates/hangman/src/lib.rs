//! Hangman: rounds of guessing a phrase, drawn from a list without repeats.

mod alphabet;
mod detection;
mod language;
pub mod lesson;
mod letters;
mod picture;
mod round;
mod rules;
mod shuffle;
pub mod spelling;
mod stored;
mod verdict;
mod view;

use parlour_core::digest::Digest;
use parlour_core::{Played, Refusal, Score};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

pub use alphabet::Alphabet;
pub use detection::{first_script, script_of};
pub use language::Language;
pub use letters::without_ligatures;
pub use picture::Figure;
pub use round::{MAX_MISSES, MAX_PHRASE_CHARS, MISS_COST, Outcome, POINTS_PER_PLACE, Phrase, Place, Round};
pub use shuffle::Shuffle;
pub use unicode_script::Script;
pub use verdict::Verdict;
pub use view::{RoundView, View};

/// The leaderboard for rounds on the built-in lists.
pub const BOARD: &str = "hangman";
/// The leaderboard for the daily phrase.
pub const DAILY_BOARD: &str = "hangman-daily";

/// A game of hangman: any number of rounds on one list.
#[derive(Clone, Debug)]
pub struct Hangman {
    setup: Setup,
    round: Round,
    round_number: u32,
    max_score: Option<i64>,
    stopped: bool,
}

/// What is fixed when a game starts.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The id of the list being played.
    pub list: String,
    /// The list's name when the game began.
    pub list_name: String,
    /// The order that the list's phrases come in.
    pub shuffle: Shuffle,
    pub mode: Mode,
    pub figure: Figure,
    /// The name that the list's owner sees beside the results.
    pub nickname: Option<String>,
}

/// The kinds of game, which differ in length and in where their scores count.
#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    /// Any number of rounds, which count on the leaderboard.
    Ranked,
    /// Any number of rounds, on an uploaded list or with a chosen seed.
    Unranked,
    /// One round, on a phrase that a friend typed or on a word that was dealt.
    Challenge,
    /// One round, on the phrase of this date.
    Daily(String),
}

/// What a player can do.
#[derive(Clone, Debug)]
pub enum Move {
    Letter(String),
    Phrase(String),
    /// Show the hint, at no cost.
    Hint,
    /// Begin another round, on the phrase at [`Hangman::next_position`].
    NextRound(Phrase),
    Finish,
}

impl Move {
    /// A guess from one line of input: a letter if it is a single one, or else the whole phrase.
    pub fn typed(line: &str) -> Self {
        let is_one_grapheme = line.graphemes(true).nth(1).is_none();
        if is_one_grapheme { Self::Letter(line.into()) } else { Self::Phrase(line.into()) }
    }
}

/// How a round ended, for the results that a list's owner sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundResult {
    /// The name that the player gave, if any.
    pub nickname: Option<String>,
    pub phrase: String,
    pub outcome: Outcome,
    pub score: i64,
    pub misses: usize,
}

impl Hangman {
    /// Replaces the nickname that its player gave, if they gave one.
    pub fn rename_player(&mut self, name: &str) {
        if let Some(nickname) = &mut self.setup.nickname {
            *nickname = name.to_owned();
        }
    }

    pub fn list_name_mut(&mut self) -> &mut String {
        &mut self.setup.list_name
    }

    /// Starts a game on `first`, the phrase that the shuffle puts first.
    pub fn new(setup: Setup, first: Phrase, alphabet: &Alphabet) -> Self {
        Self { setup, round: Round::new(first, alphabet.language()), round_number: 1, max_score: None, stopped: false }
    }

    /// Where in the list the next round's phrase is.
    pub fn next_position(&self) -> u32 {
        self.setup.shuffle.position(self.round_number)
    }

    /// Refuses if another round cannot begin now, which spares drawing a phrase for it.
    pub fn check_next_round(&self) -> Result<(), Refusal> {
        if self.is_finished() {
            return Err(Refusal::finished());
        }
        if self.round.outcome().is_none() {
            return Err(Refusal::not_now("round_open", "This round is still open. Win or lose it first."));
        }
        Ok(())
    }

    /// The latest round's phrase, found or not, which no view may show early.
    pub fn phrase(&self) -> &str {
        &self.round.phrase.text
    }

    /// The same for two rounds in which the same letters were tried in the same order.
    pub fn guesses_digest(&self) -> Digest {
        let mut digest = Digest::EMPTY;
        for guess in &self.round.guesses {
            match guess.key {
                Some(key) => digest.add(&u32::from(key).to_le_bytes()),
                // A try at the whole phrase is not kept, and is like another only on the same phrase.
                None => digest.add(self.phrase().as_bytes()),
            }
        }
        digest
    }

    /// What became of the latest round's last guess.
    pub fn verdict(&self) -> Option<Verdict> {
        Verdict::on(&self.round)
    }

    /// Whether the player has chosen to stop.
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    fn has_one_round(&self) -> bool {
        matches!(self.setup.mode, Mode::Challenge | Mode::Daily(_))
    }

    fn next_round(&mut self, phrase: Phrase, alphabet: &Alphabet) -> Result<(), Refusal> {
        self.check_next_round()?;
        self.round = Round::under(self.round.rules, phrase, alphabet.language());
        self.round_number += 1;
        Ok(())
    }

    fn score_if_over(&mut self) -> Played<RoundResult> {
        let Some(outcome) = self.round.outcome() else { return Played::without_history() };
        let points = self.round.score();
        self.max_score = self.max_score.max(Some(points));
        let board = match self.setup.mode {
            Mode::Ranked => Some(BOARD.to_owned()),
            Mode::Daily(_) => Some(DAILY_BOARD.to_owned()),
            Mode::Unranked | Mode::Challenge => None,
        };
        let result = RoundResult {
            nickname: self.setup.nickname.clone(),
            phrase: self.round.phrase.text.clone(),
            outcome,
            score: points,
            misses: self.round.misses(),
        };
        let needs_first_try = matches!(self.setup.mode, Mode::Daily(_));
        Played::Moved {
            entry: Some(result),
            scores: vec![Score { part: self.round_number, points, board, needs_first_try }],
        }
    }

    pub fn play(&mut self, alphabet: &Alphabet, action: Move) -> Result<Played<RoundResult>, Refusal> {
        if self.is_finished() {
            return Err(Refusal::finished());
        }
        match action {
            Move::Letter(letter) => {
                self.round.guess_letter(&letter)?;
                return Ok(self.score_if_over());
            }
            Move::Phrase(phrase) => {
                self.round.guess_phrase(&phrase)?;
                return Ok(self.score_if_over());
            }
            Move::Hint => self.round.show_hint()?,
            Move::NextRound(phrase) => self.next_round(phrase, alphabet)?,
            Move::Finish => self.stopped = true,
        }
        Ok(Played::without_history())
    }

    pub fn view(&self, alphabet: &Alphabet) -> View {
        View::of(self, alphabet)
    }

    pub fn is_finished(&self) -> bool {
        self.stopped || (self.has_one_round() && self.round.outcome().is_some())
    }

    /// The number of the latest round, once it is over and so has a score.
    pub fn scored_part(&self) -> Option<u32> {
        self.round.outcome().map(|_| self.round_number)
    }
}

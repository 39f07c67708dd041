//! What the player sees of a hangman game. The phrase is in it only once its round is over.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Alphabet, Figure, Hangman, Language, MAX_MISSES, MISS_COST, Mode, Outcome, Place, Round, Verdict};

/// A game of hangman, as its player sees it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "HangmanView")]
pub struct View {
    /// The id of the list.
    pub list: String,
    /// The list's name.
    pub list_name: String,
    /// The list's language.
    #[schemars(with = "String")]
    pub language: Language,
    /// The date, if this is a daily phrase.
    pub daily: Option<String>,
    /// Whether its scores count on a leaderboard.
    pub ranked: bool,
    /// The name that the list's owner sees.
    pub nickname: Option<String>,
    /// What the misses draw.
    pub figure: Figure,
    /// The best finished round.
    pub max_score: Option<i64>,
    /// What just happened.
    pub message: String,
    /// The letters on offer.
    pub keyboard: Vec<char>,
    /// The latest round.
    pub round: RoundView,
    /// For a daily phrase that has been played, a result to pass on that holds no letter of it.
    pub share: Option<String>,
}

/// A round, as its player sees it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RoundView {
    /// Counted from 1.
    pub number: u32,
    /// The phrase with `*` for each letter not found. In a spelling test it is empty until the word may be shown.
    pub pattern: String,
    /// The pattern, place by place.
    #[serde(skip)]
    pub places: Vec<Place>,
    /// The letters tried, in order.
    pub guessed: Vec<char>,
    /// Those of them that are in the phrase.
    pub found: Vec<char>,
    /// How many guesses revealed nothing.
    pub misses: usize,
    /// The miss that loses the round.
    pub max_misses: usize,
    /// The round's points.
    pub score: i64,
    /// The figure in ASCII.
    pub picture: String,
    /// What kind of thing the phrase is.
    pub category: Option<String>,
    /// Whether there is a hint to ask for.
    pub has_hint: bool,
    /// The hint, once asked for or once the round is over. In a spelling test it is the clue, from the start.
    pub hint: Option<String>,
    /// How the round ended.
    pub outcome: Option<Outcome>,
    /// The answer, once the round is over.
    pub phrase: Option<String>,
}

impl View {
    pub(super) fn of(game: &Hangman, alphabet: &Alphabet) -> Self {
        let daily = if let Mode::Daily(date) = &game.setup.mode { Some(date.clone()) } else { None };
        Self {
            list: game.setup.list.clone(),
            list_name: game.setup.list_name.clone(),
            language: alphabet.language(),
            share: daily.as_deref().and_then(|date| share(game, date)),
            daily,
            ranked: matches!(game.setup.mode, Mode::Ranked | Mode::Daily(_)),
            nickname: game.setup.nickname.clone(),
            figure: game.setup.figure,
            max_score: game.max_score,
            message: message(game),
            keyboard: alphabet.keys().chars().collect(),
            round: RoundView::of(&game.round, game.round_number, game.setup.figure),
        }
    }
}

impl RoundView {
    pub(super) fn of(round: &Round, number: u32, figure: Figure) -> Self {
        let phrase = &round.phrase;
        let outcome = round.outcome();
        let shows_hint = round.hint_shown || outcome.is_some();
        let hits = round.judged_guesses().filter(|&(_, is_miss)| !is_miss);
        let tried: indexmap::IndexSet<char> = round.guesses.iter().filter_map(|guess| guess.key).collect();
        Self {
            number,
            pattern: round.pattern(),
            places: round.places(),
            guessed: tried.into_iter().collect(),
            found: hits.filter_map(|(guess, _)| guess.key).collect(),
            misses: round.misses(),
            max_misses: MAX_MISSES,
            score: round.score(),
            picture: figure.draw(round.misses()),
            category: phrase.category.clone(),
            has_hint: phrase.hint.is_some(),
            hint: if shows_hint { phrase.hint.clone() } else { None },
            outcome,
            phrase: outcome.is_some().then(|| phrase.text.clone()),
        }
    }
}

/// The terminal's text: the picture, the pattern and the message.
impl fmt::Display for View {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let round = &self.round;
        writeln!(out, "{}\n\n{}\n", round.picture, round.pattern)?;
        if let Some(category) = &round.category {
            writeln!(out, "Category: {category}")?;
        }
        if let Some(hint) = &round.hint {
            writeln!(out, "Hint: {hint}")?;
        }
        write!(out, "Score: {}   Misses: {} of {}", round.score, round.misses, round.max_misses)?;
        if !round.guessed.is_empty() {
            write!(out, "   Tried:")?;
            for &key in &round.guessed {
                write!(out, " {}", self.language.label(key))?;
            }
        }
        writeln!(out, "\n{}", self.message)
    }
}

fn message(game: &Hangman) -> String {
    if game.stopped {
        return match game.max_score {
            Some(best) => format!("Your best round scored {best}. Thank you for playing!"),
            None => "No round was finished, so there is no score. Thank you for playing!".into(),
        };
    }
    let round = &game.round;
    let Some(verdict) = game.verdict().map(in_words) else { return "Guess a letter.".into() };
    let result = match round.outcome() {
        None => return verdict,
        Some(Outcome::Won) => "You won!",
        Some(Outcome::Lost) => "That was your last miss.",
    };
    let next = if game.is_finished() { "Thank you for playing!" } else { "Play again?" };
    format!("{verdict} {result} It was “{}”, and the round scored {}. {next}", round.phrase.text, round.score())
}

fn in_words(verdict: Verdict) -> String {
    match verdict {
        Verdict::WrongPhrase => format!("No, that is not it: -{MISS_COST}."),
        Verdict::RightPhrase { points } => format!("Yes, that is it: +{points}."),
        Verdict::AlreadyShowing(letter) => format!("{letter} is there, and was showing already."),
        Verdict::Repeated(letter) => format!("You had already tried {letter}: -{MISS_COST}."),
        Verdict::Absent(letter) => format!("{letter} was not found: -{MISS_COST}."),
        Verdict::Found { letter, places: 1, points } => format!("{letter} was found: +{points}."),
        Verdict::Found { letter, places, points } => format!("{letter} was found {places} times: +{points}."),
    }
}

fn share(game: &Hangman, date: &str) -> Option<String> {
    let result = match game.round.outcome()? {
        Outcome::Won => "solved",
        Outcome::Lost => "not solved",
    };
    let score = game.round.score();
    let misses = game.round.misses();
    let squares: String = game.round.judged_guesses().map(|(_, is_miss)| if is_miss { '⬛' } else { '🟩' }).collect();
    Some(format!("Parlour daily {date}: {result}, {score} points, {misses}/{MAX_MISSES} misses\n{squares}"))
}

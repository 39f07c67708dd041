//! What a game, a pupil's page and a projector all show: the phrase, the keyboard, and the verdict on a guess.

use askama::Template;
use askama::filters::HtmlSafe;
use parlour_hangman::{Figure, Language, MAX_PHRASE_CHARS, MISS_COST, Outcome, Place, RoundView, Verdict};

use crate::base::failure::{Failure, Kind};
use crate::base::locale::Message;
use crate::web::frame::Frame;
use crate::web::language::Localized;

/// The figure and the phrase, drawn as chalk on a slate.
#[derive(Template)]
#[template(path = "hangman/phrase_board.html")]
pub struct PhraseBoard<'a> {
    pub frame: &'a Frame,
    pub language: Language,
    /// What is drawn, if anything is, and after how many misses.
    pub figure: Option<(Figure, usize)>,
    pub places: &'a [Place],
    pub category: Option<&'a str>,
    pub hint: Option<&'a str>,
    pub is_won: bool,
}

impl HtmlSafe for PhraseBoard<'_> {}

impl<'a> PhraseBoard<'a> {
    pub fn of(frame: &'a Frame, round: &'a RoundView, language: Language, figure: Figure) -> Self {
        Self {
            frame,
            language,
            figure: Some((figure, round.misses)),
            places: &round.places,
            category: round.category.as_deref(),
            hint: round.hint.as_deref(),
            is_won: round.outcome == Some(Outcome::Won),
        }
    }

    /// The places, word by word, with each run of digits and marks kept whole so that it reads in its own direction.
    fn words(&self) -> Vec<Vec<Place>> {
        let join = |run: &[Place]| match run {
            [Place::Given(_), ..] => Place::Given(run.iter().filter_map(Place::text).collect()),
            _ => run[0].clone(),
        };
        let are_given = |one: &Place, next: &Place| matches!((one, next), (Place::Given(_), Place::Given(_)));
        self.split_at_spaces().map(|word| word.chunk_by(are_given).map(join).collect()).collect()
    }

    fn split_at_spaces(&self) -> impl Iterator<Item = &[Place]> {
        self.places.split(|place| place.text() == Some(" "))
    }

    /// The step of the stylesheet at which the longest word fits on a line.
    fn fit(&self) -> usize {
        let longest = self.split_at_spaces().map(<[Place]>::len).max().unwrap_or(0);
        [8, 12, 16, 22].into_iter().find(|&step| longest <= step).unwrap_or(30)
    }

    /// The pattern, for a screen reader.
    fn spoken(&self) -> String {
        let blank = self.frame.locale.text(&Message::new("slate-blank"));
        let space = self.frame.locale.text(&Message::new("slate-space"));
        let mut spoken: Vec<&str> = Vec::new();
        for place in self.places {
            spoken.push(match place.text() {
                None => &blank,
                Some(" ") => &space,
                Some(text) => text,
            });
        }
        spoken.join(", ")
    }

    /// The figure, for a screen reader.
    fn drawn(&self) -> Localized {
        let mut names = Vec::new();
        if let Some((figure, misses)) = self.figure {
            for part in figure.parts().into_iter().take(misses) {
                let message = Message::new("slate-part").with("part", part.replace(' ', "-"));
                names.push(self.frame.locale.text(&message));
            }
        }
        if names.is_empty() {
            return self.frame.say("slate-nothing-drawn");
        }
        self.frame.say("slate-drawn").with("parts", names.join(", "))
    }
}

/// The keyboard of an open round.
#[derive(Template)]
#[template(path = "hangman/keyboard.html")]
pub struct Keyboard<'a> {
    pub frame: &'a Frame,
    pub language: Language,
    pub keys: &'a [char],
    pub round: &'a RoundView,
    /// What the form says of the board that it was drawn for.
    pub version: String,
    /// The key that has been voted for.
    pub chosen: Option<&'a str>,
}

impl HtmlSafe for Keyboard<'_> {}

impl Keyboard<'_> {
    /// The class of a key that has been tried, and what is said of it.
    fn tried(&self, key: &char) -> Option<(&'static str, Localized)> {
        let (class, message) = match (self.round.guessed.contains(key), self.round.found.contains(key)) {
            (false, _) => return None,
            (true, true) => ("found", "key-found"),
            (true, false) => ("missed", "key-missed"),
        };
        Some((class, self.frame.say(message).with("letter", self.language.label(*key))))
    }

    fn is_chosen(&self, key: &char) -> bool {
        self.chosen.is_some_and(|chosen| chosen.chars().eq([*key]))
    }
}

/// `ltr` or `rtl`.
pub fn direction(language: &Language) -> &'static str {
    if language.is_right_to_left() { "rtl" } else { "ltr" }
}

/// What is said of a guess.
pub fn verdict_message(verdict: Verdict) -> Message {
    let on = |key, letter: char| Message::new(key).with("letter", letter);
    match verdict {
        Verdict::Found { letter, places, points } => {
            on("verdict-found", letter).with("count", places).with("points", points)
        }
        Verdict::Absent(letter) => on("verdict-absent", letter).with("cost", MISS_COST),
        Verdict::Repeated(letter) => on("verdict-repeated", letter).with("cost", MISS_COST),
        Verdict::AlreadyShowing(letter) => on("verdict-showing", letter),
        Verdict::RightPhrase { points } => Message::new("verdict-right").with("points", points),
        Verdict::WrongPhrase => Message::new("verdict-wrong").with("cost", MISS_COST),
    }
}

/// A guess's refusal, as its page says it. The rules give their reasons only in English.
pub fn about_guess(failure: Failure, is_phrase: bool) -> Failure {
    match (failure.kind, is_phrase) {
        (Kind::Invalid, true) => {
            failure.with_message(Message::new("error-phrase").with("most", MAX_PHRASE_CHARS)).about("phrase")
        }
        (Kind::Invalid, false) => failure.with_message(Message::new("error-letter")),
        _ => failure,
    }
}

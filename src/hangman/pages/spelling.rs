//! What the pages of a spelling test and of practice share: the field for an answer, and its correction.

use askama::Template;
use askama::filters::HtmlSafe;
use parlour_hangman::spelling::{Difference, Marking, Run};
use parlour_hangman::{Language, MAX_PHRASE_CHARS};

use super::board::direction;
use crate::base::failure::Failure;
use crate::base::locale::Message;
use crate::web::frame::Frame;

#[derive(Template)]
#[template(path = "hangman/spelling/field.html")]
pub struct AnswerField<'a> {
    pub frame: &'a Frame,
    pub language: Language,
    pub accents: &'a [char],
}

/// A spelling, with the letters that differ from another's marked.
#[derive(Template)]
#[template(path = "hangman/spelling/marked_text.html")]
pub struct MarkedText {
    pub language: Language,
    pub runs: Vec<Run>,
}

/// An answer beside its word.
#[derive(Template)]
#[template(path = "hangman/spelling/correction.html")]
pub struct Correction<'a> {
    frame: &'a Frame,
    is_right: bool,
    word: MarkedText,
    /// There is none if no answer was given.
    typed: Option<MarkedText>,
}

impl HtmlSafe for AnswerField<'_> {}
impl HtmlSafe for MarkedText {}
impl HtmlSafe for Correction<'_> {}

impl AnswerField<'_> {
    /// The capitals of those accented letters that have one.
    fn capitals(&self) -> Vec<char> {
        let capital_of = |letter: &char| letter.to_uppercase().to_string().parse().ok();
        self.accents.iter().filter_map(capital_of).filter(|capital: &char| capital.is_uppercase()).collect()
    }
}

impl<'a> Correction<'a> {
    pub fn new(frame: &'a Frame, marking: Marking, word: &str, typed: Option<&str>, is_right: bool) -> Self {
        let difference = Difference::between(typed.unwrap_or(word), word, marking);
        let marked = |runs| MarkedText { language: marking.language, runs };
        Self { frame, is_right, word: marked(difference.word), typed: typed.map(|_| marked(difference.typed)) }
    }

    /// A right answer differs from its word if the teacher has accepted another spelling.
    fn differs(&self) -> bool {
        let runs = self.typed.iter().flat_map(|typed| &typed.runs);
        runs.chain(&self.word.runs).any(|run| run.differs)
    }
}

/// Puts the refusal of an answer into a pupil's words.
pub fn about_answer(failure: Failure) -> Failure {
    failure.with_message(Message::new("error-answer")).about("phrase")
}

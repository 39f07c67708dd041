//! What a gradebook is told of a lesson.

use super::Lesson;
use super::plan::Style;
use super::pupil::Pupil;
use crate::Round;

/// A phrase that is over for a pupil.
#[derive(Debug, PartialEq)]
pub struct FinishedPhrase {
    /// The phrase's place in the plan.
    pub phrase: usize,
    pub is_found: bool,
    /// Their answer in a test. In hangman it is their guesses, for as long as their board is the one for this phrase.
    pub guesses: Option<String>,
}

impl Lesson {
    pub fn has_started(&self, pupil: &Pupil) -> bool {
        let is_being_tested = self.is_test() && self.stage.is_round_open && pupil.seat.is_present();
        is_being_tested || pupil.dealt > 0 || pupil.marks.iter().any(Option::is_some)
    }

    /// Whether a pupil who has started has nothing left to play.
    pub fn has_finished(&self, pupil: &Pupil) -> bool {
        match self.plan.style {
            Style::Homework => self.is_done(pupil),
            Style::Race | Style::Together => self.has_ended() || self.phrases_revealed() == self.plan.phrases.len(),
        }
    }

    /// How many phrases a mark is out of. A live lesson may be left before its last round.
    pub fn phrases_that_count(&self) -> usize {
        if self.stage.round > 0 { self.stage.round } else { self.plan.phrases.len() }
    }

    /// A live phrase counts once its round is over, and one of homework once the pupil has won or lost it.
    pub fn answers_of(&self, pupil: &Pupil) -> Vec<FinishedPhrase> {
        let mut answers = Vec::new();
        for phrase in 0..self.phrases_revealed() {
            let Some(mark) = pupil.mark(phrase) else { continue };
            if self.plan.style == Style::Homework && mark.outcome.is_none() {
                continue;
            }
            let board = pupil.board.as_ref().filter(|board| board.phrase == phrase && !board.is_practice);
            let typed = pupil.typed(phrase).map(str::to_owned);
            let guesses = typed.or_else(|| board.map(|board| guesses_in(&board.round)));
            answers.push(FinishedPhrase { phrase, is_found: mark.is_won(), guesses });
        }
        answers
    }
}

/// A round does not keep what a wrong try at the whole phrase said, so that is a question mark.
fn guesses_in(round: &Round) -> String {
    let words = round.guesses.iter().map(|guess| match guess.key {
        Some(key) => key.to_string(),
        None if guess.revealed > 0 => round.phrase.text.clone(),
        None => "?".to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}

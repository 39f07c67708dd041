//! One word of a sitting: looking at it, typing it, and seeing how that went.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::Language;
use parlour_hangman::spelling::accented_letters;
use parlour_practice::{Queue, SITTING_WORDS, Stage};
use serde::Deserialize;

use super::PATH;
use crate::base::failure::{Kind, Result};
use crate::base::player::Player;
use crate::hangman::pages::board::direction;
use crate::hangman::pages::spelling::{AnswerField, Correction, about_answer};
use crate::hangman::practice::answering::answer;
use crate::hangman::practice::deck::{Deck, PracticeWord};
use crate::web::extract::{Id, Query};
use crate::web::frame::{Frame, render};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_next_word).service(show_word).service(take_answer);
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    /// The word is shown.
    Look,
    /// It has been shown, and is now hidden.
    Write,
    /// It is asked for by its clue or by its sound.
    Recall,
    /// The answer is shown beside it.
    Check,
}

#[derive(Deserialize)]
struct AtStep {
    step: Step,
}

#[derive(Template)]
#[template(path = "hangman/practice/word.html")]
struct WordPage<'a> {
    frame: &'a Frame,
    deck: &'a Deck,
    queue: Queue,
    word: &'a PracticeWord,
    step: Step,
    language: Language,
    clue: Option<String>,
    accents: Vec<char>,
}

impl WordPage<'_> {
    fn path(&self) -> String {
        word_path(&self.word.row.id)
    }

    /// What is shown under the word. A whole hint could give away a word of a test that is under way.
    fn hint(&self) -> Option<&String> {
        if self.deck.has_withheld_words() { self.clue.as_ref() } else { self.word.row.hint.as_ref() }
    }

    fn field(&self) -> AnswerField<'_> {
        AnswerField { frame: self.frame, language: self.language, accents: &self.accents }
    }

    fn is_right(&self) -> bool {
        self.word.typed.as_ref().is_some_and(|typed| self.word.marking().is_right(typed, &self.word.row.word))
    }

    fn correction(&self) -> Correction<'_> {
        let PracticeWord { row, typed, .. } = self.word;
        Correction::new(self.frame, self.word.marking(), &row.word, typed.as_deref(), self.is_right())
    }

    /// How many words of this sitting are done with, and how many it has.
    fn sitting(&self) -> (usize, usize) {
        let Queue { due, answered, is_at_break, .. } = &self.queue;
        let begun = due.iter().filter_map(|&index| self.deck.words[index].progress);
        let missed = begun.filter(|progress| progress.was_answered_on(self.deck.today)).count();
        let has_begun_another = *is_at_break && self.step != Step::Check;
        let answered = if has_begun_another { 0 } else { *answered };
        (answered.saturating_sub(missed), SITTING_WORDS.min(answered + due.len() - missed).max(1))
    }
}

fn word_path(id: &str) -> String {
    format!("{PATH}/words/{id}")
}

fn show(frame: Frame, deck: &Deck, word: &PracticeWord, step: Step) -> Result<HttpResponse> {
    let frame = &frame.translated().live();
    let language = word.marking().language;
    let accents = accented_letters(language, [word.row.word.as_str()]);
    render(frame, &WordPage { frame, deck, queue: deck.queue(), word, step, language, clue: deck.clue(word), accents })
}

fn back_to_overview(frame: &Frame) -> Result<HttpResponse> {
    Ok(frame.site.settings.links.redirect(PATH))
}

#[get("/practice/next")]
async fn show_next_word(frame: Frame) -> Result<HttpResponse> {
    let Some(player) = &frame.viewer else { return back_to_overview(&frame) };
    let deck = Deck::of(&frame.site, player.id).await?;
    let Some(word) = deck.next(&deck.queue()) else { return back_to_overview(&frame) };
    let step = if word.is_shown_first(deck.today) { Step::Look } else { Step::Recall };
    show(frame, &deck, word, step)
}

/// Back may lead here for a word that is done with, or that is another pupil's.
#[get("/practice/words/{id}")]
async fn show_word(frame: Frame, id: Id, Query(at): Query<AtStep>) -> Result<HttpResponse> {
    let Some(player) = &frame.viewer else { return back_to_overview(&frame) };
    let deck = Deck::of(&frame.site, player.id).await?;
    let Ok(word) = deck.word(&id) else { return back_to_overview(&frame) };
    show(frame, &deck, word, if word.is_due(deck.today) { at.step } else { Step::Check })
}

#[post("/practice/words/{id}")]
async fn take_answer(frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
    let has_looked = frame.form.has("looked");
    match answer(&frame.site, &player, &id, frame.form.text("phrase"), has_looked).await {
        Ok(_) => Ok(frame.site.settings.links.redirect(&format!("{}?step=check", word_path(&id)))),
        Err(failure) if failure.kind == Kind::NotFound => back_to_overview(&frame),
        Err(failure) if failure.kind == Kind::Invalid => {
            let deck = Deck::of(&frame.site, player.id).await?;
            let step = if has_looked { Step::Write } else { Step::Recall };
            show(frame.refusing(about_answer(failure)), &deck, deck.word(&id)?, step)
        }
        Err(failure) => Err(failure),
    }
}

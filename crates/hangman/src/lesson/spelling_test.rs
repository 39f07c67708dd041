//! A lesson that is a spelling test: one answer to each word, for one mark or none.

use std::cmp::Reverse;

use indexmap::IndexMap;
use parlour_core::Refusal;
use parlour_room::{PlayerId, Time};
use schemars::JsonSchema;
use serde::Serialize;

use super::Lesson;
use super::action::Action;
use super::attempt::Attempt;
use super::error::LessonError;
use super::plan::Style;
use super::pupil::{Mark, Pupil};
use crate::Outcome;
use crate::spelling::{Difference, Marking, answer_from};

/// How many other spellings a test can accept. They are stored with every move.
const MAX_ACCEPTED: usize = 100;

/// A spelling that is not the list's own, and how many pupils gave it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct GivenAnswer {
    pub typed: String,
    pub count: usize,
    /// Whether the host has counted it as right.
    pub accepted: bool,
}

impl Lesson {
    pub fn is_test(&self) -> bool {
        self.plan.test.is_some()
    }

    pub fn marking(&self) -> Marking {
        let capitals_count = self.plan.test.as_ref().is_some_and(|test| test.capitals_count);
        Marking { language: self.plan.alphabet.language(), capitals_count }
    }

    pub fn clue(&self, phrase: usize) -> Option<&str> {
        self.plan.test.as_ref()?.clues.get(phrase)?.as_deref()
    }

    /// Whether a word is sent to pupils' browsers before they answer, for those to speak.
    pub fn is_spoken(&self, phrase: usize) -> bool {
        self.is_test() && self.plan.style == Style::Homework && self.clue(phrase).is_none()
    }

    /// The place in the plan of the word that the host is to read out just now.
    pub fn word_to_dictate(&self) -> Option<usize> {
        self.latest_phrase().filter(|_| self.is_test() && self.stage.is_round_open)
    }

    /// The other spellings that were given for a word, the commonest first.
    pub fn other_spellings(&self, phrase: usize) -> Vec<GivenAnswer> {
        let marking = self.marking();
        let mut given: IndexMap<String, GivenAnswer> = IndexMap::new();
        for typed in self.roster.pupils().filter_map(|pupil| pupil.typed(phrase)) {
            let first = || GivenAnswer { typed: typed.to_owned(), count: 0, accepted: self.is_right(phrase, typed) };
            given.entry(marking.plain(typed)).or_insert_with(first).count += 1;
        }
        given.shift_remove(&marking.plain(&self.plan.phrases[phrase].text));
        // Ties go by the alphabet, since the order of the seats would point at who gave which.
        given.sort_by_cached_key(|plain, answer| (Reverse(answer.count), plain.clone()));
        given.into_values().collect()
    }

    /// The misspellings of the latest word that are fit to show a class, once its round is over.
    pub fn misspellings_to_show(&self) -> Vec<GivenAnswer> {
        let Some(phrase) = self.latest_phrase().filter(|_| !self.stage.is_round_open) else { return Vec::new() };
        let word = &self.plan.phrases[phrase].text;
        let mut answers = self.other_spellings(phrase);
        answers.retain(|answer| !answer.accepted && Difference::between(&answer.typed, word, self.marking()).is_near());
        answers
    }

    /// The place in the plan of the word that a pupil was given last.
    pub(super) fn word_of(&self, pupil: &Pupil) -> Option<usize> {
        match self.plan.style {
            Style::Homework => Some(self.phrase_dealt_to(pupil, pupil.dealt.checked_sub(1)?)),
            Style::Race | Style::Together => self.latest_phrase(),
        }
    }

    pub(super) fn perform_in_test(&mut self, player: PlayerId, action: &Action, now: Time) -> Result<(), LessonError> {
        match (action, self.plan.style) {
            (Action::NextRound, Style::Homework) => self.deal_word(player),
            (Action::NextRound, _) => self.begin_round(now),
            (Action::Reveal, Style::Race) => self.reveal(),
            (Action::Guess(Attempt::Phrase(typed)), _) => self.take_answer(player, typed),
            (Action::Guess(Attempt::Letter(_)), _) => {
                Err(Refusal::Invalid("A spelling test takes the whole word, as `phrase`.".into()).into())
            }
            (Action::Accept { phrase, typed, is_accepted }, _) => self.accept(*phrase, typed, *is_accepted),
            (Action::Reveal | Action::Hint | Action::Tally | Action::Practise, _) => Err(LessonError::WrongStyle),
        }
    }

    fn deal_word(&mut self, player: PlayerId) -> Result<(), LessonError> {
        let index = self.roster.index_of(player)?;
        self.roster.require_running()?;
        let pupil = self.roster.pupil(index);
        if self.has_open_homework(pupil) {
            return Err(LessonError::RoundOpen);
        }
        if pupil.dealt >= self.plan.phrases.len() {
            return Err(LessonError::NoneLeft);
        }
        self.roster.pupil_mut(index).dealt += 1;
        Ok(())
    }

    /// In class the answer is not marked until the round ends, or a right one would show the word to a neighbour.
    fn take_answer(&mut self, player: PlayerId, typed: &str) -> Result<(), LessonError> {
        let index = self.roster.index_of(player)?;
        let is_homework = self.plan.style == Style::Homework;
        self.roster.require_running()?;
        let phrase = self.word_of(self.roster.pupil(index)).ok_or(LessonError::NoRound)?;
        if self.roster.pupil(index).typed(phrase).is_some() {
            return Err(Refusal::not_now("round_over", "You have given your answer to this word.").into());
        }
        if !is_homework {
            self.require_round()?;
        }
        let answer = answer_from(typed, &self.plan.phrases[phrase].text)?;
        let answers = &mut self.roster.pupil_mut(index).typed;
        answers.resize(answers.len().max(phrase + 1), None);
        answers[phrase] = Some(answer);
        if is_homework {
            self.mark_word(index, phrase);
        }
        Ok(())
    }

    /// Marks the word of the round that is ending, for everyone who was there.
    pub(super) fn mark_dictated_word(&mut self) {
        let Some(phrase) = self.word_to_dictate() else { return };
        for index in 0..self.roster.len() {
            if self.roster.pupil(index).seat.is_present() {
                self.mark_word(index, phrase);
            }
        }
    }

    fn mark_word(&mut self, index: usize, phrase: usize) {
        let mark = match self.roster.pupil(index).typed(phrase) {
            Some(typed) if self.is_right(phrase, typed) => {
                Mark { score: 1, misses: 0, percent_found: 100, outcome: Some(Outcome::Won) }
            }
            Some(_) => Mark { score: 0, misses: 1, percent_found: 0, outcome: Some(Outcome::Lost) },
            None => Mark::default(),
        };
        if self.roster.pupil(index).mark(phrase) != Some(mark) {
            *self.roster.pupil_mut(index).mark_mut(phrase) = mark;
        }
    }

    fn is_right(&self, phrase: usize, typed: &str) -> bool {
        let marking = self.marking();
        let spelling = (phrase, marking.plain(typed));
        marking.is_right(typed, &self.plan.phrases[phrase].text) || self.stage.accepted.contains(&spelling)
    }

    /// It also goes for anyone who gives that spelling later.
    fn accept(&mut self, phrase: usize, typed: &str, is_accepted: bool) -> Result<(), LessonError> {
        if phrase >= self.phrases_revealed() {
            return Err(Refusal::Invalid("The results have no word at that place.".into()).into());
        }
        let answer = answer_from(typed, &self.plan.phrases[phrase].text)?;
        let spelling = (phrase, self.marking().plain(&answer));
        let accepted = &mut self.stage_mut().accepted;
        accepted.retain(|other| *other != spelling);
        if is_accepted {
            accepted.push(spelling);
        }
        if accepted.len() > MAX_ACCEPTED {
            return Err(Refusal::Invalid(format!("A test can accept {MAX_ACCEPTED} other spellings at most.")).into());
        }
        for index in 0..self.roster.len() {
            if self.roster.pupil(index).typed(phrase).is_some() {
                self.mark_word(index, phrase);
            }
        }
        Ok(())
    }
}

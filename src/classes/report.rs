//! All that a class knows of one pupil.

use indexmap::IndexMap;
use indexmap::IndexSet;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::Classes;
use super::marks::Task;
use super::roster::Pupil;
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::PlayerId;

/// A pupil's marks and words.
#[derive(Serialize, ToSchema)]
pub struct PupilReport {
    #[serde(flatten)]
    pub pupil: Pupil,
    /// Each assignment that was set for them, in this class or an earlier one, oldest first.
    pub marks: Vec<Task>,
    /// Each word that they have tried, in the order that they first met it.
    pub words: Vec<TriedWord>,
}

#[derive(Serialize, ToSchema)]
pub struct TriedWord {
    pub text: String,
    /// Oldest first.
    pub attempts: Vec<WordAttempt>,
}

#[derive(Serialize, ToSchema)]
pub struct WordAttempt {
    /// In a test it is their answer. In hangman it is their guesses, with `?` for a wrong try at the whole word.
    #[schema(required)]
    pub typed: Option<String>,
    pub correct: bool,
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    /// Whether it was in a spelling test.
    pub is_test: bool,
}

impl PupilReport {
    /// About the memory that many years' marks and words take, as they are read and as they are written.
    pub const BYTES: usize = 2 << 20;
}

impl TriedWord {
    pub fn times_missed(&self) -> usize {
        self.attempts.iter().filter(|attempt| !attempt.correct).count()
    }

    /// The wrong answers that they gave in tests, each once.
    pub fn misspellings(&self) -> IndexSet<&str> {
        let wrong = self.attempts.iter().filter(|attempt| attempt.is_test && !attempt.correct);
        wrong.filter_map(|attempt| attempt.typed.as_deref()).collect()
    }

    pub fn was_right_last_time(&self) -> bool {
        self.attempts.last().is_some_and(|attempt| attempt.correct)
    }
}

impl Classes {
    pub(super) async fn report(&self, pupil: Pupil) -> Result<PupilReport> {
        Ok(PupilReport { marks: self.tasks(pupil.id).await?, words: self.words_of(pupil.id).await?, pupil })
    }

    pub(super) async fn words_of(&self, pupil: PlayerId) -> Result<Vec<TriedWord>> {
        let mut words: IndexMap<String, Vec<WordAttempt>> = IndexMap::new();
        for answer in self.store.answers_of(pupil).await? {
            let attempt = WordAttempt {
                typed: answer.typed,
                correct: answer.correct,
                at: timestamp(answer.answered_at),
                is_test: answer.is_test,
            };
            words.entry(answer.word).or_default().push(attempt);
        }
        Ok(words.into_iter().map(|(text, attempts)| TriedWord { text, attempts }).collect())
    }
}

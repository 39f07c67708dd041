//! Which word comes next.

use crate::Day;
use crate::progress::Progress;

/// How many words make a sitting.
pub const SITTING_WORDS: usize = 10;
/// How many words of a learner's own lists are begun in a day. Each brings reviews with it for weeks.
pub const NEW_WORDS_A_DAY: usize = 20;

/// One of a learner's words.
#[derive(Clone, Copy)]
pub struct QueuedWord {
    /// A new word has none.
    pub progress: Option<Progress>,
    /// Whether a teacher has set it, in which case it does not wait for another day.
    pub is_set: bool,
}

/// A day's work.
#[derive(Debug)]
pub struct Queue {
    /// The places among the words of those that are due, the next one first.
    pub due: Vec<usize>,
    /// How many words of the present sitting have been answered, from 0 to [`SITTING_WORDS`].
    pub answered: usize,
    /// Whether this is a good place to stop: every word so far has been put right, and a sitting or the day is over.
    pub is_at_break: bool,
    /// The first day on which anything is due, which may be past.
    pub next_day: Option<Day>,
}

impl Queue {
    /// Reviews come first, then new words in the words' order. Missed words come again at the end of their sitting.
    pub fn of(words: &[QueuedWord], today: Day) -> Self {
        let begun: Vec<(usize, Progress)> =
            words.iter().enumerate().filter_map(|(index, word)| Some((index, word.progress?))).collect();
        let answered_today = begun.iter().filter(|(_, progress)| progress.was_answered_on(today)).count();
        let (mut missed, mut reviews): (Vec<_>, Vec<_>) = begun
            .into_iter()
            .filter(|(_, progress)| progress.due_on() <= today)
            .partition(|(_, progress)| progress.was_answered_on(today));
        missed.sort_by_key(|(_, progress)| progress.answered_at);
        reviews.sort_by_key(|(_, progress)| progress.due_on());
        let places = |words: Vec<(usize, Progress)>| Vec::from_iter(words.into_iter().map(|(index, _)| index));

        let mut due = places(reviews);
        due.extend(new_words(words, today));
        let is_sitting_full = answered_today > 0 && answered_today.is_multiple_of(SITTING_WORDS);
        let answered = if is_sitting_full { SITTING_WORDS } else { answered_today % SITTING_WORDS };
        let is_at_break = missed.is_empty() && (is_sitting_full || due.is_empty());
        let end_of_sitting = (SITTING_WORDS - answered).min(due.len());
        due.splice(end_of_sitting..end_of_sitting, places(missed));

        let day_of = |word: &QueuedWord| word.progress.map_or(today + 1, Progress::due_on);
        let next_day = if due.is_empty() { words.iter().map(day_of).min() } else { Some(today) };
        Self { due, answered, is_at_break, next_day }
    }
}

fn new_words(words: &[QueuedWord], today: Day) -> Vec<usize> {
    let is_begun_today = |word: &&QueuedWord| !word.is_set && word.progress.is_some_and(|it| it.started_on == today);
    let allowance = NEW_WORDS_A_DAY.saturating_sub(words.iter().filter(is_begun_today).count());
    let new = (0..words.len()).filter(|&index| words[index].progress.is_none());
    let (mut set, own): (Vec<usize>, Vec<usize>) = new.partition(|&index| words[index].is_set);
    set.extend(own.into_iter().take(allowance));
    set
}

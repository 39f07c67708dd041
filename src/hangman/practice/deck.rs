//! All of one player's words, gathered from wherever they come from.

use std::collections::HashSet;

use indexmap::IndexMap;
use parlour_hangman::Language;
use parlour_hangman::spelling::{Marking, clue_for};
use parlour_practice::{Day, PractisedDay, Progress, Queue, QueuedWord, Stage, streak};

use super::calendar::day_of;
use super::sources::{MAX_LIST_WORDS, lists_of, words_of_tests_with_no_class};
use crate::base::clock::{DAY, Millis};
use crate::base::failure::{Failure, Result};
use crate::base::player::PlayerId;
use crate::base::text;
use crate::classes::store::set_words::SetWord;
use crate::hangman::store::practice::{PracticeDayRow, PracticeWordRow};
use crate::web::site::Site;

/// A test's words can be practised from this long before it opens, so that a term can be set in advance.
const BEFORE_A_TEST: Millis = 7 * DAY;
/// A word that was missed longer ago than this, and never practised, is let go.
const MISSES_KEPT: Millis = 400 * DAY;
const ID_HEX_DIGITS: usize = 16;

pub struct Deck {
    /// By id. Those that have been practised come first, and then the new ones in the order that they are taught.
    pub words: IndexMap<String, PracticeWord>,
    /// The ids of the words that a teacher or one of the player's lists still has.
    wanted: HashSet<String>,
    /// Words that were practised, and have since been corrected or deleted where they came from.
    pub dropped: Vec<PracticeWord>,
    /// The words of the tests that the player is part-way through. They are in nothing that the player is shown.
    withheld: Vec<String>,
    /// The latest first.
    pub days: Vec<PracticeDayRow>,
    pub today: Day,
}

pub struct PracticeWord {
    pub row: PracticeWordRow,
    pub progress: Option<Progress>,
    /// The last answer in practice.
    pub typed: Option<String>,
}

/// How many words are at each stage.
#[derive(Clone, Copy, Default, serde::Serialize, utoipa::ToSchema)]
#[schema(as = PracticeCounts)]
pub struct Counts {
    /// They have not been practised yet.
    pub new: usize,
    pub learning: usize,
    /// They are expected to be remembered for a week or more.
    pub known: usize,
}

impl Counts {
    pub fn add(&mut self, stage: Stage) {
        match stage {
            Stage::New => self.new += 1,
            Stage::Learning => self.learning += 1,
            Stage::Known => self.known += 1,
        }
    }
}

fn language_of(code: &str) -> Language {
    Language::find(code).unwrap_or(Language::ENGLISH)
}

/// A word is one word whichever lists it is in. Its language is left out, since a short list's is only a guess.
fn id_of(word: &str) -> String {
    let plain = Marking { language: Language::ENGLISH, capitals_count: false }.plain(word);
    text::digest(plain)[..ID_HEX_DIGITS].to_owned()
}

impl PracticeWord {
    fn new(row: PracticeWordRow) -> Self {
        Self { row, progress: None, typed: None }
    }

    fn set(SetWord { word, hint, language, capitals_count }: SetWord) -> Self {
        let language = language.unwrap_or_default();
        Self::new(PracticeWordRow { id: id_of(&word), word, hint, language, capitals_count, list_id: None })
    }

    pub fn marking(&self) -> Marking {
        Marking { language: language_of(&self.row.language), capitals_count: self.row.capitals_count }
    }

    pub fn stage(&self) -> Stage {
        Stage::of(self.progress)
    }

    pub fn is_due(&self, today: Day) -> bool {
        self.progress.is_none_or(|progress| progress.due_on() <= today)
    }

    /// Whether it is shown before it is asked for: it is new, or has just been missed.
    pub fn is_shown_first(&self, today: Day) -> bool {
        self.progress.is_none_or(|progress| progress.is_missed && progress.was_answered_on(today))
    }
}

impl Deck {
    pub async fn of(site: &Site, player: PlayerId) -> Result<Self> {
        let mut deck = Self::without_own_lists(site, player).await?;
        let mut room = MAX_LIST_WORDS;
        for list in lists_of(site, player).await? {
            let phrases = site.lists().first_phrases(&list, room).await?;
            room -= phrases.len();
            for phrase in phrases {
                let row = PracticeWordRow {
                    id: id_of(&phrase.text),
                    word: phrase.text,
                    hint: phrase.hint,
                    language: list.edition.language.clone(),
                    capitals_count: false,
                    list_id: Some(list.id.clone()),
                };
                deck.add_from_list(row);
            }
        }
        if !deck.words.is_empty() {
            deck.withheld.extend(words_of_tests_with_no_class(site, player).await?);
        }
        deck.withhold();
        deck.drop_unwanted();
        Ok(deck)
    }

    /// The words that a pupil's teachers have set, with any that are being tested just now.
    pub async fn set_for(site: &Site, pupil: PlayerId) -> Result<Self> {
        let mut deck = Self::without_own_lists(site, pupil).await?;
        deck.drop_unwanted();
        Ok(deck)
    }

    async fn without_own_lists(site: &Site, player: PlayerId) -> Result<Self> {
        let store = &site.store;
        let now = store.clock.now();
        let days = store.practice_days(player).await?;
        let mut deck = Self {
            words: IndexMap::new(),
            wanted: HashSet::new(),
            dropped: Vec::new(),
            withheld: Vec::new(),
            days,
            today: day_of(&store.clock, now),
        };
        deck.add_practised(site, player).await?;
        for test_word in store.test_words_of(player, now + BEFORE_A_TEST).await? {
            if test_word.is_under_way {
                deck.withheld.push(test_word.word.word);
            } else {
                deck.add_set_word(PracticeWord::set(test_word.word));
            }
        }
        for miss in store.words_missed_by(player, now - MISSES_KEPT).await? {
            let word = deck.add_set_word(PracticeWord::set(miss.word));
            if let Some(progress) = word.progress.filter(|progress| progress.answered_at < miss.missed_at) {
                let day = day_of(&store.clock, miss.missed_at);
                word.progress = Some(progress.after_miss_elsewhere(day, miss.missed_at));
            }
        }
        Ok(deck)
    }

    /// A teacher's word stays in practice after its test, for as long as any of the pupil's work has it.
    async fn add_practised(&mut self, site: &Site, player: PlayerId) -> Result<()> {
        let practised = site.store.practised_words(player).await?;
        let mut still_set = HashSet::new();
        if practised.iter().any(|row| row.word.list_id.is_none()) {
            still_set.extend(site.store.words_set_for(player).await?);
        }
        for row in practised {
            if row.word.list_id.is_none() && still_set.contains(&row.word.word) {
                self.wanted.insert(row.word.id.clone());
            }
            let word = PracticeWord { progress: Some(row.progress()), typed: Some(row.typed), row: row.word };
            self.words.insert(word.row.id.clone(), word);
        }
        Ok(())
    }

    /// A word that the player has already becomes the teacher's, and keeps its progress.
    fn add_set_word(&mut self, new: PracticeWord) -> &mut PracticeWord {
        let mut row = new.row.clone();
        self.wanted.insert(row.id.clone());
        let word = self.words.entry(row.id.clone()).or_insert(new);
        row.hint = row.hint.or(word.row.hint.take());
        row.capitals_count |= word.row.capitals_count;
        word.row = row;
        word
    }

    /// A word follows the first list that has it, unless a teacher has set it.
    fn add_from_list(&mut self, row: PracticeWordRow) {
        if self.wanted.insert(row.id.clone()) {
            let word = self.words.entry(row.id.clone()).or_insert_with(|| PracticeWord::new(row.clone()));
            word.row = row;
        }
    }

    fn withhold(&mut self) {
        let withheld: HashSet<String> = self.withheld.iter().map(|word| id_of(word)).collect();
        self.words.retain(|id, _| !withheld.contains(id));
    }

    fn drop_unwanted(&mut self) {
        let unwanted = self.words.extract_if(.., |id, _| !self.wanted.contains(id));
        self.dropped = unwanted.map(|(_, word)| word).collect();
    }

    pub fn has_withheld_words(&self) -> bool {
        !self.withheld.is_empty()
    }

    pub fn word(&self, id: &str) -> Result<&PracticeWord> {
        self.words.get(id).ok_or_else(|| Failure::not_found("word in your practice"))
    }

    pub fn clue(&self, word: &PracticeWord) -> Option<String> {
        let secrets = self.withheld.iter().map(String::as_str);
        clue_for(&word.row.word, word.row.hint.as_deref(), secrets)
    }

    pub fn queue(&self) -> Queue {
        let queued = |word: &PracticeWord| QueuedWord { progress: word.progress, is_set: word.row.list_id.is_none() };
        Queue::of(&self.words.values().map(queued).collect::<Vec<_>>(), self.today)
    }

    pub fn next(&self, queue: &Queue) -> Option<&PracticeWord> {
        queue.due.first().map(|&index| &self.words[index])
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for word in self.words.values() {
            counts.add(word.stage());
        }
        counts
    }

    pub fn streak(&self) -> usize {
        let day = |row: &PracticeDayRow| PractisedDay { day: row.day, next_due_on: row.next_due_on };
        streak(&self.days.iter().map(day).collect::<Vec<_>>(), self.today)
    }
}

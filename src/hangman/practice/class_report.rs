//! Who in a class practises, and how well each word is known.

use std::cmp::Reverse;

use indexmap::IndexMap;
use jiff::civil::Date;
use parlour_practice::Day;
use serde::Serialize;
use utoipa::ToSchema;

use super::calendar::date_of;
use super::deck::{Counts, Deck};
use crate::base::failure::Result;
use crate::classes::Pupil;
use crate::classes::store::classes::ClassRow;
use crate::web::site::Site;

const WEEK: Day = 7;
/// How many words are gathered. Any that are met after these are passed over.
const MAX_WORDS: usize = 5000;
/// How many of those are given.
const SHOWN_WORDS: usize = 300;

/// A class's practice of the words that its teachers have set. Pupils' own lists are left out of the counts.
#[derive(Serialize, ToSchema)]
pub struct ClassPractice {
    /// By name.
    pub pupils: Vec<PupilsPractice>,
    /// Up to 300, with those that most pupils have yet to know first.
    pub words: Vec<WordsPractice>,
}

#[derive(Serialize, ToSchema)]
pub struct PupilsPractice {
    #[serde(flatten)]
    pub pupil: Pupil,
    #[schema(required, value_type = Option<String>, format = Date)]
    pub last_practised: Option<Date>,
    /// On how many of the last seven days they practised.
    pub days_this_week: usize,
    /// How many answers they gave on those days.
    pub answers_this_week: i64,
    pub streak: usize,
    pub words: Counts,
}

#[derive(Serialize, ToSchema)]
pub struct WordsPractice {
    pub text: String,
    /// How many pupils have it at each stage.
    pub pupils: Counts,
}

impl ClassPractice {
    /// About the memory that it takes to gather.
    pub const BYTES: usize = 4 << 20;

    pub async fn of(site: &Site, class: &ClassRow) -> Result<Self> {
        let mut pupils = Vec::new();
        let mut words: IndexMap<String, WordsPractice> = IndexMap::new();
        for pupil in site.classes().pupils(class).await? {
            let deck = Deck::set_for(site, pupil.id).await?;
            for (id, word) in &deck.words {
                if words.len() < MAX_WORDS || words.contains_key(id) {
                    let first = || WordsPractice { text: word.row.word.clone(), pupils: Counts::default() };
                    words.entry(id.clone()).or_insert_with(first).pupils.add(word.stage());
                }
            }
            let this_week: Vec<_> = deck.days.iter().filter(|row| row.day > deck.today - WEEK).collect();
            pupils.push(PupilsPractice {
                pupil,
                last_practised: deck.days.first().map(|row| date_of(row.day)),
                days_this_week: this_week.len(),
                answers_this_week: this_week.iter().map(|row| row.answers).sum(),
                streak: deck.streak(),
                words: deck.counts(),
            });
        }
        let mut words: Vec<WordsPractice> = words.into_values().collect();
        words.sort_by_cached_key(|word| (Reverse(word.pupils.new + word.pupils.learning), word.text.clone()));
        words.truncate(SHOWN_WORDS);
        Ok(Self { pupils, words })
    }
}

//! Making a lesson a spelling test.

use parlour_core::budget::Budget;
use parlour_hangman::lesson::{Plan, SpellingTest, Style};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::base::work::SHORT_JOB;
use crate::web::site::Site;

/// Every seat keeps an answer as long as each word, so this bounds a room's size.
const MAX_TEST_BYTES: usize = 6000;
/// How many of the words with no clue a refusal names.
const NAMED_WORDS: usize = 20;

/// What becomes of a word that has no clue.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unclued {
    /// It is not in the test.
    LeaveOut,
    /// The pupil's browser speaks it, so the pupil could find it in the page.
    Speak,
}

pub struct TestOptions {
    pub capitals_count: bool,
    pub has_practice_first: bool,
    pub unclued: Option<Unclued>,
}

impl TestOptions {
    pub async fn turn_into_test(&self, site: &Site, host: &Player, mut plan: Plan) -> Result<Plan> {
        if plan.phrases.iter().map(|phrase| phrase.text.len()).sum::<usize>() > MAX_TEST_BYTES {
            return Err(Failure::invalid_translatable(Message::new("error-test-too-long")));
        }
        let phrases = plan.phrases.clone();
        let job = move |_: &Budget| SpellingTest::clues_for(&phrases);
        let mut clues = site.work.run_growing(host.owner(), SHORT_JOB, job).await?.release();

        // In class the teacher reads every word out.
        if plan.style == Style::Homework && self.unclued != Some(Unclued::Speak) {
            let (clued, unclued): (Vec<_>, Vec<_>) =
                plan.phrases.into_iter().zip(clues).partition(|(_, clue)| clue.is_some());
            let can_go_without = self.unclued == Some(Unclued::LeaveOut) && !clued.is_empty();
            if !unclued.is_empty() && !can_go_without {
                return Err(lacking_clues(unclued.into_iter().map(|(phrase, _)| phrase.text).collect()));
            }
            (plan.phrases, clues) = clued.into_iter().unzip();
        }
        let Self { capitals_count, has_practice_first, .. } = *self;
        plan.test = Some(SpellingTest { clues, capitals_count, has_practice_first });
        Ok(plan)
    }
}

fn lacking_clues(mut words: Vec<String>) -> Failure {
    words.sort();
    if words.len() > NAMED_WORDS {
        words.truncate(NAMED_WORDS);
        words.push("…".to_owned());
    }
    let words = words.join(", ");
    let detail =
        format!("These words have no clue: {words}. Give them hints, or set `unclued` to `leave_out` or `speak`.");
    let message = Message::new("error-no-clues").with("words", &words);
    Failure::new(Kind::Invalid, "no_clues", detail).with_message(message).about("unclued")
}

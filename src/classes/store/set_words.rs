//! The words that a pupil has yet to learn, going by the work that is set for them.

use super::marks::WorkStatus;
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

/// How many words to practise a query gives at most: some years' worth.
const MAX_WORDS: i64 = 2000;
const MAX_WORDS_EVER: i64 = 20_000;

pub struct SetWord {
    pub word: String,
    pub hint: Option<String>,
    pub language: Option<String>,
    pub capitals_count: bool,
}
from_row!(SetWord { word, hint, language, capitals_count });

pub struct PupilsMiss {
    pub word: SetWord,
    /// The last time that they missed it.
    pub missed_at: Millis,
}
from_row!(PupilsMiss { missed_at } flatten { word });

/// A word of a test that a pupil has yet to finish.
pub struct TestWord {
    pub word: SetWord,
    pub is_under_way: bool,
}
from_row!(TestWord { is_under_way } flatten { word });

impl Store {
    /// The words that a pupil has missed since a time, the latest first.
    pub async fn words_missed_by(&self, pupil: PlayerId, since: Millis) -> Result<Vec<PupilsMiss>> {
        let query = sqlx::query_as(
            "SELECT word, language, MAX(hint) AS hint, MAX(capitals_count) AS capitals_count,
                 MAX(answered_at) AS missed_at
             FROM answers JOIN assignment_words USING (assignment, place) JOIN assignments ON number = assignment
             WHERE player_id = $1 AND correct = 0 AND answered_at >= $2
             GROUP BY word, language ORDER BY missed_at DESC, word LIMIT $3",
        );
        Ok(query.bind(pupil).bind(since).bind(MAX_WORDS).fetch_all(&self.readers).await?)
    }

    /// The words that have ever been set for a pupil, the latest first.
    pub async fn words_set_for(&self, pupil: PlayerId) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT word FROM marks JOIN assignment_words USING (assignment) WHERE player_id = $1
             ORDER BY assignment DESC LIMIT $2",
        );
        Ok(query.bind(pupil).bind(MAX_WORDS_EVER).fetch_all(&self.readers).await?)
    }

    /// The words of the tests that a pupil is part-way through, and then of those that open by a time and may be
    /// practised first. A live test is under way for all its pupils once it has begun, since they can still join it.
    pub async fn test_words_of(&self, pupil: PlayerId, opening_by: Millis) -> Result<Vec<TestWord>> {
        let query = sqlx::query_as(
            "SELECT word, hint, language, capitals_count, is_under_way FROM (
                 SELECT assignment, language, capitals_count, has_practice_first, opens_at,
                     CASE WHEN status = $5 THEN 1 ELSE has_begun END AS is_under_way
                 FROM marks JOIN assignments ON number = assignment
                 WHERE player_id = $1 AND is_test = 1 AND status <> $6 AND closes_at > $2
             ) tests JOIN assignment_words USING (assignment)
             WHERE is_under_way = 1 OR (has_practice_first = 1 AND opens_at <= $3)
             ORDER BY is_under_way DESC, opens_at, assignment, word LIMIT $4",
        );
        let query = query.bind(pupil).bind(self.clock.now()).bind(opening_by).bind(MAX_WORDS);
        let query = query.bind(WorkStatus::Started as i64).bind(WorkStatus::Done as i64);
        Ok(query.fetch_all(&self.readers).await?)
    }
}

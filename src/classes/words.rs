//! The words that a class finds hardest.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Classes;
use super::store::classes::ClassRow;
use crate::base::clock::Millis;
use crate::base::failure::{Failure, Result};

/// As many as make a long list.
const HARDEST_WORDS: i64 = 30;

/// Some days, in the site's time zone.
#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Days {
    /// The first day. The default is the beginning.
    #[param(value_type = Option<String>, format = Date)]
    pub from: Option<Date>,
    /// The last day. The default is today.
    #[param(value_type = Option<String>, format = Date)]
    pub to: Option<Date>,
}

/// A word that somebody has missed.
#[derive(Serialize, ToSchema)]
pub struct HardWord {
    pub text: String,
    #[schema(required)]
    pub hint: Option<String>,
    #[schema(required)]
    pub category: Option<String>,
    /// The code of its list's language.
    #[schema(required)]
    pub language: Option<String>,
    /// How many times it was tried.
    pub attempts: i64,
    /// How many of those were wrong.
    pub missed: i64,
}

impl Classes {
    /// The words that were missed most often in some days, the hardest first.
    pub async fn hardest_words(&self, class: &ClassRow, days: Days) -> Result<Vec<HardWord>> {
        if days.from.zip(days.to).is_some_and(|(from, to)| from > to) {
            return Err(Failure::invalid("The first day comes after the last.").about("from"));
        }
        let start = days.from.and_then(|day| self.start_of(day)).unwrap_or(0);
        let end = days.to.and_then(|day| self.start_of(day.saturating_add(1.days()))).unwrap_or(Millis::MAX);
        let rows = self.store.hardest_words(&class.id, start..end, HARDEST_WORDS).await?;
        let words = rows.into_iter().map(|row| HardWord {
            text: row.word.word,
            hint: row.word.hint,
            category: row.word.category,
            language: row.language,
            attempts: row.attempts,
            missed: row.missed,
        });
        Ok(words.collect())
    }

    /// There is none for a day at the very ends of the calendar.
    fn start_of(&self, day: Date) -> Option<Millis> {
        let midnight = day.to_zoned_datetime(self.store.clock.zone()).ok()?;
        Some(midnight.timestamp().as_millisecond())
    }
}

//! Times and dates. The server does not know where its reader is, so local time is UTC.

use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Span};

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
const MICROSECONDS: i64 = 1_000_000;

/// Since 1970.
#[derive(Clone, Copy)]
pub struct Time {
    seconds: i64,
    microseconds: u32,
}

impl Time {
    /// What a date is converted to if it is out of range.
    const INVALID: Self = Self { seconds: -1, microseconds: 0 };

    pub fn of_millis(millis: i64) -> Self {
        Self { seconds: millis.div_euclid(1000), microseconds: millis.rem_euclid(1000) as u32 * 1000 }
    }

    pub fn of_words([high, low, microseconds]: [u32; 3]) -> Self {
        Self { seconds: i64::from(high.cast_signed()) << 32 | i64::from(low), microseconds }
    }

    /// A simple time counts units of `factor` seconds.
    pub fn of_simple(time: u32, factor: u32) -> Self {
        Self { seconds: i64::from(time.cast_signed()) * i64::from(factor), microseconds: 0 }
    }

    /// A field may be out of its range, so that the thirteenth month is January of the next year.
    pub fn of_date(fields: [u32; 8]) -> Self {
        let [year, month, day, _weekday, hour, minute, second, microseconds] =
            fields.map(|field| i64::from(field.cast_signed()));
        let months = Span::new().try_months(12 * (year - 1970) + month - 1);
        let Ok(first_of_month) = months.and_then(|months| EPOCH.date().checked_add(months)) else {
            return Self::INVALID;
        };
        let into_month = (((day - 1) * 24 + hour) * 60 + minute) * 60 + second + microseconds.div_euclid(MICROSECONDS);
        Self {
            seconds: Date::duration_since(first_of_month, EPOCH.date()).as_secs() + into_month,
            microseconds: microseconds.rem_euclid(MICROSECONDS) as u32,
        }
    }

    pub fn words(self) -> [u32; 3] {
        [(self.seconds >> 32) as u32, self.seconds as u32, self.microseconds]
    }

    pub fn simple(self, factor: u32) -> u32 {
        self.seconds.checked_div_euclid(factor.into()).unwrap_or(0) as u32
    }

    pub fn date(self) -> [u32; 8] {
        let time = EPOCH.saturating_add(SignedDuration::from_secs(self.seconds));
        let weekday = time.weekday().to_sunday_zero_offset();
        let [month, day, weekday, hour, minute, second] =
            [time.month(), time.day(), weekday, time.hour(), time.minute(), time.second()].map(|field| field as u32);
        [time.year() as u32, month, day, weekday, hour, minute, second, self.microseconds]
    }
}

//! The days that practice counts in, which are the site's own.

use jiff::civil::{Date, date};
use jiff::{Timestamp, ToSpan};
use parlour_practice::Day;

use crate::base::clock::{Clock, Millis, days_since_1970};

const FIRST_DAY: Date = date(1970, 1, 1);

pub fn day_of(clock: &Clock, time: Millis) -> Day {
    days_since_1970(clock.local(time).date())
}

pub fn date_of(day: Day) -> Date {
    FIRST_DAY.saturating_add(day.clamp(0, 1_000_000).days())
}

pub fn start_of(clock: &Clock, day: Day) -> Timestamp {
    let midnight = date_of(day).to_zoned_datetime(clock.zone());
    midnight.map_or(Timestamp::MAX, |midnight| midnight.timestamp())
}

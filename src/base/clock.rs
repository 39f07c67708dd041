//! The time of day, as a value that tests can set.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::locked;

/// A time as it is stored: milliseconds since 1970.
pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const DAY: Millis = 24 * 60 * MINUTE;

pub fn days_since_1970(date: Date) -> i64 {
    date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24
}

pub fn timestamp(time: Millis) -> Timestamp {
    Timestamp::from_millisecond(time).unwrap_or_default()
}

/// The system's clock, unless it has been set. Clones tell the same time.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// Zero while it follows the system.
    stopped_at: Arc<AtomicI64>,
    /// `None` stands for UTC.
    zone: Arc<Mutex<Option<TimeZone>>>,
}

impl Clock {
    pub fn now(&self) -> Millis {
        match self.stopped_at.load(Ordering::Relaxed) {
            0 => Timestamp::now().as_millisecond(),
            time => time,
        }
    }

    /// The site's time zone.
    pub fn zone(&self) -> TimeZone {
        locked(&self.zone).clone().unwrap_or(TimeZone::UTC)
    }

    pub fn set_zone(&self, zone: TimeZone) {
        *locked(&self.zone) = Some(zone);
    }

    /// A stored time in the site's time zone.
    pub fn local(&self, time: Millis) -> ZonedDateTime {
        timestamp(time).to_zoned_datetime(self.zone())
    }

    pub fn today(&self) -> Date {
        self.local(self.now()).date()
    }

    /// Stops the clock at a time.
    #[cfg(test)]
    pub fn set(&self, time: Millis) {
        self.stopped_at.store(time, Ordering::Relaxed);
    }

    /// Stops the clock this much later.
    #[cfg(test)]
    pub fn advance(&self, by: Millis) {
        self.set(self.now() + by);
    }
}

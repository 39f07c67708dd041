//! The closing time that a teacher gives a room or an assignment.

use jiff::Timestamp;

use super::clock::{DAY, Millis};
use super::failure::{Failure, Result};
use super::locale::Message;

const LONGEST_DAYS: i64 = 366;

/// Refuses a closing time that has passed, or that is more than a year away.
pub fn check(closes_at: Timestamp, now: Millis) -> Result<Millis> {
    let time = closes_at.as_millisecond();
    if time <= now || time > now + LONGEST_DAYS * DAY {
        let refusal = Failure::invalid("`closes_at` is wrong: it must be in the future, and within a year.");
        return Err(refusal.with_message(Message::new("error-closing-time")).about("closes_at"));
    }
    Ok(time)
}

//! Dates and times as pages show them and forms take them, in the site's time zone.

use askama::filters::Safe;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::frame::Frame;
use crate::base::clock::{DAY, MINUTE, timestamp};
use crate::base::failure::{Failure, Result};
use crate::base::locale::Message;

impl Frame {
    /// The name of the site's zone.
    pub fn zone(&self) -> String {
        self.site.store.clock.zone().iana_name().unwrap_or("UTC").to_owned()
    }

    /// Whether the site has been given a zone. If not, a page's script puts times into the reader's own.
    pub fn has_zone(&self) -> bool {
        self.zone() != "UTC"
    }

    /// A date and time in the page's language, with its zone.
    pub fn time(&self, time: &Timestamp) -> Safe<String> {
        let written = self.local(time, &self.locale.text(&Message::new("time-format")));
        let zone_mark = if self.has_zone() { " data-set" } else { "" };
        Safe(format!(r#"<time datetime="{time}" dir="auto"{zone_mark}>{written}</time>"#))
    }

    /// A date and time in English, for a page that names the zone once.
    pub fn when(&self, time: &Timestamp) -> String {
        self.local(time, "%-d %b %Y, %H:%M")
    }

    /// A date in English.
    pub fn day(&self, time: &Timestamp) -> String {
        self.local(time, "%-d %b %Y")
    }

    /// What a field for a time is filled with: what was sent in it, or else the time on offer.
    pub fn time_value(&self, field: &str, offered: Option<Timestamp>) -> String {
        match offered {
            Some(time) if !self.form.has(field) => self.local(&time, "%Y-%m-%dT%H:%M"),
            _ => self.form.text(field).to_owned(),
        }
    }

    /// The start of this hour, a week from now. It is offered as a deadline.
    pub fn in_a_week(&self) -> Timestamp {
        let time = self.site.store.clock.now() + 7 * DAY;
        let minutes_past = i64::from(self.site.store.clock.local(time).minute());
        timestamp(time - time % MINUTE - minutes_past * MINUTE)
    }

    /// How many minutes ahead of UTC the page's script has said that a field's time is.
    pub fn offset_of(&self, field: &str) -> &str {
        self.form.text(&format!("{field}_offset"))
    }

    /// The time that was sent in a field, unless it was left empty. Without an offset it is in the site's zone.
    pub fn sent_time(&self, field: &'static str) -> Result<Option<Timestamp>> {
        if !self.form.has(field) {
            return Ok(None);
        }
        let read = || {
            let time: DateTime = self.form.text(field).parse()?;
            match self.offset_of(field).parse::<i16>() {
                Ok(minutes) => Offset::from_seconds(i32::from(minutes) * 60)?.to_timestamp(time),
                Err(_) => self.site.store.clock.zone().to_timestamp(time),
            }
        };
        let time = read().map_err(|_| Failure::invalid_translatable(Message::new("error-time")).about(field))?;
        Ok(Some(time))
    }

    fn local(&self, time: &Timestamp, pattern: &str) -> String {
        time.to_zoned_datetime(self.site.store.clock.zone()).strftime(pattern).to_string()
    }
}

//! Dates and times as pages show them, in the site's time zone.

use askama::filters::Safe;
use jiff::Timestamp;

use super::frame::Frame;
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

    fn local(&self, time: &Timestamp, pattern: &str) -> String {
        time.to_zoned_datetime(self.site.store.clock.zone()).strftime(pattern).to_string()
    }
}

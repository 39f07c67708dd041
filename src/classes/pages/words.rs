//! The words that a class finds hardest.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::base::failure::{Kind, Result};
use crate::classes::access::Teaching;
use crate::classes::store::classes::ClassRow;
use crate::classes::words::{Days, HardWord};
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};

/// The periods that are one click away, each by its length in days.
const SHORTCUTS: [(&str, i64); 3] = [("The last week", 7), ("The last 4 weeks", 28), ("The last 3 months", 91)];

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_words);
}

#[derive(Template)]
#[template(path = "classes/words.html")]
struct WordsPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    from: String,
    to: String,
    words: Vec<HardWord>,
    can_make_list: bool,
}

impl WordsPage<'_> {
    fn has_several_languages(&self) -> bool {
        self.words.iter().any(|word| word.language != self.words[0].language)
    }

    /// Each shortcut's name, and its first day.
    fn shortcuts(&self) -> [(&'static str, Date); 3] {
        let today = self.frame.site.store.clock.today();
        SHORTCUTS.map(|(name, days)| (name, today.saturating_sub((days - 1).days())))
    }
}

#[get("/classes/{id}/words")]
async fn show_words(frame: Frame, Teaching(_, class): Teaching, Query(days): Query<Days>) -> Result<HttpResponse> {
    let mut frame = frame.live();
    let words = match frame.site.classes().hardest_words(&class, days).await {
        Err(failure) if failure.kind == Kind::Invalid => {
            frame.refusal = Some(failure);
            Vec::new()
        }
        words => words?,
    };
    let written = |day: Option<Date>| day.map(|day| day.to_string()).unwrap_or_default();
    let has_list_maker = frame.site.assignment_kinds().any(|kind| kind.info().makes_lists);
    let can_make_list = has_list_maker && frame.require_uploader().is_ok();
    let page = WordsPage {
        frame: &frame,
        class: &class,
        from: written(days.from),
        to: written(days.to),
        words,
        can_make_list,
    };
    render(&frame, &page)
}

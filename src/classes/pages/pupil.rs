//! One pupil's page, which is fit to print for their parents.

use std::cmp::Reverse;

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use jiff::Timestamp;

use super::chart::{self, MarksChart};
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::text::MAX_NICKNAME_CHARS;
use crate::classes::access::Teaching;
use crate::classes::marks::{Task, percentage};
use crate::classes::report::{PupilReport, TriedWord};
use crate::classes::roster::Pupil;
use crate::classes::store::classes::ClassRow;
use crate::web::frame::{Frame, render_filled};
use crate::web::notice::Notice;
use crate::web::stream::Streamed;

/// How many of the words that they miss are shown.
const MISSED_WORDS: usize = 40;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_pupil).service(change_pupil);
}

/// A class's id, and a pupil's.
type PupilInPath = web::Path<(String, String)>;

#[derive(Template)]
#[template(path = "classes/pupil.html")]
struct PupilPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    report: &'a PupilReport,
    chart: Option<MarksChart<'a>>,
    today: Timestamp,
}

impl PupilPage<'_> {
    /// What has been opened to them, the latest first.
    fn tasks(&self) -> Vec<&Task> {
        self.report.marks.iter().rev().filter(|task| task.assignment.has_opened).collect()
    }

    fn average(&self) -> Option<i64> {
        percentage(self.report.marks.iter().filter_map(|task| task.mark.settled(&task.assignment)))
    }

    fn count(&self, test: fn(&Task) -> bool) -> usize {
        self.report.marks.iter().filter(|task| test(task)).count()
    }

    fn done_count(&self) -> usize {
        self.count(|task| task.mark.is_done())
    }

    fn missing_count(&self) -> usize {
        self.count(|task| task.mark.missing)
    }

    /// Those that they still got wrong last time come first, and then the most often missed.
    fn missed_words(&self) -> Vec<&TriedWord> {
        let mut words: Vec<_> = self.report.words.iter().filter(|word| word.times_missed() > 0).collect();
        words.sort_by_key(|word| (word.was_right_last_time(), Reverse(word.times_missed())));
        words
    }
}

async fn show(frame: Frame, teacher: &Player, class: &ClassRow, pupil: Pupil) -> Result<HttpResponse> {
    let frame = &frame.live();
    let streamed = Streamed::admit_whole(&frame.site, teacher.owner(), PupilReport::BYTES).await?;
    let report = &frame.site.classes().report(pupil).await?;
    let today = timestamp(frame.site.store.clock.now());
    let page = PupilPage { frame, class, report, chart: MarksChart::of(&report.marks), today };
    render_filled(streamed, frame, &page, async |_, _| Ok(())).await
}

#[get("/classes/{id}/pupils/{pupil}")]
async fn show_pupil(frame: Frame, Teaching(teacher, class): Teaching, path: PupilInPath) -> Result<HttpResponse> {
    let pupil = frame.site.classes().pupil(&class, &path.1).await?;
    show(frame, &teacher, &class, pupil).await
}

#[post("/classes/{id}/pupils/{pupil}")]
async fn change_pupil(frame: Frame, Teaching(teacher, class): Teaching, path: PupilInPath) -> Result<HttpResponse> {
    let Frame { site, form, request, .. } = &frame;
    let pupil = site.classes().pupil(&class, &path.1).await?;
    let roster_path = format!("{}/pupils", class.path());
    if form.text("action") == "remove" {
        site.accounts().remove(pupil.id).await?;
        return Ok(Notice::Deleted.on(request, &roster_path));
    }
    match site.classes().rename_pupil(site.accounts(), &teacher, &class, pupil.id, form.text("name")).await {
        Ok(()) => Ok(Notice::Saved.on(request, &format!("{roster_path}/{}", pupil.id))),
        Err(failure) => show(frame.refusing(failure), &teacher, &class, pupil).await,
    }
}

//! One story that was handed in, laid out for its teacher: its map, its walkthrough's transcript, and its source.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use parlour_core::budget::Budget;
use parlour_fiction::{Map, Verdict};

use crate::base::failure::{Failure, Result};
use crate::base::work::{Lane, SHORT_JOB};
use crate::classes::access::OwnAssignment;
use crate::classes::store::classes::ClassRow;
use crate::stories::LoadedStory;
use crate::stories::drafts::walkthrough_of;
use crate::stories::homework::{Homework, Submission};
use crate::stories::hosting::TranscriptEntry;
use crate::stories::pages::story_map::MapDrawing;
use crate::stories::pages::styles::kind_class;
use crate::web::frame::{Frame, render};

/// A transcript is cut short after about this many bytes.
const MAX_TRANSCRIPT_BYTES: usize = 512 << 10;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_submission);
}

#[derive(Template)]
#[template(path = "stories/homework/reading.html")]
struct ReadingPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    homework: Homework,
    submission: Submission,
    map: MapDrawing,
    /// It is empty if the walkthrough takes too long to play.
    exchanges: Vec<TranscriptEntry>,
    source: String,
}

#[get("/assignments/{id}/submissions/{pupil}")]
async fn show_submission(frame: Frame, own: OwnAssignment) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let class = &own.class;
    let homework = Homework::of(site, own.assignment).await?;
    let submission = homework.submission_in_path(site, frame.request.match_info().query("pupil")).await?;

    let owner = own.teacher.owner();
    let loaded = site.stories().version(owner, &submission.version_id).await?;
    let LoadedStory::Toml(story) = &*loaded else { return Err(Failure::not_found("story in TOML")) };
    let map = MapDrawing::of(&Map::whole(story));
    let walkthrough = walkthrough_of(site.store.walkthrough(&submission.story).await?.lines())?;
    let story = story.clone();
    let play = move |budget: &Budget| walkthrough.transcript(&story, budget).unwrap_or_default();
    let mut exchanges = Vec::new();
    let mut bytes = 0;
    for exchange in site.work.run(owner, Lane::Short, SHORT_JOB, play).await?.release() {
        bytes += exchange.text.len();
        if bytes <= MAX_TRANSCRIPT_BYTES {
            exchanges.push(exchange.into());
        }
    }
    let source = site.store.story_version(&submission.version_id).await?.source;
    render(frame, &ReadingPage { frame, class, homework, submission, map, exchanges, source })
}

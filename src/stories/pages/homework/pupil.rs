//! A pupil's page about a story assignment: the brief, what they have handed in, and the teacher's comment.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use parlour_fiction::Verdict;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::stories::Format;
use crate::stories::homework::{Homework, Submission};
use crate::stories::store::versions::StoryRow;
use crate::web::extract::Id;
use crate::web::frame::{Frame, render};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_homework);
}

#[derive(Template)]
#[template(path = "stories/homework/pupil.html")]
struct HomeworkPage<'a> {
    frame: &'a Frame,
    homework: Homework,
    is_open: bool,
    submission: Option<Submission>,
    /// The pupil's own stories that the editor can open.
    stories: Vec<StoryRow>,
}

#[get("/assignments/{id}/submission")]
async fn show_homework(frame: Frame, pupil: Player, id: Id) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let homework = Homework::for_pupil(site, &pupil, &id).await?;
    let is_open = homework.assignment.check_open(site.store.clock.now()).is_ok();
    let submission = homework.submission(site, pupil.id).await?;
    let mut stories = site.stories().of(&pupil).await?;
    stories.retain(|story| Format::of(&story.format) == Format::Toml);
    render(frame, &HomeworkPage { frame, homework, is_open, submission, stories })
}

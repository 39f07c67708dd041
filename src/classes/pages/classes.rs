//! A teacher's classes, and the work that is set for one.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::base::clock::Millis;
use crate::base::failure::{Failure, Result};
use crate::classes::KindInfo;
use crate::classes::access::Teaching;
use crate::classes::managing::{MAX_CLASS_NAME_CHARS, require_teacher};
use crate::classes::store::assignments::AssignmentSummary;
use crate::classes::store::classes::ClassRow;
use crate::web::frame::{Frame, render};
use crate::web::links::leading_to;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_classes).service(show_class);
}

#[derive(Template)]
#[template(path = "classes/classes.html")]
struct ClassesPage<'a> {
    frame: &'a Frame,
    classes: Vec<ClassRow>,
    /// Why the viewer cannot make a class, if they cannot.
    obstacle: Option<Failure>,
}

#[derive(Template)]
#[template(path = "classes/class.html")]
struct ClassPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    kinds: Vec<KindInfo>,
    /// What has yet to close, soonest first.
    open: Vec<AssignmentSummary>,
    closed: Vec<AssignmentSummary>,
    pupil_count: usize,
    applicant_count: usize,
    now: Millis,
}

#[get("/classes")]
async fn show_classes(frame: Frame) -> Result<HttpResponse> {
    let Some(teacher) = frame.viewer.clone().filter(|viewer| !viewer.guest) else {
        return Ok(frame.site.settings.links.redirect(&leading_to(frame.way_to_an_account(), "/classes")));
    };
    teacher.refuse_pupil()?;
    let classes = frame.site.classes().of(&teacher).await?;
    let frame = &frame.live();
    render(frame, &ClassesPage { frame, classes, obstacle: require_teacher(&teacher).err() })
}

#[get("/classes/{id}")]
async fn show_class(frame: Frame, Teaching(_, class): Teaching) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let now = site.store.clock.now();
    let summaries = site.store.summaries_of_class(&class.id).await?;
    let (mut open, closed): (Vec<_>, Vec<_>) = summaries.into_iter().partition(|it| it.row.closes_at > now);
    open.reverse();
    let page = ClassPage {
        frame,
        class: &class,
        kinds: site.assignment_kinds().map(|kind| kind.info()).collect(),
        open,
        closed,
        pupil_count: site.classes().pupils(&class).await?.len(),
        applicant_count: site.classes().applicants(&class).await?.len(),
        now,
    };
    render(frame, &page)
}

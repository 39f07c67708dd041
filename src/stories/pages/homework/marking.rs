//! The teacher's table of stories, which is also one form for all their marks.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use parlour_fiction::Verdict;
use serde::Deserialize;

use crate::base::failure::Result;
use crate::base::text;
use crate::classes::access::OwnAssignment;
use crate::classes::store::classes::ClassRow;
use crate::stories::homework::submissions::MAX_COMMENT_CHARS;
use crate::stories::homework::{Homework, Submission};
use crate::stories::store::homework::Marking;
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

/// Each row has up to five fields, and a form can have only so many.
const ROWS: usize = 60;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_table).service(save_marks);
}

#[derive(Deserialize)]
struct Position {
    #[serde(default)]
    from: u16,
}

#[derive(Template)]
#[template(path = "stories/homework/marking.html")]
struct MarkingPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    homework: Homework,
    submissions: Vec<Submission>,
    /// The names of those who have handed nothing in.
    absent: Vec<String>,
    /// Where the rows that did not fit begin.
    next: Option<usize>,
}

impl MarkingPage<'_> {
    /// What a row's field holds: what was sent for it, if the form was refused, or else what is stored.
    fn value(&self, field: &str, row: &Submission, stored: impl ToString) -> String {
        self.frame.form.text_or(&format!("{field}_{}", row.id), stored)
    }

    fn mark(&self, row: &Submission) -> String {
        self.value("mark", row, row.mark.map(|mark| mark.to_string()).unwrap_or_default())
    }

    fn comment(&self, row: &Submission) -> String {
        self.value("comment", row, row.comment.as_deref().unwrap_or_default())
    }

    fn is_shelved(&self, row: &Submission) -> bool {
        let form = &self.frame.form;
        if form.has(&format!("shown_{}", row.id)) { form.has(&format!("shelved_{}", row.id)) } else { row.shelved }
    }

    /// Which copy a row shows, and what its fields held at first.
    fn shown(&self, row: &Submission) -> String {
        self.value("shown", row, format!("{} {}", row.story, digest(&row.marking())))
    }
}

fn digest(Marking { mark, comment, is_shelved, .. }: &Marking) -> String {
    text::digest(format!("{mark:?} {is_shelved} {}", comment.as_deref().unwrap_or_default()))
}

async fn show(frame: Frame, own: OwnAssignment, from: usize) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let class = &own.class;
    let homework = Homework::of(site, own.assignment).await?;
    let all = homework.submissions(site).await?;
    let mut pupils = site.classes().marks_at(class, &homework.assignment).await?;
    pupils.retain(|it| it.mark.is_set && all.iter().all(|submission| submission.id != it.pupil.id));
    let absent = pupils.into_iter().map(|it| it.pupil.name).collect();
    let next = (all.len() > from + ROWS).then_some(from + ROWS);
    let submissions = all.into_iter().skip(from).take(ROWS).collect();
    render(frame, &MarkingPage { frame, class, homework, submissions, absent, next })
}

#[get("/assignments/{id}/submissions")]
async fn show_table(frame: Frame, own: OwnAssignment, Query(position): Query<Position>) -> Result<HttpResponse> {
    show(frame, own, position.from.into()).await
}

#[post("/assignments/{id}/submissions")]
async fn save_marks(frame: Frame, own: OwnAssignment, Query(position): Query<Position>) -> Result<HttpResponse> {
    match save(&frame, &own).await {
        Ok(()) => {
            let path = format!("{}/submissions?from={}", own.assignment.path(), position.from);
            Ok(Notice::Saved.on(&frame.request, &path))
        }
        Err(failure) if failure.is_passing() => Err(failure),
        Err(failure) => show(frame.refusing(failure), own, position.from.into()).await,
    }
}

/// Saves only the rows that were changed on this page, so that what a colleague has marked meanwhile stays.
async fn save(frame: &Frame, own: &OwnAssignment) -> Result<()> {
    let Frame { site, form, .. } = frame;
    let homework = Homework::of(site, own.assignment.clone()).await?;
    let mut markings = Vec::new();
    for stored in homework.submissions(site).await? {
        let field = |name: &str| form.text(&format!("{name}_{}", stored.id));
        let Some((story, digest_shown)) = field("shown").split_once(' ') else { continue };
        let mark = match field("mark").trim() {
            "" => None,
            typed => Some(typed.parse().map_err(|_| homework.wrong_mark(&stored.name))?),
        };
        let mut marking = homework.marking(&stored.name, mark, field("comment"), !field("shelved").is_empty())?;
        let is_confirmed = !field("stands").is_empty();
        marking.is_for_earlier_copy = stored.marked_earlier && mark == stored.mark && !is_confirmed;
        if is_confirmed || digest(&marking) != digest_shown {
            markings.push((stored.id, story, marking));
        }
    }
    Ok(site.store.put_markings(homework.assignment.number, &markings).await?)
}

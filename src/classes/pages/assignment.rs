//! One assignment: who has done it, and its title and times.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use jiff::Timestamp;

use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::classes::access::OwnAssignment;
use crate::classes::assignments::{AssignmentChange, MAX_TITLE_CHARS};
use crate::classes::kinds::AssignmentLinks;
use crate::classes::marks::{Assignment, MarkedPupil};
use crate::classes::store::assignments::WordRow;
use crate::classes::store::classes::ClassRow;
use crate::web::extract::Id;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_assignment).service(change_assignment);
}

#[derive(Template)]
#[template(path = "classes/assignment.html")]
struct AssignmentPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    assignment: Assignment,
    kind_name: &'static str,
    can_reopen: bool,
    links: Option<AssignmentLinks>,
    pupils: Vec<MarkedPupil>,
    words: Vec<WordRow>,
}

impl AssignmentPage<'_> {
    fn not_started(&self) -> Vec<&MarkedPupil> {
        self.pupils.iter().filter(|pupil| pupil.mark.is_set && !pupil.mark.has_started()).collect()
    }

    fn offered_deadline(&self) -> Option<Timestamp> {
        Some(if self.assignment.closed { self.frame.in_a_week() } else { self.assignment.closes_at })
    }

    /// Whether homework can be set afresh for one pupil, if need be by opening it again.
    fn allows_tries(&self) -> bool {
        !self.assignment.live && self.allows_deadline()
    }

    fn allows_deadline(&self) -> bool {
        !self.class.is_archived() && (self.can_reopen || !self.assignment.closed)
    }

    /// A lesson that is over has nothing left to show the class.
    fn screen(&self) -> Option<&str> {
        let is_over = self.assignment.live && self.assignment.closed;
        self.links.as_ref()?.screen.as_deref().filter(|_| !is_over)
    }
}

async fn show(frame: Frame, own: &OwnAssignment) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let OwnAssignment { class, assignment: row, .. } = own;
    let page = AssignmentPage {
        frame,
        class,
        assignment: Assignment::of(row, site.store.clock.now()),
        kind_name: site.classes().kind_of(row).map_or("Homework", |kind| kind.name),
        can_reopen: site.classes().can_reopen(row),
        links: site.assignment_links(row),
        pupils: site.classes().marks_at(class, row).await?,
        words: site.store.assignment_words(row.number).await?,
    };
    render(frame, &page)
}

#[get("/assignments/{id}")]
async fn show_assignment(frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
    let site = frame.site.clone();
    // A teacher may well pass this page's address on to her class.
    if let Some(task) = site.classes().task_of(&player, &id).await? {
        let links = site.assignment_links(&task.row).ok_or_else(|| Failure::not_found("assignment"))?;
        return Ok(site.settings.links.redirect(&links.pupil));
    }
    let own = site.classes().own_assignment(&site, player, &id).await?;
    show(frame, &own).await
}

#[post("/assignments/{id}")]
async fn change_assignment(frame: Frame, own: OwnAssignment) -> Result<HttpResponse> {
    match act(&frame, &own).await {
        Err(failure) => show(frame.refusing(failure), &own).await,
        answer => answer,
    }
}

async fn act(frame: &Frame, own: &OwnAssignment) -> Result<HttpResponse> {
    let Frame { site, form, request, .. } = frame;
    let classes = site.classes();
    let mut notice = Notice::Saved;
    match form.text("action") {
        "change" => {
            let change = AssignmentChange {
                title: form.has("title").then(|| form.text("title").to_owned()),
                opens_at: frame.sent_time("opens_at")?,
                closes_at: frame.sent_time("closes_at")?,
            };
            classes.change_assignment(own, &change).await?;
        }
        "close" => classes.close_assignment(own).await?,
        action @ ("try" | "reopen_and_try") => {
            let pupil = classes.pupil(&own.class, form.text("pupil")).await?;
            if action == "reopen_and_try" {
                let change = AssignmentChange { closes_at: Some(frame.in_a_week()), ..AssignmentChange::default() };
                classes.change_assignment(own, &change).await?;
            }
            classes.give_another_try(own, pupil.id).await?;
            notice = Notice::AnotherTry;
        }
        "delete" => {
            classes.delete_assignment(own).await?;
            return Ok(Notice::Deleted.on(request, &own.class.path()));
        }
        _ => return Err(Failure::invalid("Press one of the page's buttons.")),
    }
    Ok(notice.on(request, &own.assignment.path()))
}

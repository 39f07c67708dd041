//! One class: who is in it, and handing it over.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::Pupil;
use crate::classes::store::assignments::AssignmentRow;
use crate::classes::store::classes::{ClassRow, TeacherRow};
use crate::web::extract::Id;
use crate::web::frame::{Frame, render};
use crate::web::moderation::player_handle;
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_class).service(hand_over);
}

#[derive(Template)]
#[template(path = "admin/class.html")]
struct ClassPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    teachers: Vec<TeacherRow>,
    pupils: Vec<Pupil>,
    assignments: Vec<AssignmentRow>,
}

async fn show(frame: Frame, class: &ClassRow) -> Result<HttpResponse> {
    let frame = &frame.live();
    let site = &frame.site;
    let teachers = site.classes().teachers(class).await?;
    let pupils = site.classes().pupils(class).await?;
    let assignments = site.store.assignments_of(&class.id).await?;
    render(frame, &ClassPage { frame, class, teachers, pupils, assignments })
}

#[get("/classes/{id}")]
async fn show_class(frame: Frame, id: Id) -> Result<HttpResponse> {
    let class = frame.site.classes().find(&id).await?;
    show(frame, &class).await
}

#[post("/classes/{id}")]
async fn hand_over(frame: Frame, admin: Player, id: Id) -> Result<HttpResponse> {
    let Frame { site, form, request, .. } = &frame;
    let class = site.classes().find(&id).await?;
    match site.as_admin(&admin).hand_over(&class, form.text("teacher"), form.has("keep")).await {
        Ok(()) => Ok(Notice::Saved.on(request, &format!("/admin/classes/{}", class.id))),
        Err(failure) => show(frame.refusing(failure), &class).await,
    }
}

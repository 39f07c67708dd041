//! A class's name, its teachers, and its end.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use jiff::Timestamp;

use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::classes::ARCHIVED_DAYS;
use crate::classes::access::Teaching;
use crate::classes::managing::{ClassSettings, MAX_CLASS_NAME_CHARS};
use crate::classes::store::classes::{ClassRow, TeacherRow};
use crate::web::frame::{Frame, render};
use crate::web::links::escaped;
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_settings).service(change_settings);
}

#[derive(Template)]
#[template(path = "classes/settings.html")]
struct SettingsPage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    me: &'a Player,
    teachers: Vec<TeacherRow>,
    pupil_count: usize,
}

#[derive(Template)]
#[template(path = "classes/colleague.html")]
struct ColleaguePage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    colleague: &'a TeacherRow,
    signed_up_at: Timestamp,
}

async fn show(frame: Frame, me: &Player, class: &ClassRow) -> Result<HttpResponse> {
    let frame = &frame.live();
    let teachers = frame.site.classes().teachers(class).await?;
    let pupil_count = frame.site.classes().pupils(class).await?.len();
    render(frame, &SettingsPage { frame, class, me, teachers, pupil_count })
}

#[get("/classes/{id}/settings")]
async fn show_settings(frame: Frame, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    show(frame, &teacher, &class).await
}

#[post("/classes/{id}/settings")]
async fn change_settings(frame: Frame, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    match act(&frame, &teacher, &class).await {
        Err(failure) => show(frame.refusing(failure), &teacher, &class).await,
        answer => answer,
    }
}

async fn act(frame: &Frame, teacher: &Player, class: &ClassRow) -> Result<HttpResponse> {
    let Frame { site, form, request, .. } = frame;
    let classes = site.classes();
    let change = async |settings: ClassSettings| classes.change(site.accounts(), teacher, class, &settings).await;
    match form.text("action") {
        "save" => {
            let name = Some(form.text("name").to_owned());
            change(ClassSettings { name, boards: Some(form.has("boards")), ..ClassSettings::default() }).await?;
        }
        action @ ("archive" | "bring_back") => {
            change(ClassSettings { archived: Some(action == "archive"), ..ClassSettings::default() }).await?;
        }
        "find_teacher" => {
            let colleague = &classes.colleague(site.accounts(), form.text("teacher")).await?;
            let signed_up_at = timestamp(colleague.created_at);
            return render(frame, &ColleaguePage { frame, class, colleague, signed_up_at });
        }
        "add_teacher" => {
            let colleague = classes.colleague(site.accounts(), form.text("teacher")).await?;
            classes.add_teacher(teacher, class, colleague.id).await?;
        }
        "remove_teacher" => {
            let colleague = form.text("colleague").parse().map_err(|_| Failure::not_found("teacher"))?;
            classes.remove_teacher(teacher, class, colleague).await?;
            if colleague == teacher.id {
                return Ok(Notice::Saved.on(request, "/classes"));
            }
        }
        "delete" => {
            classes.delete(site.accounts(), &class.id).await?;
            return Ok(Notice::Deleted.on(request, "/classes"));
        }
        _ => return Err(Failure::invalid("Press one of the page's buttons.")),
    }
    Ok(Notice::Saved.on(request, &format!("{}/settings", class.path())))
}

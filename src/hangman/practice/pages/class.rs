//! A class's practice, for its teachers.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::base::failure::Result;
use crate::classes::access::Teaching;
use crate::classes::store::classes::ClassRow;
use crate::hangman::practice::class_report::ClassPractice;
use crate::web::frame::{Frame, render_filled};
use crate::web::stream::Streamed;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_class_practice);
}

#[derive(Template)]
#[template(path = "hangman/practice/class.html")]
struct ClassPracticePage<'a> {
    frame: &'a Frame,
    class: &'a ClassRow,
    report: ClassPractice,
}

#[get("/classes/{id}/practice")]
async fn show_class_practice(frame: Frame, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    let frame = &frame.live();
    let streamed = Streamed::admit_whole(&frame.site, teacher.owner(), ClassPractice::BYTES).await?;
    let page = ClassPracticePage { frame, class: &class, report: ClassPractice::of(&frame.site, &class).await? };
    render_filled(streamed, frame, &page, async |_, _| Ok(())).await
}

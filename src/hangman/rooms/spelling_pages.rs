//! The host's own pages for a spelling test: the sheet to read from, and the form that accepts a spelling.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::lesson::LessonError;

use super::spelling_api::AcceptedSpelling;
use super::{HostingLesson, LessonRoom};
use crate::base::failure::Result;
use crate::hangman::pages::board::direction;
use crate::rooms::extract::Hosting;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_sheet).service(accept_spelling);
}

#[derive(Template)]
#[template(path = "hangman/spelling/dictation_sheet.html")]
struct DictationSheet<'a> {
    frame: &'a Frame,
    room: &'a LessonRoom,
}

#[get("/hangman/rooms/{code}/sheet")]
async fn show_sheet(frame: Frame, Hosting(_, room): HostingLesson) -> Result<HttpResponse> {
    if !room.activity().is_test() {
        return Err(LessonError::WrongStyle.into());
    }
    let frame = &frame.translated().live();
    render(frame, &DictationSheet { frame, room: &room })
}

#[post("/hangman/rooms/{code}/accepted")]
async fn accept_spelling(frame: Frame, Hosting(host, room): HostingLesson) -> Result<HttpResponse> {
    let acceptance: AcceptedSpelling = frame.form.parse()?;
    frame.site.rooms().play(&room, &host, acceptance.into()).await?;
    Ok(Notice::Saved.on(&frame.request, &format!("{}/results", room.host_path())))
}

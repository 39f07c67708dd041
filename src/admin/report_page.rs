//! Reporting a name, a list or a story.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::{Complaint, MAX_REASON_CHARS, Target};
use crate::base::failure::Result;
use crate::web::frame::{Frame, render};
use crate::web::identity::{Client, Visitor};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_report).service(send_report);
}

#[derive(Template)]
#[template(path = "admin/report.html")]
struct ReportPage<'a> {
    frame: &'a Frame,
    /// What the thing is called.
    title: String,
}

fn complaint(frame: &Frame, path: web::Path<(Target, String)>) -> Complaint {
    let (kind, subject) = path.into_inner();
    Complaint { kind, subject, reason: frame.form.text("reason").into() }
}

async fn show(frame: Frame, complaint: &Complaint) -> Result<HttpResponse> {
    let (_, title) = frame.site.postbox().subject(complaint).await?;
    let frame = &frame.translated();
    render(frame, &ReportPage { frame, title })
}

#[get("/report/{kind}/{subject}")]
async fn show_report(frame: Frame, path: web::Path<(Target, String)>) -> Result<HttpResponse> {
    let complaint = complaint(&frame, path);
    show(frame, &complaint).await
}

#[post("/report/{kind}/{subject}")]
async fn send_report(
    request: HttpRequest,
    frame: Frame,
    visitor: Visitor,
    client: Client,
    path: web::Path<(Target, String)>,
) -> Result<HttpResponse> {
    let complaint = complaint(&frame, path);
    match frame.site.postbox().send(&complaint, visitor.owner(client)).await {
        Ok(()) => Ok(Notice::Reported.on(&request, "/")),
        Err(failure) => show(frame.refusing(failure), &complaint).await,
    }
}

//! Reporting a name or an upload.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use super::reports::{MAX_REASON_CHARS, NewReport, Reportable};
use crate::base::failure::{Failure, Result};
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

#[derive(Deserialize)]
struct ReportPath {
    kind: String,
    subject: String,
}

async fn show_form(frame: Frame, path: &ReportPath) -> Result<HttpResponse> {
    let kind = Reportable::parse(&frame.site, &path.kind).map_err(|_| Failure::not_found("page"))?;
    let subject = kind.find(&frame.site, frame.viewer.as_ref(), &path.subject).await?;
    let frame = &frame.translated();
    render(frame, &ReportPage { frame, title: subject.title })
}

#[get("/report/{kind}/{subject}")]
async fn show_report(frame: Frame, path: web::Path<ReportPath>) -> Result<HttpResponse> {
    show_form(frame, &path).await
}

#[post("/report/{kind}/{subject}")]
async fn send_report(
    request: HttpRequest,
    frame: Frame,
    visitor: Visitor,
    client: Client,
    path: web::Path<ReportPath>,
) -> Result<HttpResponse> {
    let reason = frame.form.text("reason").into();
    let report = NewReport { kind: path.kind.clone(), subject: path.subject.clone(), reason };
    match frame.site.reports().send(&frame.site, &report, &visitor, client).await {
        Ok(()) => Ok(Notice::Reported.on(&request, "/")),
        Err(failure) => show_form(frame.refusing(failure), &path).await,
    }
}

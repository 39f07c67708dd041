//! The reports that are waiting, and the log.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use bytesize::ByteSize;

use super::{Listing, TABS, Which};
use crate::admin::{Action, Target, WaitingReport};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};
use crate::web::links::escaped;
use crate::web::notice::Notice;
use crate::web::site::Shared;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_reports).service(dismiss_report).service(show_log);
}

#[derive(Template)]
#[template(path = "admin/reports.html")]
struct ReportsPage<'a> {
    frame: &'a Frame,
    listing: Listing<WaitingReport>,
    /// How much the site stores.
    size: ByteSize,
    /// How much it may.
    cap: Option<ByteSize>,
}

#[derive(Template)]
#[template(path = "admin/log.html")]
struct LogPage<'a> {
    frame: &'a Frame,
    listing: Listing<Action>,
}

/// The page where what has been reported can be dealt with.
fn path_of(report: &WaitingReport) -> String {
    match report.kind {
        Target::Name if report.subject == report.title => format!("/admin/players?q={}", escaped(&report.title)),
        Target::Name => format!("/admin/players/{}", report.subject),
        Target::List => format!("/admin/lists?q={}", report.subject),
        Target::Story => format!("/admin/stories?q={}", report.subject),
    }
}

#[get("")]
async fn show_reports(site: Shared, frame: Frame, admin: Player, Query(which): Query<Which>) -> Result<HttpResponse> {
    let (frame, reports) = (&frame.live(), site.desk(&admin).reports(which.slice()).await?);
    let (size, cap) = (ByteSize(site.store.size().await?), site.store.cap().map(ByteSize));
    render(frame, &ReportsPage { frame, listing: which.showing(reports), size, cap })
}

#[post("/reports/{id}/dismiss")]
async fn dismiss_report(site: Shared, request: HttpRequest, admin: Player, id: web::Path<i64>) -> Result<HttpResponse> {
    site.desk(&admin).dismiss(*id).await?;
    Ok(Notice::Deleted.on(&request, "/admin"))
}

#[get("/log")]
async fn show_log(site: Shared, frame: Frame, admin: Player, Query(which): Query<Which>) -> Result<HttpResponse> {
    let (frame, actions) = (&frame.live(), site.desk(&admin).log().actions(which.slice()).await?);
    render(frame, &LogPage { frame, listing: which.showing(actions) })
}

//! The reports that are waiting, and the log.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use bytesize::ByteSize;

use crate::admin::log::AdminAction;
use crate::admin::reports::{Reportable, WaitingReport};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::admin_pages::{Listing, ListingQuery};
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};
use crate::web::links::escaped;
use crate::web::notice::Notice;
use crate::web::site::SiteData;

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
    /// How much the site may store.
    cap: Option<ByteSize>,
}

#[derive(Template)]
#[template(path = "admin/log.html")]
struct LogPage<'a> {
    frame: &'a Frame,
    listing: Listing<AdminAction>,
}

impl ReportsPage<'_> {
    /// The page where what has been reported can be dealt with.
    fn path_of(&self, report: &WaitingReport) -> String {
        if let Ok(Reportable::Upload(kind)) = Reportable::parse(&self.frame.site, &report.kind) {
            return format!("/admin/{}?q={}", kind.plural(), report.subject);
        }
        let is_about_an_account = report.subject != report.title;
        if is_about_an_account {
            format!("/admin/players/{}", report.subject)
        } else {
            format!("/admin/players?q={}", escaped(&report.title))
        }
    }
}

#[get("")]
async fn show_reports(
    site: SiteData,
    frame: Frame,
    admin: Player,
    Query(query): Query<ListingQuery>,
) -> Result<HttpResponse> {
    let frame = &frame.live();
    let reports = site.as_admin(&admin).reports(query.range()).await?;
    let size = ByteSize(site.store.size().await?);
    let cap = site.store.cap().map(ByteSize);
    render(frame, &ReportsPage { frame, listing: Listing::new(query, reports), size, cap })
}

#[post("/reports/{id}/dismiss")]
async fn dismiss_report(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    id: web::Path<i64>,
) -> Result<HttpResponse> {
    site.as_admin(&admin).dismiss_report(*id).await?;
    Ok(Notice::Deleted.on(&request, "/admin"))
}

#[get("/log")]
async fn show_log(
    site: SiteData,
    frame: Frame,
    admin: Player,
    Query(query): Query<ListingQuery>,
) -> Result<HttpResponse> {
    let frame = &frame.live();
    let actions = site.as_admin(&admin).log().actions(query.range()).await?;
    render(frame, &LogPage { frame, listing: Listing::new(query, actions) })
}

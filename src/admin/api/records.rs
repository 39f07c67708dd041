//! The reports and the log, for admins.

use actix_web::{HttpRequest, HttpResponse, delete, get, web};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::admin::log::AdminAction;
use crate::admin::reports::WaitingReport;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::extract::Query;
use crate::web::paging::{Page, Paging};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_reports).service(dismiss_report).service(list_actions);
}

/// List the reports
///
/// A thing's reports go when it is renamed or taken down.
#[utoipa::path(tag = "admin", params(Paging), responses(
    (status = OK, description = "Newest first", body = Page<WaitingReport>),
))]
#[get("/reports")]
async fn list_reports(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<WaitingReport>>> {
    let reports = site.as_admin(&admin).reports(paging.part()).await?;
    Ok(web::Json(paging.counted(&request, reports)))
}

/// Dismiss a report
#[utoipa::path(tag = "admin", params(("id" = i64, Path)), responses((status = NO_CONTENT, description = "Dismissed")))]
#[delete("/reports/{id}")]
async fn dismiss_report(site: SiteData, admin: Player, id: web::Path<i64>) -> Result<HttpResponse> {
    site.as_admin(&admin).dismiss_report(*id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Read what admins have done
#[utoipa::path(tag = "admin", params(Paging), responses(
    (status = OK, description = "The latest first", body = Page<AdminAction>),
))]
#[get("/log")]
async fn list_actions(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<AdminAction>>> {
    let actions = site.as_admin(&admin).log().actions(paging.part()).await?;
    Ok(web::Json(paging.counted(&request, actions)))
}

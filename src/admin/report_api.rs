//! Telling the admins of something.

use actix_web::{HttpResponse, post};
use utoipa_actix_web::service_config::ServiceConfig;

use super::reports::NewReport;
use crate::base::failure::Result;
use crate::web::extract::Body;
use crate::web::identity::{Client, Visitor};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(send_report);
}

/// Report a name, a list or a story
///
/// The admins are not told who sent it.
#[utoipa::path(tag = "players", security(()), request_body = NewReport, responses(
    (status = NO_CONTENT, description = "Sent"),
))]
#[post("/reports")]
async fn send_report(
    site: SiteData,
    visitor: Visitor,
    client: Client,
    Body(report): Body<NewReport>,
) -> Result<HttpResponse> {
    site.reports().send(&site, &report, &visitor, client).await?;
    Ok(HttpResponse::NoContent().finish())
}

//! Routes for whoever runs the server.

use actix_web::{HttpResponse, get};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_health).service(get_metrics);
}

/// Check the database
#[utoipa::path(tag = "operations", security(()), responses(
    (status = OK, description = "It can be read and written", body = String),
))]
#[get("/healthz")]
async fn get_health(site: SiteData) -> Result<&'static str> {
    let checks = site.features().iter().map(|feature| feature.check_health(&site));
    futures_util::future::try_join_all(checks).await?;
    Ok("ok\n")
}

/// Read this server's metrics
#[utoipa::path(tag = "operations", security(()), responses(
    (status = OK, description = "For Prometheus", body = String, content_type = "application/openmetrics-text"),
))]
#[get("/metrics")]
async fn get_metrics(site: SiteData) -> Result<HttpResponse> {
    let media = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(HttpResponse::Ok().content_type(media).body(site.metrics().render()?))
}

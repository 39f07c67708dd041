//! The switch between languages.

use actix_web::{HttpRequest, HttpResponse, get, web};
use serde::Deserialize;

use crate::base::failure::{Failure, Result};
use crate::base::locale::Locale;
use crate::web::cookies::{CookieName, Lifetime};
use crate::web::extract::Query;
use crate::web::frame::NextPath;
use crate::web::site::SiteData;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(choose_language);
}

#[derive(Deserialize)]
struct Choice {
    language: String,
}

/// It changes only the browser's own cookie, and so needs neither a player nor a receipt.
#[get("/language")]
async fn choose_language(
    site: SiteData,
    request: HttpRequest,
    Query(choice): Query<Choice>,
    NextPath(next): NextPath,
) -> Result<HttpResponse> {
    let locale = Locale::find(&choice.language).ok_or_else(|| Failure::not_found("language"))?;
    CookieName::Language.set(&request, locale.code().into(), Lifetime::Lasting);
    Ok(site.settings.links.redirect(&next))
}

//! Finding uploads of any kind, shelving them and taking them down.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use crate::admin::uploads::{Upload, upload_kind};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::admin_pages::{Listing, ListingQuery};
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};
use crate::web::moderation::UploadKind;
use crate::web::notice::Notice;
use crate::web::site::SiteData;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_uploads).service(shelve).service(take_down);
}

#[derive(Template)]
#[template(path = "admin/uploads.html")]
struct UploadsPage<'a> {
    frame: &'a Frame,
    kind: &'static dyn UploadKind,
    listing: Listing<Upload>,
}

impl UploadsPage<'_> {
    fn reading_path(&self, upload: &Upload) -> Option<String> {
        if upload.deleted { None } else { self.kind.reading_path(&self.frame.site, &upload.id) }
    }
}

#[get("/{kind}")]
async fn show_uploads(
    site: SiteData,
    frame: Frame,
    admin: Player,
    plural: web::Path<String>,
    Query(query): Query<ListingQuery>,
) -> Result<HttpResponse> {
    let frame = &frame.live();
    let kind = upload_kind(&site, &plural)?;
    let uploads = site.as_admin(&admin).search_uploads(kind, &query.search, query.range()).await?;
    render(frame, &UploadsPage { frame, kind, listing: Listing::new(query, uploads) })
}

#[post("/{kind}/{id}/shelve")]
async fn shelve(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    path: web::Path<(String, String)>,
) -> Result<HttpResponse> {
    let (plural, id) = path.into_inner();
    let kind = upload_kind(&site, &plural)?;
    site.as_admin(&admin).shelve(kind, &id).await?;
    Ok(Notice::Saved.on(&request, &format!("/admin/{plural}")))
}

#[post("/{kind}/{id}/take-down")]
async fn take_down(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    path: web::Path<(String, String)>,
) -> Result<HttpResponse> {
    let (plural, id) = path.into_inner();
    let kind = upload_kind(&site, &plural)?;
    site.as_admin(&admin).take_down(kind, &id).await?;
    Ok(Notice::Deleted.on(&request, &format!("/admin/{plural}")))
}

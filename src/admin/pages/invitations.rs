//! Making and withdrawing invitations.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use crate::admin::invitations::{Invitation, NewInvitation};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::policy::SignUps;
use crate::web::admin_pages::{Listing, ListingQuery};
use crate::web::extract::{Id, Query};
use crate::web::forms::Form;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;
use crate::web::site::SiteData;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_invitations).service(create_invitation).service(withdraw_invitation);
}

#[derive(Template)]
#[template(path = "admin/invitations.html")]
struct InvitationsPage<'a> {
    frame: &'a Frame,
    listing: Listing<Invitation>,
    /// The URL of the site's front page, with no slash at its end.
    root: String,
}

async fn render_invitations(
    request: &HttpRequest,
    frame: Frame,
    admin: &Player,
    query: ListingQuery,
) -> Result<HttpResponse> {
    let frame = &frame.live();
    let invitations = frame.site.as_admin(admin).invitations(query.range()).await?;
    let root = frame.site.settings.url(request, "");
    render(frame, &InvitationsPage { frame, listing: Listing::new(query, invitations), root })
}

#[get("/invitations")]
async fn show_invitations(
    request: HttpRequest,
    frame: Frame,
    admin: Player,
    Query(query): Query<ListingQuery>,
) -> Result<HttpResponse> {
    render_invitations(&request, frame, &admin, query).await
}

#[post("/invitations")]
async fn create_invitation(site: SiteData, request: HttpRequest, admin: Player, form: Form) -> Result<HttpResponse> {
    let created = match form.parse::<NewInvitation>() {
        Ok(new) => site.as_admin(&admin).create_invitation(&new).await,
        Err(failure) => Err(failure),
    };
    match created {
        Ok(_) => Ok(Notice::Saved.on(&request, "/admin/invitations")),
        Err(failure) => {
            render_invitations(&request, Frame::of(&request).refusing(failure), &admin, ListingQuery::default()).await
        }
    }
}

#[post("/invitations/{code}/withdraw")]
async fn withdraw_invitation(site: SiteData, request: HttpRequest, admin: Player, code: Id) -> Result<HttpResponse> {
    site.as_admin(&admin).withdraw_invitation(&code).await?;
    Ok(Notice::Deleted.on(&request, "/admin/invitations"))
}

//! Making and withdrawing invitations.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::{Listing, TABS, Which};
use crate::admin::{Invitation, NewInvitation};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::policy::SignUps;
use crate::web::extract::{Id, Query};
use crate::web::forms::Form;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;
use crate::web::site::Shared;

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

async fn show(request: &HttpRequest, frame: Frame, admin: &Player, which: Which) -> Result<HttpResponse> {
    let frame = &frame.live();
    let invitations = frame.site.desk(admin).invitations(which.slice()).await?;
    render(
        frame,
        &InvitationsPage { frame, listing: which.showing(invitations), root: frame.site.settings.url(request, "") },
    )
}

#[get("/invitations")]
async fn show_invitations(
    request: HttpRequest,
    frame: Frame,
    admin: Player,
    which: Query<Which>,
) -> Result<HttpResponse> {
    show(&request, frame, &admin, which.0).await
}

#[post("/invitations")]
async fn create_invitation(site: Shared, request: HttpRequest, admin: Player, form: Form) -> Result<HttpResponse> {
    match async { site.desk(&admin).invite(&form.parse::<NewInvitation>()?).await }.await {
        Ok(_) => Ok(Notice::Saved.on(&request, "/admin/invitations")),
        Err(failure) => show(&request, Frame::of(&request).refusing(failure), &admin, Which::default()).await,
    }
}

#[post("/invitations/{code}/withdraw")]
async fn withdraw_invitation(site: Shared, request: HttpRequest, admin: Player, code: Id) -> Result<HttpResponse> {
    site.desk(&admin).withdraw(&code).await?;
    Ok(Notice::Deleted.on(&request, "/admin/invitations"))
}

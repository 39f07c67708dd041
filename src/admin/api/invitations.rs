//! Invitations to sign up, for admins.

use actix_web::{HttpRequest, HttpResponse, delete, get, post, web};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::admin::invitations::{Invitation, NewInvitation};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::answers::created;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut ServiceConfig) {
    config.service(create_invitation).service(list_invitations).service(read_invitation).service(withdraw_invitation);
}

#[derive(Serialize, ToSchema)]
struct InvitationLink {
    /// The link to give out.
    url: String,
    #[serde(flatten)]
    invitation: Invitation,
}

impl InvitationLink {
    fn of(request: &HttpRequest, invitation: Invitation) -> Self {
        Self { url: Site::of(request).settings.url(request, &invitation.path()), invitation }
    }
}

/// Make an invitation
#[utoipa::path(tag = "admin", request_body = Option<NewInvitation>, responses(
    (status = CREATED, description = "The invitation", body = InvitationLink),
))]
#[post("/invitations")]
async fn create_invitation(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    new: Body<NewInvitation>,
) -> Result<HttpResponse> {
    let invitation = site.as_admin(&admin).create_invitation(&new.0).await?;
    let path = format!("/admin/invitations/{}", invitation.code);
    Ok(created(&site, &path).json(InvitationLink::of(&request, invitation)))
}

/// List the invitations that still work
#[utoipa::path(tag = "admin", params(Paging), responses(
    (status = OK, description = "Newest first", body = Page<InvitationLink>),
))]
#[get("/invitations")]
async fn list_invitations(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<InvitationLink>>> {
    let invitations = site.as_admin(&admin).invitations(paging.part()).await?;
    let links = invitations.into_iter().map(|invitation| InvitationLink::of(&request, invitation)).collect();
    Ok(web::Json(paging.counted(&request, links)))
}

/// Read an invitation
#[utoipa::path(tag = "admin", params(("code" = String, Path)), responses(
    (status = OK, description = "The invitation", body = InvitationLink),
))]
#[get("/invitations/{code}")]
async fn read_invitation(
    site: SiteData,
    request: HttpRequest,
    admin: Player,
    code: Id,
) -> Result<web::Json<InvitationLink>> {
    let invitation = site.as_admin(&admin).invitation(&code).await?;
    Ok(web::Json(InvitationLink::of(&request, invitation)))
}

/// Withdraw an invitation
#[utoipa::path(tag = "admin", params(("code" = String, Path)), responses(
    (status = NO_CONTENT, description = "Withdrawn"),
))]
#[delete("/invitations/{code}")]
async fn withdraw_invitation(site: SiteData, admin: Player, code: Id) -> Result<HttpResponse> {
    site.as_admin(&admin).withdraw_invitation(&code).await?;
    Ok(HttpResponse::NoContent().finish())
}

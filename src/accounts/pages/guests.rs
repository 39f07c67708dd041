//! Sharing a browser: handing it to the next player, and deciding whose a guest's games are.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::cookies::CookieName;
use crate::web::feature::Holdings;
use crate::web::forms::Form;
use crate::web::frame::{Frame, NextPath, render};
use crate::web::identity::{Visitor, guest_aside};
use crate::web::links::leading_to;
use crate::web::notice::Notice;
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_leaving).service(sign_out).service(show_take_over).service(take_over);
}

/// What a visitor has, if they are a guest who has anything.
pub async fn guest_holdings(site: &Site, player: Option<&Player>) -> Result<Option<Holdings>> {
    let Some(guest) = player.filter(|player| player.guest) else { return Ok(None) };
    let holdings = Holdings::of(site, guest).await?;
    Ok(if holdings.is_empty() { None } else { Some(holdings) })
}

#[derive(Template)]
#[template(path = "accounts/leaving.html")]
struct LeavingPage<'a> {
    frame: &'a Frame,
    holdings: Holdings,
    next: &'a str,
}

#[derive(Template)]
#[template(path = "accounts/take_over.html")]
struct TakeOverPage<'a> {
    frame: &'a Frame,
    holdings: Holdings,
}

#[get("/not-you")]
async fn show_leaving(site: SiteData, frame: Frame, NextPath(next): NextPath) -> Result<HttpResponse> {
    let Some(player) = &frame.viewer else { return Ok(site.settings.links.redirect(&next)) };
    let holdings = Holdings::of(&site, player).await?;
    let frame = &frame.translated();
    render(frame, &LeavingPage { frame, holdings, next: &next })
}

/// A guest has no way back in, and so is asked first.
#[post("/sign-out")]
async fn sign_out(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    form: Form,
    NextPath(next): NextPath,
) -> Result<HttpResponse> {
    let links = &site.settings.links;
    let leaving_page = leading_to("/not-you", &next);
    if let Some(player) = &visitor.0 {
        if player.guest && !form.has("afresh") {
            return Ok(links.redirect(&leaving_page));
        }
        site.accounts().sign_out(player).await?;
    }
    CookieName::Player.clear(&request);
    // The browser is now its earlier guest's again, and the next player is not that guest either.
    let is_still_taken = form.has("afresh") && guest_aside(&request).await?.is_some();
    Ok(links.redirect(if is_still_taken { &leaving_page } else { &next }))
}

#[get("/take-over")]
async fn show_take_over(
    site: SiteData,
    request: HttpRequest,
    frame: Frame,
    NextPath(next): NextPath,
) -> Result<HttpResponse> {
    let frame = frame.translated();
    let guest = guest_aside(&request).await?;
    match guest_holdings(&site, guest.as_ref()).await? {
        Some(holdings) if frame.has_account() => render(&frame, &TakeOverPage { frame: &frame, holdings }),
        _ => Ok(site.settings.links.redirect(&next)),
    }
}

#[post("/take-over")]
async fn take_over(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    form: Form,
    NextPath(next): NextPath,
) -> Result<HttpResponse> {
    let guest = match guest_aside(&request).await? {
        Some(guest) if form.has("mine") => guest,
        _ => return Ok(site.settings.links.redirect(&next)),
    };
    site.accounts().take_over(&player, &guest).await?;
    CookieName::GuestAside.clear(&request);
    Ok(Notice::TakenOver.on(&request, &next))
}

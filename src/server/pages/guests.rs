//! Sharing a browser: handing it to the next player, and deciding whose a guest's games are.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::frame::{Frame, Onward, render};
use super::notice::Notice;
use crate::accounts::Player;
use crate::base::failure::Result;
use crate::base::pages::Window;
use crate::rooms::Part;
use crate::server::cookies::Name;
use crate::server::forms::Form;
use crate::server::identity::{Visitor, guest_aside};
use crate::server::links::leading_to;
use crate::server::site::{Shared, Site};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_leaving).service(sign_out).service(show_take_over).service(take_over);
}

/// Who a browser's player is, and what they have.
pub struct Holdings {
    /// The nickname that a guest goes by, or else their name.
    pub name: String,
    pub nickname: Option<String>,
    pub is_guest: bool,
    pub games: i64,
    /// The names of their lists and challenges.
    pub lists: Vec<String>,
    /// The titles of the latest rooms that they host,
    pub rooms: Vec<String>,
    /// and of those where they have a seat.
    pub seats: Vec<String>,
}

impl Holdings {
    /// Looks them up.
    pub async fn of(site: &Site, player: &Player) -> Result<Self> {
        let nickname = site.accounts.nickname(player).await?;
        let known_as = site.rooms.nickname_of(player).await?;
        let titles = async |part| -> Result<Vec<String>> {
            Ok(site.rooms.list(player, part, Window::newest(50)).await?.into_iter().map(|room| room.title).collect())
        };
        Ok(Self {
            rooms: titles(Part::Host).await?,
            seats: titles(Part::Pupil).await?,
            name: nickname.clone().or(known_as).filter(|_| player.guest).unwrap_or_else(|| player.name.clone()),
            nickname,
            is_guest: player.guest,
            games: site.sessions.count(player).await?,
            lists: site.library.lists.of(player).await?.into_iter().map(|list| list.name).collect(),
        })
    }

    /// Those of a guest who has anything to lose.
    pub async fn of_guest(site: &Site, player: Option<&Player>) -> Result<Option<Self>> {
        let Some(guest) = player.filter(|player| player.guest) else { return Ok(None) };
        Ok(Some(Self::of(site, guest).await?).filter(|holdings| !holdings.is_empty()))
    }

    /// Whether they have nothing to lose.
    pub fn is_empty(&self) -> bool {
        self.games == 0 && [&self.lists, &self.rooms, &self.seats].iter().all(|things| things.is_empty())
    }
}

#[derive(Template)]
#[template(path = "leaving.html")]
struct LeavingPage<'a> {
    frame: &'a Frame,
    holdings: Holdings,
    next: &'a str,
}

#[derive(Template)]
#[template(path = "take_over.html")]
struct TakeOverPage<'a> {
    frame: &'a Frame,
    holdings: Holdings,
}

#[get("/not-you")]
async fn show_leaving(site: Shared, frame: Frame, Onward(next): Onward) -> Result<HttpResponse> {
    let Some(player) = &frame.viewer else { return Ok(site.settings.links.redirect(&next)) };
    let (holdings, frame) = (Holdings::of(&site, player).await?, &frame.translated());
    render(frame, &LeavingPage { frame, holdings, next: &next })
}

/// A guest has no way back in, and so is asked first.
#[post("/sign-out")]
async fn sign_out(
    site: Shared,
    request: HttpRequest,
    visitor: Visitor,
    form: Form,
    next: Onward,
) -> Result<HttpResponse> {
    let (links, leaving) = (&site.settings.links, leading_to("/not-you", &next.0));
    if let Some(player) = &visitor.0 {
        if player.guest && !form.has("afresh") {
            return Ok(links.redirect(&leaving));
        }
        site.accounts.sign_out(player).await?;
    }
    Name::Player.clear(&request);
    // The browser is now its earlier guest's again, and the next player is not that guest either.
    let is_still_taken = form.has("afresh") && guest_aside(&request).await?.is_some();
    Ok(links.redirect(if is_still_taken { &leaving } else { &next.0 }))
}

#[get("/take-over")]
async fn show_take_over(site: Shared, request: HttpRequest, frame: Frame, next: Onward) -> Result<HttpResponse> {
    let frame = frame.translated();
    match Holdings::of_guest(&site, guest_aside(&request).await?.as_ref()).await?.filter(|_| frame.is_member()) {
        Some(holdings) => render(&frame, &TakeOverPage { frame: &frame, holdings }),
        None => Ok(site.settings.links.redirect(&next.0)),
    }
}

#[post("/take-over")]
async fn take_over(
    site: Shared,
    request: HttpRequest,
    player: Player,
    form: Form,
    next: Onward,
) -> Result<HttpResponse> {
    let Some(guest) = guest_aside(&request).await?.filter(|_| form.has("mine")) else {
        return Ok(site.settings.links.redirect(&next.0));
    };
    site.accounts.take_over(&player, &guest, site.library.lists.quota()).await?;
    Name::GuestAside.clear(&request);
    Ok(Notice::TakenOver.on(&request, &next.0))
}

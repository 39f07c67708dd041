//! Signing in with a card, which is typed or scanned.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use crate::accounts::SignedIn;
use crate::accounts::sign_in::wrong_card;
use crate::accounts::visitors::change_player;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::web::cookies::{self, CookieName, Lifetime};
use crate::web::extract::Id;
use crate::web::forms::Form;
use crate::web::frame::{Frame, NextPath, render};
use crate::web::links::leading_to;
use crate::web::notice::Notice;
use crate::web::site::{Site, SiteData};

/// A card with its spaces, and room for some slips.
const MAX_TYPED_CHARS: usize = 40;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(sign_in_by_form).service(stay_signed_in).service(sign_in_by_link);
}

#[derive(Template)]
#[template(path = "accounts/card.html")]
struct CardPage<'a> {
    frame: &'a Frame,
    typed: &'a str,
}

/// The page is never kept, so that Back does not show the next pupil what the last one typed.
fn show(frame: Frame, typed: &str, next: String) -> Result<HttpResponse> {
    let frame = &Frame { is_kept_for_back: false, ..frame.translated().returning_to(next) };
    render(frame, &CardPage { frame, typed })
}

#[get("/card")]
async fn show_form(frame: Frame, NextPath(next): NextPath) -> Result<HttpResponse> {
    match &frame.notice {
        Some(Notice::WrongCard(typed)) => {
            let typed = typed.clone();
            show(frame.refusing(wrong_card()), &typed, next)
        }
        _ => show(frame, "", next),
    }
}

#[post("/card")]
async fn sign_in_by_form(request: HttpRequest, frame: Frame, NextPath(next): NextPath) -> Result<HttpResponse> {
    let form = Form::of(&request);
    let typed: String = form.text("card").chars().take(MAX_TYPED_CHARS).collect();
    match sign_in(&request, &typed, form.has("own")).await {
        Ok(()) => Ok(frame.site.settings.links.redirect(&next)),
        // The answer to a form stays in the browser's history, with a card that may be wrong by one letter.
        Err(failure) if is_wrong_card(&failure) => {
            Ok(Notice::WrongCard(typed).on(&request, &leading_to("/card", &next)))
        }
        Err(failure) => show(frame.refusing(failure), "", next),
    }
}

/// It always leads on to another address, so that the card is left in no address bar, and in no page's referrer.
#[get("/card/{card}")]
async fn sign_in_by_link(request: HttpRequest, frame: Frame, card: Id) -> HttpResponse {
    match sign_in(&request, &card, false).await {
        Ok(()) => frame.site.settings.links.redirect("/"),
        Err(failure) if failure.is_passing() => frame.site.settings.links.redirect("/card"),
        Err(_) => Notice::WrongCard(String::new()).on(&request, "/card"),
    }
}

#[post("/card/own-device")]
async fn stay_signed_in(site: SiteData, request: HttpRequest, player: Player) -> Result<HttpResponse> {
    site.accounts().remember(&player).await?;
    CookieName::Player.set(&request, cookies::token(&request), Lifetime::Lasting);
    Ok(Notice::StaysSignedIn.on(&request, "/"))
}

fn is_wrong_card(failure: &Failure) -> bool {
    failure.kind == Kind::Unauthenticated
}

/// Hands the browser to a card's pupil. Nothing of its last player comes along.
async fn sign_in(request: &HttpRequest, card: &str, is_own_device: bool) -> Result<()> {
    let site = Site::of(request);
    let accounts = site.accounts();
    let SignedIn { player, token } = accounts.sign_in_with_card(card, site.settings.client(request)).await?;
    if is_own_device {
        accounts.remember(&player).await?;
    }
    let lifetime = if is_own_device { Lifetime::Lasting } else { Lifetime::BrowserSession };
    change_player(request, token, lifetime).await
}

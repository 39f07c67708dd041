//! Signing up and in.

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use super::guests::guest_holdings;
use crate::accounts::visitors::{claimant, remember_browser};
use crate::accounts::{Credentials, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS, SignedIn};
use crate::base::failure::Result;
use crate::base::policy::SignUps;
use crate::web::cookies::{self, CookieName, Lifetime};
use crate::web::extract::Query;
use crate::web::feature::Holdings;
use crate::web::forms::{CARRIED, Form, RESEND};
use crate::web::frame::{Frame, NextPath, render};
use crate::web::links::leading_to;
use crate::web::site::Site;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_sign_up).service(sign_up).service(show_sign_in).service(sign_in);
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    SignUp,
    SignIn,
}

#[derive(Template)]
#[template(path = "accounts/signing.html")]
struct SigningPage<'a> {
    frame: &'a Frame,
    is_sign_up: bool,
    /// What the browser's guest has.
    holdings: Option<Holdings>,
    /// A form that is waiting for this sign-in.
    carried: Option<&'a str>,
    /// The code to sign up with, where the site needs one.
    invitation: Option<&'a str>,
}

#[derive(Deserialize)]
struct SignUpQuery {
    #[serde(default)]
    invitation: String,
}

/// Asks for a sign-in, after which a packed form is sent on to the frame's way back.
pub fn ask_before_sending(frame: &Frame, carried: &str) -> Result<HttpResponse> {
    render(frame, &SigningPage { frame, is_sign_up: false, holdings: None, carried: Some(carried), invitation: None })
}

async fn render_form(
    frame: Frame,
    purpose: Purpose,
    invitation: &str,
    NextPath(next): NextPath,
) -> Result<HttpResponse> {
    let frame = &frame.translated().returning_to(next);
    let is_sign_up = purpose == Purpose::SignUp;
    let holdings = guest_holdings(&frame.site, frame.viewer.as_ref()).await?;
    let needs_invitation = is_sign_up && !frame.takes_sign_ups();
    let invitation = needs_invitation.then_some(invitation);
    render(frame, &SigningPage { frame, is_sign_up, holdings, carried: frame.form.carried(), invitation })
}

async fn submit(request: &HttpRequest, frame: Frame, purpose: Purpose, next: NextPath) -> Result<HttpResponse> {
    let site = Site::of(request);
    let form = &frame.form;
    let given = Credentials { name: form.text("name").into(), password: form.text("password").into() };
    let claimant = claimant(request, &given.name);
    // The browser's guest may be somebody else. Signing in asks about that afterwards, and signing up has a tick box.
    let may_be_anothers = purpose == Purpose::SignIn || form.has("apart");
    let is_guest_kept_apart = may_be_anothers && guest_holdings(site, frame.viewer.as_ref()).await?.is_some();
    let visitor = if is_guest_kept_apart { None } else { frame.viewer.as_ref() };
    let outcome = match purpose {
        Purpose::SignUp => site.accounts().sign_up(visitor, &given, form.text("invitation"), claimant.address).await,
        Purpose::SignIn => site.accounts().sign_in(visitor, &given, claimant).await,
    };
    let SignedIn { player, token } = match outcome {
        Ok(signed_in) => signed_in,
        Err(failure) => {
            return render_form(frame.refusing(failure), purpose, Form::of(request).text("invitation"), next).await;
        }
    };
    if form.has("shared") {
        CookieName::Player.set(request, token, Lifetime::BrowserSession);
    } else {
        CookieName::Player.set(request, token, Lifetime::Lasting);
        site.accounts().remember(&player).await?;
    }
    if is_guest_kept_apart {
        CookieName::GuestAside.set(request, cookies::token(request), Lifetime::Lasting);
    }
    remember_browser(request, &player);
    let asks_about_guest = is_guest_kept_apart && purpose == Purpose::SignIn;
    Ok(redirect_onward(site, form, &next.0, asks_about_guest))
}

fn redirect_onward(site: &Site, form: &Form, next: &str, asks_about_guest: bool) -> HttpResponse {
    let links = &site.settings.links;
    if form.carried().is_some() {
        let path = next.split('?').next().unwrap_or(next);
        // This status has the browser post the same body again, and that holds the form that was waiting.
        let mut onward = links.redirect(&format!("{path}?{RESEND}"));
        *onward.status_mut() = StatusCode::TEMPORARY_REDIRECT;
        onward
    } else if asks_about_guest {
        links.redirect(&leading_to("/take-over", next))
    } else {
        links.redirect(next)
    }
}

#[get("/sign-up")]
async fn show_sign_up(frame: Frame, Query(query): Query<SignUpQuery>, next: NextPath) -> Result<HttpResponse> {
    let invitation = &query.invitation;
    // Somebody who has come without a link may yet type a code.
    if !invitation.is_empty() || frame.site.settings.policy.sign_ups == SignUps::Closed {
        frame.site.accounts().check_invitation(invitation).await?;
    }
    render_form(frame, Purpose::SignUp, invitation, next).await
}

#[get("/sign-in")]
async fn show_sign_in(frame: Frame, next: NextPath) -> Result<HttpResponse> {
    render_form(frame, Purpose::SignIn, "", next).await
}

#[post("/sign-up")]
async fn sign_up(request: HttpRequest, frame: Frame, next: NextPath) -> Result<HttpResponse> {
    submit(&request, frame, Purpose::SignUp, next).await
}

#[post("/sign-in")]
async fn sign_in(request: HttpRequest, frame: Frame, next: NextPath) -> Result<HttpResponse> {
    submit(&request, frame, Purpose::SignIn, next).await
}

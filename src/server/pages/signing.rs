//! Signing up, in and out.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use super::frame::{Frame, render};
use crate::accounts::{Credentials, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS};
use crate::base::failure::Result;
use crate::server::extract::{Fields, Query};
use crate::server::identity::{Visitor, set_cookie};
use crate::server::links::escaped;
use crate::server::site::{Shared, Site};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_sign_up).service(sign_up).service(show_sign_in).service(sign_in).service(sign_out);
}

#[derive(Template)]
#[template(path = "signing.html")]
struct SigningPage<'a> {
    frame: &'a Frame,
    is_new: bool,
    name: &'a str,
    next: &'a str,
}

#[derive(Deserialize)]
struct Onward {
    #[serde(default)]
    next: String,
}

impl Onward {
    /// Only a plain path on this site, so that a link to the form cannot send anyone elsewhere.
    fn path(&self) -> &str {
        let is_plain = self.next.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-.".contains(&byte));
        if is_plain && self.next.starts_with('/') && !self.next.contains("//") { &self.next } else { "/" }
    }
}

/// Which of the two forms.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    SignUp,
    SignIn,
}

fn show(frame: &Frame, purpose: Purpose, name: &str, onward: &Onward) -> Result<HttpResponse> {
    render(frame, &SigningPage { frame, is_new: purpose == Purpose::SignUp, name, next: onward.path() })
}

async fn submit(
    request: &HttpRequest,
    purpose: Purpose,
    Visitor(visitor): Visitor,
    onward: Onward,
    given: Credentials,
) -> Result<HttpResponse> {
    let site = Site::of(request);
    let from = site.settings.client(request);
    let outcome = match purpose {
        Purpose::SignUp => site.accounts.sign_up(visitor.as_ref(), &given, from).await,
        Purpose::SignIn => site.accounts.sign_in(visitor.as_ref(), &given, from, site.library.lists.quota()).await,
    };
    match outcome {
        Ok(signed_in) => {
            set_cookie(request, Some(signed_in.token));
            Ok(site.settings.links.redirect(onward.path()))
        }
        Err(failure) => show(&Frame::new(site, "account", visitor).refusing(failure), purpose, &given.name, &onward),
    }
}

#[get("/sign-up")]
async fn show_sign_up(site: Shared, visitor: Visitor, onward: Query<Onward>) -> Result<HttpResponse> {
    show(&Frame::new(&site, "account", visitor.0), Purpose::SignUp, "", &onward.0)
}

#[get("/sign-in")]
async fn show_sign_in(site: Shared, visitor: Visitor, onward: Query<Onward>) -> Result<HttpResponse> {
    show(&Frame::new(&site, "account", visitor.0), Purpose::SignIn, "", &onward.0)
}

#[post("/sign-up")]
async fn sign_up(
    request: HttpRequest,
    visitor: Visitor,
    onward: Query<Onward>,
    given: Fields<Credentials>,
) -> Result<HttpResponse> {
    submit(&request, Purpose::SignUp, visitor, onward.0, given.0).await
}

#[post("/sign-in")]
async fn sign_in(
    request: HttpRequest,
    visitor: Visitor,
    onward: Query<Onward>,
    given: Fields<Credentials>,
) -> Result<HttpResponse> {
    submit(&request, Purpose::SignIn, visitor, onward.0, given.0).await
}

#[post("/sign-out")]
async fn sign_out(site: Shared, request: HttpRequest, visitor: Visitor) -> Result<HttpResponse> {
    if let Some(player) = &visitor.0 {
        site.accounts.sign_out(player).await?;
    }
    set_cookie(&request, None);
    Ok(site.settings.links.redirect("/"))
}

//! Signing up, in and out.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use super::{Frame, Site, escaped, redirect, render};
use crate::accounts::{Credentials, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS, SignedIn};
use crate::failure::Result;
use crate::server::extract::{Fields, Query};
use crate::server::identity::{Client, Visitor, set_cookie};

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

type Posted = (HttpRequest, Visitor, Query<Onward>, Fields<Credentials>);

fn show(visitor: Visitor, is_new: bool, onward: &Onward) -> Result<HttpResponse> {
    let frame = &Frame::new("account", visitor.0);
    render(frame, &SigningPage { frame, is_new, name: "", next: onward.path() })
}

fn conclude(
    outcome: Result<SignedIn>,
    is_new: bool,
    (request, visitor, onward, given): Posted,
) -> Result<HttpResponse> {
    match outcome {
        Ok(signed_in) => {
            set_cookie(&request, Some(signed_in.token));
            Ok(redirect(onward.0.path()))
        }
        Err(failure) => {
            let frame = &Frame::new("account", visitor.0).refusing(failure);
            render(frame, &SigningPage { frame, is_new, name: &given.0.name, next: onward.0.path() })
        }
    }
}

#[get("/sign-up")]
async fn show_sign_up(visitor: Visitor, onward: Query<Onward>) -> Result<HttpResponse> {
    show(visitor, true, &onward.0)
}

#[get("/sign-in")]
async fn show_sign_in(visitor: Visitor, onward: Query<Onward>) -> Result<HttpResponse> {
    show(visitor, false, &onward.0)
}

#[post("/sign-up")]
async fn sign_up(site: Site, client: Client, posted: Posted) -> Result<HttpResponse> {
    let (_, Visitor(visitor), _, Fields(given)) = &posted;
    conclude(site.accounts.sign_up(visitor.as_ref(), given, client.0).await, true, posted)
}

#[post("/sign-in")]
async fn sign_in(site: Site, client: Client, posted: Posted) -> Result<HttpResponse> {
    let (_, Visitor(visitor), _, Fields(given)) = &posted;
    conclude(site.accounts.sign_in(visitor.as_ref(), given, client.0).await, false, posted)
}

#[post("/sign-out")]
async fn sign_out(site: Site, request: HttpRequest, visitor: Visitor) -> Result<HttpResponse> {
    if let Some(player) = &visitor.0 {
        site.accounts.sign_out(player).await?;
    }
    set_cookie(&request, None);
    Ok(redirect("/"))
}

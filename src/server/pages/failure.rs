//! The page for a request that failed.

use actix_web::{HttpMessage, HttpRequest, HttpResponse, ResponseError};
use askama::Template;

use super::frame::{Frame, render};
use crate::accounts::Player;
use crate::base::failure::{Failure, Kind};
use crate::server::links::{escaped, game_path};
use crate::server::problem;
use crate::server::site::Site;

#[derive(Template)]
#[template(path = "failure.html")]
struct FailurePage<'a> {
    frame: &'a Frame,
    title: &'a str,
    detail: &'a str,
    /// The path of the game that was asked for, if it is damaged.
    damaged: Option<String>,
}

/// Says what went wrong. Someone who is not signed in is asked to.
pub fn show(request: &HttpRequest, failure: &Failure) -> HttpResponse {
    let site = Site::of(request);
    if failure.kind == Kind::Unauthenticated {
        let next = if request.method().is_safe() { request.path() } else { "/" };
        return site.settings.links.redirect(&format!("/sign-in?next={}", escaped(next)));
    }
    let frame = &Frame::new(site, "", request.extensions().get::<Option<Player>>().cloned().flatten());
    let title = match failure.kind {
        Kind::NotFound => "Nothing here",
        Kind::TooSoon(_) | Kind::Unavailable => "One moment",
        Kind::Fault => "Something went wrong",
        _ => "That did not work",
    };
    let game = request.path().split('/').nth(1).and_then(|id| site.game(id)).filter(|_| failure.is_damage());
    let damaged = game.zip(request.match_info().get("id")).map(|(game, id)| game_path(game.id, id));
    match render(frame, &FailurePage { frame, title, detail: &failure.detail, damaged }) {
        Ok(page) => problem::head(failure).content_type(actix_web::mime::TEXT_HTML_UTF_8).body(page.into_body()),
        Err(_) => failure.error_response(),
    }
}

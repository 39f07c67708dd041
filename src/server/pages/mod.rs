//! The pages: one file for each. Every form works without JavaScript, and a successful post redirects.

mod account;
mod boards;
mod chart;
mod fiction;
mod hangman;
mod hangman_game;
mod history;
mod home;
mod invaders;
mod list_editor;
mod list_upload;
mod lists;
mod manual;
mod multipart;
mod signing;
mod stories;
mod story_map;

use actix_web::http::header::{self, ContentType};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder, ResponseError, web};
use askama::Template;

use super::problem;
use crate::accounts::Player;
use crate::failure::{Failure, Kind, Result};
use crate::games::GameKind;

type Site = web::Data<super::Site>;
type Id = web::Path<String>;

/// Adds every page.
pub fn routes(config: &mut web::ServiceConfig) {
    for routes in [
        home::routes,
        hangman::routes,
        hangman_game::routes,
        list_upload::routes,
        lists::routes,
        list_editor::routes,
        invaders::routes,
        fiction::routes,
        stories::routes,
        history::routes,
        boards::routes,
        signing::routes,
        account::routes,
        manual::routes,
    ] {
        routes(config);
    }
}

/// What the layout needs of every page.
struct Frame {
    viewer: Option<Player>,
    /// The part of the site that the page is in, which sets its colours and marks the menu.
    section: &'static str,
    /// Why the form on this page was just refused.
    refusal: Option<Failure>,
}

impl Frame {
    fn new(section: &'static str, viewer: impl Into<Option<Player>>) -> Self {
        Self { viewer: viewer.into(), section, refusal: None }
    }

    fn refusing(self, failure: Failure) -> Self {
        Self { refusal: Some(failure), ..self }
    }

    fn is_member(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| !viewer.guest)
    }

    fn asset(&self, name: &str) -> String {
        super::assets::url(name)
    }

    /// Begins the answer: 200, or the refusal's status.
    fn head(&self) -> HttpResponseBuilder {
        self.refusal.as_ref().map_or_else(HttpResponse::Ok, problem::head)
    }
}

fn render(frame: &Frame, page: &impl Template) -> Result<HttpResponse> {
    Ok(frame.head().content_type(ContentType::html()).body(page.render().map_err(Failure::fault)?))
}

fn redirect(path: &str) -> HttpResponse {
    HttpResponse::SeeOther().insert_header((header::LOCATION, path)).finish()
}

/// The page where a session is played.
fn game_path(game: GameKind, id: &str) -> String {
    format!("/{}/games/{id}", game.id())
}

/// A text as part of a URL.
fn escaped(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

/// Whether an option is the one that a form sent.
fn is_same(option: impl ToString, sent: impl AsRef<str>) -> bool {
    option.to_string() == sent.as_ref()
}

/// A date and time for people, in UTC.
fn when(time: &jiff::Timestamp) -> String {
    time.strftime("%-d %b %Y, %H:%M").to_string()
}

#[derive(Template)]
#[template(path = "failure.html")]
struct FailurePage<'a> {
    frame: &'a Frame,
    title: &'a str,
    detail: &'a str,
}

/// The page for a request that failed. Someone who is not signed in is asked to.
pub fn failure(request: &HttpRequest, failure: &Failure) -> HttpResponse {
    if failure.kind == Kind::Unknown {
        let next = if request.method().is_safe() { request.path() } else { "/" };
        return redirect(&format!("/sign-in?next={}", escaped(next)));
    }
    let frame = Frame::new("", request.extensions().get::<Option<Player>>().cloned().flatten());
    let title = match failure.kind {
        Kind::NotFound => "Nothing here",
        Kind::TooSoon(_) | Kind::Unavailable => "One moment",
        Kind::Fault => "Something went wrong",
        _ => "That did not work",
    };
    match (FailurePage { frame: &frame, title, detail: &failure.detail }).render() {
        Ok(page) => problem::head(failure).content_type(ContentType::html()).body(page),
        Err(_) => failure.error_response(),
    }
}

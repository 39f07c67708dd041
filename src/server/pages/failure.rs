//! The page for a request that failed. It keeps whatever was typed.

use actix_web::http::header;
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use askama::Template;

use crate::accounts::pages::signing::ask_before_sending;
use crate::base::failure::{Failure, Kind};
use crate::base::locale::Message;
use crate::web::forms::{CARRIED, Form, RESEND};
use crate::web::frame::{Frame, render};
use crate::web::links::game_path;
use crate::web::problem;

#[derive(Template)]
#[template(path = "server/failure.html")]
struct FailurePage<'a> {
    frame: &'a Frame,
    /// The key of its heading.
    title: &'static str,
    failure: &'a Failure,
    is_missing: bool,
    /// The path of the game that was asked for, if it is damaged.
    damaged: Option<String>,
    /// The form that was sent and where it was sent, if it is worth sending again.
    resend: Option<(String, &'a str)>,
}

/// Says what went wrong. Someone who is not signed in is asked to.
pub fn show(request: &HttpRequest, failure: &Failure) -> HttpResponse {
    let frame = Frame::of(request).translated();
    let page = match failure.kind {
        Kind::Unauthenticated if !frame.form.is_worth_keeping() => {
            return frame.site.settings.links.redirect(&frame.by_way_of("/sign-in"));
        }
        Kind::Unauthenticated => ask_to_sign_in(frame, request, failure),
        _ => explain(&frame, request, failure),
    };
    page.unwrap_or_else(|_| failure.error_response())
}

fn ask_to_sign_in(frame: Frame, request: &HttpRequest, failure: &Failure) -> Result<HttpResponse, Failure> {
    let with_message = |key| failure.clone().with_message(Message::new(key));
    let Some(carried) = frame.form.pack() else {
        return explain(&frame, request, &with_message("error-signed-out-reload"));
    };
    let refusal = with_message("error-signed-out-kept");
    // The fields of the waiting form are not the sign-in's own.
    let frame = Frame { form: Form::default(), ..frame };
    let frame = frame.returning_to(request.path().into()).refusing(refusal);
    ask_before_sending(&frame, &carried)
}

fn explain(frame: &Frame, request: &HttpRequest, failure: &Failure) -> Result<HttpResponse, Failure> {
    let title = match failure.kind {
        Kind::NotFound => "failure-missing",
        Kind::RateLimited(_) | Kind::Unavailable => "failure-wait",
        Kind::Fault => "failure-fault",
        _ => "failure-refused",
    };
    let damaged = damaged_game_path(frame, request, failure);
    let is_missing = failure.kind == Kind::NotFound;
    let is_worth_resending = failure.is_passing() && frame.form.is_worth_keeping();
    let packed = if is_worth_resending { frame.form.pack() } else { None };
    let resend = packed.map(|packed| (packed, request.path()));
    let page = render(frame, &FailurePage { frame, title, failure, is_missing, damaged, resend })?;
    let mut head = problem::head(failure);
    // Otherwise Back could not show it, with the text that it keeps.
    if frame.is_answer_to_form() {
        head.insert_header((header::CACHE_CONTROL, "private, no-cache")).insert_header((header::VARY, "Cookie"));
    }
    Ok(head.content_type(actix_web::mime::TEXT_HTML_UTF_8).body(page.into_body()))
}

fn damaged_game_path(frame: &Frame, request: &HttpRequest, failure: &Failure) -> Option<String> {
    if !failure.is_damage() {
        return None;
    }
    let game = frame.site.game(frame.section)?;
    let session = request.match_info().get("id")?;
    Some(game_path(game.id, session))
}

//! Where a pupil asks to join a class, with its code.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use crate::accounts::visitors::change_player;
use crate::base::failure::Result;
use crate::base::shares::{Owner, fingerprint};
use crate::base::text::MAX_NICKNAME_CHARS;
use crate::classes::enrolment::applicant_name;
use crate::web::cookies::Lifetime;
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(ask_to_join);
}

#[derive(Deserialize)]
struct Link {
    #[serde(default)]
    code: String,
}

#[derive(Template)]
#[template(path = "classes/enrol.html")]
struct EnrolPage<'a> {
    frame: &'a Frame,
    code: &'a str,
}

fn show(frame: Frame, code: &str) -> Result<HttpResponse> {
    let frame = &frame.translated().live();
    render(frame, &EnrolPage { frame, code })
}

#[get("/enrol")]
async fn show_form(frame: Frame, Query(link): Query<Link>) -> Result<HttpResponse> {
    show(frame, &link.code)
}

#[post("/enrol")]
async fn ask_to_join(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let code = frame.form.text("class_code").to_owned();
    match apply_as_new_guest(&request, &frame, &code).await {
        Ok(()) => Ok(frame.site.settings.links.redirect("/")),
        Err(failure) => show(frame.refusing(failure), &code),
    }
}

/// The computer may be shared, so nothing of its last player goes to the applicant.
async fn apply_as_new_guest(request: &HttpRequest, frame: &Frame, code: &str) -> Result<()> {
    let site = &frame.site;
    let class = site.classes().with_code(code).await?;
    let name = applicant_name(frame.form.text("name"))?;
    let payer = Owner::Class(fingerprint(&class.id));
    payer.make_current();
    let guest = site.accounts().admit_guest(site.settings.client(request), payer).await?;
    if let Err(refusal) = site.classes().apply(&guest.player, &class, &name).await {
        // A guest who cannot be withdrawn just now is cleared in time, like any other.
        let _ = site.accounts().withdraw_guest(&guest.player, payer).await;
        return Err(refusal);
    }
    change_player(request, guest.token, Lifetime::BrowserSession).await
}

//! What is stored about a player, and for how long.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::accounts::{API_TOKEN_DAYS, SIGN_IN_DAYS};
use crate::base::failure::Result;
use crate::classes::ARCHIVED_DAYS;
use crate::rooms::KEPT_DAYS;
use crate::web::frame::{Frame, render};
use crate::web::moderation::RECORDS_KEPT_DAYS;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_privacy);
}

#[derive(Template)]
#[template(path = "server/privacy.html")]
struct PrivacyPage<'a> {
    frame: &'a Frame,
}

#[get("/privacy")]
async fn show_privacy(frame: Frame) -> Result<HttpResponse> {
    render(&frame, &PrivacyPage { frame: &frame })
}

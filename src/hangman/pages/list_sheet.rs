//! A list as a sheet to take home, with columns to look, cover, write and check.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use parlour_hangman::{Language, Phrase};

use super::board::direction;
use crate::base::failure::Result;
use crate::hangman::store::lists::ListRow;
use crate::web::extract::Id;
use crate::web::frame::{Frame, render};

/// How many of a list's words are printed.
const MAX_WORDS: usize = 200;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_sheet);
}

#[derive(Template)]
#[template(path = "hangman/spelling/list_sheet.html")]
struct ListSheet<'a> {
    frame: &'a Frame,
    list: &'a ListRow,
    language: Language,
    phrases: Vec<Phrase>,
}

#[get("/hangman/lists/{id}/sheet")]
async fn show_sheet(frame: Frame, id: Id) -> Result<HttpResponse> {
    let frame = &frame.translated();
    let lists = frame.site.lists();
    let list = &lists.find_readable(frame.viewer.as_ref(), &id).await?;
    let language = lists.alphabet(&list.edition.edition_id).await?.language();
    let phrases = lists.first_phrases(list, MAX_WORDS).await?;
    render(frame, &ListSheet { frame, list, language, phrases })
}

//! Adding a list: paste or upload it, see what was read, correct that, and save.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::multipart::Parts;
use super::{Frame, Site, redirect, render};
use crate::accounts::Player;
use crate::failure::{Failure, Result};
use crate::games::hangman::{Figure, Language};
use crate::library::import::{ENCODINGS, Import, MAX_FILE_BYTES, Options};
use crate::library::{MAX_LIST_NAME_CHARS, NewList};
use crate::server::identity::{Entrant, Visitor};

/// How many phrases the preview shows.
const SHOWN: usize = 30;
const SEPARATORS: [&str; 6] = ["none", "comma", "semicolon", "tab", "pipe", "space"];

/// Room for a file, which travels as base64 between the preview and the save so that the server keeps nothing.
type Form = Parts<{ MAX_FILE_BYTES * 3 / 2 }>;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(read_list);
}

#[derive(Template)]
#[template(path = "hangman/upload.html")]
struct UploadPage<'a> {
    frame: &'a Frame,
    form: &'a Form,
    /// The file, in base64.
    kept: String,
    name: String,
    import: Option<Import>,
}

#[get("/hangman/lists/new")]
async fn show_form(visitor: Visitor) -> Result<HttpResponse> {
    let frame = &Frame::new("hangman", visitor.0);
    render(frame, &UploadPage { frame, form: &Form::default(), kept: String::new(), name: String::new(), import: None })
}

#[post("/hangman/lists/new")]
async fn read_list(site: Site, Entrant(player): Entrant, form: Form) -> Result<HttpResponse> {
    let file = form.bytes("file").map(<[u8]>::to_vec).or_else(|| STANDARD.decode(form.bytes("kept")?).ok());
    let kept =
        file.as_ref().filter(|file| file.len() <= MAX_FILE_BYTES).map(|file| STANDARD.encode(file)).unwrap_or_default();
    let (import, refusal) = match read(&site, &player, &form, file).await {
        Ok(import) if form.text("action") == "save" => {
            let new = NewList {
                name: Some(form.text("name").into()),
                figure: Figure::from_id(form.text("figure")),
                challenge: false,
            };
            match site.library.create_list(&player, new, &import).await {
                Ok(list) => return Ok(redirect(&format!("/hangman/lists/{}", list.id))),
                Err(failure) => (Some(import), Some(failure)),
            }
        }
        Ok(import) => (Some(import), None),
        Err(failure) => (None, Some(failure)),
    };
    let title = import.as_ref().and_then(|import| import.reading.title.as_deref());
    let stem = form.file_name.as_deref().map(|name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    let name =
        Some(form.text("name")).filter(|name| !name.is_empty()).or(title).or(stem).unwrap_or_default().to_owned();
    let frame = &Frame { refusal, ..Frame::new("hangman", player) };
    render(frame, &UploadPage { frame, form: &form, kept, name, import })
}

async fn read(site: &Site, player: &Player, form: &Form, file: Option<Vec<u8>>) -> Result<Import> {
    let content = file.or(form.bytes("text").map(<[u8]>::to_vec));
    let content = content.ok_or_else(|| Failure::invalid("Paste some phrases, or choose a file."))?;
    site.library.read_list(player, content, form.settings::<Options>()?).await
}

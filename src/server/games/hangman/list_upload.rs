//! Adding a list: paste or upload it, see what was read, correct that, and save.
//!
//! The file travels as base64 between the preview and the save, so that the server keeps nothing.

use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::base::encoding::ENCODINGS;
use crate::base::failure::{Failure, Result};
use crate::games::hangman::{Figure, Language};
use crate::lists::import::{MAX_FILE_BYTES, Options};
use crate::lists::{MAX_LIST_NAME_CHARS, NewList, Preview};
use crate::server::forms::Form;
use crate::server::identity::{Client, Visitor, player_or_guest};
use crate::server::pages::frame::{Frame, render, render_filled, write_escaped};
use crate::server::pages::notice::Notice;
use crate::server::site::Shared;
use crate::server::stream::Streamed;

/// How many phrases the preview shows.
const SHOWN: usize = 30;
const SEPARATORS: [&str; 6] = ["none", "comma", "semicolon", "tab", "pipe", "space"];

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(read_list);
}

#[derive(Template)]
#[template(path = "hangman/upload.html")]
struct UploadPage<'a> {
    frame: &'a Frame,
    sources: &'a Sources,
    name: &'a str,
    import: Option<&'a Preview>,
}

/// What the owner has given. If there is both a file and pasted text, the page keeps both.
#[derive(Clone, Default)]
struct Sources {
    file: Option<Bytes>,
    pasted: Bytes,
    is_file_read: bool,
}

impl Sources {
    fn of(form: &Form) -> Self {
        let (chosen, pasted) = (form.file("file").map(|file| file.data.clone()), form.bytes("text"));
        let kept = || STANDARD.decode(form.bytes("kept")).ok().filter(|kept| !kept.is_empty()).map(Bytes::from);
        let is_text_wanted = chosen.is_none() && form.text("source") == "text";
        let file = chosen.or_else(kept);
        Self { is_file_read: file.is_some() && !is_text_wanted, file, pasted }
    }

    fn content(&self) -> Result<Bytes> {
        let pasted = Some(&self.pasted).filter(|text| !text.is_empty());
        let content = self.file.as_ref().filter(|_| self.is_file_read).or(pasted);
        content.cloned().ok_or_else(|| Failure::invalid("Paste some phrases, or choose a file."))
    }

    fn options(&self, form: &Form) -> Result<Options> {
        // Pasted text has reached the server as UTF-8, whatever the file beside it is in.
        form.parse(|part| !part.data.is_empty() && (self.is_file_read || part.name != "encoding"))
    }
}

/// The name to offer: as typed, or the file's own title, or the file's name.
fn list_name<'a>(form: &'a Form, preview: Option<&'a Preview>) -> &'a str {
    let file_name = form.file("file").and_then(|file| file.file_name.as_deref()).filter(|_| preview.is_some());
    let stem = file_name.map(|name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    let title = preview.and_then(|preview| preview.reading.title.as_deref());
    Some(form.text("name")).filter(|name| !name.is_empty()).or(title).or(stem).unwrap_or_default()
}

#[get("/hangman/lists/new")]
async fn show_form(frame: Frame) -> Result<HttpResponse> {
    render(&frame, &UploadPage { frame: &frame, sources: &Sources::default(), name: "", import: None })
}

#[post("/hangman/lists/new")]
async fn read_list(
    site: Shared,
    request: HttpRequest,
    visitor: Visitor,
    client: Client,
    form: Form,
) -> Result<HttpResponse> {
    let (lists, mut sources, mut refusal) = (&site.library.lists, Sources::of(&form), None);
    if form.text("action") == "save" {
        let new = NewList { name: Some(form.text("name").into()), figure: Figure::from_id(form.text("figure")) };
        match async {
            lists.create(&player_or_guest(&request).await?, new, sources.content()?, sources.options(&form)?).await
        }
        .await
        {
            Ok((list, _)) => return Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id))),
            Err(failure) => refusal = Some(failure),
        }
    }
    let preview =
        async { lists.preview(visitor.owner(client), sources.content()?, sources.options(&form)?).await }.await;
    let mut frame = Frame::of(&request);
    if let Err(failure) = &preview {
        refusal = Some(failure.clone().about(if sources.is_file_read { "file" } else { "text" }));
        // The text that stands beside a refused file is what to try next.
        sources.is_file_read &= sources.pasted.is_empty();
    }
    (frame.refusal, sources.file) = (refusal, sources.file.filter(|file| (1..=MAX_FILE_BYTES).contains(&file.len())));
    let (import, Sources { file, pasted, .. }) = (preview.as_ref().ok(), sources.clone());
    let page = UploadPage { frame: &frame, sources: &sources, name: list_name(&form, import), import };
    render_filled(Streamed::within(form.clone()), &frame, &page, async move |sink, field| {
        if field == "text" {
            return write_escaped(sink, str::from_utf8(&pasted).unwrap_or_default()).await;
        }
        // Base64 pads nothing after a multiple of three bytes.
        for piece in file.iter().flat_map(|file| file.chunks(3 << 14)) {
            sink.text(STANDARD.encode(piece)).await?;
        }
        Ok(())
    })
    .await
}

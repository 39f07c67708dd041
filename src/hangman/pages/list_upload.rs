//! Adding a list: paste or upload it, see what was read, correct that, and save.
//!
//! The file travels as base64 between the preview and the save, so that the server keeps nothing.

use actix_web::web::{self, Bytes};
use actix_web::{HttpRequest, HttpResponse, get, post};
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use parlour_core::encoding::ENCODINGS;
use parlour_hangman::{Figure, Language};
use parlour_wordlist::{ALL_SHEETS, Layout, MAX_FILE_BYTES, Options, Separator};

use crate::accounts::visitors::player_or_guest;
use crate::base::failure::{Failure, Result};
use crate::hangman::lists::{MAX_LIST_NAME_CHARS, NewList, Preview};
use crate::web::extract::from_pairs;
use crate::web::forms::Form;
use crate::web::frame::{Frame, render, render_filled, write_escaped};
use crate::web::identity::{Client, Visitor};
use crate::web::notice::Notice;
use crate::web::site::Shared;
use crate::web::stream::Streamed;

/// How many phrases the preview shows.
const SHOWN: usize = 30;
/// The fields that are [`Options`].
const CORRECTIONS: [&str; 11] = [
    "language",
    "encoding",
    "layout",
    "separator",
    "row_separator",
    "header",
    "headings",
    "phrase_column",
    "hint_column",
    "category_column",
    "sheet",
];

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(read_list);
}

#[derive(Template)]
#[template(path = "hangman/upload.html")]
struct UploadPage<'a> {
    frame: &'a Frame,
    sources: &'a Sources,
    corrections: &'a Corrections,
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
        let chosen = form.file("file").map(|file| file.data.clone());
        let pasted = form.bytes("text");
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
}

/// How the owner wants the list read: as an alternative that they have just pressed says, or else as the fields do.
#[derive(Default)]
struct Corrections(Vec<(&'static str, String)>);

impl Corrections {
    fn of(form: &Form) -> Self {
        let pressed = Some(form.text("alternative")).filter(|query| !query.is_empty());
        let value = |name: &str| match pressed {
            Some(query) => Some(form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name)?.1.into_owned()),
            None => Some(form.text(name).to_owned()).filter(|value| !value.is_empty()),
        };
        Self(CORRECTIONS.into_iter().filter_map(|name| Some((name, value(name)?))).collect())
    }

    fn get(&self, wanted: &str) -> &str {
        self.0.iter().find(|(name, _)| *name == wanted).map_or("", |(_, value)| value)
    }

    fn options(&self, sources: &Sources) -> Result<Options> {
        // Pasted text has reached the server as UTF-8, whatever the file beside it is in.
        let pairs = self.0.iter().filter(|(name, _)| sources.is_file_read || *name != "encoding");
        from_pairs(form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish().as_bytes())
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
    frame.require_uploader()?;
    let (sources, corrections) = &Default::default();
    render(&frame, &UploadPage { frame: &frame, sources, corrections, name: "", import: None })
}

#[post("/hangman/lists/new")]
async fn read_list(
    site: Shared,
    request: HttpRequest,
    visitor: Visitor,
    client: Client,
    form: Form,
) -> Result<HttpResponse> {
    let lists = site.lists();
    let mut sources = Sources::of(&form);
    let mut refusal = None;
    let corrections = &Corrections::of(&form);
    if form.text("action") == "save" {
        let new = NewList { name: Some(form.text("name").into()), figure: Figure::from_id(form.text("figure")) };
        match async {
            lists
                .create(&player_or_guest(&request).await?, new, sources.content()?, corrections.options(&sources)?)
                .await
        }
        .await
        {
            Ok((list, _)) => return Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id))),
            Err(failure) => refusal = Some(failure),
        }
    }
    let preview =
        async { lists.preview(visitor.owner(client), sources.content()?, corrections.options(&sources)?).await }.await;
    let mut frame = Frame::of(&request);
    if let Err(failure) = &preview {
        refusal = Some(failure.clone().about(if sources.is_file_read { "file" } else { "text" }));
        // The text that stands beside a refused file is what to try next.
        sources.is_file_read &= sources.pasted.is_empty();
    }
    (frame.refusal, sources.file) = (refusal, sources.file.filter(|file| (1..=MAX_FILE_BYTES).contains(&file.len())));
    let import = preview.as_ref().ok();
    let Sources { file, pasted, .. } = sources.clone();
    let page = UploadPage { frame: &frame, sources: &sources, corrections, name: list_name(&form, import), import };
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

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
use crate::base::shares::Owner;
use crate::hangman::lists::{MAX_LIST_NAME_CHARS, NewList, Preview};
use crate::hangman::store::lists::ListRow;
use crate::web::extract::from_pairs;
use crate::web::forms::Form;
use crate::web::frame::{Frame, render, render_filled, write_escaped};
use crate::web::identity::{Client, Visitor};
use crate::web::notice::Notice;
use crate::web::site::{Site, SiteData};
use crate::web::stream::Streamed;

/// How many phrases the preview shows.
const SHOWN: usize = 30;
/// How much of the file is encoded at a time. Three divides it, so that base64 pads only the last piece.
const BASE64_PIECE_BYTES: usize = 3 << 14;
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

        let is_text_wanted = chosen.is_none() && form.text("source") == "text";
        let file = chosen.or_else(|| kept_file(form));
        Self { is_file_read: file.is_some() && !is_text_wanted, file, pasted }
    }

    fn content(&self) -> Result<Bytes> {
        match &self.file {
            Some(file) if self.is_file_read => Ok(file.clone()),
            _ if self.pasted.is_empty() => Err(Failure::invalid("Paste some phrases, or choose a file.")),
            _ => Ok(self.pasted.clone()),
        }
    }
}

/// The file that an earlier preview put into the form.
fn kept_file(form: &Form) -> Option<Bytes> {
    let file = STANDARD.decode(form.bytes("kept")).ok()?;
    (!file.is_empty()).then(|| Bytes::from(file))
}

/// How the owner wants the list read: as an alternative that they have just pressed says, or else as the fields do.
#[derive(Default)]
struct Corrections(Vec<(&'static str, String)>);

impl Corrections {
    fn of(form: &Form) -> Self {
        let alternative = form.text("alternative");
        let mut corrections = Vec::new();
        for name in CORRECTIONS {
            if alternative.is_empty() {
                let value = form.text(name);
                if !value.is_empty() {
                    corrections.push((name, value.to_owned()));
                }
            } else if let Some((_, value)) = form_urlencoded::parse(alternative.as_bytes()).find(|(key, _)| key == name)
            {
                corrections.push((name, value.into_owned()));
            }
        }
        Self(corrections)
    }

    fn get(&self, wanted: &str) -> &str {
        self.0.iter().find(|(name, _)| *name == wanted).map_or("", |(_, value)| value)
    }

    fn options(&self, sources: &Sources) -> Result<Options> {
        // Pasted text has reached the server as UTF-8, whatever the file beside it is in.
        let pairs = self.0.iter().filter(|(name, _)| sources.is_file_read || *name != "encoding");
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        from_pairs(query.as_bytes())
    }
}

/// The name to offer: as typed, or the file's own title, or the file's name.
fn list_name<'a>(form: &'a Form, preview: Option<&'a Preview>) -> &'a str {
    let typed = form.text("name");
    if !typed.is_empty() {
        return typed;
    }
    let Some(preview) = preview else { return "" };
    if let Some(title) = &preview.reading.title {
        return title;
    }
    let file_name = form.file("file").and_then(|file| file.file_name.as_deref()).unwrap_or_default();
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)
}

#[get("/hangman/lists/new")]
async fn show_form(frame: Frame) -> Result<HttpResponse> {
    frame.require_uploader()?;
    let sources = &Sources::default();
    let corrections = &Corrections::default();
    render(&frame, &UploadPage { frame: &frame, sources, corrections, name: "", import: None })
}

#[post("/hangman/lists/new")]
async fn read_list(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    client: Client,
    form: Form,
) -> Result<HttpResponse> {
    let mut sources = Sources::of(&form);
    let mut refusal = None;
    let corrections = &Corrections::of(&form);
    if form.text("action") == "save" {
        match save(&request, &form, &sources, corrections).await {
            Ok(list) => return Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id))),
            Err(failure) => refusal = Some(failure),
        }
    }
    let preview = preview(&site, visitor.owner(client), &sources, corrections).await;
    let mut frame = Frame::of(&request);
    if let Err(failure) = &preview {
        refusal = Some(failure.clone().about(if sources.is_file_read { "file" } else { "text" }));
        // The text that stands beside a refused file is what to try next.
        sources.is_file_read &= sources.pasted.is_empty();
    }
    frame.refusal = refusal;
    sources.file = sources.file.filter(|file| !file.is_empty() && file.len() <= MAX_FILE_BYTES);
    let import = preview.as_ref().ok();
    let Sources { file, pasted, .. } = sources.clone();
    let page = UploadPage { frame: &frame, sources: &sources, corrections, name: list_name(&form, import), import };
    render_filled(Streamed::within(form.clone()), &frame, &page, async move |sink, field| {
        if field == "text" {
            return write_escaped(sink, str::from_utf8(&pasted).unwrap_or_default()).await;
        }
        for piece in file.iter().flat_map(|file| file.chunks(BASE64_PIECE_BYTES)) {
            sink.text(STANDARD.encode(piece)).await?;
        }
        Ok(())
    })
    .await
}

async fn save(request: &HttpRequest, form: &Form, sources: &Sources, corrections: &Corrections) -> Result<ListRow> {
    let player = player_or_guest(request).await?;
    let new = NewList { name: Some(form.text("name").into()), figure: Figure::from_id(form.text("figure")) };
    let content = sources.content()?;
    let options = corrections.options(sources)?;
    let (list, _preview) = Site::of(request).lists().create(&player, new, content, options).await?;
    Ok(list)
}

async fn preview(site: &Site, asker: Owner, sources: &Sources, corrections: &Corrections) -> Result<Preview> {
    let content = sources.content()?;
    let options = corrections.options(sources)?;
    site.lists().preview(asker, content, options).await
}

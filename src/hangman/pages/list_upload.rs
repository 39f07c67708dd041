//! Adding a list: paste or upload it, see what was read, correct that, and save.
//!
//! The file travels as base64 between the preview and the save, so that the server keeps nothing.

use std::hash::{DefaultHasher, Hash, Hasher};

use actix_web::web::{self, Bytes};
use actix_web::{HttpRequest, HttpResponse, get, post};
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use parlour_hangman::Figure;
use parlour_wordlist::{Alternative, Doubt, MAX_FILE_BYTES, Options, Separator};

use super::list_choices::Choices;
use super::list_controls::Controls;
use crate::accounts::visitors::player_or_guest;
use crate::base::failure::{Failure, Result};
use crate::hangman::lists::{MAX_LIST_NAME_CHARS, NewList, Preview};
use crate::hangman::store::lists::ListRow;
use crate::web::forms::Form;
use crate::web::frame::{Frame, render, render_filled, write_escaped};
use crate::web::identity::{Client, Visitor};
use crate::web::notice::Notice;
use crate::web::site::{Site, SiteData};
use crate::web::stream::Streamed;

/// How much of the file is encoded at a time. Three divides it, so that base64 pads only the last piece.
const BASE64_PIECE_BYTES: usize = 3 << 14;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(read_list);
}

#[derive(Template)]
#[template(path = "hangman/upload.html")]
struct UploadPage<'a> {
    frame: &'a Frame,
    sources: &'a Sources,
    choices: &'a Choices,
    controls: &'a Controls,
    name: &'a str,
    import: Option<&'a Preview>,
}

impl UploadPage<'_> {
    /// The readings that answer the question, or else all the others.
    fn alternatives(&self, are_answers: bool) -> Vec<&Alternative> {
        let Some(Preview { reading, .. }) = self.import else { return Vec::new() };
        reading.alternatives.iter().filter(|other| (Some(other.answers) == reading.doubt) == are_answers).collect()
    }

    fn has_hints(&self) -> bool {
        self.import.iter().flat_map(|import| &import.sample).any(|phrase| phrase.hint.is_some())
    }

    fn has_categories(&self) -> bool {
        self.import.iter().flat_map(|import| &import.sample).any(|phrase| phrase.category.is_some())
    }

    /// Whether the settings that decide the letters belong beside the question.
    fn asks_about_letters(&self) -> bool {
        self.import.is_some_and(|import| import.reading.doubt == Some(Doubt::Encoding))
    }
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

    /// Tells what is being read from what an earlier preview was of, as far as no new file shows that.
    fn id(&self) -> String {
        if self.is_file_read {
            return "file".into();
        }
        let mut hasher = DefaultHasher::new();
        self.pasted.hash(&mut hasher);
        hasher.finish().to_string()
    }

    fn options(&self, choices: &Choices) -> Options {
        let options = choices.options();
        // Pasted text has reached the server as UTF-8, whatever the file beside it is in.
        Options { encoding: options.encoding.filter(|_| self.is_file_read), ..options }
    }

    fn content(&self) -> Result<Bytes> {
        match &self.file {
            Some(file) if self.is_file_read => Ok(file.clone()),
            _ if self.pasted.is_empty() => Err(Failure::invalid("Paste some words, or choose a file.")),
            _ => Ok(self.pasted.clone()),
        }
    }
}

/// The file that an earlier preview put into the form.
fn kept_file(form: &Form) -> Option<Bytes> {
    let file = STANDARD.decode(form.bytes("kept")).ok()?;
    (!file.is_empty()).then(|| Bytes::from(file))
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
    let choices = &Choices::default();
    let controls = &Controls::default();
    render(&frame, &UploadPage { frame: &frame, sources, choices, controls, name: "", import: None })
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
    let is_replaced = form.has("source_id") && (form.file("file").is_some() || form.text("source_id") != sources.id());
    let mut choices = if is_replaced { Choices::default() } else { Choices::made_before(&form) };
    let changes = if is_replaced { Ok(false) } else { choices.update(&form) };
    // Enter saves, unless it was pressed to try a setting. Words that have not been shown yet are never saved.
    // Its fields are those of Save, so that one after the other counts as the same form sent twice.
    let is_trying = request.query_string() == "by=enter" && !matches!(changes, Ok(false));
    let wants_to_save = form.text("action") == "save" && !is_trying;
    let mut refusal = changes.err();
    let options = sources.options(&choices);
    if wants_to_save && !is_replaced && refusal.is_none() {
        match save(&request, &form, &sources, options.clone()).await {
            Ok(list) => return Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id))),
            Err(failure) => refusal = Some(failure),
        }
    }
    let preview = match sources.content() {
        Ok(content) => site.lists().preview(visitor.owner(client), content, options.clone()).await,
        Err(failure) => Err(failure),
    };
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
    let controls = &Controls::of(import, &options, file.is_some());
    let name = list_name(&form, import);
    let page = UploadPage { frame: &frame, sources: &sources, choices: &choices, controls, name, import };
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

async fn save(request: &HttpRequest, form: &Form, sources: &Sources, options: Options) -> Result<ListRow> {
    let player = player_or_guest(request).await?;
    let new = NewList { name: Some(form.text("name").into()), figure: Figure::from_id(form.text("figure")) };
    let content = sources.content()?;
    let (list, _preview) = Site::of(request).lists().create(&player, new, content, options).await?;
    Ok(list)
}

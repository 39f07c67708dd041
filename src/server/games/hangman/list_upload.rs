//! Adding a list: paste or upload it, see what was read, correct that, and save.

use actix_multipart::form::MultipartForm;
use actix_multipart::form::bytes::Bytes as Field;
use actix_multipart::form::text::Text;
use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::base::encoding::ENCODINGS;
use crate::base::failure::{Failure, Result};
use crate::games::hangman::{Figure, Language};
use crate::lists::import::{MAX_FILE_BYTES, Options};
use crate::lists::{MAX_LIST_NAME_CHARS, NewList, Preview};
use crate::server::body::Upload;
use crate::server::extract::from_pairs;
use crate::server::identity::{Entrant, Visitor};
use crate::server::pages::frame::{Frame, render, render_filled, write_escaped};
use crate::server::site::Shared;
use crate::server::stream::Streamed;

/// How many phrases the preview shows.
const SHOWN: usize = 30;
const SEPARATORS: [&str; 6] = ["none", "comma", "semicolon", "tab", "pipe", "space"];
/// Room for a file, which travels as base64 between the preview and the save so that the server keeps nothing.
const MAX_FORM_BYTES: usize = MAX_FILE_BYTES * 3 / 2;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(read_list);
}

#[derive(Template)]
#[template(path = "hangman/upload.html")]
struct UploadPage<'a> {
    frame: &'a Frame,
    form: &'a Form,
    /// Whether the page carries a file, rather than pasted text.
    keeps_file: bool,
    name: String,
    import: Option<Preview>,
}

type Setting = Option<Text<String>>;

#[derive(Default, MultipartForm)]
struct Form {
    file: Option<Field>,
    /// The file that was read last time, in base64.
    kept: Option<Field>,
    text: Option<Field>,
    action: Setting,
    name: Setting,
    figure: Setting,
    language: Setting,
    encoding: Setting,
    separator: Setting,
    header: Setting,
    sheet: Setting,
    phrase_column: Setting,
    hint_column: Setting,
    category_column: Setting,
}

impl Form {
    /// The short fields that were filled in.
    fn settings(&self) -> impl Iterator<Item = (&'static str, &str)> {
        const MAX_BYTES: usize = 1000;
        let fields = [
            ("action", &self.action),
            ("name", &self.name),
            ("figure", &self.figure),
            ("language", &self.language),
            ("encoding", &self.encoding),
            ("separator", &self.separator),
            ("header", &self.header),
            ("sheet", &self.sheet),
            ("phrase_column", &self.phrase_column),
            ("hint_column", &self.hint_column),
            ("category_column", &self.category_column),
        ];
        let values = fields.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?.as_str())));
        values.map(|(name, value)| (name, &value[..value.floor_char_boundary(MAX_BYTES)])).filter(|it| !it.1.is_empty())
    }

    fn setting(&self, name: &str) -> &str {
        self.settings().find(|setting| setting.0 == name).map_or("", |(_, value)| value)
    }

    fn options(&self) -> Result<Options> {
        from_pairs(form_urlencoded::Serializer::new(String::new()).extend_pairs(self.settings()).finish().as_bytes())
    }

    /// The file that was chosen, or else the one that was kept.
    fn take_file(&mut self) -> Option<web::Bytes> {
        let is_chosen =
            |file: &&Field| !file.data.is_empty() || file.file_name.as_ref().is_some_and(|it| !it.is_empty());
        let kept = self.kept.take().filter(|kept| !kept.data.is_empty());
        let chosen = self.file.as_ref().filter(is_chosen).map(|file| file.data.clone());
        chosen.or_else(|| STANDARD.decode(kept?.data).ok().map(Into::into))
    }

    /// The name to offer: as typed, or the file's own title, or the file's name.
    fn list_name(&self, preview: Option<&Preview>) -> String {
        let file_name = self.file.as_ref().and_then(|file| file.file_name.as_deref());
        let stem = file_name.map(|name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let title = preview.and_then(|preview| preview.reading.title.as_deref());
        Some(self.setting("name")).filter(|name| !name.is_empty()).or(title).or(stem).unwrap_or_default().to_owned()
    }
}

#[get("/hangman/lists/new")]
async fn show_form(site: Shared, visitor: Visitor) -> Result<HttpResponse> {
    let frame = &Frame::new(&site, "hangman", visitor.0);
    render(frame, &UploadPage { frame, form: &Form::default(), keeps_file: false, name: String::new(), import: None })
}

#[post("/hangman/lists/new")]
async fn read_list(site: Shared, Entrant(player): Entrant, upload: Upload) -> Result<HttpResponse> {
    let (mut form, room) = upload.form::<Form>(player.owner(), MAX_FORM_BYTES).await?;
    let (file, pasted) = (form.take_file(), form.text.take().map(|text| text.data).unwrap_or_default());
    let content = file.clone().or(Some(pasted.clone()).filter(|text| !text.is_empty()));
    let content = content.ok_or_else(|| Failure::invalid("Paste some phrases, or choose a file."));
    let mut refusal = None;
    if form.setting("action") == "save" {
        let new = NewList { name: Some(form.setting("name").into()), figure: Figure::from_id(form.setting("figure")) };
        match async { site.library.lists.create(&player, new, content.clone()?, form.options()?).await }.await {
            Ok((list, _)) => return Ok(site.settings.links.redirect(&format!("/hangman/lists/{}", list.id))),
            Err(failure) => refusal = Some(failure),
        }
    }
    let preview = async { site.library.lists.preview(&player, content?, form.options()?).await }.await;
    let frame = &Frame { refusal: refusal.or(preview.as_ref().err().cloned()), ..Frame::new(&site, "hangman", player) };
    let (file, import) = (file.filter(|file| (1..=MAX_FILE_BYTES).contains(&file.len())), preview.ok());
    let page =
        UploadPage { frame, form: &form, keeps_file: file.is_some(), name: form.list_name(import.as_ref()), import };
    render_filled(Streamed(room), frame, &page, async move |sink| {
        let Some(file) = file else { return write_escaped(sink, str::from_utf8(&pasted).unwrap_or_default()).await };
        // Base64 pads nothing after a multiple of three bytes.
        for piece in file.chunks(3 << 14) {
            sink.text(STANDARD.encode(piece)).await?;
        }
        Ok(())
    })
    .await
}

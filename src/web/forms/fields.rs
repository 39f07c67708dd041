//! A posted form's fields, however they were encoded.

use std::rc::Rc;

use actix_web::dev::Payload;
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use futures_util::future::{Ready, ok, ready};
use serde::de::DeserializeOwned;

use crate::base::failure::{Failure, Kind, Result};
use crate::base::work::Admitted;
use crate::web::body::{self, Part, Upload};
use crate::web::extract::from_pairs;

/// The field that tells one showing of a form from all others.
pub const ONCE: &str = "once";
/// The field in which one form carries another, that could not be taken when it was sent.
pub const CARRIED: &str = "carried";
/// In a query, says that the carried form is the one that is meant.
pub const RESEND: &str = "resend=true";

/// Room for the largest story with its form's other fields.
const MAX_BYTES: usize = (64 << 20) + (64 << 10);
const MAX_CARRIED_BYTES: usize = 1 << 20;
/// Past the limit of every field that is typed on one line.
const MAX_LINE_BYTES: usize = 8 << 10;

/// What a request has posted, which is nothing unless it is for a page. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Form {
    parts: Rc<[Part]>,
    /// Pays for a long form's memory, for as long as any clone lasts.
    _reservation: Option<Rc<Admitted>>,
}

/// A posted form's one-line fields, read into a struct.
pub struct Fields<T>(pub T);

impl Form {
    pub fn of(request: &HttpRequest) -> Self {
        request.extensions().get().cloned().unwrap_or_default()
    }

    /// Reads a body, and keeps it with its request.
    pub(super) async fn read(request: &HttpRequest, payload: Payload) -> Result<Self> {
        let mut form = if body::is_multipart(request) {
            let (parts, reservation) = Upload::new(request, payload).parts(MAX_BYTES).await?;
            Self { parts: parts.into(), _reservation: reservation.map(Rc::new) }
        } else {
            let body = body::ordinary(request.clone(), payload).await?;
            let pairs = form_urlencoded::parse(&body).into_owned().take(body::MAX_PARTS);
            let parts = pairs.map(|(name, value)| Part { name, file_name: None, data: value.into() });
            Self { parts: parts.collect(), _reservation: None }
        };
        if request.query_string().ends_with(RESEND) && form.part(CARRIED).is_some() {
            let damaged = || Failure::new(Kind::Unreadable, "unreadable", "The form did not arrive whole. Go back.");
            form.parts = unpack(form.carried().unwrap_or_default()).ok_or_else(damaged)?;
        }
        request.extensions_mut().insert(form.clone());
        Ok(form)
    }

    /// Every field, in order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// A one-line field, which is empty if it was not sent.
    pub fn text(&self, name: &str) -> &str {
        let text = self.part(name).and_then(|part| str::from_utf8(&part.data).ok()).unwrap_or_default();
        &text[..text.floor_char_boundary(MAX_LINE_BYTES)]
    }

    /// Every value of a field that can be sent more than once, as boxes to tick are.
    pub fn texts<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.parts.iter().filter(move |part| part.name == name).filter_map(|part| str::from_utf8(&part.data).ok())
    }

    /// Whether a field was sent with any value, as a ticked box or a pressed button is.
    pub fn has(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    /// Whether a box with this name and value was ticked.
    pub fn is_ticked(&self, name: &str, value: impl ToString) -> bool {
        self.texts(name).any(|sent| sent == value.to_string())
    }

    /// A field for a whole number, unless it was left empty.
    pub fn number(&self, name: &'static str) -> Result<Option<u32>> {
        let typed = self.text(name).trim();
        let wrong = |_| Failure::invalid(format!("“{typed}” is not a whole number.")).about(name);
        if typed.is_empty() { Ok(None) } else { typed.parse().map(Some).map_err(wrong) }
    }

    /// A one-line field, or what the form offers if it has yet to be sent.
    pub fn text_or(&self, name: &str, offered: impl ToString) -> String {
        if self.part(name).is_some() { self.text(name).to_owned() } else { offered.to_string() }
    }

    /// A field of any length, which is empty if it was not sent.
    pub fn bytes(&self, name: &str) -> Bytes {
        self.part(name).map(|part| part.data.clone()).unwrap_or_default()
    }

    /// A file, if one was chosen.
    pub fn file(&self, name: &str) -> Option<&Part> {
        let file = self.part(name)?;
        let has_name = file.file_name.as_ref().is_some_and(|name| !name.is_empty());
        (has_name || !file.data.is_empty()).then_some(file)
    }

    /// The one-line fields, as a struct.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let mut encoded = form_urlencoded::Serializer::new(String::new());
        for part in self.parts.iter().filter(|part| part.name != ONCE) {
            encoded.append_pair(&part.name, self.text(&part.name));
        }
        from_pairs(encoded.finish().as_bytes())
    }

    /// Whether it holds anything that would be a loss. A password is not, and is never put into a page.
    pub fn is_worth_keeping(&self) -> bool {
        let is_filled_in = self.parts.iter().any(|part| part.name != ONCE && !part.data.is_empty());
        let has_password = self.parts.iter().any(|part| part.name.contains("password"));
        is_filled_in && !has_password
    }

    /// The whole form as the value of a [`CARRIED`] field, unless it is too long for that.
    pub fn pack(&self) -> Option<String> {
        let size: usize = self.parts.iter().map(|part| part.data.len()).sum();
        if size > MAX_CARRIED_BYTES {
            return None;
        }
        let parts: Vec<_> = self.parts.iter().map(|part| (&part.name, &part.file_name, &part.data[..])).collect();
        let packed = postcard::to_stdvec(&parts).ok()?;
        Some(URL_SAFE_NO_PAD.encode(packed))
    }

    /// What was typed into its text area, if that is short enough to put into any page.
    pub fn long_text(&self) -> Option<&str> {
        let text = str::from_utf8(&self.part("text")?.data).ok()?;
        (1..=MAX_CARRIED_BYTES).contains(&text.len()).then_some(text)
    }

    /// The form that this one carries, still packed.
    pub fn carried(&self) -> Option<&str> {
        let packed = str::from_utf8(&self.part(CARRIED)?.data).ok()?;
        (packed.len() <= 2 * MAX_CARRIED_BYTES).then_some(packed)
    }

    fn part(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == name)
    }
}

/// A part's name, its file's name and its data, as [`Form::pack`] writes them.
type PackedPart = (String, Option<String>, Vec<u8>);

fn unpack(packed: &str) -> Option<Rc<[Part]>> {
    let packed = URL_SAFE_NO_PAD.decode(packed).ok()?;
    let (count, mut rest): (usize, _) = postcard::take_from_bytes(&packed).ok()?;
    // The parts are read one at a time, since the count is whatever the sender says.
    let mut parts = Vec::new();
    for _ in 0..count.min(body::MAX_PARTS) {
        let ((name, file_name, data), after): (PackedPart, _) = postcard::take_from_bytes(rest).ok()?;
        parts.push(Part { name, file_name, data: data.into() });
        rest = after;
    }
    Some(parts.into())
}

impl FromRequest for Form {
    type Error = Failure;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ok(Self::of(request))
    }
}

impl<T: DeserializeOwned> FromRequest for Fields<T> {
    type Error = Failure;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Form::of(request).parse().map(Self))
    }
}

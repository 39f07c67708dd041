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

/// Room for the largest list with its preview's other fields.
const MAX_BYTES: usize = 32 << 20;
const MAX_CARRIED_BYTES: usize = 1 << 20;
/// Past the limit of every field that is typed on one line.
const MAX_LINE_BYTES: usize = 8 << 10;

/// What a request has posted, which is nothing unless it is for a page. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Form {
    parts: Rc<[Part]>,
    /// Pays for a long form's memory, for as long as any clone lasts.
    _room: Option<Rc<Admitted>>,
}

/// The same, as a struct.
pub struct Fields<T>(pub T);

impl Form {
    /// The form of a request.
    pub fn of(request: &HttpRequest) -> Self {
        request.extensions().get().cloned().unwrap_or_default()
    }

    /// Reads a body, and keeps it with its request.
    pub(super) async fn read(request: &HttpRequest, payload: Payload) -> Result<Self> {
        let mut form = if body::is_multipart(request) {
            let (parts, room) = Upload::new(request, payload).parts(MAX_BYTES).await?;
            Self { parts: parts.into(), _room: room.map(Rc::new) }
        } else {
            let body = body::ordinary(request.clone(), payload).await?;
            let pairs = form_urlencoded::parse(&body).into_owned().take(body::MAX_PARTS);
            let parts = pairs.map(|(name, value)| Part { name, file_name: None, data: value.into() });
            Self { parts: parts.collect(), _room: None }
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

    /// A one-line field, or nothing.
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

    /// A field of any length, or nothing.
    pub fn bytes(&self, name: &str) -> Bytes {
        self.part(name).map(|part| part.data.clone()).unwrap_or_default()
    }

    /// A file, if one was chosen.
    pub fn file(&self, name: &str) -> Option<&Part> {
        self.part(name).filter(|file| !file.data.is_empty() || file.file_name.as_ref().is_some_and(|it| !it.is_empty()))
    }

    /// The one-line fields, as a struct.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let names = self.parts.iter().filter(|part| part.name != ONCE).map(|part| &part.name);
        let pairs = names.map(|name| (name, self.text(name)));
        from_pairs(form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish().as_bytes())
    }

    /// Whether it holds anything that would be a loss. A password is not, and is never put into a page.
    pub fn is_worth_keeping(&self) -> bool {
        let is_filled_in = |part: &Part| part.name != ONCE && !part.data.is_empty();
        self.parts.iter().any(is_filled_in) && !self.parts.iter().any(|part| part.name.contains("password"))
    }

    /// The whole form as the value of a [`CARRIED`] field, unless it is too long for that.
    pub fn pack(&self) -> Option<String> {
        let parts: Vec<_> = self.parts.iter().map(|part| (&part.name, &part.file_name, &part.data[..])).collect();
        let fits = parts.iter().map(|part| part.2.len()).sum::<usize>() <= MAX_CARRIED_BYTES;
        fits.then(|| postcard::to_stdvec(&parts).ok()).flatten().map(|packed| URL_SAFE_NO_PAD.encode(packed))
    }

    /// What was typed into its text area, if that is short enough to put into any page.
    pub fn long_text(&self) -> Option<&str> {
        str::from_utf8(&self.part("text")?.data).ok().filter(|text| (1..=MAX_CARRIED_BYTES).contains(&text.len()))
    }

    /// The form that this one carries, still packed.
    pub fn carried(&self) -> Option<&str> {
        str::from_utf8(&self.part(CARRIED)?.data).ok().filter(|packed| packed.len() <= 2 * MAX_CARRIED_BYTES)
    }

    fn part(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == name)
    }
}

fn unpack(packed: &str) -> Option<Rc<[Part]>> {
    let packed = URL_SAFE_NO_PAD.decode(packed).ok()?;
    let (count, mut rest): (usize, _) = postcard::take_from_bytes(&packed).ok()?;
    // One at a time, since the count is whatever the sender says.
    let next = |_| {
        let ((name, file_name, data), after): ((_, _, Vec<u8>), _) = postcard::take_from_bytes(rest).ok()?;
        rest = after;
        Some(Part { name, file_name, data: data.into() })
    };
    (0..count.min(body::MAX_PARTS)).map(next).collect()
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

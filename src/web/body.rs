//! A request's body, as a handler asks for it: ordinary, a file, or a form that holds files.

use std::cell::RefCell;
use std::rc::Rc;

use actix_multipart::{Multipart, MultipartError};
use actix_web::dev::Payload;
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpMessage, HttpRequest, mime};
use futures_util::future::{Ready, ok};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::body_reader::{UnreadBody, read_body};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::work::Admitted;

/// The most that an ordinary body may hold.
const ORDINARY_BYTES: usize = 256 << 10;
/// The most fields in a form, which has room for a box to tick for every seat of a room.
pub const MAX_PARTS: usize = 320;

/// Reads the body of a request that is not an upload.
pub async fn ordinary(request: HttpRequest, payload: Payload) -> Result<Vec<u8>> {
    let (body, reservation) = read_body(&request, payload, ORDINARY_BYTES).await?;
    if let Some(reservation) = reservation {
        request.extensions_mut().insert::<Admitted>(reservation);
    }
    Ok(body)
}

/// A large body. None of it is read until its handler has seen who is sending it.
pub struct Upload {
    request: HttpRequest,
    body: UnreadBody,
}

impl FromRequest for Upload {
    type Error = Failure;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        ok(Self::new(request, payload.take()))
    }
}

/// One field of a form.
pub struct Part {
    pub name: String,
    /// What the browser calls it, if it is a file.
    pub file_name: Option<String>,
    pub data: Bytes,
}

impl Upload {
    /// Takes a request's body, and leaves it unread.
    pub fn new(request: &HttpRequest, payload: Payload) -> Self {
        Self { request: request.clone(), body: UnreadBody::keep(request, payload) }
    }

    /// Its bytes, up to `limit` of them. Keep the reservation of their memory for as long as they are in use.
    pub async fn bytes(self, limit: usize) -> Result<(Vec<u8>, Option<Admitted>)> {
        read_body(&self.request, self.body.take(), limit).await
    }

    /// Its bytes as one file, which may have come inside a form, as `curl -F` sends it.
    pub async fn file(self, limit: usize) -> Result<(Bytes, Option<Admitted>)> {
        /// For a form's boundaries and headers.
        const WRAPPING_BYTES: usize = 16 << 10;
        const MAX_QUOTED_CHARS: usize = 40;
        if !is_multipart(&self.request) {
            let (file, reservation) = self.bytes(limit).await?;
            return Ok((file.into(), reservation));
        }
        let (parts, reservation) = self.parts(limit + WRAPPING_BYTES).await?;
        // If no part has a file's name, any of them may be the file.
        let has_named_file = parts.iter().any(|part| part.file_name.is_some());
        let may_be_file = |part: &Part| part.file_name.is_some() || !has_named_file;
        let (files, others): (Vec<_>, Vec<_>) = parts.into_iter().partition(may_be_file);
        match (&files[..], others.first()) {
            ([file], None) => Ok((file.data.clone(), reservation)),
            ([_], Some(Part { name, .. })) => {
                let name: String = name.chars().take(MAX_QUOTED_CHARS).collect();
                Err(Failure::invalid(format!("The form may hold only the file. Put `{name}` in the query string.")))
            }
            _ => Err(Failure::invalid("The form must hold exactly one file.")),
        }
    }

    /// The fields of a `multipart/form-data` body, with the reservation of their memory.
    pub async fn parts(self, limit: usize) -> Result<(Vec<Part>, Option<Admitted>)> {
        let (body, reservation) = read_body(&self.request, self.body.take(), limit).await?;
        let parts = split(&self.request, body).await.map_err(|error| {
            Failure::new(Kind::Unreadable, "unreadable", format!("The form could not be read: {error}."))
        })?;
        Ok((parts, reservation))
    }
}

/// Each field is written over the part of the body that has already been read, so that a large file is held only once.
async fn split(request: &HttpRequest, body: Vec<u8>) -> Result<Vec<Part>, MultipartError> {
    const PIECE_BYTES: usize = 32 << 10;
    let length = body.len();
    let buffer = Rc::new(RefCell::new(body));
    let source = buffer.clone();
    let pieces = stream::iter((0..length).step_by(PIECE_BYTES)).then(move |start| {
        let piece = Bytes::copy_from_slice(&source.borrow()[start..length.min(start + PIECE_BYTES)]);
        async {
            // Other players' moves share this thread.
            tokio::task::yield_now().await;
            Ok(piece)
        }
    });
    let mut fields = Multipart::new(request.headers(), pieces).take(MAX_PARTS);
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(mut field) = fields.try_next().await? {
        let start = end;
        while let Some(chunk) = field.try_next().await? {
            buffer.borrow_mut()[end..end + chunk.len()].copy_from_slice(&chunk);
            end += chunk.len();
        }
        let name = field.name().unwrap_or_default().to_owned();
        let file_name = field.content_disposition().and_then(|it| it.get_filename()).map(str::to_owned);
        found.push((name, file_name, start..end));
    }
    let data = Bytes::from(buffer.take());
    Ok(found.into_iter().map(|(name, file_name, place)| Part { name, file_name, data: data.slice(place) }).collect())
}

/// Whether a request's body is a form that can hold files.
pub fn is_multipart(request: &HttpRequest) -> bool {
    request.content_type().eq_ignore_ascii_case(mime::MULTIPART_FORM_DATA.essence_str())
}

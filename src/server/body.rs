//! Reading a request's body within limits of size, time and memory.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use actix_multipart::{Multipart, MultipartError};
use actix_web::dev::Payload;
use actix_web::error::PayloadError;
use actix_web::http::header;
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpMessage, HttpRequest, mime};
use futures_util::future::{Ready, ok};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use tokio::time::timeout;

use super::site::Site;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::work::{Admitted, Lane, Owner};

/// The most that an ordinary body may hold.
const ORDINARY_BYTES: usize = 256 << 10;
/// An ordinary body that is longer than this waits for room.
const FREE_BYTES: usize = 16 << 10;
/// A client that is still sending when the connection closes never sees why, so this much of a refused body is read.
const DRAINED_BYTES: usize = 96 << 20;
/// The most fields in a form.
pub const MAX_PARTS: usize = 30;
const PATIENCE: Duration = Duration::from_secs(120);

/// A body that has yet to be read to its end. It is kept with its request, for [`drain`].
#[derive(Clone)]
struct Unread(Rc<RefCell<Payload>>);

impl Unread {
    fn keep(request: &HttpRequest, payload: Payload) -> Self {
        let unread = Self(Rc::new(RefCell::new(payload)));
        request.extensions_mut().insert(unread.clone());
        unread
    }

    /// Its chunks, ending in an error if there are more than `limit` bytes.
    fn chunks(self, limit: usize) -> impl Stream<Item = Result<Bytes, PayloadError>> + Unpin {
        let mut length = 0;
        stream::poll_fn(move |context| self.0.borrow_mut().poll_next_unpin(context)).map(move |chunk| {
            length += chunk.as_ref().map_or(0, Bytes::len);
            if length > limit { Err(PayloadError::Overflow) } else { chunk }
        })
    }
}

/// Reads and drops whatever a handler has left of a body.
pub async fn drain(request: &HttpRequest) {
    let unread = request.extensions_mut().remove::<Unread>();
    if let Some(unread) = unread.filter(|_| declared_length(request).unwrap_or(0) <= DRAINED_BYTES) {
        drop(Box::pin(timeout(PATIENCE, unread.chunks(DRAINED_BYTES).try_for_each(|_| ok(())))).await);
    }
}

/// Reads the body of a request that is not an upload.
pub async fn ordinary(request: HttpRequest, mut payload: Payload) -> Result<Vec<u8>> {
    let declared = declared_length(&request);
    let gather = async {
        let (mut body, mut has_room) = (Vec::new(), false);
        while let Some(chunk) = payload.try_next().await.map_err(|_| cut_short())? {
            body.extend_from_slice(&chunk);
            if body.len().max(declared.unwrap_or(0)) > ORDINARY_BYTES {
                return Err(too_large(ORDINARY_BYTES));
            }
            if body.len() > FREE_BYTES && !std::mem::replace(&mut has_room, true) {
                let site = Site::of(&request);
                let owner = Owner::Address(site.settings.client(&request));
                let room =
                    Box::pin(site.library.work.admit(owner, Lane::Body, declared.unwrap_or(ORDINARY_BYTES))).await?;
                request.extensions_mut().insert::<Admitted>(room);
            }
        }
        Ok(body)
    };
    let body = timeout(PATIENCE, gather).await.map_err(|_| cut_short())?;
    body.inspect_err(|_| drop(Unread::keep(&request, payload)))
}

/// A large body. None of it is read until its handler has seen who is sending it, and there is room for it.
pub struct Upload {
    request: HttpRequest,
    body: Unread,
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
        Self { request: request.clone(), body: Unread::keep(request, payload) }
    }

    /// Its bytes, up to `limit` of them, and the room that they take.
    pub async fn bytes(self, owner: Owner, limit: usize) -> Result<(Vec<u8>, Admitted)> {
        let length = self.length(limit)?;
        let room = self.admit(owner, length).await?;
        let gather = self.body.chunks(limit).try_fold(Vec::with_capacity(length), |mut body, chunk| {
            body.extend_from_slice(&chunk);
            ok(body)
        });
        match timeout(PATIENCE, gather).await {
            Ok(Ok(body)) => Ok((body, room)),
            Ok(Err(PayloadError::Overflow)) => Err(too_large(limit)),
            _ => Err(cut_short()),
        }
    }

    /// The same for a file, which may have come inside a form, as `curl -F` sends it.
    pub async fn file(self, owner: Owner, limit: usize) -> Result<(Bytes, Admitted)> {
        /// For a form's boundaries and headers.
        const WRAPPING_BYTES: usize = 16 << 10;
        if !is_multipart(&self.request) {
            return self.bytes(owner, limit).await.map(|(file, room)| (file.into(), room));
        }
        let (parts, room) = self.parts(owner, limit + WRAPPING_BYTES).await?;
        let has_file = parts.iter().any(|part| part.file_name.is_some());
        let (files, others): (Vec<_>, Vec<_>) = parts.into_iter().partition(|it| it.file_name.is_some() || !has_file);
        match (&files[..], others.first()) {
            ([file], None) => Ok((file.data.clone(), room)),
            ([_], Some(Part { name, .. })) => {
                let name: String = name.chars().take(40).collect();
                Err(Failure::invalid(format!("The form may hold only the file. Put `{name}` in the query string.")))
            }
            _ => Err(Failure::invalid("The form must hold exactly one file.")),
        }
    }

    /// The fields of a `multipart/form-data` body, and the room that they take.
    pub async fn parts(self, owner: Owner, limit: usize) -> Result<(Vec<Part>, Admitted)> {
        // A field's buffer is doubled as it fills.
        let room = self.admit(owner, 2 * self.length(limit)?).await?;
        let read = async |field: actix_multipart::Field| {
            let name = field.name().unwrap_or_default().to_owned();
            let file_name = field.content_disposition().and_then(|it| it.get_filename()).map(str::to_owned);
            let data = field.try_fold(Vec::new(), |mut data, chunk| {
                data.extend_from_slice(&chunk);
                ok(data)
            });
            Ok(Part { name, file_name, data: data.await?.into() })
        };
        let fields = Multipart::new(self.request.headers(), self.body.chunks(limit)).take(MAX_PARTS);
        match timeout(PATIENCE, fields.and_then(read).try_collect()).await {
            Ok(Ok(parts)) => Ok((parts, room)),
            Ok(Err(MultipartError::Payload(PayloadError::Overflow))) => Err(too_large(limit)),
            Ok(Err(error)) => {
                Err(Failure::new(Kind::Unreadable, "unreadable", format!("The form could not be read: {error}.")))
            }
            Err(_) => Err(cut_short()),
        }
    }

    /// The most that it will turn out to hold.
    fn length(&self, limit: usize) -> Result<usize> {
        Some(declared_length(&self.request).unwrap_or(limit))
            .filter(|&length| length <= limit)
            .ok_or_else(|| too_large(limit))
    }

    async fn admit(&self, owner: Owner, bytes: usize) -> Result<Admitted> {
        /// For the report on it.
        const ANSWER_BYTES: usize = 512 << 10;
        Site::of(&self.request).library.work.admit(owner, Lane::Transfer, bytes + ANSWER_BYTES).await
    }
}

/// Whether a request's body is a form that can hold files.
pub fn is_multipart(request: &HttpRequest) -> bool {
    request.content_type().eq_ignore_ascii_case(mime::MULTIPART_FORM_DATA.essence_str())
}

fn declared_length(request: &HttpRequest) -> Option<usize> {
    request.headers().get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}

fn too_large(limit: usize) -> Failure {
    let limit = if limit >= 1 << 20 { format!("{} MB", limit >> 20) } else { format!("{} KB", limit >> 10) };
    Failure::too_large(format!("That is over the limit of {limit}. Send less at a time."))
}

fn cut_short() -> Failure {
    Failure::new(Kind::Unreadable, "unreadable", "The body did not arrive whole. Send it again.")
}

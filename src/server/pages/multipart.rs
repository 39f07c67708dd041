//! Forms that carry a file.

use std::collections::HashMap;

use actix_multipart::Multipart;
use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest, error::PayloadError, web};
use futures_util::future::LocalBoxFuture;
use futures_util::{TryStreamExt, stream};
use serde::de::DeserializeOwned;

use crate::failure::{Failure, Kind, Result};
use crate::server::extract::{Raw, from_pairs};

const MAX_FIELDS: usize = 30;
/// A field longer than this is content, and not a setting.
const MAX_SETTING_BYTES: usize = 1000;

/// The fields of a `multipart/form-data` body of up to `LIMIT` bytes. Those left empty are absent.
#[derive(Default)]
pub struct Parts<const LIMIT: usize> {
    fields: HashMap<String, web::Bytes>,
    /// The name of the file that was chosen.
    pub file_name: Option<String>,
}

impl<const LIMIT: usize> Parts<LIMIT> {
    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        self.fields.get(name).map(|bytes| &bytes[..])
    }

    pub fn text(&self, name: &str) -> &str {
        self.bytes(name).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }

    /// Reads the short fields as a form.
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T> {
        let names = self.fields.iter().filter(|(_, value)| value.len() <= MAX_SETTING_BYTES).map(|(name, _)| name);
        let pairs =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(names.map(|it| (it, self.text(it)))).finish();
        from_pairs(pairs.as_bytes())
    }
}

impl<const LIMIT: usize> FromRequest for Parts<LIMIT> {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (headers, body) = (request.headers().clone(), Raw::<LIMIT>::from_request(request, payload));
        let malformed =
            |error| Failure::new(Kind::Unreadable, "unreadable", format!("The form could not be read: {error}."));
        Box::pin(async move {
            let body = web::Bytes::from(body.await?.0);
            let chunks: Vec<_> =
                body.chunks(1 << 15).map(|chunk| Ok::<_, PayloadError>(body.slice_ref(chunk))).collect();
            let (mut form, mut parts) = (Multipart::new(&headers, stream::iter(chunks)), Self::default());
            for _ in 0..MAX_FIELDS {
                let Some(mut field) = form.try_next().await.map_err(malformed)? else { break };
                let value = field.bytes(LIMIT).await.map_err(Failure::fault)?.map_err(malformed)?;
                let file_name =
                    field.content_disposition().and_then(|it| it.get_filename()).filter(|name| !name.is_empty());
                if !value.is_empty() || file_name.is_some() {
                    parts.file_name = parts.file_name.or(file_name.map(str::to_owned));
                    parts.fields.insert(field.name().unwrap_or_default().to_owned(), value);
                }
            }
            Ok(parts)
        })
    }
}

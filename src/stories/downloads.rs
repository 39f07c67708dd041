//! Answering with a story's file, or with a picture in it.

use std::ops::Range;

use actix_web::http::header;
use actix_web::{HttpResponse, HttpResponseBuilder, mime};

use crate::base::failure::Result;
use crate::base::shares::Owner;
use crate::web::site::SiteData;
use crate::web::stream::{Sink, Streamed};

/// Answers with part of a story's file, a piece at a time.
pub async fn stream_file(
    site: SiteData,
    asker: Owner,
    head: HttpResponseBuilder,
    version: String,
    part: Range<usize>,
) -> Result<HttpResponse> {
    let streamed = Streamed::admit(&site, asker, 0).await?;
    let write = async move |sink: &mut Sink| {
        let pieces = site.stories().bytes(&version, part);
        sink.bytes(pieces).await
    };
    streamed.answer(head, write).await
}

/// A picture is only ever served as one of two types, whatever its bytes are.
pub async fn stream_picture(
    site: SiteData,
    asker: Owner,
    version: String,
    part: Range<usize>,
    is_png: bool,
) -> Result<HttpResponse> {
    let mut head = HttpResponse::Ok();
    head.content_type(if is_png { mime::IMAGE_PNG } else { mime::IMAGE_JPEG });
    head.insert_header((header::CACHE_CONTROL, "private, max-age=600"));
    stream_file(site, asker, head, version, part).await
}

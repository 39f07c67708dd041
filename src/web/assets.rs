//! Static files. Their address holds a hash of them all, so a browser may keep them for good.

use std::sync::LazyLock;

use actix_web::http::header;
use actix_web::{HttpResponse, get, web};
use rust_embed::Embed;

use crate::base::failure::{Failure, Result};
use crate::base::text;

#[derive(Embed)]
#[folder = "static"]
struct Files;

/// One hash for the whole folder lets modules import each other by relative path.
static HASH: LazyLock<String> = LazyLock::new(|| {
    const HEX_DIGITS: usize = 12;
    let files = Files::iter().filter_map(|name| Files::get(&name));
    let hashes: Vec<u8> = files.flat_map(|file| file.metadata.sha256_hash()).collect();
    text::digest(hashes)[..HEX_DIGITS].to_owned()
});

/// The path of a static file.
pub fn path(name: &str) -> String {
    format!("/static/{}/{name}", *HASH)
}

#[get("/static/{hash}/{name:.*}")]
pub async fn get_asset(path: web::Path<(String, String)>) -> Result<HttpResponse> {
    let (hash, name) = path.into_inner();
    let file = Files::get(&name).ok_or_else(|| Failure::not_found("file"))?;
    // During an upgrade, a page from one server may ask another for a file that has changed.
    let caching = if hash == *HASH { "public, max-age=31536000, immutable" } else { "no-store" };
    let mut response = HttpResponse::Ok();
    response.content_type(file.metadata.mimetype()).insert_header((header::CACHE_CONTROL, caching));
    Ok(response.body(file.data.into_owned()))
}

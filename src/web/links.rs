//! Every link that handlers, templates and scripts use is made here, so that the site can stand under a path.

use actix_web::HttpResponse;
use actix_web::http::header;

use super::assets;
use super::game::GameId;
use crate::base::text;

/// Where the site stands on its host.
#[derive(Clone, Default)]
pub struct Links {
    /// Empty, or a path with no slash at its end.
    root: String,
}

impl Links {
    /// Links for a site under a path.
    pub fn under(root: &str) -> Self {
        Self { root: root.to_owned() }
    }

    /// The link to one of the site's paths, which begins with a slash.
    pub fn to(&self, path: &str) -> String {
        format!("{}{path}", self.root)
    }

    /// The path that a link stands for, if it is one of the site's.
    pub fn path_in<'a>(&self, link: &'a str) -> Option<&'a str> {
        link.strip_prefix(&self.root).filter(|path| path.starts_with('/'))
    }

    /// Whether the site stands at the root of its host.
    pub fn is_at_root(&self) -> bool {
        self.root.is_empty()
    }

    /// The link to a path under `/api/v1`.
    pub fn api(&self, path: &str) -> String {
        self.to(&format!("/api/v1{path}"))
    }

    /// The link to a static file.
    pub fn asset(&self, name: &str) -> String {
        self.to(&assets::path(name))
    }

    /// Sends a browser on to one of the site's paths.
    pub fn redirect(&self, path: &str) -> HttpResponse {
        HttpResponse::SeeOther().insert_header((header::LOCATION, self.to(path))).finish()
    }
}

/// The path of the page where a session is played.
pub fn game_path(game: GameId, session: &str) -> String {
    format!("/{game}/games/{session}")
}

/// The session that is played at a path, if any is.
pub fn session_in(path: &str) -> Option<&str> {
    let (_, session) = path.rsplit_once("/games/")?;
    text::is_id(session).then_some(session)
}

/// A path that somebody has asked to be sent on to, or the front page unless it is plainly on this site.
pub fn own_path(asked: &str) -> &str {
    let is_plain = asked.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if is_plain && asked.starts_with('/') && !asked.starts_with("//") { asked } else { "/" }
}

/// The path of a page that sends its reader on to `next` when it is done.
pub fn leading_to(path: &str, next: &str) -> String {
    if next == "/" {
        return path.to_owned();
    }
    let next = escaped(next).replace("%2F", "/");
    format!("{path}?next={next}")
}

/// A text as part of a URL.
pub fn escaped(text: &str) -> String {
    let encoded: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
    encoded.replace('+', "%20")
}

//! The one helper that makes every link, for handlers, templates and scripts, so that the site can stand under a path.

use actix_web::HttpResponse;
use actix_web::http::header;

use super::assets;
use crate::scores::GameId;

/// Where the site stands on its host.
#[derive(Clone, Default)]
pub struct Links {
    /// Empty, or a path with no slash at its end.
    root: String,
}

impl Links {
    /// Links for a site under a path.
    #[cfg(test)]
    pub fn under(root: &str) -> Self {
        Self { root: root.to_owned() }
    }

    /// The link to one of the site's paths, which begins with a slash.
    pub fn to(&self, path: &str) -> String {
        format!("{}{path}", self.root)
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

/// A text as part of a URL.
pub fn escaped(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

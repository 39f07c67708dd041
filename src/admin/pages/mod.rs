//! The admins' pages, which nobody else can open.

mod invitations;
mod players;
mod records;
mod uploads;

use actix_web::middleware::from_fn;
use actix_web::{Scope, web};
use serde::Deserialize;

use super::Slice;
use crate::web::identity::admit_admins;
use crate::web::links::escaped;

const ROWS: usize = 50;
/// The path of each page under `/admin`, and its name.
const TABS: [(&str, &str); 7] = [
    ("", "Reports"),
    ("/players", "Players"),
    ("/lists", "Lists"),
    ("/stories", "Stories"),
    ("/rooms", "Rooms"),
    ("/invitations", "Invitations"),
    ("/log", "Log"),
];

pub fn routes(config: &mut web::ServiceConfig) {
    // The uploads come last, since their routes take any word for a kind.
    let pages = [records::routes, players::routes, invitations::routes, uploads::routes];
    config.service(pages.into_iter().fold(web::scope("/admin"), Scope::configure).wrap(from_fn(admit_admins)));
}

/// Which part of a listing a page shows.
#[derive(Default, Deserialize)]
struct Which {
    /// What is searched for.
    #[serde(default)]
    q: String,
    /// How many pages come before it.
    #[serde(default)]
    page: u16,
}

/// That part.
struct Listing<Row> {
    rows: Vec<Row>,
    which: Which,
    has_more: bool,
}

impl Which {
    /// One more row than is shown, which says whether another page follows.
    fn slice(&self) -> Slice {
        Slice { offset: i64::from(self.page) * ROWS as i64, limit: ROWS + 1 }
    }

    fn showing<Row>(self, mut rows: Vec<Row>) -> Listing<Row> {
        let has_more = rows.len() > ROWS;
        rows.truncate(ROWS);
        Listing { rows, which: self, has_more }
    }
}

impl<Row> Listing<Row> {
    /// The queries of the pages on either side, with their links' words.
    fn neighbours(&self) -> Vec<(String, &'static str)> {
        let Which { q, page } = &self.which;
        let pages = [(page.checked_sub(1), "Previous"), (page.checked_add(1).filter(|_| self.has_more), "Next")];
        pages
            .into_iter()
            .filter_map(|(page, words)| Some((format!("?q={}&page={}", escaped(q), page?), words)))
            .collect()
    }
}

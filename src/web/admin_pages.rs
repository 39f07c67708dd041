//! What the admins' pages share, whichever feature they belong to: the tabs, and paged listings.

use serde::Deserialize;

use super::links::escaped;
use super::site::Site;
use crate::base::paging::PageRange;

pub const ROWS_PER_PAGE: usize = 50;

pub struct Tab {
    pub path: String,
    pub title: &'static str,
}

pub fn tabs(site: &Site) -> Vec<Tab> {
    let mut tabs =
        vec![Tab { path: "/admin".into(), title: "Reports" }, Tab { path: "/admin/players".into(), title: "Players" }];
    for kind in site.upload_kinds() {
        tabs.push(Tab { path: format!("/admin/{}", kind.plural()), title: kind.title() });
    }
    tabs.push(Tab { path: "/admin/invitations".into(), title: "Invitations" });
    tabs.push(Tab { path: "/admin/log".into(), title: "Log" });
    tabs
}

/// Which page of a listing is asked for.
#[derive(Default, Deserialize)]
pub struct ListingQuery {
    #[serde(default, rename = "q")]
    pub search: String,
    /// The first page is 0.
    #[serde(default)]
    page: u16,
}

impl ListingQuery {
    /// The rows to fetch. There is one more than is shown, which says whether another page follows.
    pub fn range(&self) -> PageRange {
        PageRange { offset: i64::from(self.page) * ROWS_PER_PAGE as i64, limit: ROWS_PER_PAGE + 1 }
    }
}

/// One page of a listing.
pub struct Listing<Row> {
    pub rows: Vec<Row>,
    pub query: ListingQuery,
    has_more: bool,
}

impl<Row> Listing<Row> {
    /// Takes the rows that were fetched for the query's [`range`](ListingQuery::range).
    pub fn new(query: ListingQuery, mut rows: Vec<Row>) -> Self {
        let has_more = rows.len() > ROWS_PER_PAGE;
        rows.truncate(ROWS_PER_PAGE);
        Self { rows, query, has_more }
    }

    pub fn previous_link(&self) -> Option<String> {
        let page = self.query.page.checked_sub(1)?;
        Some(self.link_to(page))
    }

    pub fn next_link(&self) -> Option<String> {
        let page = self.query.page.checked_add(1)?;
        self.has_more.then(|| self.link_to(page))
    }

    fn link_to(&self, page: u16) -> String {
        format!("?q={}&page={page}", escaped(&self.query.search))
    }
}

//! Lists that come a page at a time.

use actix_web::HttpRequest;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::site::Site;
use crate::base::failure::Result;
use crate::base::paging::{PageRange, Window};

const DEFAULT_LIMIT: usize = 50;
const MAX_LIMIT: usize = 200;
/// A larger cursor is taken as this one, so that adding to it cannot overflow.
const MAX_CURSOR: u64 = 1 << 60;

/// Which page.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many items, up to 200. The default is 50.
    #[param(value_type = Option<u8>, minimum = 1, maximum = 200)]
    limit: Option<Limit>,
    /// Where to go on from. Follow `next` rather than set it.
    #[param(maximum = 1e15)]
    cursor: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "usize")]
struct Limit(usize);

impl TryFrom<usize> for Limit {
    type Error = String;

    fn try_from(limit: usize) -> Result<Self, String> {
        if (1..=MAX_LIMIT).contains(&limit) { Ok(Self(limit)) } else { Err(format!("it goes from 1 to {MAX_LIMIT}")) }
    }
}

/// Some items, and where the rest are.
#[derive(Serialize, ToSchema)]
pub struct Page<Item> {
    /// This page's items.
    pub items: Vec<Item>,
    /// The URL of the next page, or null.
    #[schema(required)]
    pub next: Option<String>,
}

impl Paging {
    /// The cursor, or `start` on the first page.
    pub fn cursor_or(&self, start: i64) -> i64 {
        self.cursor.map_or(start, |cursor| cursor.min(MAX_CURSOR) as i64)
    }

    /// How many items fit on the page.
    pub fn limit(&self) -> usize {
        self.limit.map_or(DEFAULT_LIMIT, |limit| limit.0)
    }

    /// What to fetch of a list that comes newest first.
    pub fn window(&self) -> Window {
        Window { before: self.cursor_or(i64::MAX), limit: self.fetch() }
    }

    /// How many items to fetch: one more than fit, which shows whether another page follows.
    pub fn fetch(&self) -> usize {
        self.limit() + 1
    }

    /// A page of what was fetched. `cursor_after` gives the cursor that goes on from an item.
    pub fn page<Item>(
        &self,
        request: &HttpRequest,
        mut items: Vec<Item>,
        cursor_after: impl Fn(&Item) -> i64,
    ) -> Page<Item> {
        let has_more = items.len() >= self.fetch();
        items.truncate(self.limit());
        let next = match items.last() {
            Some(last) if has_more => Some(link(request, "cursor", cursor_after(last))),
            _ => None,
        };
        Page { items, next }
    }

    /// What to fetch of a list that is counted from its start.
    pub fn part(&self) -> PageRange {
        PageRange { offset: self.cursor_or(0), limit: self.fetch() }
    }

    /// A page of what was fetched of a list that is counted from its start.
    pub fn counted<Item>(&self, request: &HttpRequest, items: Vec<Item>) -> Page<Item> {
        self.page(request, items, |_| self.cursor_or(0) + self.limit() as i64)
    }

    /// A page of a list that is short enough to have whole.
    pub fn slice<Item>(&self, request: &HttpRequest, all: impl IntoIterator<Item = Item>) -> Page<Item> {
        let offset = self.cursor_or(0) as usize;
        let fetched = all.into_iter().skip(offset).take(self.fetch()).collect();
        self.counted(request, fetched)
    }
}

/// The request's own URL, with one parameter set.
pub fn link(request: &HttpRequest, name: &str, value: i64) -> String {
    let others = form_urlencoded::parse(request.query_string().as_bytes()).filter(|(key, _)| key != name);
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(others)
        .append_pair(name, &value.to_string())
        .finish();
    Site::of(request).settings.url(request, &format!("{}?{query}", request.path()))
}

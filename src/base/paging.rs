//! Reading something long a page at a time, so that only one page is ever in memory.

use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use super::failure::{Failure, Result};

/// Part of a numbered list that is read newest first.
#[derive(Clone, Copy)]
pub struct Window {
    /// The window holds only items whose number is less than this.
    pub before: i64,
    pub limit: usize,
}

impl Window {
    pub fn newest(limit: usize) -> Self {
        Self { before: i64::MAX, limit }
    }

    /// The window after this one, unless the items that it gave were the last.
    pub fn after<Item>(self, items: &[Item], number: impl Fn(&Item) -> i64) -> Option<Self> {
        let last = items.get(self.limit - 1)?;
        Some(Self { before: number(last), ..self })
    }
}

/// Part of a list that is counted from its start.
#[derive(Clone, Copy)]
pub struct PageRange {
    pub offset: i64,
    pub limit: usize,
}

/// Every item, in order. `read` gives the page at a cursor, and the next page's cursor unless it is the last.
pub fn items<Cursor, Item, Page>(first: Cursor, read: impl Fn(Cursor) -> Page) -> impl Stream<Item = Result<Item>>
where
    Page: Future<Output = Result<(Vec<Item>, Option<Cursor>)>>,
{
    let pages = stream::try_unfold(Some(first), move |cursor| {
        let page = cursor.map(&read);
        async move {
            let Some(page) = page else { return Ok::<_, Failure>(None) };
            Ok(Some(page.await?))
        }
    });
    pages.map_ok(|page| stream::iter(page).map(Ok)).try_flatten()
}

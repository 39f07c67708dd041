//! Taking a body in as it arrives. Memory is charged as the bytes come, and a sender who stalls is dropped.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::header;
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest};
use futures_util::TryStreamExt;
use tokio::time::{Instant, timeout_at};

use super::site::Site;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::shares::Owner;
use crate::base::work::{Admitted, Lane};

/// This much of a body needs no room,
const FREE_BYTES: usize = 16 << 10;
/// and this much needs room among the small transfers. Only a body that has come so far gets room for the rest.
const SMALL_BYTES: usize = 1 << 20;
/// The most that the report on an upload takes.
const ANSWER_BYTES: usize = 512 << 10;
/// A body must keep up this many bytes a second,
const SLOWEST_BYTES: f64 = 8192.0;
/// and may fall behind that for this long.
const GRACE: Duration = Duration::from_secs(10);
/// A client that is still sending when the connection closes never sees why, so this much of a refused body is read.
const DRAINED_BYTES: usize = 96 << 20;

/// On what terms a body is read.
pub struct Terms {
    /// Whose share its memory is taken from.
    pub owner: Owner,
    /// The most that it may hold.
    pub limit: usize,
    /// How many copies of it its reader holds at once.
    pub copies: usize,
}

/// A body that has yet to be read to its end. It is kept with its request, for [`drain`].
#[derive(Clone)]
pub struct Unread(Rc<Cell<Payload>>);

impl Unread {
    /// Keeps one.
    pub fn keep(request: &HttpRequest, payload: Payload) -> Self {
        let unread = Self(Rc::new(Cell::new(payload)));
        request.extensions_mut().insert(unread.clone());
        unread
    }

    /// Takes it, to be read.
    pub fn take(self) -> Payload {
        self.0.replace(Payload::None)
    }
}

/// Reads a whole body, and gives it with the room that it takes. A short one needs none.
pub async fn gather(request: &HttpRequest, payload: Payload, terms: Terms) -> Result<(Vec<u8>, Option<Admitted>)> {
    let mut arrival = Arrival::of(payload);
    let gathered = arrival.gather(request, &terms).await;
    if gathered.as_ref().is_err_and(|failure| failure.kind != Kind::Unreadable) {
        Unread::keep(request, arrival.payload);
    }
    gathered
}

/// Reads and drops whatever a handler has left of a body.
pub async fn drain(request: &HttpRequest) {
    let unread = request.extensions_mut().remove::<Unread>();
    if let Some(unread) = unread.filter(|_| declared_length(request).unwrap_or(0) <= DRAINED_BYTES) {
        Box::pin(Arrival::of(unread.take()).skip(DRAINED_BYTES)).await;
    }
}

/// A body on its way in.
struct Arrival {
    payload: Payload,
    /// When more of it must have come. Each byte puts this back a little.
    deadline: Instant,
}

impl Arrival {
    fn of(payload: Payload) -> Self {
        Self { payload, deadline: Instant::now() + GRACE }
    }

    async fn gather(&mut self, request: &HttpRequest, terms: &Terms) -> Result<(Vec<u8>, Option<Admitted>)> {
        let expected = declared_length(request).unwrap_or(terms.limit);
        if expected > terms.limit {
            return Err(too_large(terms.limit));
        }
        let mut body = Vec::new();
        let mut room = None;
        let mut paid_for = FREE_BYTES;
        while let Some(chunk) = self.next().await? {
            let length = body.len() + chunk.len();
            if length > terms.limit {
                return Err(too_large(terms.limit));
            }
            if length > paid_for {
                paid_for = if length > SMALL_BYTES { expected } else { expected.min(SMALL_BYTES) };
                room = Some(Box::pin(admit(request, terms, paid_for)).await?);
                body.reserve_exact(paid_for.saturating_sub(body.len()));
                // That wait was not the sender's.
                self.deadline = Instant::now() + GRACE;
            }
            body.extend_from_slice(&chunk);
        }
        Ok((body, room))
    }

    async fn skip(mut self, most: usize) {
        let mut length = 0;
        while length <= most
            && let Ok(Some(chunk)) = self.next().await
        {
            length += chunk.len();
        }
    }

    async fn next(&mut self) -> Result<Option<Bytes>> {
        let next = timeout_at(self.deadline, self.payload.try_next()).await;
        let chunk = next.map_err(|_| stalled())?.map_err(|_| cut_short())?;
        let earned = Duration::from_secs_f64(chunk.as_ref().map_or(0, Bytes::len) as f64 / SLOWEST_BYTES);
        self.deadline = (self.deadline + earned).min(Instant::now() + GRACE);
        Ok(chunk)
    }
}

async fn admit(request: &HttpRequest, terms: &Terms, length: usize) -> Result<Admitted> {
    let lane = if length > SMALL_BYTES { Lane::Transfer } else { Lane::SmallTransfer };
    let bytes = terms.copies * length + length.min(ANSWER_BYTES);
    Site::of(request).work.admit(terms.owner, lane, bytes).await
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

fn stalled() -> Failure {
    Failure::new(Kind::Unreadable, "unreadable", "The body stopped arriving, or came too slowly. Send it again.")
}

#[cfg(test)]
mod tests {
    use futures_util::{StreamExt, stream};

    use super::*;

    /// How many of twenty chunks of this size are taken, when each comes so many seconds after the last.
    async fn chunks_taken(bytes: usize, seconds: u64) -> usize {
        let chunks = stream::iter(0..20).then(move |_| async move {
            tokio::time::sleep(Duration::from_secs(seconds)).await;
            Ok(Bytes::from(vec![0; bytes]))
        });
        let mut arrival = Arrival::of(Payload::Stream { payload: Box::pin(chunks) });
        let mut taken = 0;
        while let Ok(Some(_)) = arrival.next().await {
            taken += 1;
        }
        taken
    }

    #[tokio::test(start_paused = true)]
    async fn a_body_that_stalls_or_trickles_is_dropped_and_a_slow_steady_one_is_not() {
        assert_eq!(chunks_taken(1 << 20, 11).await, 0);
        assert_eq!(chunks_taken(1, 3).await, 3);
        assert_eq!(chunks_taken(32 << 10, 3).await, 20);
    }
}

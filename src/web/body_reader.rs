//! Reading a request's body. Memory is charged as the bytes come, and a sender who stalls is dropped.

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

/// No memory is reserved for a body of up to this size.
const FREE_BYTES: usize = 16 << 10;
/// Memory up to this size is reserved in the lane for small transfers. The rest is reserved once this much has come.
const SMALL_BYTES: usize = 1 << 20;
/// The most that the report on an upload takes.
const ANSWER_BYTES: usize = 512 << 10;
const MIN_BYTES_PER_SECOND: f64 = 8192.0;
/// How far a sender may fall behind [`MIN_BYTES_PER_SECOND`].
const GRACE: Duration = Duration::from_secs(10);
/// A client that is still sending when the connection closes never sees why, so this much of a refused body is read.
const MAX_DRAINED_BYTES: usize = 96 << 20;

/// A body that has yet to be read to its end. It is kept with its request, for [`drain`].
#[derive(Clone)]
pub struct UnreadBody(Rc<Cell<Payload>>);

impl UnreadBody {
    pub fn keep(request: &HttpRequest, payload: Payload) -> Self {
        let unread = Self(Rc::new(Cell::new(payload)));
        request.extensions_mut().insert(unread.clone());
        unread
    }

    pub fn take(self) -> Payload {
        self.0.replace(Payload::None)
    }
}

/// Reads a whole body, of up to `limit` bytes. Unless it is short, its memory is reserved from its owner's share.
pub async fn read_body(request: &HttpRequest, payload: Payload, limit: usize) -> Result<(Vec<u8>, Option<Admitted>)> {
    let mut reader = BodyReader::of(payload);
    let outcome = reader.read_to_end(request, limit).await;
    // A body that was refused can still be drained. One that stalled or broke off cannot.
    if outcome.as_ref().is_err_and(|failure| failure.kind != Kind::Unreadable) {
        UnreadBody::keep(request, reader.payload);
    }
    outcome
}

/// Reads and drops whatever a handler has left of a body.
pub async fn drain(request: &HttpRequest) {
    let unread = request.extensions_mut().remove::<UnreadBody>();
    let Some(unread) = unread else { return };
    if declared_length(request).unwrap_or(0) <= MAX_DRAINED_BYTES {
        Box::pin(BodyReader::of(unread.take()).skip(MAX_DRAINED_BYTES)).await;
    }
}

struct BodyReader {
    payload: Payload,
    /// When more of it must have come. Each byte moves this a little later.
    deadline: Instant,
}

impl BodyReader {
    fn of(payload: Payload) -> Self {
        Self { payload, deadline: Instant::now() + GRACE }
    }

    async fn read_to_end(&mut self, request: &HttpRequest, limit: usize) -> Result<(Vec<u8>, Option<Admitted>)> {
        let owner = Owner::current();
        let expected = declared_length(request).unwrap_or(limit);
        if expected > limit {
            return Err(too_large(limit));
        }
        let mut body = Vec::new();
        let mut reservation = None;
        let mut reserved_bytes = FREE_BYTES;
        while let Some(chunk) = self.next().await? {
            let length = body.len() + chunk.len();
            if length > limit {
                return Err(too_large(limit));
            }
            if length > reserved_bytes {
                reserved_bytes = if length > SMALL_BYTES { expected } else { expected.min(SMALL_BYTES) };
                reservation = Some(Box::pin(reserve(request, owner, reserved_bytes)).await?);
                body.reserve_exact(reserved_bytes.saturating_sub(body.len()));
                // The time spent waiting for memory is not held against the sender.
                self.deadline = Instant::now() + GRACE;
            }
            body.extend_from_slice(&chunk);
        }
        Ok((body, reservation))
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
        let length = chunk.as_ref().map_or(0, Bytes::len);
        let earned = Duration::from_secs_f64(length as f64 / MIN_BYTES_PER_SECOND);
        self.deadline = (self.deadline + earned).min(Instant::now() + GRACE);
        Ok(chunk)
    }
}

async fn reserve(request: &HttpRequest, owner: Owner, length: usize) -> Result<Admitted> {
    let lane = if length > SMALL_BYTES { Lane::Transfer } else { Lane::SmallTransfer };
    let bytes = length + length.min(ANSWER_BYTES);
    Site::of(request).work.admit(owner, lane, bytes).await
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
        let mut reader = BodyReader::of(Payload::Stream { payload: Box::pin(chunks) });
        let mut taken = 0;
        while let Ok(Some(_)) = reader.next().await {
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

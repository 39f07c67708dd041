//! The number that ties an answer to its lines in the log.
//!
//! It is a task's local value because a `tracing` span for each request costs more than writing its answer out.

use std::fmt;

tokio::task_local! {
    static CURRENT: RequestId;
}

/// Tells one request from all others.
#[derive(Clone, Copy)]
pub struct RequestId(u64);

impl RequestId {
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// The id of the request that is being answered, as a field for the log.
    pub fn current() -> Option<impl tracing::Value> {
        CURRENT.try_with(|&id| tracing::field::display(id)).ok()
    }

    /// The id of the request that is being answered, for a task that goes on with its work.
    pub fn inherited() -> Self {
        CURRENT.try_with(|&id| id).unwrap_or_else(|_| Self::random())
    }

    /// Makes this the current one for as long as `work` lasts.
    pub fn during<Work: Future>(self, work: Work) -> impl Future<Output = Work::Output> {
        CURRENT.scope(self, work)
    }
}

impl fmt::Display for RequestId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

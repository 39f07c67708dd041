//! The lanes of slow work, and how much each takes at once. Their memory, with the caches', bounds the server's.

use std::time::Duration;

use super::line::Capacity;

/// A kind of work that waits only behind its own kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    /// An ordinary request's body, when it is a long one.
    Body,
    /// Uploads and downloads, which last as long as the network makes them. They take memory, but no thread.
    Transfer,
    /// Seconds of work: reading a large list, checking a large story.
    Long,
    /// Up to about a second: hashing, hints, replays, small lists and stories.
    Short,
    /// A move that takes milliseconds, and so must never wait behind a search.
    Quick,
}

impl Lane {
    /// The most memory that a job in the long lane can have.
    pub const LONG_BYTES: usize = 144 << 20;

    pub(super) const ALL: [Self; 5] = [Self::Body, Self::Transfer, Self::Long, Self::Short, Self::Quick];

    pub(super) fn capacity(self) -> Capacity {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (jobs, bytes, seconds) = match self {
            Self::Body => (usize::MAX, 8 << 20, 3),
            Self::Transfer => (usize::MAX, 96 << 20, 15),
            Self::Long => (1, Self::LONG_BYTES, 10),
            Self::Short => (cores.max(2), 72 << 20, 15),
            Self::Quick => (cores.max(4), 16 << 20, 3),
        };
        Capacity { jobs, bytes, patience: Duration::from_secs(seconds) }
    }

    pub(super) fn refusal(self) -> &'static str {
        match self {
            Self::Body | Self::Transfer => "Too many uploads and downloads are under way. Try again in a moment.",
            Self::Long => "Other large files are being read or checked. Try again in a moment.",
            Self::Short | Self::Quick => "The server has too much work waiting. Try again in a moment.",
        }
    }
}

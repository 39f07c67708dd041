//! The lanes of slow work, and how much each takes at once. Their memory, with the caches', bounds the server's.

use std::time::Duration;

use super::fair_queue::Capacity;

/// A kind of work that waits only behind its own kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    /// Uploads and downloads, which last as long as the network makes them. They take memory, but no thread.
    SmallTransfer,
    /// Uploads and downloads that are larger, or whose size is not known.
    Transfer,
    /// Seconds of work: reading a large list, checking a large story.
    Long,
    /// Up to about a second: hints, replays, small lists and stories.
    Short,
    /// Hashing passwords, so that no other work can keep anyone from signing in.
    Password,
    /// A move that takes milliseconds, and so must never wait behind a search.
    Quick,
}

impl Lane {
    /// The most memory that a job in the long lane can have.
    pub const LONG_BYTES: usize = 144 << 20;

    pub(super) const ALL: [Self; 6] =
        [Self::SmallTransfer, Self::Transfer, Self::Long, Self::Short, Self::Password, Self::Quick];

    pub(super) fn capacity(self) -> Capacity {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let seconds = Duration::from_secs;
        match self {
            Self::SmallTransfer => Capacity { jobs: usize::MAX, bytes: 24 << 20, patience: seconds(10) },
            Self::Transfer => Capacity { jobs: usize::MAX, bytes: 80 << 20, patience: seconds(15) },
            Self::Long => Capacity { jobs: 1, bytes: Self::LONG_BYTES, patience: seconds(10) },
            Self::Short => Capacity { jobs: cores.max(2), bytes: 48 << 20, patience: seconds(15) },
            Self::Password => Capacity { jobs: 2, bytes: 24 << 20, patience: seconds(15) },
            Self::Quick => Capacity { jobs: cores.max(4), bytes: 16 << 20, patience: seconds(3) },
        }
    }

    pub(super) fn refusal(self) -> &'static str {
        match self {
            Self::SmallTransfer | Self::Transfer => {
                "Too many uploads and downloads are under way. Try again in a moment."
            }
            Self::Long => "Other large files are being read or checked. Try again in a moment.",
            Self::Password => "A great many people are signing in. Try again in a moment.",
            Self::Short | Self::Quick => "The server has too much work waiting. Try again in a moment.",
        }
    }
}

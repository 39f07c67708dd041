//! Whose share of the server a request draws on.
//!
//! An address says nothing about who is asking, since a whole school has one. Whoever proves something has a share of
//! their own: a member, a class, a room, a browser that has signed in before. Guests cost nothing to make, so all the
//! rest of an address have one share between them. Every queue and every rate goes by this one rule.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, RandomState};
use std::net::IpAddr;
use std::sync::LazyLock;

tokio::task_local! {
    static CURRENT: Cell<Owner>;
}

/// Whom some work is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// Everyone, as with the hints of a built-in story.
    Site,
    /// A player who has an account, by their key.
    Member(i64),
    /// A player who has no account.
    Guest { id: i64, address: IpAddr },
    /// A player who belongs to a class, which is known by the fingerprint of its id.
    Pupil { id: i64, class: u64 },
    /// The pupils of a class. A teacher can make any number of them, so they have one share.
    Class(u64),
    /// Whoever is at an address, and has yet to show who they are.
    Address(IpAddr),
    /// The guests in a room, by the fingerprint of its code.
    Room(u64),
    /// The browsers that have signed in to an account before, by the fingerprint of its name.
    Browser(u64),
}

impl Owner {
    /// Whose share their work is taken from.
    pub fn share(self) -> Self {
        match self {
            Self::Guest { address, .. } => Self::Address(address),
            Self::Pupil { class, .. } => Self::Class(class),
            owner => owner,
        }
    }

    /// Whom the request that is being answered is for, as far as that is known yet. Outside a request, it is the site.
    pub fn current() -> Self {
        CURRENT.try_with(Cell::get).unwrap_or(Self::Site)
    }

    /// Makes this the current owner for as long as `work` lasts.
    pub fn during<Work: Future>(self, work: Work) -> impl Future<Output = Work::Output> {
        CURRENT.scope(Cell::new(self), work)
    }

    /// Makes this the current owner for the rest of a request, which has just proved who it is for.
    pub fn make_current(self) {
        // Outside a request there is nothing to change.
        let _ = CURRENT.try_with(|current| current.set(self));
    }
}

/// A number that stands for a value within this process. Nobody outside can make two of them collide.
pub fn fingerprint(value: impl Hash) -> u64 {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    HASHER.hash_one(value)
}

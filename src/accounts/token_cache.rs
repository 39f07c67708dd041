//! The players whose tokens have just been checked. It spares a live game a query in each of its ten requests a second.

use std::sync::atomic::{AtomicU64, Ordering};

use quick_cache::sync::Cache;

use crate::base::clock::{Clock, Millis};
use crate::base::player::{Player, PlayerId};

const CAPACITY: usize = 10_000;
/// How long a token that was revoked on another server can go on working on this one.
const MAX_LIFETIME: Millis = 3000;
/// Lifetimes vary, so that players who arrive together are not all looked up again together.
const MIN_LIFETIME: Millis = 1800;

#[derive(Clone)]
struct Cached {
    player: Player,
    expires_at: Millis,
}

pub struct TokenCache {
    by_token_hash: Cache<String, Cached>,
    clock: Clock,
    revocations: AtomicU64,
}

impl TokenCache {
    pub fn new(clock: Clock) -> Self {
        Self { by_token_hash: Cache::new(CAPACITY), clock, revocations: AtomicU64::new(0) }
    }

    /// Call it after a change to the player or their tokens is committed.
    pub fn forget(&self, player: PlayerId) {
        self.revocations.fetch_add(1, Ordering::SeqCst);
        self.by_token_hash.retain(|_, cached| cached.player.id != player);
    }

    /// Call it after a change is committed that may have signed whole classes out.
    pub fn forget_pupils(&self) {
        self.revocations.fetch_add(1, Ordering::SeqCst);
        self.by_token_hash.retain(|_, cached| !cached.player.is_pupil());
    }

    pub fn get(&self, token_hash: &str) -> Option<Player> {
        let cached = self.by_token_hash.get(token_hash)?;
        let time_left = cached.expires_at - self.clock.now();
        // A clock that is put back must not lengthen an entry's life.
        let is_fresh = time_left > 0 && time_left <= MAX_LIFETIME;
        is_fresh.then_some(cached.player)
    }

    /// Read it before a token is looked up, and pass it to [`put`](Self::put).
    pub fn revocation_count(&self) -> u64 {
        self.revocations.load(Ordering::SeqCst)
    }

    pub fn put(&self, player: &Player, looked_up_at: Millis, revocations_before: u64) {
        let expires_at = looked_up_at + rand::random_range(MIN_LIFETIME..=MAX_LIFETIME);
        self.by_token_hash.insert(player.token_hash.clone(), Cached { player: player.clone(), expires_at });
        // A revocation since the token was looked up may have been of this very token.
        if self.revocation_count() != revocations_before {
            self.by_token_hash.remove(&player.token_hash);
        }
    }
}

//! Slows the guessing of codes, without hindering a class that shares its address with the guesser.
//!
//! Letting right codes through while wrong ones are refused would slow nobody, since the answer still tells them apart.
//! So whoever has to wait is refused any code, but for one that their address is known to have had already.

use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use quick_cache::unsync::Cache;

use super::Asker;
use super::room::Room;
use crate::base::clock::{Clock, Millis};
use crate::base::failure::Result;
use crate::base::limits::{Limits, too_soon};
use crate::base::locale::Message;
use crate::base::locked;
use crate::base::work::Owner;

/// How many wrong codes are free, and how long each one takes to be forgiven.
#[derive(Clone, Copy)]
struct Allowance {
    free: i64,
    forgiven_after: Millis,
}

/// One pupil runs out long before their school does.
const FOR_A_PLAYER: Allowance = Allowance { free: 10, forgiven_after: 5000 };
const FOR_AN_ADDRESS: Allowance = Allowance { free: 60, forgiven_after: 2000 };

struct Memory {
    /// When all of each one's wrong codes will have been forgiven.
    clear_at: Cache<Owner, Millis>,
    familiar: Cache<(IpAddr, String), ()>,
}

/// What this server remembers of the codes that it has been given.
pub struct Doorkeeper {
    limits: Limits,
    clock: Clock,
    memory: Mutex<Memory>,
}

impl Doorkeeper {
    /// One that remembers nothing yet.
    pub fn new(limits: Limits, clock: Clock) -> Self {
        Self {
            limits,
            clock,
            memory: Mutex::new(Memory { clear_at: Cache::new(20_000), familiar: Cache::new(20_000) }),
        }
    }

    /// Refuses an asker who has to wait before they are told what a code has found. A wrong code is counted.
    pub fn check(&self, asker: Asker<'_>, code: String, found: Option<&Room>) -> Result<()> {
        let (mut memory, key, now) = (locked(&self.memory), (asker.from, code), self.clock.now());
        // This also spares a class whose pages go on asking for a room that has just been deleted.
        if self.limits == Limits::Lifted || memory.familiar.get(&key).is_some() {
            return Ok(());
        }
        let as_player = asker.player.map(|player| (player.owner(), FOR_A_PLAYER));
        let counted = as_player.into_iter().chain([(Owner::Address(asker.from), FOR_AN_ADDRESS)]);
        let wait = counted.clone().map(|(owner, it)| memory.owed(owner, now) - (it.free - 1) * it.forgiven_after).max();
        let is_member = asker.player.zip(found).is_some_and(|(player, room)| room.has_member(player));
        if let Some(wait) = wait.filter(|&wait| wait > 0 && !is_member) {
            let refusal = too_soon("There have been too many wrong codes", Duration::from_millis(wait.unsigned_abs()));
            return Err(refusal.saying(Message::new("error-wrong-codes")).about("code"));
        }
        if found.is_some() {
            memory.familiar.insert(key, ());
            return Ok(());
        }
        for (owner, allowance) in counted {
            let clear_at = now + memory.owed(owner, now) + allowance.forgiven_after;
            memory.clear_at.insert(owner, clear_at);
        }
        Ok(())
    }
}

impl Memory {
    /// How long it is until all of somebody's wrong codes have been forgiven.
    fn owed(&self, owner: Owner, now: Millis) -> Millis {
        self.clear_at.get(&owner).map_or(0, |time| time - now).max(0)
    }
}

//! Slows the guessing of codes, without hindering a class that shares its address with the guesser.
//!
//! Letting right codes through while wrong ones are refused would slow nobody, since the answer still tells them apart.
//! So whoever has to wait is refused any code, but for one that their address is known to have had already.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use quick_cache::unsync::Cache;

use super::Asker;
use super::objections::no_such_room;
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

    /// Passes on the room that a code has found, or says why the asker gets none.
    pub fn admit(&self, asker: Asker<'_>, found: Option<Arc<Room>>) -> Result<Arc<Room>> {
        if self.limits == Limits::Lifted {
            return found.ok_or_else(no_such_room);
        }
        let (mut memory, now) = (locked(&self.memory), self.clock.now());
        let as_player = asker.player.map(|player| (player.owner(), FOR_A_PLAYER));
        let counted = as_player.into_iter().chain([(Owner::Address(asker.from), FOR_AN_ADDRESS)]);
        let owed = |memory: &Memory, owner| memory.clear_at.get(&owner).map_or(0, |time| time - now).max(0);
        let wait_of = |(owner, it): (Owner, Allowance)| owed(&memory, owner) - (it.free - 1) * it.forgiven_after;
        let wait = counted.clone().map(wait_of).max().unwrap_or(0);

        if let Some(room) = found {
            let (key, is_member) =
                ((asker.from, room.code.clone()), asker.player.is_some_and(|it| room.has_member(it)));
            if memory.familiar.get(&key).is_some() {
                return Ok(room);
            }
            if is_member || wait <= 0 {
                memory.familiar.insert(key, ());
                return Ok(room);
            }
        }
        if wait > 0 {
            let refusal = too_soon("There have been too many wrong codes", Duration::from_millis(wait.unsigned_abs()));
            return Err(refusal.saying(Message::new("error-wrong-codes")).about("code"));
        }
        for (owner, allowance) in counted {
            let clear_at = now + owed(&memory, owner) + allowance.forgiven_after;
            memory.clear_at.insert(owner, clear_at);
        }
        Err(no_such_room())
    }
}

//! The slots that a server has for rooms' streams. When all are taken, whoever has the most gives one up.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::base::failure::{Failure, Result};
use crate::base::limits::rate_limited;
use crate::base::locked;

/// How many streams a server keeps open. A page that has none asks for itself again every few seconds.
const MAX_SLOTS: usize = 4096;
/// How many streams one player may have.
const MAX_SLOTS_EACH: usize = 32;

/// When a player who has too many streams is told to come back.
const RETRY_AFTER: Duration = Duration::from_secs(9);

/// Who has a slot, as fingerprints.
#[derive(Clone, Copy)]
pub struct Holder {
    /// The share of the room's host.
    pub host: u64,
    pub room: u64,
    pub player: u64,
}

/// The groups among which slots are shared out, the widest first.
const GROUPS: [fn(&Holder) -> u64; 3] = [|holder| holder.host, |holder| holder.room, |holder| holder.player];

#[derive(Default)]
pub struct StreamSlots(Mutex<Taken>);

#[derive(Default)]
struct Taken {
    /// The key is each slot's number, which is higher for a later one.
    holders: HashMap<u64, Holder>,
    last_number: u64,
}

/// The right to one stream, until it is dropped or has to be given up.
pub struct StreamSlot {
    slots: Arc<StreamSlots>,
    number: u64,
}

impl StreamSlots {
    /// Takes a slot that is free, or else one from somebody who has more than their share.
    pub fn take(self: &Arc<Self>, newcomer: Holder) -> Result<StreamSlot> {
        let mut taken = locked(&self.0);
        let own_slots = taken.holders.values().filter(|holder| holder.player == newcomer.player).count();
        if own_slots >= MAX_SLOTS_EACH {
            return Err(rate_limited(&format!("You have {MAX_SLOTS_EACH} streams open"), RETRY_AFTER));
        }
        if taken.holders.len() >= MAX_SLOTS {
            let full = || Failure::busy("This server has as many streams open as it takes. Read the room instead.");
            let number = taken.slot_to_give_up(newcomer).ok_or_else(full)?;
            taken.holders.remove(&number);
        }
        taken.last_number += 1;
        let number = taken.last_number;
        taken.holders.insert(number, newcomer);
        Ok(StreamSlot { slots: self.clone(), number })
    }
}

impl Taken {
    /// Narrows the slots down to a host's, a room's and then a player's. Each step turns to whoever has the most,
    /// unless that would only swap them with the newcomer. None if it has come down to the newcomer's own.
    fn slot_to_give_up(&self, newcomer: Holder) -> Option<u64> {
        let mut candidates: Vec<(&u64, &Holder)> = self.holders.iter().collect();
        let mut is_among_own = true;
        for group_of in GROUPS {
            let own = group_of(&newcomer);
            let mut counts: HashMap<u64, usize> = HashMap::new();
            for (_, holder) in &candidates {
                *counts.entry(group_of(holder)).or_default() += 1;
            }
            let (&largest, &most) = counts.iter().max_by_key(|&(_, count)| count)?;
            let own_count = counts.get(&own).copied().unwrap_or(0);
            is_among_own = is_among_own && most <= own_count + 1;
            let chosen = if is_among_own { own } else { largest };
            candidates.retain(|(_, holder)| group_of(holder) == chosen);
        }
        if is_among_own {
            return None;
        }
        // The oldest goes.
        candidates.into_iter().map(|(&number, _)| number).min()
    }
}

impl StreamSlot {
    /// Whether it has gone to somebody else.
    pub fn is_given_up(&self) -> bool {
        !locked(&self.slots.0).holders.contains_key(&self.number)
    }
}

impl Drop for StreamSlot {
    fn drop(&mut self) {
        locked(&self.slots.0).holders.remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holder(host: u64, room: u64, player: u64) -> Holder {
        Holder { host, room, player }
    }

    /// Takes every slot, for players who have as many as they may, in rooms of one host.
    fn filled(slots: &Arc<StreamSlots>, rooms: u64) -> Vec<StreamSlot> {
        let players = (0..MAX_SLOTS).map(|slot| (slot / MAX_SLOTS_EACH) as u64);
        players.map(|player| slots.take(holder(0, player % rooms, player)).unwrap()).collect()
    }

    #[test]
    fn a_host_a_room_or_a_player_who_has_fewer_gets_a_slot_from_whoever_has_most() {
        for (rooms, host, room) in [(128, 1, 900), (1, 0, 900), (1, 0, 0)] {
            let slots = Arc::default();
            let hogs = filled(&slots, rooms);
            let class: Vec<_> = (1000..1030).map(|pupil| slots.take(holder(host, room, pupil)).unwrap()).collect();
            assert_eq!(hogs.iter().filter(|slot| slot.is_given_up()).count(), 30);

            // Those who come back, as new players too, take from each other.
            let _more: Vec<_> = (2000..2200).map(|hog| slots.take(holder(0, hog % rooms, hog))).collect();
            assert!(!class.iter().any(StreamSlot::is_given_up));
        }
    }

    #[test]
    fn nobody_takes_a_slot_from_somebody_who_would_then_have_fewer() {
        let slots: Arc<StreamSlots> = Arc::default();
        let mut equals: Vec<_> =
            (0..MAX_SLOTS as u64).map(|player| slots.take(holder(0, 0, player)).unwrap()).collect();
        assert_eq!(slots.take(holder(0, 0, 9000)).err().unwrap().code, "overloaded");
        equals.pop();
        assert!(slots.take(holder(0, 0, 9000)).is_ok());
    }
}

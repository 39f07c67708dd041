//! The places that a server has for rooms' streams. When all are taken, whoever has the most gives one up.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::base::failure::{Failure, Result};
use crate::base::limits::too_soon;
use crate::base::locked;

/// How many there are. A page that has none asks for itself again every few seconds.
const MAX_PLACES: usize = 4096;
/// How many of them one player may have.
const MAX_PLACES_EACH: usize = 32;

/// Who has a place: their room's host's share, their room, and they themselves.
pub type Holder = [u64; 3];

/// Those that are taken.
#[derive(Default)]
pub struct Places(Mutex<Taken>);

#[derive(Default)]
struct Taken {
    /// By the number of each place.
    holders: HashMap<u64, Holder>,
    last_number: u64,
}

/// One of them, until it is dropped or has to be given up.
pub struct Place {
    places: Arc<Places>,
    number: u64,
}

impl Places {
    /// Takes one that is free, or else one from somebody who has more than their share.
    pub fn take(self: &Arc<Self>, newcomer: Holder) -> Result<Place> {
        let mut taken = locked(&self.0);
        let [.., player] = newcomer;
        if taken.holders.values().filter(|[.., other]| *other == player).count() >= MAX_PLACES_EACH {
            return Err(too_soon(&format!("You have {MAX_PLACES_EACH} streams open"), Duration::from_secs(9)));
        }
        if taken.holders.len() >= MAX_PLACES {
            let full = || Failure::busy("This server has as many streams open as it takes. Read the room instead.");
            let number = taken.place_to_give_up(newcomer).ok_or_else(full)?;
            taken.holders.remove(&number);
        }
        taken.last_number += 1;
        let number = taken.last_number;
        taken.holders.insert(number, newcomer);
        Ok(Place { places: self.clone(), number })
    }
}

impl Taken {
    /// Narrows the places down to a host's, a room's and then a player's. At each step it turns to whoever has the most,
    /// unless that would only swap them with the newcomer. None if it has come down to the newcomer's own.
    fn place_to_give_up(&self, newcomer: Holder) -> Option<u64> {
        let mut candidates: Vec<(&u64, &Holder)> = self.holders.iter().collect();
        let mut is_among_own = true;
        for (step, own) in newcomer.into_iter().enumerate() {
            let mut counts: HashMap<u64, usize> = HashMap::new();
            for (_, holder) in &candidates {
                *counts.entry(holder[step]).or_default() += 1;
            }
            let (&largest, &most) = counts.iter().max_by_key(|&(_, count)| count)?;
            let own_count = counts.get(&own).copied().unwrap_or(0);
            is_among_own = is_among_own && most <= own_count + 1;
            let chosen = if is_among_own { own } else { largest };
            candidates.retain(|(_, holder)| holder[step] == chosen);
        }
        let oldest = candidates.into_iter().map(|(&number, _)| number).min();
        oldest.filter(|_| !is_among_own)
    }
}

impl Place {
    /// Whether it has gone to somebody else.
    pub fn is_given_up(&self) -> bool {
        !locked(&self.places.0).holders.contains_key(&self.number)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        locked(&self.places.0).holders.remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes every place, for players who have as many as they may, in rooms of one host.
    fn filled(places: &Arc<Places>, rooms: u64) -> Vec<Place> {
        let players = (0..MAX_PLACES).map(|place| (place / MAX_PLACES_EACH) as u64);
        players.map(|player| places.take([0, player % rooms, player]).unwrap()).collect()
    }

    #[test]
    fn a_host_a_room_or_a_player_who_has_fewer_gets_a_place_from_whoever_has_most() {
        for (rooms, host, room) in [(128, 1, 900), (1, 0, 900), (1, 0, 0)] {
            let places = Arc::default();
            let hogs = filled(&places, rooms);
            let class: Vec<_> = (1000..1030).map(|pupil| places.take([host, room, pupil]).unwrap()).collect();
            assert_eq!(hogs.iter().filter(|place| place.is_given_up()).count(), 30);

            // Those who come back, as new players too, take from each other.
            let _more: Vec<_> = (2000..2200).map(|hog| places.take([0, hog % rooms, hog])).collect();
            assert!(!class.iter().any(Place::is_given_up));
        }
    }

    #[test]
    fn nobody_takes_a_place_from_somebody_who_would_then_have_fewer() {
        let places: Arc<Places> = Arc::default();
        let mut equals: Vec<_> = (0..MAX_PLACES as u64).map(|player| places.take([0, 0, player]).unwrap()).collect();
        assert_eq!(places.take([0, 0, 9000]).err().unwrap().code, "overloaded");
        equals.pop();
        assert!(places.take([0, 0, 9000]).is_ok());
    }
}

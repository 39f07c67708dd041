//! The latest version of each room that this server has seen, and a signal for those who wait for a later one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use quick_cache::Weighter;
use quick_cache::unsync::Cache;
use tokio::sync::watch;

use super::room::Room;
use crate::base::locked;

const CACHE_BYTES: u64 = 24 << 20;

pub struct RoomCache {
    rooms: Mutex<Cache<String, Arc<Room>, ByBytes>>,
    /// Each holds only a version, so a listener that falls behind has nothing piling up. `None` once the server stops.
    signals: Mutex<Option<HashMap<String, watch::Sender<i64>>>>,
}

impl RoomCache {
    pub fn new() -> Self {
        Self {
            rooms: Mutex::new(Cache::with_weighter(CACHE_BYTES, ByBytes)),
            signals: Mutex::new(Some(HashMap::new())),
        }
    }

    pub fn latest(&self, code: &str) -> Option<Arc<Room>> {
        locked(&self.rooms).get(code).cloned()
    }

    /// The cached room, if it is at this version or a later one.
    pub fn at_least(&self, code: &str, version: i64) -> Option<Arc<Room>> {
        self.latest(code).filter(|room| room.version >= version)
    }

    /// Keeps a room unless a later version has come first, and tells the room's listeners.
    pub fn keep(&self, room: &Arc<Room>) {
        let mut rooms = locked(&self.rooms);
        if rooms.peek(&room.code).is_none_or(|kept| kept.version < room.version) {
            rooms.insert(room.code.clone(), room.clone());
        }
        drop(rooms);
        if let Some(signal) = locked(&self.signals).as_ref().and_then(|signals| signals.get(&room.code)) {
            signal.send_if_modified(|told| {
                let is_later = room.version > *told;
                if is_later {
                    *told = room.version;
                }
                is_later
            });
        }
    }

    /// Drops a deleted room, and sends its listeners away.
    pub fn forget(&self, code: &str) {
        locked(&self.rooms).remove(code);
        if let Some(signals) = locked(&self.signals).as_mut() {
            signals.remove(code);
        }
    }

    /// The signal of a room's versions, unless the server is stopping.
    pub fn listen(&self, room: &Room) -> Option<watch::Receiver<i64>> {
        let mut signals = locked(&self.signals);
        let signal = signals.as_mut()?.entry(room.code.clone()).or_insert_with(|| watch::Sender::new(room.version));
        Some(signal.subscribe())
    }

    /// The rooms that have listeners, each with the version that those were last told of.
    pub fn listened_to(&self) -> Vec<(String, i64)> {
        let mut signals = locked(&self.signals);
        let Some(signals) = signals.as_mut() else { return Vec::new() };
        signals.retain(|_, signal| !signal.is_closed());
        signals.iter().map(|(code, signal)| (code.clone(), *signal.borrow())).collect()
    }

    /// Sends every listener away, and takes no more.
    pub fn dismiss_listeners(&self) {
        locked(&self.signals).take();
    }
}

/// Roughly the memory of a room.
#[derive(Clone)]
struct ByBytes;

impl Weighter<String, Arc<Room>> for ByBytes {
    fn weight(&self, _: &String, room: &Arc<Room>) -> u64 {
        room.state.memory_bytes() as u64
    }
}

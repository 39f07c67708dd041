//! Opening a room under a new code.

use std::sync::Arc;

use parlour_hangman::lesson::Lesson;

use super::room::{Host, Room, encode};
use super::store::NewRoom;
use super::{Asker, Rooms, code};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::rates;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::space::Addition;

/// How many random codes are tried before giving up. Nearly all are free.
const CODE_ATTEMPTS: usize = 8;

impl Rooms {
    /// Opens a room with the player as its host. `check_quota` can refuse it once it is in its transaction.
    pub async fn open(
        &self,
        host: &Player,
        lesson: impl Future<Output = Result<Lesson>>,
        check_quota: impl AsyncFn(&mut Transaction, Addition<'_>) -> Result<(), StoreError>,
    ) -> Result<Arc<Room>> {
        self.limiter.spend(&rates::ROOMS.to(host.owner()))?;
        let lesson = lesson.await?;
        let plan = encode(&*lesson.plan);
        let stage = encode(&*lesson.stage);
        let guest_address = host.guest_address();
        for _ in 0..CODE_ATTEMPTS {
            let code = code::random();
            let new = NewRoom {
                code: &code,
                host_id: host.id,
                guest_address: guest_address.as_deref(),
                style: lesson.plan.style.id(),
                title: &lesson.plan.title,
                closes_at: lesson.stage.closes_at,
                plan: &plan,
                stage: &stage,
            };
            match self.store.add_room(new, &check_quota).await {
                Err(StoreError::Duplicate) => continue,
                stored => stored?,
            }
            let room = Arc::new(Room::new(&code, Host::of(host.id, guest_address.as_deref()), 1, lesson));
            self.copies.keep(&room);
            // The class is most likely behind its teacher's address, which from now on is known to have the code.
            self.doorkeeper.check(Asker::of(host), code, Some(&room))?;
            return Ok(room);
        }
        Err(Failure::overloaded())
    }
}

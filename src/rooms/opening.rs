//! Opening a room under a new code.

use std::sync::Arc;

use super::activity::HostedActivity;
use super::any_activity::{Snapshot, encode_stage};

use super::Rooms;
use super::errors::no_such_room;
use super::room::{Host, Room, RoomOf};
use super::store::{Encoded, NewRoom};
use crate::base::code::ROOM_CODE;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::rates;
use crate::classes::store::assignments::{AssignmentDraft, NewAssignment, Outline};
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::space::Addition;

/// How many random codes are tried before giving up. Nearly all are free.
const CODE_ATTEMPTS: usize = 8;

impl Rooms {
    /// Opens a room with the player as its host. With a draft, it is a class's room, and is stored with its assignment.
    ///
    /// `activity` is awaited only if the host may open another room yet, so the costly work of making it goes there.
    /// `check_quota` can refuse the room once it is in its transaction.
    pub async fn open<A: HostedActivity>(
        &self,
        host: &Player,
        draft: Option<&AssignmentDraft>,
        activity: impl Future<Output = Result<A>>,
        check_quota: impl AsyncFn(&mut Transaction, Addition<'_>) -> Result<(), StoreError>,
    ) -> Result<RoomOf<A>> {
        self.limiter.spend(&rates::ROOMS.to_player(host.owner()))?;
        let activity = activity.await?;
        let plan = Encoded::of(activity.plan().as_ref());
        let stage = encode_stage(&activity);
        let outline = draft.map(|_| outline_of(&activity));
        let state = Snapshot::share(activity);
        let guest_address = host.guest_address();
        for _ in 0..CODE_ATTEMPTS {
            let code = ROOM_CODE.random();
            let assignment = draft.zip(outline.as_ref()).map(|(draft, outline)| NewAssignment {
                draft,
                outline,
                title: state.title(),
                room: Some(&code),
                closes_at: state.status().closes_at,
            });
            let new = NewRoom {
                code: &code,
                host_id: host.id,
                guest_address: guest_address.as_deref(),
                style: state.style(),
                title: state.title(),
                closes_at: state.status().closes_at,
                plan: &plan,
                stage: &stage,
                assignment,
            };
            match self.store.add_room(new, &check_quota).await {
                Err(StoreError::Duplicate) => continue,
                stored => stored?,
            }
            // The class is most likely behind its teacher's address, which from now on is known to have the code.
            self.trust_with_code(host.address, &code);
            if draft.is_some() {
                // Reading a class's room is what seats its roster.
                return RoomOf::new(self.current(&code).await?.ok_or_else(no_such_room)?);
            }
            let host = Host::new(host.id, guest_address.as_deref(), host.is_pupil());
            let room = Arc::new(Room { code, version: 1, host, state, terms: None, is_behind: false });
            self.cache.keep(&room);
            return RoomOf::new(room);
        }
        Err(Failure::overloaded())
    }
}

fn outline_of(activity: &impl HostedActivity) -> Outline {
    let (words, language) = activity.words();
    Outline { is_live: activity.is_live(), out_of: activity.out_of(), language, words, test: activity.test_terms() }
}

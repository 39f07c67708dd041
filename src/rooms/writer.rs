//! Runs the commands that are waiting, in order, and stores them in one commit, whichever rooms they are for.

use std::sync::Arc;

use indexmap::IndexMap;
use parlour_core::stored::Damaged;
use parlour_room::{Actor, RoomAction};

use super::any_activity::{AnyMove, AnyState};
use super::cache::RoomCache;
use super::errors::no_such_room;
use super::room::Room;
use super::store::{LockedRooms, RoomChange};
use crate::base::clock::Millis;
use crate::base::failure::{Failure, Result};
use crate::base::keyed_semaphore::KeyedSemaphore;
use crate::base::player::PlayerId;
use crate::base::queue::PATIENCE;
use crate::classes::store::marks::AssignmentProgress;
use crate::db::Store;
use crate::db::batch::Batcher;
use crate::db::error::StoreError;

/// How many of one room's commands are in the queue at once. The rest wait outside it, so that a flood in one room
/// does not fill it for the others.
const MAX_QUEUED_FOR_A_ROOM: usize = 128;
/// How many are in the queue at once for all of one host's rooms together.
const MAX_QUEUED_FOR_A_HOST: usize = 256;

/// What is wanted of a room. Any change to its terms, and any deadline that has passed, is applied first.
pub enum RoomCommand {
    /// Only apply those.
    CatchUp,
    /// Make a change that any room can make.
    Act { player: PlayerId, action: RoomAction },
    /// Play one of the activity's own moves.
    Play { player: PlayerId, chosen: Box<AnyMove> },
}

/// A room after a command.
pub struct Written {
    /// It includes any other commands that shared the commit.
    pub room: Arc<Room>,
    /// False if the command itself changed nothing.
    pub has_changed: bool,
}

struct Request {
    code: String,
    /// The room's state as the sender saw it, which knows how to read a later one.
    seen: AnyState,
    command: RoomCommand,
}

pub struct RoomWriter {
    queue: Batcher<Request, Option<Written>>,
    room_permits: KeyedSemaphore,
    host_permits: KeyedSemaphore,
}

impl RoomWriter {
    pub fn start(store: Store, cache: Arc<RoomCache>) -> Self {
        let queue = Batcher::start(move |requests: Vec<Request>| {
            let store = store.clone();
            let cache = cache.clone();
            async move {
                match write_batch(&store, &cache, &requests).await {
                    Ok(answers) => answers,
                    Err(error) => requests.iter().map(|_| Err(error.clone())).collect(),
                }
            }
        });
        let refusal = "Too many moves are waiting in this room. Try again in a moment.";
        let room_permits = KeyedSemaphore::for_crowds(MAX_QUEUED_FOR_A_ROOM, PATIENCE, refusal);
        let host_permits = KeyedSemaphore::for_crowds(MAX_QUEUED_FOR_A_HOST, PATIENCE, refusal);
        Self { queue, room_permits, host_permits }
    }

    /// Runs a command on a room as it then stands, and returns once that is committed.
    pub async fn submit(&self, room: &Room, command: RoomCommand) -> Result<Written> {
        let written = self.submit_if_exists(room, command).await?;
        written.ok_or_else(no_such_room)
    }

    /// Like [`submit`](Self::submit), but gives `None` if the room has been deleted.
    pub async fn submit_if_exists(&self, room: &Room, command: RoomCommand) -> Result<Option<Written>> {
        let _room_permit = self.room_permits.wait(&room.code).await?;
        let _host_permit = self.host_permits.wait(room.host.share).await?;
        let request = Request { code: room.code.clone(), seen: room.state.clone(), command };
        Ok(self.queue.ask(request).await?)
    }
}

/// What one request is told: `None` if its room has been deleted.
type Answer = Result<Option<Written>, StoreError>;

async fn write_batch(store: &Store, cache: &RoomCache, requests: &[Request]) -> Result<Vec<Answer>, StoreError> {
    let wanted: IndexMap<&str, &AnyState> =
        requests.iter().map(|request| (request.code.as_str(), &request.seen)).collect();
    let codes: Vec<&str> = wanted.keys().copied().collect();
    let mut locked = store.lock_rooms(&codes).await?;
    let now = store.clock.now();

    let mut drafts = IndexMap::new();
    let mut damaged = IndexMap::new();
    for (code, seen) in wanted {
        match read_locked(&mut locked, cache, code, seen, now).await? {
            Found::Room(room) => {
                drafts.insert(code, Draft::new(room, now));
            }
            Found::Damaged(cause) => {
                damaged.insert(code, Failure::from(cause));
            }
            Found::Deleted => {}
        }
    }

    let mut outcomes = Vec::with_capacity(requests.len());
    for Request { code, command, .. } in requests {
        outcomes.push(match (drafts.get_mut(code.as_str()), damaged.get(code.as_str())) {
            (Some(draft), _) => draft.run(command, now),
            (None, Some(failure)) => Err(failure.clone()),
            (None, None) => Ok(false),
        });
    }
    let changes: Vec<RoomChange> = drafts.values().filter_map(Draft::change).collect();
    let progress: Vec<AssignmentProgress> = drafts.values().filter_map(Draft::progress).collect();
    locked.commit(&changes, &progress, now).await?;

    let mut rooms = IndexMap::new();
    for (code, draft) in drafts {
        let room = draft.into_room();
        cache.keep(&room);
        rooms.insert(code, room);
    }
    let mut answers = Vec::with_capacity(requests.len());
    for (request, outcome) in requests.iter().zip(outcomes) {
        let room = rooms.get(request.code.as_str()).cloned();
        answers.push(match outcome {
            Ok(has_changed) => Ok(room.map(|room| Written { room, has_changed })),
            Err(failure) => Err(StoreError::Refused(failure)),
        });
    }
    Ok(answers)
}

enum Found {
    Room(Arc<Room>),
    /// This fails only the room's own commands, and not the batch.
    Damaged(Damaged),
    Deleted,
}

/// A locked room. It is read from the database only if the cache lacks its present version.
async fn read_locked(
    locked: &mut LockedRooms,
    cache: &RoomCache,
    code: &str,
    seen: &AnyState,
    now: Millis,
) -> Result<Found, StoreError> {
    let Some(version) = locked.version(code) else { return Ok(Found::Deleted) };
    if let Some(cached) = cache.latest(code)
        && cached.version == version
    {
        return Ok(Found::Room(cached));
    }
    let Some(rows) = locked.read(code).await? else { return Ok(Found::Deleted) };
    Ok(match seen.reload(&rows) {
        Ok(state) => Found::Room(Room::from_rows(code, rows, state, now)),
        Err(cause) => Found::Damaged(cause),
    })
}

/// A room while a batch is run on it.
struct Draft {
    stored: Arc<Room>,
    state: AnyState,
}

impl Draft {
    fn new(stored: Arc<Room>, now: Millis) -> Self {
        let mut state = match &stored.terms {
            Some(terms) if stored.is_behind => stored.state.under_terms(terms, now),
            _ => stored.state.clone(),
        };
        if state.status().is_due(now) {
            state = state.after_deadline(now);
        }
        Self { stored, state }
    }

    /// Whether the command changed anything.
    fn run(&mut self, command: &RoomCommand, now: Millis) -> Result<bool> {
        let after = match command {
            RoomCommand::CatchUp => return Ok(false),
            RoomCommand::Act { player, action } => self.state.after_action(self.actor(*player), action, now)?,
            RoomCommand::Play { player, chosen } => self.state.after_move(self.actor(*player), chosen.as_ref(), now)?,
        };
        let has_changed = !after.is_same_as(self.state.as_ref());
        self.state = after;
        Ok(has_changed)
    }

    fn actor(&self, player: PlayerId) -> Actor {
        Actor { player, is_host: self.stored.has_host(player) }
    }

    fn change(&self) -> Option<RoomChange> {
        self.state.change_since(self.stored.state.as_ref(), &self.stored.code)
    }

    fn progress(&self) -> Option<AssignmentProgress> {
        let terms = self.stored.terms.as_ref()?;
        self.state.progress_since(self.stored.state.as_ref(), terms.number)
    }

    fn into_room(self) -> Arc<Room> {
        let Self { stored, state } = self;
        if state.is_same_as(stored.state.as_ref()) {
            return stored;
        }
        Arc::new(Room {
            code: stored.code.clone(),
            version: stored.version + 1,
            host: stored.host,
            state,
            terms: stored.terms.clone(),
            is_behind: false,
        })
    }
}

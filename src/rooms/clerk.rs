//! Plays the moves that are waiting, in order, and stores them in one commit, whichever rooms they are for.

use std::sync::Arc;

use indexmap::IndexMap;
use parlour_hangman::lesson::{Act, Actor, Lesson, Plan, Pupil, Turn};

use super::copies::Copies;
use super::room::{Room, encode, refuse_imitation};
use super::store::{HeldRooms, RoomChange, SeatRow};
use crate::base::clock::Millis;
use crate::base::failure::Result;
use crate::base::keyed_semaphore::KeyedSemaphore;
use crate::base::player::PlayerId;
use crate::base::queue::PATIENCE;
use crate::db::Store;
use crate::db::batch::Batcher;
use crate::db::error::StoreError;

/// How many of one room's errands are in the queue at once, and how many of one host's rooms'. The rest wait outside
/// it, so that a flood in some rooms does not fill it for the others.
const ERRANDS_OF_A_ROOM: usize = 128;
const ERRANDS_OF_A_HOST: usize = 256;

/// What is wanted of a room. Any deadline that has passed is applied first.
pub enum Errand {
    /// Nothing more.
    CatchUp,
    /// A player's move.
    Move { player: PlayerId, act: Act, turn: Option<Turn> },
}

struct Request {
    code: String,
    plan: Arc<Plan>,
    errand: Errand,
}

/// The room afterwards and whether the errand changed it, unless it has been deleted.
type Answer = Option<(Arc<Room>, bool)>;

/// The queue of errands.
pub struct Clerk {
    queue: Batcher<Request, Answer>,
    rooms: KeyedSemaphore,
    hosts: KeyedSemaphore,
}

/// A room while a batch is played on it.
struct Draft {
    stored: Arc<Room>,
    lesson: Lesson,
}

impl Clerk {
    /// Starts its worker.
    pub fn start(store: Store, copies: Arc<Copies>) -> Self {
        let queue = Batcher::start(move |requests: Vec<Request>| {
            let (store, copies) = (store.clone(), copies.clone());
            async move {
                match settle(&store, &copies, &requests).await {
                    Ok(answers) => answers.into_iter().map(|answer| answer.map_err(StoreError::Refused)).collect(),
                    Err(error) => vec![Err(error); requests.len()],
                }
            }
        });
        let refusal = "Too many moves are waiting in this room. Try again in a moment.";
        let rooms = KeyedSemaphore::for_crowds(ERRANDS_OF_A_ROOM, PATIENCE, refusal);
        let hosts = KeyedSemaphore::for_crowds(ERRANDS_OF_A_HOST, PATIENCE, refusal);
        Self { queue, rooms, hosts }
    }

    /// Has an errand done on a room as it then stands. Returns once that is committed.
    pub async fn ask(&self, room: &Room, errand: Errand) -> Result<Answer> {
        let _room_turn = self.rooms.wait(&room.code).await?;
        let _host_turn = self.hosts.wait(room.host.share).await?;
        Ok(self.queue.ask(Request { code: room.code.clone(), plan: room.lesson.plan.clone(), errand }).await?)
    }
}

async fn settle(store: &Store, copies: &Copies, requests: &[Request]) -> Result<Vec<Result<Answer>>, StoreError> {
    let plans: IndexMap<&str, &Arc<Plan>> = requests.iter().map(|it| (it.code.as_str(), &it.plan)).collect();
    let mut held = store.hold_rooms(&plans.keys().copied().collect::<Vec<_>>()).await?;
    let (mut drafts, now) = (IndexMap::new(), store.clock.now());
    for (code, plan) in plans {
        if let Some(stored) = as_stored(&mut held, copies, code, plan).await? {
            drafts.insert(code, stored.map(|stored| Draft::of(stored, now)));
        }
    }
    let play = |request: &Request| match drafts.get_mut(request.code.as_str()) {
        Some(Ok(draft)) => draft.run(&request.errand, now),
        Some(Err(damage)) => Err(damage.clone()),
        None => Ok(false),
    };
    let outcomes: Vec<Result<bool>> = requests.iter().map(play).collect();
    held.commit(&drafts.values().flatten().filter_map(Draft::change).collect::<Vec<_>>(), now).await?;

    let rooms: IndexMap<_, _> = drafts.into_iter().filter_map(|(code, it)| Some((code, it.ok()?.finish()))).collect();
    rooms.values().for_each(|room| copies.keep(room));
    let answer = |(request, outcome): (&Request, Result<bool>)| {
        outcome.map(|is_new| rooms.get(request.code.as_str()).map(|room| (room.clone(), is_new)))
    };
    Ok(requests.iter().zip(outcomes).map(answer).collect())
}

/// A held room, which is read only if another server has changed it. One that is damaged fails only its own errands.
async fn as_stored(
    held: &mut HeldRooms,
    copies: &Copies,
    code: &str,
    plan: &Arc<Plan>,
) -> Result<Option<Result<Arc<Room>>>, StoreError> {
    let Some(version) = held.version(code) else { return Ok(None) };
    if let Some(copy) = copies.since(code, version).filter(|copy| copy.version == version) {
        return Ok(Some(Ok(copy)));
    }
    Ok(held.read(code).await?.map(|rows| Ok(Arc::new(Room::from_rows(code, plan.clone(), &rows)?))))
}

impl Draft {
    fn of(stored: Arc<Room>, now: Millis) -> Self {
        let mut lesson = stored.lesson.clone();
        lesson.catch_up(now);
        Self { stored, lesson }
    }

    /// Whether the errand changed anything.
    fn run(&mut self, errand: &Errand, now: Millis) -> Result<bool> {
        let Errand::Move { player, act, turn } = errand else { return Ok(false) };
        if let Act::Join(nickname) = act {
            refuse_imitation(&self.lesson, nickname)?;
        }
        let actor = Actor { player: *player, is_host: *player == self.stored.host.player };
        let after = self.lesson.after(actor, act, *turn, now)?;
        Ok(!std::mem::replace(&mut self.lesson, after).is_same_as(&self.lesson))
    }

    fn change(&self) -> Option<RoomChange> {
        let (before, after) = (&self.stored.lesson, &self.lesson);
        let is_changed = |pupil: &&Arc<Pupil>| !before.pupils.iter().any(|old| Arc::ptr_eq(old, pupil));
        let is_gone = |old: &&Arc<Pupil>| after.pupils.binary_search_by_key(&old.seat, |pupil| pupil.seat).is_err();
        let row = |it: &Arc<Pupil>| SeatRow {
            seat: it.seat.into(),
            player_id: it.player,
            nickname: it.nickname.text.clone(),
            pupil: encode(&**it),
        };
        (!after.is_same_as(before)).then(|| RoomChange {
            code: self.stored.code.clone(),
            due_at: after.due_at(),
            closes_at: after.stage.closes_at,
            stage: encode(&*after.stage),
            seats: after.pupils.iter().filter(is_changed).map(row).collect(),
            removed: before.pupils.iter().filter(is_gone).map(|pupil| pupil.seat.into()).collect(),
        })
    }

    fn finish(self) -> Arc<Room> {
        let Self { stored, lesson } = self;
        if lesson.is_same_as(&stored.lesson) {
            return stored;
        }
        Arc::new(Room::new(&stored.code, stored.host, stored.version + 1, lesson))
    }
}

//! A fair queue for jobs and memory. Whoever has been served least goes next, and nobody has more than half of either.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::oneshot;

use crate::base::locked;

/// How many jobs one owner may have waiting. A whole school can be at one address.
const MAX_WAITING: usize = 512;

/// How many of the latest turns are remembered. Whoever had none of them counts as never served.
const TURNS_REMEMBERED: u64 = 4096;

/// An owner counts as a regular after this many jobs. Regulars take turns, however much each has had.
const JOBS_OF_A_REGULAR: u32 = 3;

/// What a queue lets through at once, and how long a job waits for it.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub jobs: usize,
    pub bytes: usize,
    pub patience: Duration,
}

/// A job's share of the capacity, which goes to the next job when it is dropped.
pub struct Ticket(Option<Box<dyn FnOnce() + Send + Sync>>);

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(release) = self.0.take() {
            release();
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Usage {
    jobs: usize,
    bytes: usize,
}

impl Usage {
    fn add_job(&mut self, bytes: usize) {
        self.jobs += 1;
        self.bytes += bytes;
    }

    fn remove_job(&mut self, bytes: usize) {
        self.jobs -= 1;
        self.bytes -= bytes;
    }
}

struct Waiter {
    bytes: usize,
    reply: oneshot::Sender<Ticket>,
}

/// One owner's jobs.
#[derive(Default)]
struct Account {
    running: Usage,
    waiting: VecDeque<Waiter>,
}

/// How an owner has been served of late. The least goes first.
///
/// So a teacher who signs in, even at her second try, goes before any number of accounts that keep signing in.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct History {
    /// How many jobs they have had, up to [`JOBS_OF_A_REGULAR`].
    jobs: u32,
    /// The number of their last turn, counting from 1.
    last_turn: u64,
}

struct State<Owner> {
    running: Usage,
    accounts: HashMap<Owner, Account>,
    /// The owners who have a job waiting, in the order of their coming.
    waiting_owners: Vec<Owner>,
    histories: HashMap<Owner, History>,
    turn_count: u64,
}

/// The jobs of one lane, running and waiting.
pub struct FairQueue<Owner> {
    capacity: Capacity,
    state: Mutex<State<Owner>>,
}

impl<Owner: Copy + Eq + Hash + Send + Sync + 'static> FairQueue<Owner> {
    pub fn new(capacity: Capacity) -> Arc<Self> {
        let state = State {
            running: Usage::default(),
            accounts: HashMap::new(),
            waiting_owners: Vec::new(),
            histories: HashMap::new(),
            turn_count: 0,
        };
        Arc::new(Self { capacity, state: Mutex::new(state) })
    }

    /// Waits for a ticket, unless the owner has too many waiting or the wait is too long.
    pub async fn wait(self: &Arc<Self>, owner: Owner, bytes: usize) -> Option<Ticket> {
        let (reply, ticket) = oneshot::channel();
        let waiter = Waiter { bytes: bytes.min(self.capacity.bytes), reply };
        let is_queued = locked(&self.state).enqueue(owner, waiter);
        self.start_jobs();
        if let Ok(Ok(ticket)) = tokio::time::timeout(self.capacity.patience, ticket).await {
            return Some(ticket);
        }
        if is_queued {
            // Smaller jobs may have been held back for this one.
            self.start_jobs();
        }
        None
    }

    /// Starts every job that can start.
    fn start_jobs(self: &Arc<Self>) {
        let mut admitted = Vec::new();
        let mut state = locked(&self.state);
        state.remove_abandoned();
        while let Some(job) = state.admit_next(self.capacity) {
            admitted.push(job);
        }
        // A ticket locks the state when it is dropped, so the lock must be free before any is made.
        drop(state);

        for (owner, Waiter { bytes, reply }) in admitted {
            let queue = self.clone();
            let release = move || {
                locked(&queue.state).release(owner, bytes);
                queue.start_jobs();
            };
            // If its asker has just left, the ticket is dropped here, and so given back.
            drop(reply.send(Ticket(Some(Box::new(release)))));
        }
    }
}

impl<Owner: Copy + Eq + Hash> State<Owner> {
    /// False if the owner has too many jobs waiting.
    fn enqueue(&mut self, owner: Owner, waiter: Waiter) -> bool {
        let waiting = &mut self.accounts.entry(owner).or_default().waiting;
        if waiting.len() >= MAX_WAITING {
            return false;
        }
        waiting.push_back(waiter);
        if waiting.len() == 1 {
            self.waiting_owners.push(owner);
        }
        true
    }

    fn history(&self, owner: Owner) -> History {
        self.histories.get(&owner).copied().unwrap_or_default()
    }

    /// Notes that one of an owner's jobs has begun or ended, and gives their history.
    fn note_turn(&mut self, owner: Owner) -> &mut History {
        self.turn_count += 1;
        if self.turn_count.is_multiple_of(TURNS_REMEMBERED) {
            let forgotten = self.turn_count - TURNS_REMEMBERED;
            self.histories.retain(|_, history| history.last_turn > forgotten);
        }
        let history = self.histories.entry(owner).or_default();
        history.last_turn = self.turn_count;
        history
    }

    fn admit_next(&mut self, capacity: Capacity) -> Option<(Owner, Waiter)> {
        let is_within_share = |owner: &Owner| {
            let Account { running, waiting } = &self.accounts[owner];
            let has_space = running.jobs < capacity.jobs / 2 && running.bytes + waiting[0].bytes <= capacity.bytes / 2;
            running.jobs == 0 || has_space
        };
        let candidates = self.waiting_owners.iter().copied().filter(is_within_share);
        let owner = candidates.min_by_key(|&owner| self.history(owner))?;
        let account = self.accounts.get_mut(&owner)?;
        let bytes = account.waiting[0].bytes;
        // A large job whose turn it is holds back smaller ones, or it might never find room.
        if self.running.jobs >= capacity.jobs || self.running.bytes + bytes > capacity.bytes {
            return None;
        }
        let waiter = account.waiting.pop_front()?;
        self.running.add_job(bytes);
        account.running.add_job(bytes);
        if account.waiting.is_empty() {
            self.waiting_owners.retain(|&other| other != owner);
        }
        let history = self.note_turn(owner);
        history.jobs = JOBS_OF_A_REGULAR.min(history.jobs + 1);
        Some((owner, waiter))
    }

    fn release(&mut self, owner: Owner, bytes: usize) {
        let account = self.accounts.entry(owner).or_default();
        self.running.remove_job(bytes);
        account.running.remove_job(bytes);
        if account.running.jobs == 0 && account.waiting.is_empty() {
            self.accounts.remove(&owner);
        }
        // Whoever came while this job ran goes before its owner's next.
        self.note_turn(owner);
    }

    fn remove_abandoned(&mut self) {
        self.waiting_owners.retain(|owner| {
            let Some(account) = self.accounts.get_mut(owner) else { return false };
            while account.waiting.pop_front_if(|waiter| waiter.reply.is_closed()).is_some() {}
            let is_waiting = !account.waiting.is_empty();
            if !is_waiting && account.running.jobs == 0 {
                self.accounts.remove(owner);
            }
            is_waiting
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use futures_util::future::BoxFuture;

    use super::*;

    fn new_queue(jobs: usize, bytes: usize) -> Arc<FairQueue<char>> {
        FairQueue::new(Capacity { jobs, bytes, patience: Duration::from_secs(60) })
    }

    /// Joins the queue, and checks that the job does not start at once.
    fn must_wait(queue: &Arc<FairQueue<char>>, owner: char, bytes: usize) -> BoxFuture<'_, Option<Ticket>> {
        let mut waiting = queue.wait(owner, bytes).boxed();
        assert!((&mut waiting).now_or_never().is_none(), "{owner} did not have to wait");
        waiting
    }

    fn must_pass(waiting: impl Future<Output = Option<Ticket>>) -> Ticket {
        waiting.now_or_never().flatten().expect("it is still waiting")
    }

    #[tokio::test]
    async fn one_owners_second_job_waits_behind_anothers_first() {
        let queue = new_queue(1, 100);
        let first = must_pass(queue.wait('a', 1));
        let mut second = must_wait(&queue, 'a', 1);
        let other = must_wait(&queue, 'b', 1);
        drop(first);
        assert!((&mut second).now_or_never().is_none());
        drop(must_pass(other));
        drop(must_pass(second));
        assert!(locked(&queue.state).accounts.is_empty());
    }

    #[tokio::test]
    async fn a_newcomer_goes_before_a_crowd_that_keeps_coming_back_even_at_a_second_try() {
        let queue = new_queue(1, 100);
        for owner in ('a'..='y').cycle().take(25 * JOBS_OF_A_REGULAR as usize) {
            drop(must_pass(queue.wait(owner, 1)));
        }
        drop(must_pass(queue.wait('z', 1)));
        let running = must_pass(queue.wait('a', 1));
        let _crowd: Vec<_> = ('b'..='y').map(|owner| must_wait(&queue, owner, 1)).collect();
        let newcomer = must_wait(&queue, 'z', 1);
        drop(running);
        must_pass(newcomer);
    }

    #[tokio::test]
    async fn regulars_take_turns_however_much_each_has_had() {
        let queue = new_queue(1, 100);
        for owner in ['a'; 50].into_iter().chain(['b'; 5]) {
            drop(must_pass(queue.wait(owner, 1)));
        }
        let running = must_pass(queue.wait('b', 1));
        let _lighter = must_wait(&queue, 'b', 1);
        let heavier = must_wait(&queue, 'a', 1);
        drop(running);
        must_pass(heavier);
    }

    #[tokio::test]
    async fn no_owner_takes_more_than_half_of_the_jobs_or_of_the_memory() {
        for (queue, bytes) in [(new_queue(4, 100), 1), (new_queue(100, 100), 25)] {
            let _running = [must_pass(queue.wait('a', bytes)), must_pass(queue.wait('a', bytes))];
            let _third = must_wait(&queue, 'a', bytes);
            must_pass(queue.wait('b', bytes));
        }
    }

    #[tokio::test]
    async fn a_large_job_is_not_overtaken_for_ever_and_holds_nobody_up_once_it_has_left() {
        let queue = new_queue(10, 100);
        let _running = must_pass(queue.wait('a', 50));
        let large = must_wait(&queue, 'b', 60);
        let small = must_wait(&queue, 'c', 1);
        drop(large);
        must_pass(queue.wait('d', 1));
        must_pass(small);
    }

    #[tokio::test]
    async fn a_wait_has_a_deadline_and_a_queue_has_an_end() {
        let hasty = FairQueue::new(Capacity { jobs: 1, bytes: 1, patience: Duration::from_millis(5) });
        let _running = must_pass(hasty.wait('a', 1));
        assert!(hasty.wait('b', 1).await.is_none());

        let queue = new_queue(1, 1);
        let _running = must_pass(queue.wait('a', 1));
        let _waiting =
            tokio::task::unconstrained(async { ['a'; MAX_WAITING].map(|owner| must_wait(&queue, owner, 1)) }).await;
        assert!(matches!(queue.wait('a', 1).now_or_never(), Some(None)));
    }
}

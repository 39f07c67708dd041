//! A fair queue for jobs and memory. Whoever was served longest ago goes next, and nobody has more than half of either.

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

/// What a line lets through at once, and how long a job waits for it.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub jobs: usize,
    pub bytes: usize,
    pub patience: Duration,
}

/// A job's share of a line, which goes to the next job when it is dropped.
pub struct Ticket(Option<Box<dyn FnOnce() + Send + Sync>>);

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(give_back) = self.0.take() {
            give_back();
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Usage {
    jobs: usize,
    bytes: usize,
}

struct Waiter {
    bytes: usize,
    reply: oneshot::Sender<Ticket>,
}

#[derive(Default)]
struct Account {
    running: Usage,
    waiting: VecDeque<Waiter>,
}

struct State<Owner> {
    running: Usage,
    accounts: HashMap<Owner, Account>,
    /// Those with a job waiting, in the order of their turns.
    turns: VecDeque<Owner>,
    /// The number of each owner's last turn, counting from 1.
    last_turns: HashMap<Owner, u64>,
    turn_count: u64,
}

/// The jobs of one lane, running and waiting.
pub struct Line<Owner> {
    capacity: Capacity,
    state: Mutex<State<Owner>>,
}

impl<Owner: Copy + Eq + Hash + Send + Sync + 'static> Line<Owner> {
    /// A line with nobody in it.
    pub fn new(capacity: Capacity) -> Arc<Self> {
        let state = State {
            running: Usage::default(),
            accounts: HashMap::new(),
            turns: VecDeque::new(),
            last_turns: HashMap::new(),
            turn_count: 0,
        };
        Arc::new(Self { capacity, state: Mutex::new(state) })
    }

    /// Waits for a ticket, unless the owner has too many waiting or the wait is too long.
    pub async fn wait(self: &Arc<Self>, owner: Owner, bytes: usize) -> Option<Ticket> {
        let (reply, ticket) = oneshot::channel();
        let waiter = Waiter { bytes: bytes.min(self.capacity.bytes), reply };
        let is_in_line = locked(&self.state).join(owner, waiter);
        self.let_through();
        let ticket = tokio::time::timeout(self.capacity.patience, ticket).await.ok().and_then(Result::ok);
        if ticket.is_none() && is_in_line {
            // Smaller jobs may have been held back for this one.
            self.let_through();
        }
        ticket
    }

    /// Starts every job that can start.
    fn let_through(self: &Arc<Self>) {
        let admitted: Vec<_> = {
            let mut state = locked(&self.state);
            state.forget_those_who_left();
            std::iter::from_fn(|| state.admit_next(self.capacity)).collect()
        };
        for (owner, Waiter { bytes, reply }) in admitted {
            let line = self.clone();
            let give_back = move || {
                locked(&line.state).give_back(owner, bytes);
                line.let_through();
            };
            // If its asker has just left, the ticket is dropped here, and so given back.
            drop(reply.send(Ticket(Some(Box::new(give_back)))));
        }
    }
}

impl<Owner: Copy + Eq + Hash> State<Owner> {
    /// False if the owner has too many jobs waiting.
    fn join(&mut self, owner: Owner, waiter: Waiter) -> bool {
        let waiting = &mut self.accounts.entry(owner).or_default().waiting;
        if waiting.len() >= MAX_WAITING {
            return false;
        }
        waiting.push_back(waiter);
        if waiting.len() == 1 {
            // Somebody who comes now and then goes before any number of owners who keep coming back.
            let last_turn = self.last_turn(owner);
            let place = self.turns.partition_point(|&other| self.last_turn(other) <= last_turn);
            self.turns.insert(place, owner);
        }
        true
    }

    fn last_turn(&self, owner: Owner) -> u64 {
        self.last_turns.get(&owner).copied().unwrap_or(0)
    }

    /// Sends an owner who is being served to the back of the line.
    fn note_turn(&mut self, owner: Owner) {
        self.turn_count += 1;
        self.last_turns.insert(owner, self.turn_count);
        if self.turn_count.is_multiple_of(TURNS_REMEMBERED) {
            let forgotten = self.turn_count - TURNS_REMEMBERED;
            self.last_turns.retain(|_, turn| *turn > forgotten);
        }
        self.turns.retain(|&other| other != owner);
        if self.accounts.get(&owner).is_some_and(|account| !account.waiting.is_empty()) {
            self.turns.push_back(owner);
        }
    }

    fn admit_next(&mut self, capacity: Capacity) -> Option<(Owner, Waiter)> {
        let is_within_share = |owner: &Owner| {
            let Account { running, waiting } = &self.accounts[owner];
            let has_room = running.jobs < capacity.jobs / 2 && running.bytes + waiting[0].bytes <= capacity.bytes / 2;
            running.jobs == 0 || has_room
        };
        let owner = self.turns.iter().copied().find(is_within_share)?;
        let account = self.accounts.get_mut(&owner)?;
        let bytes = account.waiting[0].bytes;
        // A large job whose turn it is holds back smaller ones, or it might never find room.
        if self.running.jobs >= capacity.jobs || self.running.bytes + bytes > capacity.bytes {
            return None;
        }
        let waiter = account.waiting.pop_front()?;
        for usage in [&mut self.running, &mut account.running] {
            *usage = Usage { jobs: usage.jobs + 1, bytes: usage.bytes + bytes };
        }
        self.note_turn(owner);
        Some((owner, waiter))
    }

    fn give_back(&mut self, owner: Owner, bytes: usize) {
        let account = self.accounts.entry(owner).or_default();
        for usage in [&mut self.running, &mut account.running] {
            *usage = Usage { jobs: usage.jobs - 1, bytes: usage.bytes - bytes };
        }
        if account.running.jobs == 0 && account.waiting.is_empty() {
            self.accounts.remove(&owner);
        }
        // Whoever came while this job ran goes before its owner's next.
        self.note_turn(owner);
    }

    fn forget_those_who_left(&mut self) {
        self.turns.retain(|owner| {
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

    fn line(jobs: usize, bytes: usize) -> Arc<Line<char>> {
        Line::new(Capacity { jobs, bytes, patience: Duration::from_secs(60) })
    }

    /// Joins the line, and must not get through at once.
    fn queue(line: &Arc<Line<char>>, owner: char, bytes: usize) -> BoxFuture<'_, Option<Ticket>> {
        let mut waiting = line.wait(owner, bytes).boxed();
        assert!((&mut waiting).now_or_never().is_none(), "{owner} did not have to wait");
        waiting
    }

    fn through(waiting: impl Future<Output = Option<Ticket>>) -> Ticket {
        waiting.now_or_never().flatten().expect("it is still waiting")
    }

    #[tokio::test]
    async fn one_owners_second_job_waits_behind_anothers_first() {
        let line = line(1, 100);
        let first = through(line.wait('a', 1));
        let (mut second, other) = (queue(&line, 'a', 1), queue(&line, 'b', 1));
        drop(first);
        assert!((&mut second).now_or_never().is_none());
        drop(through(other));
        drop(through(second));
        assert!(locked(&line.state).accounts.is_empty());
    }

    #[tokio::test]
    async fn a_newcomer_goes_before_a_crowd_that_keeps_coming_back() {
        let line = line(1, 100);
        for owner in 'a'..='y' {
            drop(through(line.wait(owner, 1)));
        }
        let running = through(line.wait('a', 1));
        let _crowd: Vec<_> = ('b'..='y').map(|owner| queue(&line, owner, 1)).collect();
        let newcomer = queue(&line, 'z', 1);
        drop(running);
        through(newcomer);
    }

    #[tokio::test]
    async fn no_owner_takes_more_than_half_of_the_jobs_or_of_the_memory() {
        for (line, bytes) in [(line(4, 100), 1), (line(100, 100), 25)] {
            let _running = [through(line.wait('a', bytes)), through(line.wait('a', bytes))];
            let _third = queue(&line, 'a', bytes);
            through(line.wait('b', bytes));
        }
    }

    #[tokio::test]
    async fn a_large_job_is_not_overtaken_for_ever_and_holds_nobody_up_once_it_has_left() {
        let line = line(10, 100);
        let _running = through(line.wait('a', 50));
        let (large, small) = (queue(&line, 'b', 60), queue(&line, 'c', 1));
        drop(large);
        through(line.wait('d', 1));
        through(small);
    }

    #[tokio::test]
    async fn a_wait_has_a_deadline_and_a_queue_has_an_end() {
        let hasty = Line::new(Capacity { jobs: 1, bytes: 1, patience: Duration::from_millis(5) });
        let _running = through(hasty.wait('a', 1));
        assert!(hasty.wait('b', 1).await.is_none());

        let line = line(1, 1);
        let _running = through(line.wait('a', 1));
        let _waiting = tokio::task::unconstrained(async { [(); MAX_WAITING].map(|()| queue(&line, 'a', 1)) }).await;
        assert!(matches!(line.wait('a', 1).now_or_never(), Some(None)));
    }
}

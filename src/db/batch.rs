//! Gathers the requests that wait at the same moment, so that they share one statement or one commit.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use super::Result;
use super::error::StoreError;
use crate::base::queue::{MAX_WAITING, PATIENCE};

/// The most that share a batch.
const BATCH: usize = 512;
/// After a batch of this many, more are surely on their way,
const CROWD: usize = 8;
/// so the next has this long to gather, since waking the threads for a batch costs as much as several rows,
const PACE: Duration = Duration::from_millis(2);
/// or until it has this many. Clients that each wait for their answer may have no more to send.
const ENOUGH: usize = 24;

struct Waiting<Request, Answer> {
    request: Request,
    since: Instant,
    reply: oneshot::Sender<Result<Answer>>,
}

/// A queue in front of one worker. Only a crowd is paced: otherwise a request that finds the worker idle goes alone.
pub struct Batcher<Request, Answer> {
    queue: mpsc::Sender<Waiting<Request, Answer>>,
    has_enough: Arc<Notify>,
}

impl<Request, Answer> Clone for Batcher<Request, Answer> {
    fn clone(&self) -> Self {
        Self { queue: self.queue.clone(), has_enough: self.has_enough.clone() }
    }
}

impl<Request: Send + 'static, Answer: Send + 'static> Batcher<Request, Answer> {
    /// Starts the worker. `work` answers a batch, in order.
    pub fn start<Answers>(work: impl Fn(Vec<Request>) -> Answers + Send + 'static) -> Self
    where
        Answers: Future<Output = Vec<Result<Answer>>> + Send,
    {
        Self::with_length(MAX_WAITING, work)
    }

    /// The same, with a queue of any length.
    pub fn with_length<Answers>(length: usize, work: impl Fn(Vec<Request>) -> Answers + Send + 'static) -> Self
    where
        Answers: Future<Output = Vec<Result<Answer>>> + Send,
    {
        let (sender, mut queue) = mpsc::channel::<Waiting<Request, Answer>>(length);
        let batcher = Self { queue: sender, has_enough: Arc::default() };
        let has_enough = batcher.has_enough.clone();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, BATCH).await > 0 {
                batch.retain(|waiting| waiting.since.elapsed() < PATIENCE);
                let (requests, replies): (Vec<_>, Vec<_>) = batch.drain(..).map(|it| (it.request, it.reply)).unzip();
                let (began, size) = (Instant::now(), requests.len());
                if size == 0 {
                    continue;
                }
                for (reply, answer) in replies.into_iter().zip(work(requests).await) {
                    // The asker may have gone away, which is its right.
                    drop(reply.send(answer));
                }
                // Made before the queue is counted, so that no call in between is missed.
                let gathered = has_enough.notified();
                if size >= CROWD && began.elapsed() < PACE && queue.len() < ENOUGH {
                    drop(timeout_at(began + PACE, gathered).await);
                }
            }
        });
        batcher
    }

    /// Joins the next batch, and waits for its answer.
    pub async fn ask(&self, request: Request) -> Result<Answer> {
        let (reply, answer) = oneshot::channel();
        self.queue.try_send(Waiting { request, since: Instant::now(), reply }).map_err(|_| StoreError::Overloaded)?;
        if self.queue.max_capacity() - self.queue.capacity() >= ENOUGH {
            self.has_enough.notify_waiters();
        }
        answer.await.unwrap_or(Err(StoreError::Overloaded))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn requests_past_the_queue_are_refused_and_the_rest_share_batches() {
        let batcher = Batcher::start(|batch: Vec<()>| async move { vec![Ok(batch.len()); batch.len()] });
        let answers = tokio::task::unconstrained(join_all((0..MAX_WAITING + 5).map(|_| batcher.ask(())))).await;
        assert_eq!(answers.iter().filter(|answer| matches!(answer, Err(StoreError::Overloaded))).count(), 5);
        assert!(answers.iter().flatten().all(|&size| size == BATCH));
        assert_eq!(batcher.ask(()).await.unwrap(), 1);
    }

    #[tokio::test(start_paused = true)]
    async fn the_batch_after_a_crowd_is_given_time_to_gather_until_it_has_enough() {
        for (first, second, waits) in [(CROWD, ENOUGH - 1, true), (CROWD, ENOUGH, false), (CROWD - 1, 1, false)] {
            let batcher = Batcher::start(|batch: Vec<()>| async move { vec![Ok(()); batch.len()] });
            let before = Instant::now();
            for size in [first, second] {
                join_all((0..size).map(|_| batcher.ask(()))).await;
            }
            assert_eq!(before.elapsed() >= PACE, waits, "{second} after {first}");
        }
    }
}

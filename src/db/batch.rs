//! Gathers the requests that wait at the same moment, so that they share one statement or one commit.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use super::Result;
use super::error::StoreError;
use crate::base::queue::{MAX_WAITING, PATIENCE};

const MAX_BATCH: usize = 512;
/// After a batch of this many requests, more are surely on their way, so the next batch is given time to gather.
const CROWD: usize = 8;
/// How long after the start of a crowded batch the next one starts. Waking the threads costs as much as several rows.
const GATHERING_TIME: Duration = Duration::from_millis(2);
/// A batch stops gathering at this size, since clients that each wait for their answer may have no more to send.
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

    /// Starts a worker for which up to `length` requests may wait.
    pub fn with_length<Answers>(length: usize, work: impl Fn(Vec<Request>) -> Answers + Send + 'static) -> Self
    where
        Answers: Future<Output = Vec<Result<Answer>>> + Send,
    {
        let (sender, mut queue) = mpsc::channel::<Waiting<Request, Answer>>(length);
        let batcher = Self { queue: sender, has_enough: Arc::default() };
        let has_enough = batcher.has_enough.clone();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
                batch.retain(|waiting| waiting.since.elapsed() < PATIENCE);
                if batch.is_empty() {
                    continue;
                }
                let size = batch.len();
                let (requests, replies): (Vec<_>, Vec<_>) =
                    batch.drain(..).map(|waiting| (waiting.request, waiting.reply)).unzip();
                let began = Instant::now();
                let answers = work(requests).await;
                for (reply, answer) in replies.into_iter().zip(answers) {
                    // The asker may have gone away.
                    drop(reply.send(answer));
                }
                // This is made before the queue is counted, so that no notification in between is missed.
                let gathered = has_enough.notified();
                if size >= CROWD && began.elapsed() < GATHERING_TIME && queue.len() < ENOUGH {
                    drop(timeout_at(began + GATHERING_TIME, gathered).await);
                }
            }
        });
        batcher
    }

    /// Joins the next batch, and waits for its answer.
    pub async fn ask(&self, request: Request) -> Result<Answer> {
        let (reply, answer) = oneshot::channel();
        self.queue.try_send(Waiting { request, since: Instant::now(), reply }).map_err(|_| StoreError::Overloaded)?;
        let waiting_count = self.queue.max_capacity() - self.queue.capacity();
        if waiting_count >= ENOUGH {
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
        assert!(answers.iter().flatten().all(|&size| size == MAX_BATCH));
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
            assert_eq!(before.elapsed() >= GATHERING_TIME, waits, "{second} after {first}");
        }
    }
}

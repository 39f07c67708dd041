//! Gathers the requests that wait at the same moment, so that they share one statement or one commit.

use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::Result;
use super::error::StoreError;
use crate::base::queue::{MAX_WAITING, PATIENCE};

/// The most that share a batch.
const BATCH: usize = 512;
/// After a batch of this many, more are surely on their way,
const CROWD: usize = 8;
/// so the next begins no sooner than this after it. Waking the threads for a batch costs as much as several rows.
const PACE: Duration = Duration::from_millis(2);

struct Waiting<Request, Answer> {
    request: Request,
    since: Instant,
    reply: oneshot::Sender<Result<Answer>>,
}

/// A queue in front of one worker. Only a crowd is paced: otherwise a request that finds the worker idle goes alone.
pub struct Batcher<Request, Answer>(mpsc::Sender<Waiting<Request, Answer>>);

impl<Request, Answer> Clone for Batcher<Request, Answer> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<Request: Send + 'static, Answer: Send + 'static> Batcher<Request, Answer> {
    /// Starts the worker. `work` answers a batch, in order.
    pub fn start<Answers>(work: impl Fn(Vec<Request>) -> Answers + Send + 'static) -> Self
    where
        Answers: Future<Output = Vec<Result<Answer>>> + Send,
    {
        let (sender, mut queue) = mpsc::channel::<Waiting<Request, Answer>>(MAX_WAITING);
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
                if size >= CROWD && began.elapsed() < PACE {
                    sleep_until(began + PACE).await;
                }
            }
        });
        Self(sender)
    }

    /// Joins the next batch, and waits for its answer.
    pub async fn ask(&self, request: Request) -> Result<Answer> {
        let (reply, answer) = oneshot::channel();
        self.0.try_send(Waiting { request, since: Instant::now(), reply }).map_err(|_| StoreError::Overloaded)?;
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

    #[tokio::test]
    async fn the_batch_after_a_crowd_is_given_time_to_gather() {
        let batcher = Batcher::start(|batch: Vec<()>| async move { vec![Ok(Instant::now()); batch.len()] });
        let before = Instant::now();
        join_all((0..CROWD).map(|_| batcher.ask(()))).await;
        assert!(batcher.ask(()).await.unwrap() >= before + PACE);
    }
}

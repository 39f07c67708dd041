//! Gathers the requests that wait at the same moment, so that they share one statement or one commit.

use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};

use super::{Result, StoreError};

/// How many requests may wait. Past it, they are refused at once.
const QUEUE: usize = 2048;
/// The most that share a batch.
const BATCH: usize = 512;
/// A request that has waited this long is refused, so that a stuck database builds no backlog.
const PATIENCE: Duration = Duration::from_secs(3);

struct Waiting<Request, Answer> {
    request: Request,
    since: Instant,
    reply: oneshot::Sender<Result<Answer>>,
}

/// A queue in front of one worker. It adds no delay: a request that finds the worker idle goes alone.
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
        let (sender, mut queue) = mpsc::channel::<Waiting<Request, Answer>>(QUEUE);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, BATCH).await > 0 {
                batch.retain(|waiting| waiting.since.elapsed() < PATIENCE);
                let (requests, replies): (Vec<_>, Vec<_>) = batch.drain(..).map(|it| (it.request, it.reply)).unzip();
                if requests.is_empty() {
                    continue;
                }
                for (reply, answer) in replies.into_iter().zip(work(requests).await) {
                    // The asker may have gone away, which is its right.
                    drop(reply.send(answer));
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
        let answers = tokio::task::unconstrained(join_all((0..QUEUE + 5).map(|_| batcher.ask(())))).await;
        assert_eq!(answers.iter().filter(|answer| matches!(answer, Err(StoreError::Overloaded))).count(), 5);
        assert!(answers.iter().flatten().all(|&size| size == BATCH));
        assert_eq!(batcher.ask(()).await.unwrap(), 1);
    }
}

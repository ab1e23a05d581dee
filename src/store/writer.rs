//! The one task that writes. Whatever is waiting shares a commit, so a busy bot pays for one
//! flush to disk where it would have paid for dozens.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use sqlx::AnyPool;
use tokio::sync::{mpsc, oneshot};

use super::{Db, Store, StoreError};
use crate::rules::limits;

const BATCH: usize = 64;

pub trait Job: Send + Sync + 'static {
    /// Owned by the writer, and lent to each job in turn.
    type Tools: Send;
    type Output: Send;

    /// May be run again from the start, if a neighbour spoils the transaction.
    fn run(
        &self,
        db: Db,
        tools: &mut Self::Tools,
    ) -> impl Future<Output = Result<Self::Output, StoreError>> + Send;
}

type Reply<J> = oneshot::Sender<Result<<J as Job>::Output, StoreError>>;

pub struct Writer<J: Job>(mpsc::Sender<(J, Reply<J>)>);

impl<J: Job> Clone for Writer<J> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<J: Job> Writer<J> {
    pub fn start(store: &Store, mut tools: J::Tools) -> Self {
        let (queue, mut waiting) = mpsc::channel(limits::QUEUE);
        let pool = store.writers.clone();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while waiting.recv_many(&mut batch, BATCH).await > 0 {
                let (jobs, replies): (Vec<J>, Vec<Reply<J>>) = batch.drain(..).unzip();
                serve(&pool, &jobs, replies, &mut tools).await;
            }
        });
        Self(queue)
    }

    /// Returns once the job's changes are on disk.
    pub async fn run(&self, job: J) -> Result<J::Output, StoreError> {
        let (reply, outcome) = oneshot::channel();
        self.0.try_send((job, reply)).map_err(|_| StoreError::Busy)?;
        outcome
            .await
            .unwrap_or_else(|_| Err(StoreError::Uncertain("the writer stopped".to_owned())))
    }
}

async fn serve<J: Job>(pool: &AnyPool, jobs: &[J], replies: Vec<Reply<J>>, tools: &mut J::Tools) {
    let mut shared = transact(pool, jobs, tools).await.map(Vec::into_iter);
    for (job, reply) in jobs.iter().zip(replies) {
        let outcome = match &mut shared {
            Ok(outputs) => outputs.next().ok_or(StoreError::Panicked),
            Err(StoreError::Unavailable(why)) => Err(StoreError::Unavailable(why.clone())),
            Err(StoreError::Uncertain(why)) => Err(StoreError::Uncertain(why.clone())),
            // One job spoiled it for the rest, so each gets a transaction of its own.
            Err(_) => transact(pool, std::slice::from_ref(job), tools)
                .await
                .and_then(|mut one| one.pop().ok_or(StoreError::Panicked)),
        };
        // Whoever asked may have gone, and the change stands all the same.
        drop(reply.send(outcome));
    }
}

async fn transact<J: Job>(
    pool: &AnyPool,
    jobs: &[J],
    tools: &mut J::Tools,
) -> Result<Vec<J::Output>, StoreError> {
    let mut transaction = pool.begin().await?;
    let mut outputs = Vec::with_capacity(jobs.len());
    for job in jobs {
        let run = AssertUnwindSafe(job.run(Db(&mut transaction), tools)).catch_unwind();
        outputs.push(run.await.map_err(|_| StoreError::Panicked)??);
    }
    match transaction.commit().await {
        Ok(()) => Ok(outputs),
        Err(error) if is_full(&error) => Err(error.into()),
        Err(error) => Err(StoreError::Uncertain(error.to_string())),
    }
}

/// SQLite rolls back when the disk is full, so that failure of a commit is a certain one.
fn is_full(error: &sqlx::Error) -> bool {
    error.as_database_error().and_then(|error| error.code()).is_some_and(|code| code == "13")
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    /// Stores a campaign's row with this id, and then panics if the id is 0.
    struct Insert(i64);

    impl Job for Insert {
        type Tools = ();
        type Output = ();

        async fn run(&self, db: Db<'_>, (): &mut ()) -> Result<(), StoreError> {
            sqlx::query("INSERT INTO campaigns VALUES ($1, 1, '')")
                .bind(self.0)
                .execute(db.0)
                .await?;
            assert_ne!(self.0, 0);
            Ok(())
        }
    }

    /// The runtime has one thread, so all are queued before the writer takes any.
    async fn at_once(
        ids: impl IntoIterator<Item = i64>,
    ) -> (Vec<Result<(), StoreError>>, Vec<i64>) {
        let store = Store::open("sqlite::memory:").await.unwrap();
        let writer = Writer::start(&store, ());
        let jobs = join_all(ids.into_iter().map(|id| writer.run(Insert(id))));
        let outcomes = tokio::task::unconstrained(jobs).await;
        let stored =
            sqlx::query_scalar("SELECT id FROM campaigns ORDER BY id").fetch_all(&store.readers);
        (outcomes, stored.await.unwrap())
    }

    #[tokio::test]
    async fn a_panic_fails_one_job_and_leaves_nothing_of_it() {
        let (outcomes, stored) = at_once([1, 0, 2]).await;
        assert!(
            matches!(outcomes[..], [Ok(()), Err(StoreError::Panicked), Ok(())]),
            "{outcomes:?}"
        );
        assert_eq!(stored, [1, 2]);
    }

    #[tokio::test]
    async fn a_full_queue_turns_away_only_what_does_not_fit() {
        let (outcomes, stored) = at_once(1..=2_049).await;
        assert!(matches!(outcomes[2_047..], [Ok(()), Err(StoreError::Busy)]));
        assert_eq!(stored, Vec::from_iter(1..=2_048));
    }
}

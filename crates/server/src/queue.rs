//! The queue of work on running games.
//!
//! One thread owns the store, so moves are made in the order of arrival.

use std::{
    io, iter,
    panic::{self, AssertUnwindSafe},
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use mastermind_api::{Error, Result};
use mastermind_game::{Store, StoreError};
use tokio::{sync::oneshot, time::timeout};

use crate::{
    Settings,
    keeper::{Keeper, State},
    response::internal,
};

/// How long a count of the games waits for its turn, before the last count stands in for it.
const COUNT_WAIT: Duration = Duration::from_secs(1);

/// The most jobs that share a flush to the disk, since none is answered before it.
const BATCH: usize = 32;

type Job = Box<dyn FnOnce(&mut Keeper<'_>) -> Answer + Send>;
/// Hands over a job's result, given whether its writes were stored.
type Answer = Box<dyn FnOnce(Result<(), StoreError>)>;

pub(crate) struct Queue {
    jobs: Option<mpsc::Sender<Job>>,
    thread: Option<thread::JoinHandle<()>>,
    last_count: AtomicUsize,
}

impl Queue {
    /// Also says why the store cannot be used, if it cannot.
    pub(crate) fn open(settings: &Settings) -> io::Result<(Self, Option<StoreError>)> {
        let mut store = settings.folder.as_ref().ok_or(StoreError::NoFolder).and_then(Store::open);
        let error = store.as_ref().err().cloned();
        let mut state = State::new(settings.max_games).map_err(io::Error::other)?;
        let last_count = store.as_ref().map_or(0, |store| store.running().unwrap_or(0)).into();
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = thread::Builder::new().name("games".to_owned()).spawn(move || {
            while let Ok(first) = queue.recv() {
                let batch = iter::once(first).chain(queue.try_iter()).take(BATCH).collect();
                // A panic rolls its writes back and fails the requests of its batch.
                let work = AssertUnwindSafe(|| work(batch, &mut store, &mut state));
                let _ = panic::catch_unwind(work);
            }
        })?;
        Ok((Self { jobs: Some(jobs), thread: Some(thread), last_count }, error))
    }

    /// The games that are not over. This answers even while another program holds the store's lock.
    pub(crate) async fn running(&self) -> usize {
        if let Ok(Ok(count)) = timeout(COUNT_WAIT, self.with(|keeper| Ok(keeper.running()))).await {
            self.last_count.store(count, Relaxed);
        }
        self.last_count.load(Relaxed)
    }

    /// Runs `job` in its turn, and returns once its writes are stored.
    pub(crate) async fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Keeper<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = oneshot::channel();
        let job: Job = Box::new(|keeper| {
            let result = job(keeper);
            Box::new(|stored| drop(sender.send(stored.map_err(Error::from).and(result))))
        });
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(job));
        answer.await.map_err(|_| internal())?
    }
}

/// Runs jobs that waited together in one transaction or, if the store will begin none, one by one.
fn work(mut batch: Vec<Job>, store: &mut Result<Store, StoreError>, state: &mut State) {
    if let (Ok(store), 2..) = (&mut *store, batch.len()) {
        let mut answers = Vec::new();
        let stored = store.together(|store| {
            let mut keeper = Keeper { store: Ok(store), state };
            answers.extend(batch.drain(..).map(|job| job(&mut keeper)));
        });
        answers.into_iter().for_each(|answer| answer(stored.clone()));
    }
    let mut keeper = Keeper { store: store.as_mut().map_err(|error| error.clone()), state };
    batch.into_iter().for_each(|job| job(&mut keeper)(Ok(())));
}

/// Lets the thread finish its moves and close the database.
impl Drop for Queue {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}

//! Heavy work, kept off the threads that answer requests.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::Duration,
};

use mastermind_api::{Control, Error, ErrorKind};
use tokio::{
    sync::{Semaphore, oneshot},
    time::timeout,
};

use crate::{
    limits::{MAX_SEARCHES, MAX_WAITING},
    response::{busy, internal},
};

pub(crate) struct Searches {
    running: Arc<Semaphore>,
    waiting: Semaphore,
    time_limit: Duration,
    threads: usize,
}

/// Stops a search when its request is dropped, as it is when the client leaves.
struct CancelOnDrop(Control);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Searches {
    pub(crate) fn new(time_limit: Duration) -> Self {
        Self {
            running: Arc::new(Semaphore::new(MAX_SEARCHES)),
            waiting: Semaphore::new(MAX_WAITING),
            time_limit,
            threads: rayon::current_num_threads(),
        }
    }

    /// The searches whose threads are at work.
    pub(crate) fn running(&self) -> usize {
        MAX_SEARCHES - self.running.available_permits()
    }

    /// Runs `job` when its turn comes, with a control that ends it at the time limit.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Control) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let turn = async {
            let _place = self.waiting.try_acquire().ok()?;
            timeout(self.time_limit, Arc::clone(&self.running).acquire_owned()).await.ok()?.ok()
        };
        let permit = turn.await.ok_or_else(|| {
            busy("the server is busy with other searches: try again", self.time_limit)
        })?;

        // A pool for each search: in a shared one, a worker could take up a long search while in
        // the middle of a short one, which would then have to wait for it.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .thread_name(|_| "search".to_owned())
            .start_handler(|_| give_way())
            .build()
            .map_err(|error| Error::new(ErrorKind::Internal, error))?;
        let control = Control::new().with_time_limit(self.time_limit);
        let _request = CancelOnDrop(control.clone());
        let (sender, result) = oneshot::channel();
        pool.spawn(move || {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| job(&control)));
            drop(permit);
            let _ = sender.send(outcome.unwrap_or_else(|_| Err(internal())));
        });
        result.await.map_err(|_| internal())?.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: Error) -> Error {
        if error.kind != ErrorKind::Stopped {
            return error;
        }
        let seconds = self.time_limit.as_secs_f64();
        Error::new(
            ErrorKind::Stopped,
            format!("the search passed this server's limit of {seconds} s"),
        )
    }
}

/// Lowers this thread's priority below that of games. Elsewhere the call would lower them too.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn until_stopped(control: &Control) -> Result<(), Error> {
        loop {
            control.check()?;
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[tokio::test]
    async fn a_search_past_the_queue_is_refused() {
        let searches = Arc::new(Searches::new(Duration::from_secs(600)));
        for _ in 0..MAX_SEARCHES + MAX_WAITING {
            let searches = Arc::clone(&searches);
            tokio::spawn(async move { searches.run(until_stopped).await });
        }
        while searches.waiting.available_permits() > 0 {
            tokio::task::yield_now().await;
        }
        assert_eq!(searches.running(), MAX_SEARCHES);
        assert_eq!(searches.run(|_| Ok(())).await.unwrap_err().kind, ErrorKind::Limit);
    }

    #[tokio::test]
    async fn a_panic_fails_one_search_only() {
        let searches = Searches::new(Duration::from_secs(600));
        let failed = searches.run::<()>(|_| panic!("on purpose")).await;
        assert_eq!((failed.unwrap_err().kind, searches.running()), (ErrorKind::Internal, 0));
        assert_eq!(searches.run(|_| Ok(7)).await.unwrap(), 7);
    }
}

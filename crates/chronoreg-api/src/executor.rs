//! Threads for workflows, and work in the background for callers that must keep their own thread free
//! to show progress and to notice an interrupt.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use chronoreg_core::Notice;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Observer, Result};

const MOST_THREADS: i64 = 1024;
/// Short enough for an interrupt to feel immediate.
const POLL: Duration = Duration::from_millis(50);

/// A pool of threads. It is not rayon's global one, whose threads a forked child would lack.
#[derive(Clone, Debug)]
pub struct Executor(Arc<ThreadPool>);

impl Executor {
    /// Starts that many threads, or one for each core. No result depends on their number.
    pub fn new(threads: Option<i64>) -> Result<Self> {
        if let Some(threads) = threads.filter(|threads| !(1..=MOST_THREADS).contains(threads)) {
            return Err(Error::input(format!(
                "⟦threads⟧ is {threads}; give 1 to {MOST_THREADS}, or leave it out for all cores"
            )));
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0) as usize).build();
        Ok(Self(Arc::new(pool.map_err(io::Error::other)?)))
    }

    /// Runs `work` on the threads, and waits for it.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.install(work)
    }

    /// Starts `work`, which must write no file: once its job is dropped it is left to stop at its next
    /// check, so that the user need not wait for one.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Observer) -> Result<T> + Send + 'static,
    ) -> Result<Job<T>> {
        let (state, (running, ended)) = (Arc::new(State::default()), mpsc::channel());
        let (executor, observer) = (self.clone(), state.clone());
        let thread = std::thread::Builder::new().spawn(move || {
            let _running = running;
            executor.run(|| work(&*observer))
        })?;
        Ok(Job { thread, ended, state: CancelOnDrop(state) })
    }
}

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// What it is doing, as in "Fitting".
    pub task: &'static str,
    /// The finished units of that task.
    pub done: usize,
    /// All its units; zero while that is unknown.
    pub total: usize,
}

/// Work in the background. Dropping it cancels the work.
pub struct Job<T> {
    thread: JoinHandle<Result<T>>,
    ended: mpsc::Receiver<()>,
    state: CancelOnDrop,
}

impl<T> Job<T> {
    /// Waits for a moment at most, and says whether the work has ended.
    pub fn wait(&mut self) -> bool {
        self.ended.recv_timeout(POLL) != Err(mpsc::RecvTimeoutError::Timeout)
    }

    /// How far the work has come, once it has begun a long task.
    pub fn progress(&self) -> Option<Progress> {
        *locked(&self.state.0.progress)
    }

    /// The notices since the last call.
    pub fn notices(&self) -> Vec<Notice> {
        std::mem::take(&mut locked(&self.state.0.notices))
    }

    /// Waits for the outcome. A panic of the work goes on here.
    pub fn join(self) -> Result<T> {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// What the work and its caller share.
#[derive(Default)]
struct State {
    progress: Mutex<Option<Progress>>,
    notices: Mutex<Vec<Notice>>,
    cancelled: AtomicBool,
}

impl Observer for State {
    fn progress(&self, task: &'static str, done: usize, total: usize) {
        *locked(&self.progress) = Some(Progress { task, done, total });
    }

    fn notices(&self, notices: &[Notice]) {
        locked(&self.notices).extend_from_slice(notices);
    }

    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

struct CancelOnDrop(Arc<State>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancelled.store(true, Relaxed);
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_reports_and_stops_when_it_is_dropped() {
        let (sender, stopped) = mpsc::channel();
        let work = move |observer: &dyn Observer| {
            observer.notices(&[Notice::note("begun")]);
            observer.progress("Waiting", 1, 2);
            while !observer.cancelled() {
                std::thread::sleep(POLL / 10);
            }
            sender.send(()).map_err(Error::input)
        };
        let mut job = Executor::new(Some(1)).unwrap().spawn(work).unwrap();
        while job.progress().is_none() {
            assert!(!job.wait());
        }
        assert_eq!((job.notices(), job.notices()), (vec![Notice::note("begun")], vec![]));
        drop(job);
        stopped.recv().unwrap();
    }
}

//! Long work on threads of its own, while Python's thread shows progress and listens for Ctrl-C.

use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use chronoreg_core::{Monitor, Notice, Severity};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;

const PATIENCE: Duration = Duration::from_millis(50);

/// The threads of one call from Python, and the way back to its user.
#[pyclass(frozen, module = "chronoreg._engine")]
pub struct Attendant {
    pool: Arc<ThreadPool>,
    /// Takes a task's name, its finished units and their total.
    progress: Py<PyAny>,
    /// Takes a notice's text, and whether it is a mere note.
    notice: Py<PyAny>,
}

/// What the work and its attendant share.
#[derive(Default)]
pub struct Watch {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
    notices: Mutex<Vec<Notice>>,
}

impl Watch {
    /// Passes notices on once the work is done.
    pub fn tell(&self, notices: impl IntoIterator<Item = Notice>) {
        self.notices.lock().expect("no holder panics").extend(notices);
    }
}

impl Monitor for Watch {
    fn progress(&self, done: usize, total: usize) {
        self.total.store(total, Relaxed);
        self.done.store(done, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

#[pymethods]
impl Attendant {
    #[new]
    fn new(threads: Option<NonZero<usize>>, progress: Py<PyAny>, notice: Py<PyAny>) -> PyResult<Self> {
        // Not rayon's global pool, whose threads a forked child would lack.
        let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZero::get)).build();
        Ok(Self { pool: Arc::new(pool.map_err(io::Error::other)?), progress, notice })
    }
}

impl Attendant {
    pub fn pool(&self) -> Arc<ThreadPool> {
        self.pool.clone()
    }

    /// Runs `work`, which must write no file: after Ctrl-C it is left to stop at its next check, so
    /// that the user need not wait for one.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        task: &str,
        work: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (watch, (running, mut ended)) = (Arc::new(Watch::default()), mpsc::channel::<()>());
        let (pool, watched) = (self.pool(), watch.clone());
        let worker = std::thread::Builder::new().spawn(move || {
            let _running = running;
            pool.install(|| work(&watched))
        })?;
        loop {
            let ended = &mut ended;
            if py.detach(move || ended.recv_timeout(PATIENCE)) != Err(mpsc::RecvTimeoutError::Timeout) {
                break;
            }
            let state = (task, watch.done.load(Relaxed), watch.total.load(Relaxed));
            (py.check_signals().and_then(|()| self.progress.call1(py, state)))
                .inspect_err(|_| watch.cancelled.store(true, Relaxed))?;
        }
        let value = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        for Notice { severity, text } in std::mem::take(&mut *watch.notices.lock().expect("no holder panics"))
        {
            self.notice.call1(py, (crate::convert::spelt(text), severity == Severity::Note))?;
        }
        Ok(value)
    }
}

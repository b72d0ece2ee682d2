//! How a caller follows, and stops, a workflow.

use chronoreg_core::{Monitor, Notice};

/// Follows a workflow. It is called from worker threads.
pub trait Observer: Sync {
    /// `done` of `total` equal units of a task, named as in "Fitting", are finished. Each task
    /// begins with a `total` of zero.
    fn progress(&self, _task: &'static str, _done: usize, _total: usize) {}

    /// There is something to tell the user.
    fn notices(&self, _notices: &[Notice]) {}

    /// Whether to give up; asked before each unit of work.
    fn cancelled(&self) -> bool {
        false
    }
}

/// An observer that shows nothing and never cancels.
pub struct Silent;

impl Observer for Silent {}

/// One task of a workflow, as the core reports on it.
pub(crate) struct Task<'a>(&'static str, &'a dyn Observer);

impl<'a> Task<'a> {
    pub(crate) fn start(name: &'static str, observer: &'a dyn Observer) -> Self {
        observer.progress(name, 0, 0);
        Self(name, observer)
    }
}

impl Monitor for Task<'_> {
    fn progress(&self, done: usize, total: usize) {
        self.1.progress(self.0, done, total);
    }

    fn cancelled(&self) -> bool {
        self.1.cancelled()
    }
}

/// Runs a step that collects notices, and passes them on.
pub(crate) fn noting<T>(observer: &dyn Observer, step: impl FnOnce(&mut Vec<Notice>) -> T) -> T {
    let mut notices = Vec::new();
    let value = step(&mut notices);
    observer.notices(&notices);
    value
}

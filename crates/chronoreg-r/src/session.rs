//! Long work on threads of its own, while R's thread shows notices and progress and may be interrupted.
//! No other thread ever touches R.

use std::panic::{self, AssertUnwindSafe};

use chronoreg_api::{Executor, Notice, Observer, Progress, Severity, Spelling};
use savvy::{FunctionArgs, FunctionSexp, ListSexp, OwnedStringSexp, RealSexp, Sexp};

use crate::from_r::field;

pub enum Failure {
    /// R is leaving the call, as after an interrupt; or the package passed a wrong type.
    R(savvy::Error),
    Workflow(chronoreg_api::Error),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<savvy::Error> for Failure {
    fn from(error: savvy::Error) -> Self {
        Self::R(error)
    }
}

impl From<chronoreg_api::Error> for Failure {
    fn from(error: chronoreg_api::Error) -> Self {
        Self::Workflow(error)
    }
}

/// Gives an error or a panic to R as a message of the class `failure`, which the package raises.
pub fn guarded(work: impl FnOnce() -> Result<Sexp>) -> savvy::Result<Sexp> {
    // savvy's own hook would print through R from any thread. It restores the earlier one after the call.
    panic::set_hook(Box::new(|_| ()));
    let message = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(Failure::R(error))) => return Err(error),
        Ok(Err(Failure::Workflow(error))) => Spelling::R.apply(&error.to_string()),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            format!(
                "a fault in chronoreg itself, which is worth reporting: {}",
                cause.unwrap_or("no message")
            )
        }
    };
    let mut failure = OwnedStringSexp::try_from_scalar(message.replace('\0', " "))?;
    failure.set_class(["failure"])?;
    failure.into()
}

/// The threads of one call from R, and the way back to its user.
pub struct Session {
    executor: Executor,
    /// Takes a notice's `text`, and whether it `is_note`.
    notice: FunctionSexp,
    /// Takes a `task`, its `done` units and their `total`, and lets R see an interrupt.
    progress: FunctionSexp,
}

impl Session {
    pub fn new(session: &ListSexp) -> Result<Self> {
        let threads = field::<RealSexp>(session, "threads")?.iter().next().map(|&threads| threads as i64);
        let (notice, progress) = (field(session, "notice")?, field(session, "progress")?);
        Ok(Self { executor: Executor::new(threads)?, notice, progress })
    }

    /// If R leaves a callback by an interrupt or a condition, the job is dropped, and so stops.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Observer) -> chronoreg_api::Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut job = self.executor.spawn(work)?;
        loop {
            let ended = job.wait();
            for Notice { severity, text } in job.notices() {
                let mut arguments = FunctionArgs::new();
                arguments.add("text", Spelling::R.apply(&text))?;
                arguments.add("is_note", severity == Severity::Note)?;
                self.notice.call(arguments)?;
            }
            if ended {
                return Ok(job.join()?);
            }
            let Progress { task, done, total } =
                job.progress().unwrap_or(Progress { task: "", done: 0, total: 0 });
            let mut arguments = FunctionArgs::new();
            arguments.add("task", task)?;
            arguments.add("done", done as f64)?;
            arguments.add("total", total as f64)?;
            self.progress.call(arguments)?;
        }
    }
}

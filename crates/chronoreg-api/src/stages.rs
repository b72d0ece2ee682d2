//! A fit by stages, whose blocks a cluster shares out.

use std::sync::Arc;

use chronoreg_core::Unattended;
use chronoreg_core::contrast::contrasts;
use chronoreg_core::methods::set_up;
use chronoreg_core::methods::staged::Staged;
use chronoreg_core::model::Model;

use crate::problem::finished;
use crate::{Fit, Observer, Problem, Result};

type Method<'a> = Box<dyn Staged + 'a>;

self_cell::self_cell!(
    struct SetUp {
        owner: Arc<Problem>,
        #[covariant]
        dependent: Method,
    }
);

/// A method that is set up for a problem, for any number of threads to run its blocks.
pub struct Stages(SetUp);

impl Stages {
    /// Does the work that all blocks share, on the current threads.
    pub fn new(problem: Arc<Problem>) -> Result<Self> {
        Ok(Self(SetUp::try_new(problem, |problem| set_up(&problem.data, &problem.settings))?))
    }

    /// The rounds and their blocks.
    pub fn method(&self) -> &dyn Staged {
        &**self.0.borrow_dependent()
    }

    /// The fit that [`Problem::fit`] would give, from the last round's blocks.
    pub fn finish(&self, shared: &[u8], blocks: &[&[u8]], observer: &dyn Observer) -> Result<Fit> {
        let Problem { data, settings, reading } = Problem::clone(self.0.borrow_owner());
        let contrasts = contrasts(&data, &settings, &Unattended)?;
        let findings = self.method().finish(shared, blocks, &contrasts.series);
        Ok(finished(Model::new(settings, data, contrasts, findings), reading, observer))
    }
}

//! What the user measured and what they already know, valid by construction.

mod course;
mod design;
mod experiment;
mod gene;
mod prior;

pub use course::TimeCourse;
pub use design::{Design, Perturbation, PerturbationKind, Sample, Series, TimePoint, TimeUnit};
pub use experiment::{Experiment, KnownEdge, Sign};
pub use gene::{Gene, GeneSet};
pub use prior::{Member, Prior, PriorEdge, PriorRegulator};

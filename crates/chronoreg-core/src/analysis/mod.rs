//! What is made of a fitted model.

pub mod drivers;
pub mod evaluate;
pub mod samples;
pub mod simulate;
pub mod trace;
pub mod validate;

//! Checks of a fitted model that need no known network.

pub mod forecast;
mod judge;
pub mod reshuffle;

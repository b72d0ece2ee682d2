//! The linear algebra that the methods share.

pub(crate) mod least_squares;
pub(crate) mod square;

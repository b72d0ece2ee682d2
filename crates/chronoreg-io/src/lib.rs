//! Files in and out: [`read`] turns users' tables into a dataset, [`result`] keeps a fitted model in
//! a folder, and a [`Table`] is anything that is written as TSV.

pub mod analysis;
mod atomic;
mod error;
pub mod export;
pub mod generated;
pub mod read;
pub mod result;
mod spelling;
mod table;

pub use atomic::{FileSet, write_file};
pub use error::{Error, Result};
pub use spelling::spelt;
pub use table::{Column, Table};

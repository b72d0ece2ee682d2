//! Each workflow of chronoreg, once, with its options and their defaults. The command line and the
//! Python and R packages only convert to and from the types here.
//!
//! A [`Request`] holds options and tables by name. [`Problem::read`] and [`Problem::fit`] make a [`Fit`]
//! of one; [`call`] runs any other workflow, and gives an [`Output`] of named tables, texts and documents.
//! An [`Observer`] gets progress and notices, and may cancel. Errors and notices name options by marks,
//! which the interface's [`Spelling`] spells out.
//!
//! ```
//! use chronoreg_api::{Content, Problem, Request, Silent, Source, Spelling, call};
//!
//! let rows = ["gene 0h 1h 2h 3h 4h 5h", "A 1.1 3.2 4.1 3.5 2.2 1.4", "B 2.1 2.2 3.5 4.6 4.4 3.3"];
//! let rows = rows.map(|row| row.split(' ').map(String::from).collect()).to_vec();
//! let request = Request::default().table("expression", [Source::Rows { name: "table".into(), rows }]);
//! let fit = Problem::read(request.option("method", "sde"), &Silent)?.fit(&Silent)?;
//!
//! let output = call("tables", Some(&fit), Request::default().option("table", "genes"), &Silent)?;
//! let [(_, Content::Table(genes))] = &output.into_contents(Spelling::R)?[..] else { panic!() };
//! assert_eq!(genes.rows(), 2);
//! # Ok::<(), chronoreg_api::Error>(())
//! ```

mod demo;
mod error;
mod executor;
mod fit;
mod observer;
mod output;
mod problem;
mod request;
mod stages;
mod workflows;

pub use chronoreg_core::{Notice, Severity, Spelling};
pub use chronoreg_io::read::Source;
pub use chronoreg_io::{Column, Table};
pub use chronoreg_scan::Options as ScanOptions;
pub use demo::demo;
pub use error::{Error, Result};
pub use executor::{Executor, Job, Progress};
pub use fit::Fit;
pub use observer::{Observer, Silent};
pub use output::{Content, Output, Part, Writer};
pub use problem::Problem;
pub use request::Request;
pub use stages::Stages;
pub use workflows::call;

/// The version of all crates and packages.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

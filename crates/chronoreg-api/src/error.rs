//! Why a workflow did not finish.

use std::io;

/// Why a workflow did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user can mend it by changing the input or the options.
    #[error("{0}")]
    Input(String),
    /// The system refused something, such as a write to a full disk.
    #[error(transparent)]
    System(#[from] io::Error),
    /// The [`Observer`](crate::Observer) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Bad input. The message names the cause and the remedy.
    pub fn input(message: impl ToString) -> Self {
        Self::Input(message.to_string())
    }
}

impl From<chronoreg_core::Error> for Error {
    fn from(error: chronoreg_core::Error) -> Self {
        match error {
            chronoreg_core::Error::Input(message) => Self::Input(message),
            chronoreg_core::Error::Cancelled => Self::Cancelled,
        }
    }
}

impl From<chronoreg_io::Error> for Error {
    fn from(error: chronoreg_io::Error) -> Self {
        match error {
            chronoreg_io::Error::Core(error) => error.into(),
            chronoreg_io::Error::Input { .. } => Self::input(error),
            chronoreg_io::Error::Write { ref cause, .. } => {
                io::Error::new(cause.kind(), error.to_string()).into()
            }
        }
    }
}

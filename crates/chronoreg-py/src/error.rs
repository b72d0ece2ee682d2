//! The libraries' errors as Python exceptions: what gives exit status 2 is a `ValueError`.

use std::io;

use pyo3::PyErr;
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};

pub struct Error(PyErr);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn input(message: impl ToString) -> Self {
        Self(PyValueError::new_err(crate::convert::spelt(message)))
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<chronoreg_core::Error> for Error {
    fn from(error: chronoreg_core::Error) -> Self {
        match error {
            chronoreg_core::Error::Input(message) => Self::input(message),
            chronoreg_core::Error::Cancelled => Self(PyKeyboardInterrupt::new_err(())),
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

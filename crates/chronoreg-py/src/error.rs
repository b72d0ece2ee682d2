//! The workflows' errors as Python exceptions: what gives exit status 2 is a `ValueError`.

use chronoreg_api::{Error, Spelling};
use pyo3::PyErr;
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Input(message) => PyValueError::new_err(Spelling::Python.apply(&message)),
        Error::System(cause) => cause.into(),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
    }
}

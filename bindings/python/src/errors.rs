//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use pyo3::exceptions::{PyInterruptedError, PyNotADirectoryError, PyValueError};
use pyo3::{PyErr, import_exception};
use shashki::engine::OptionError;
use shashki::notation::MoveError;
use shashki::storage::{FileError, FormatError, OutputError, OutputFault};

import_exception!(shashki._errors, AmbiguousMoveError);
import_exception!(shashki._errors, IllegalMoveError);
import_exception!(shashki._errors, InvalidMoveError);
import_exception!(shashki._errors, PdnError);

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The exception for `cause`, with a message that may also say where it is.
pub fn move_error(cause: &MoveError, message: impl Display) -> PyErr {
    match cause {
        MoveError::Illegal { .. } => IllegalMoveError::new_err(message.to_string()),
        MoveError::Ambiguous { .. } => AmbiguousMoveError::new_err(message.to_string()),
        _ => InvalidMoveError::new_err(message.to_string()),
    }
}

pub fn option_error(error: OptionError) -> PyErr {
    match &error {
        OptionError::File(error) => file_error(error),
        OptionError::NoFolder(_) => PyNotADirectoryError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

pub fn file_error(error: &FileError) -> PyErr {
    match &error.cause {
        FormatError::Io(cause) => os_error(cause.kind(), error.to_string()),
        _ => value_error(error),
    }
}

/// For a job that has no result unless it is finished.
pub fn stopped() -> PyErr {
    PyInterruptedError::new_err("the engine was stopped")
}

pub fn output_error(error: OutputError) -> PyErr {
    match &error.fault {
        OutputFault::Exists => {
            os_error(ErrorKind::AlreadyExists, format!("{error}; pass overwrite=True to replace it"))
        }
        OutputFault::Io(cause) => os_error(cause.kind(), error.to_string()),
        _ => os_error(ErrorKind::Other, error.to_string()),
    }
}

/// The subclass of `OSError` that goes with `kind`.
fn os_error(kind: ErrorKind, message: String) -> PyErr {
    io::Error::new(kind, message).into()
}

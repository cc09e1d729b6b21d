//! The `qubik` command, inside Python.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::{iter, panic};

use pyo3::prelude::*;

use crate::cli;
use crate::entrant::myself::{INTERPRETER, Interpreter};

/// The status with which Rust ends a program that has panicked.
const PANICKED: u8 = 101;

/// Runs the program and ends the process. Python is not shut down first, since the program's threads may still run.
#[pyfunction]
pub fn run_program(py: Python, arguments: Vec<OsString>, executable: PathBuf, script: PathBuf) {
    INTERPRETER.get_or_init(|| Interpreter { executable, script });
    let words = iter::once("qubik".into()).chain(arguments).collect();
    let code = py.detach(|| panic::catch_unwind(|| cli::main(words))).ok();
    // An `ExitCode` does not tell its number.
    let status = (0..=u8::MAX).find(|&number| code == Some(ExitCode::from(number)));
    process::exit(status.unwrap_or(PANICKED).into())
}

//! The native command line.

use std::process::ExitCode;

/// Runs the command that the arguments name.
pub fn run_cli() -> ExitCode {
    ExitCode::FAILURE
}

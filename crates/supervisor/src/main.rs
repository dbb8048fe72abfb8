//! The supervisor by itself, for the Python package. The `gridsweep` command is its own supervisor.

use std::{env, process::ExitCode};

use gridsweep_supervisor::{SUPERVISE, supervise};

fn main() -> ExitCode {
    if env::args_os()
        .next_back()
        .is_none_or(|word| word != SUPERVISE)
    {
        eprintln!("error: only gridsweep itself starts this program");
        return ExitCode::from(2);
    }
    ExitCode::from(u8::from(supervise().is_err()))
}

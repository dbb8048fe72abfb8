//! `gridsweep._core`: the public Rust library, in Python's types. The package around it turns keywords into flags.
//!
//! ```text
//! request   the settings, and each thing that can be asked with them
//! work      runs the library on a thread, so that Python can hear Ctrl-C; `messages` has its errors and warnings
//! arrays    grids to and from NumPy; `places` does the same for squares and vertices
//! functions a Python function as a solver
//! counts, route, walks, results, stress    what each kind of request gives
//! ```

mod arrays;
mod counts;
mod functions;
mod messages;
mod places;
mod request;
mod results;
mod route;
mod stress;
mod walks;
mod work;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        arrays::generate,
        request::Request,
        results::Results,
        route::{Route, Router, route_in_parts},
        walks::Walks,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| gridsweep::run_command(words))
    }

    /// Names the command under which outside programs run.
    #[pyfunction]
    fn set_supervisor(words: Vec<OsString>) {
        gridsweep::init_with(words);
    }
}

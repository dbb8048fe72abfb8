//! The setup that an executable needs before it can add outside programs to a sweep.
//!
//! Each outside program runs under a supervisor, which measures it and ends all that it started. The supervisor is a
//! small process of its own, so some executable must know how to be one.

use std::{env, ffi::OsString, process};

use gridsweep_base::sys;
use gridsweep_run::programs;

/// Makes this executable the supervisor of outside programs. Call it first thing in `main`.
///
/// It returns at once, unless a sweep has started this process as a supervisor. Then it supervises, and exits.
///
/// ```standalone_crate
/// use gridsweep::{Format, ReportOptions, Request};
///
/// gridsweep::init();
///
/// let folder = tempfile::tempdir()?;
/// let request = Request::new().board(4, 5).set("start", "1,1").program("mine", "echo 1508");
/// let results = request.samples(1).out(folder.path().join("run")).run()?;
/// assert!(results.agreed("mine"));
///
/// let report = results.report(Format::Markdown, &ReportOptions::new())?;
/// std::fs::write(folder.path().join("report.md"), &report)?;
/// assert!(report.contains("| mine | **right** |"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn init() {
    supervise_if_asked(env::args_os().next_back().as_ref());
    init_with([sys::process::own_binary()]);
}

/// Supervises and exits, if the last word of the command line asks for that.
pub(crate) fn supervise_if_asked(last_word: Option<&OsString>) {
    if last_word.is_some_and(|word| word == programs::SUPERVISE) {
        process::exit(i32::from(programs::supervise().is_err()));
    }
}

/// Names another command as the supervisor of outside programs, where this executable cannot call [`init`] first, as in
/// a test or an interpreter. The command must call [`init`], as `gridsweep` does, or
/// [`run_command`](crate::run_command). Only the first call of either counts.
pub fn init_with(command: impl IntoIterator<Item = impl Into<OsString>>) {
    programs::set_supervisor(command.into_iter().map(Into::into).collect());
}

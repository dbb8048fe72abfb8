//! The warnings, progress bar and timeout that `count`, `list`, `solve` and `export` share.

use std::collections::HashSet;

use super::{bar, deadline::Deadline, exit::exit_on_interrupt, output::note};
use crate::api::{Case, Cases, Monitor, Purpose, Request, Result};

pub struct Console {
    monitor: Monitor,
    deadline: Deadline,
    /// The lines on standard error so far. Each is printed once, however many cases or typed starts it holds for.
    said: HashSet<String>,
}

impl Console {
    /// From now on, Ctrl-C ends the command at once.
    pub fn new(request: &Request) -> Result<Self> {
        let monitor = Monitor::new();
        exit_on_interrupt(&monitor)?;
        Ok(Self {
            monitor,
            deadline: Deadline::new(request.given_timeout()),
            said: HashSet::new(),
        })
    }

    /// Loads the request and prints its warnings. The files that `earlier` has read are not read again.
    pub fn load(
        &mut self,
        request: Request,
        purpose: Purpose,
        earlier: Option<&Cases>,
    ) -> Result<Cases> {
        let request = request.monitor(&self.monitor);
        let cases = self.reading(|| request.load_after(purpose, earlier))?;
        for warning in cases.warnings() {
            self.warn_once(&warning);
        }
        Ok(cases)
    }

    /// Does `work` that reads input, within `--timeout`.
    pub fn reading<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.deadline.restart();
        self.deadline.guard("reading the input", work)
    }

    /// Prints how a case's file was read.
    pub fn show_notes(&mut self, case: &Case) {
        if !case.notes().is_empty() {
            self.say_once(format!("{}: {}", case.instance(), case.notes().join("; ")));
        }
    }

    /// Prints a case's own warnings.
    pub fn announce(&mut self, case: &Case) {
        for warning in case.warnings() {
            self.warn_once(&warning);
        }
    }

    /// Does the `work` on a case with a progress bar.
    pub fn solve<T>(&mut self, case: &Case, work: impl FnOnce() -> T) -> T {
        let monitor = self.monitor.clone();
        bar::showing(&monitor, || self.solve_quietly(case, work))
    }

    /// Does the `work` on a case without a bar, for work that prints as it goes.
    pub fn solve_quietly<T>(&mut self, case: &Case, work: impl FnOnce() -> T) -> T {
        let result = self.deadline.guard(&case.label(), work);
        self.deadline.restart();
        for warning in self.monitor.take_warnings() {
            self.warn_once(&warning);
        }
        result
    }

    pub fn warn_once(&mut self, warning: &str) {
        self.say_once(format!("warning: {warning}"));
    }

    fn say_once(&mut self, line: String) {
        if !self.said.contains(&line) {
            note(&line);
            self.said.insert(line);
        }
    }
}

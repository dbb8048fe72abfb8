//! A program that is ready to be started on one problem, in any of the three ways.

use std::{
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{
    answers::AnswerReader,
    build::Built,
    call::{Call, Ending, Input},
    output_limit::OutputLimit,
    placeholders::PlaceholderValues,
    script,
};
use crate::{
    plan::{AnswerKind, CallMode, Program, Template},
    solve::{Budget, Problem, Query, Stop},
};

/// The time by which a signal may reach the sweep later than it reaches the program.
const SIGNAL_LAG: Duration = Duration::from_millis(200);

pub struct Launch<'p> {
    pub program: &'p Program,
    pub problem: &'p Problem,
    pub reader: &'p AnswerReader,
    pub placeholders: PlaceholderValues<'p>,
    pub built: Option<Built>,
    pub executable: PathBuf,
    /// The template of the program's input for each query.
    pub input: Option<Template>,
    /// The limit on each call.
    pub timeout: Option<Duration>,
}

impl Launch<'_> {
    /// The call that starts the program. `query` is `None` if the call is for a whole pass.
    pub fn call(&self, query: Option<Query>, input: Input, budget: &Budget) -> Call {
        let call = &self.program.call;
        let is_one_number = call.answer_kind(self.problem.moves) == AnswerKind::Number
            && call.mode == CallMode::EachQuery;
        Call {
            executable: self.executable.clone(),
            arguments: self
                .program
                .arguments
                .iter()
                .map(|argument| self.fill(argument, query))
                .collect(),
            folder: Path::new(".").join(&self.program.folder),
            // A piped program has a limit on each answer, and none on its whole run.
            timeout: self.timeout.filter(|_| call.mode != CallMode::Piped),
            input,
            memory: budget.free_bytes(),
            output_limit: if is_one_number {
                OutputLimit::ENDS_ONLY
            } else {
                OutputLimit::whole(budget)
            },
        }
    }

    pub fn input_for(&self, query: Query) -> Option<String> {
        Some(self.fill(self.input.as_ref()?, Some(query)))
    }

    /// Fills in a template. A placeholder that has no value stays as it is.
    pub fn fill(&self, template: &Template, query: Option<Query>) -> String {
        template.fill(|placeholder| {
            let value = self
                .built
                .as_ref()
                .and_then(|built| built.value(placeholder));
            let value = value.or_else(|| self.placeholders.value(placeholder, query));
            value.unwrap_or_else(|| placeholder.braced())
        })
    }

    /// Turns the way in which the program ended into success or a stop for the query.
    pub fn verdict(&self, ending: Ending, budget: &Budget) -> Result<(), Stop> {
        match ending {
            Ending::Success => Ok(()),
            Ending::Timeout => Err(Stop::Timeout),
            Ending::Memory => Err(Stop::Memory { needs: None }),
            Ending::Failure(cause) => match script::fault_in_first_line(&self.executable) {
                Some(fault) => Err(Stop::Failed(format!("{fault} ({cause})"))),
                None => Err(Stop::Failed(cause)),
            },
            Ending::Terminated(cause) => {
                // A scheduler signals every process of a job, and the program may have heard it before we did.
                thread::sleep(SIGNAL_LAG);
                budget.check()?;
                Err(Stop::Failed(cause))
            }
        }
    }
}

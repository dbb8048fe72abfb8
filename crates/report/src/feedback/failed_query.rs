//! One query that a program failed: its input, the right answer, what was printed, and what is wrong with that.

use bytesize::ByteSize;
use gridsweep_base::CountExt;
use gridsweep_plan::{AnswerKind, OutputField, Placeholder, Program};
use gridsweep_run::results::{Check, Detour, Diagnosis, Failure, Status, TrialResult, UnitResult};
use gridsweep_solve::{Printed, Question, QuestionExt, Value, ValueExt, format_length};

use super::input::ProgramInput;
use crate::{
    hints::expected,
    table::{Table, TableCell},
    words,
};

const INDENT: &str = "    ";

pub struct FailedQuery<'r> {
    unit: &'r UnitResult,
    trial: &'r TrialResult,
    query: usize,
    /// `None` for a solver that is not an outside program.
    input: Option<ProgramInput<'r>>,
}

impl<'r> FailedQuery<'r> {
    /// `None` if nothing is amiss with the query.
    pub fn of(
        unit: &'r UnitResult,
        trial: &'r TrialResult,
        query: usize,
        program: Option<&'r Program>,
    ) -> Option<Self> {
        let has_failed = trial.failure(query).is_some() || trial.remarks.contains_key(&query);
        let input = program.map(|program| ProgramInput {
            program,
            trial,
            unit,
            query,
        });
        has_failed.then_some(Self {
            unit,
            trial,
            query,
            input,
        })
    }

    pub fn row(&self) -> Vec<TableCell> {
        let value = self
            .trial
            .answer(self.query)
            .map(|answer| answer.value.to_string());
        let printed = self
            .printed()
            .map(|printed| printed.line.to_string())
            .or(value);
        vec![
            self.instance().into(),
            describe_query(self.unit, self.query).into(),
            self.input
                .as_ref()
                .map(ProgramInput::on_one_line)
                .unwrap_or_default()
                .into(),
            expected(self.unit, self.query)
                .map(Value::in_full)
                .unwrap_or_default()
                .into(),
            printed.unwrap_or_default().into(),
            TableCell::bad(self.verdict()),
            self.cause().into(),
        ]
    }

    pub fn in_full(&self) -> Table {
        let mut lines = Vec::new();
        let mut add = |heading: &str, text: &str| {
            lines.push(format!("{heading}:"));
            let text = if text.is_empty() { "(nothing)" } else { text };
            lines.extend(text.lines().map(|line| format!("{INDENT}{line}")));
        };
        let contents = self.unit.contents.as_deref();
        if let Some(input) = &self.input {
            let arguments = input.arguments();
            if !arguments.is_empty() {
                add("Arguments", &arguments);
            }
            let (files, program) = (input.files(), input.program);
            let has_other_form = !files.is_empty() && !program.uses(Placeholder::File);
            if let Some(contents) =
                contents.filter(|_| !program.uses(Placeholder::Contents) && !has_other_form)
            {
                add("The maze", contents);
            }
            for (name, text) in files {
                add(&format!("The file {name}"), &text);
            }
            if let Some((heading, text)) = input.whole_input(contents) {
                add(&heading, &text);
            }
        }
        if let Some(expected) = self.expected_output() {
            add("Expected", &expected);
        }
        if let Some(printed) = self.printed() {
            add(
                "Your program printed",
                printed.text.as_ref().unwrap_or(&printed.line),
            );
        }
        add("What went wrong", &self.cause());
        let stderr = self
            .trial
            .failure(self.query)
            .and_then(|failure| failure.stderr.as_ref());
        if let Some(stderr) = stderr.filter(|stderr| !stderr.is_empty()) {
            add("Its standard error ended with", stderr);
        }
        let query = describe_query(self.unit, self.query);
        Table::listing(
            format!("{}, {query}: {}", self.instance(), self.verdict()),
            lines,
        )
    }

    fn instance(&self) -> String {
        let (instance, info) = (words::instance(&self.unit.header), &self.trial.info);
        if info.family == info.name {
            instance
        } else {
            format!("{instance}, {}", info.name)
        }
    }

    fn printed(&self) -> Option<&Printed> {
        self.trial.answer(self.query)?.printed.as_deref()
    }

    fn is_wrong(&self) -> bool {
        self.trial.checks[self.query] == Check::Wrong && !self.trial.disputed.contains(&self.query)
    }

    fn verdict(&self) -> String {
        match self.trial.failure(self.query) {
            Some(failure) => failure.status.to_string(),
            None if self.is_wrong() => "wrong".into(),
            None => "disputed".into(),
        }
    }

    /// The right answer in the program's own form, with a description in place of a route.
    fn expected_output(&self) -> Option<String> {
        let question = self.unit.header.rules.question;
        let value = expected(self.unit, self.query);
        let Some(input) = &self.input else {
            return value.map(Value::in_full);
        };
        let call = &input.program.call;
        if value.is_some_and(|value| value.count().is(0))
            && let Some(text) = call.text_for_none(question)
        {
            return Some(text);
        }
        let length = value.and_then(Value::length).map(format_length);
        let route = match &length {
            Some(length) => format!("(a route of length {length})"),
            None => format!("({})", describe_walk(question)),
        };
        match &call.output {
            Some(form) => {
                Some(form.write(
                    &|placeholder| input.number(placeholder),
                    &|field| match field {
                        OutputField::Count => {
                            value.map_or("(the count)".into(), |value| value.count().to_string())
                        }
                        OutputField::Length => {
                            length.clone().unwrap_or("(the number of moves)".into())
                        }
                        OutputField::Route => route.clone(),
                    },
                ))
            }
            None => match *call.answer {
                AnswerKind::Number => value.map(Value::in_full),
                AnswerKind::Marks => Some("(the maze, with a route marked on it)".into()),
                _ => Some(route),
            },
        }
    }

    fn cause(&self) -> String {
        self.cause_with(self.trial.diagnosis.as_ref())
    }

    /// What went wrong, with the first wrong move if `diagnosis` is of this query and names one.
    pub fn cause_with(&self, diagnosis: Option<&Diagnosis>) -> String {
        let cause = self.plain_cause();
        let of_query = diagnosis.filter(|diagnosis| diagnosis.query == self.query);
        match of_query.and_then(|diagnosis| diagnosis.detour.as_ref()) {
            Some(Detour {
                number,
                from,
                to,
                best_length,
            }) => format!(
                "{cause}. Its first wrong move is move {number}, from {from} to {to}: no route that goes on from there is shorter than {}",
                format_length(*best_length)
            ),
            None => cause,
        }
    }

    fn plain_cause(&self) -> String {
        if let Some(failure) = self.trial.failure(self.query) {
            return self.cause_of_failure(failure);
        }
        if let Some(fault) = self.trial.faults.get(&self.query) {
            return fault.clone();
        }
        match self.trial.answer(self.query) {
            Some(answer) if self.is_wrong() => self.difference(&answer.value),
            _ => "the answer could not be confirmed: ask whoever set the task".into(),
        }
    }

    fn cause_of_failure(&self, failure: &Failure) -> String {
        let limits = self.trial.end.as_ref().map(|end| end.limits);
        match (failure.status, limits) {
            (Status::Memory, Some(limits)) => format!(
                "it used more than the {} of memory that it may",
                ByteSize(limits.memory.0)
            ),
            (Status::Timeout, _) => failure
                .note
                .replace("--program-timeout", "the time limit of")
                .replace("--timeout", "the time limit of"),
            // Advice on flags is for the teacher, and stands last in brackets.
            _ => match failure.note.rsplit_once(" (") {
                Some((cause, advice)) if advice.contains("--") && advice.ends_with(')') => {
                    cause.into()
                }
                _ => failure.note.clone(),
            },
        }
    }

    /// How an answer that has no fault of its own differs from the right one.
    fn difference(&self, given: &Value) -> String {
        // If nobody counted, a search has shown whether there is a walk.
        let found = match self.unit.has_walk.get(&self.query) {
            Some(false) => &Value::NoRoute,
            _ => &Value::Walk,
        };
        let right = expected(self.unit, self.query).unwrap_or(found);
        let says_none = |value: &Value| value.count().is(0);
        match (given, right) {
            (Value::Route(given), Value::Route(shortest)) => {
                let [given, shortest] = [*given, *shortest].map(format_length);
                format!(
                    "its answer has length {given}, and the shortest route has length {shortest}"
                )
            }
            (Value::Route(_) | Value::Reached | Value::Walk, _) if says_none(right) => {
                "it says that there is a route, and there is none".into()
            }
            (_, Value::Route(_) | Value::Reached | Value::Walk) if says_none(given) => {
                "it says that there is no route, and there is one".into()
            }
            _ => format!(
                "its answer is {}, and the right one is {}",
                given.in_full(),
                right.in_full()
            ),
        }
    }
}

/// A query by its ends, and by its number if it is one of several routes: `query 398, from 1,1 to 5,5`.
pub fn describe_query(unit: &UnitResult, query: usize) -> String {
    let start = unit.start_name(query);
    let goal = match unit.goal_square(query) {
        _ if !unit.header.rules.question.needs_goal() => return format!("from {start}"),
        Some(square) if unit.vertices.is_empty() => square.to_string(),
        _ => unit.goal(query).into(),
    };
    match unit.label(query).number {
        1 if unit.queries.len() == 1 => format!("from {start} to {goal}"),
        number => format!("query {number}, from {start} to {goal}"),
    }
}

fn describe_walk(question: Question) -> &'static str {
    match question {
        Question::RoundTrips | Question::Cycles => {
            "a walk that comes back to the start, and visits no square twice"
        }
        Question::Tours => "a walk from the start that visits every square once",
        Question::ClosedTours => {
            "a walk that visits every square once, and can step back to where it began"
        }
        Question::FullRoutes => "a route to the goal that visits every square once",
        Question::Routes => "a route to the goal that visits no square twice",
        Question::Paths => "a walk from the start that visits no square twice",
        _ => "a shortest route to the goal",
    }
}

//! Cases as a judge's files: a numbered `.in` file for each query, and its answer in a `.out` file.

use std::{fs, path::Path};

use anyhow::{Context, Error, Result};

use super::{
    answer_text::{self, Solution},
    case::Case,
};
use crate::{
    plan::{AnswerKind, CallOptions, OutputField, Placeholder, Template, usage_error},
    programs::PlaceholderValues,
    solve::{Problem, Query, Question, Unsupported, Value},
};

/// The format of the test files.
pub struct TestFormat {
    input: Template,
    /// The settings that say how an answer is printed.
    call: CallOptions,
}

impl TestFormat {
    pub fn new(stdin: &str, call: CallOptions) -> Result<Self> {
        if let Err(cause) = call.check_output() {
            usage_error!("{cause}");
        }
        let input = Template(stdin.into()).as_typed_lines();
        for placeholder in [
            Placeholder::Map,
            Placeholder::Costs,
            Placeholder::Threads,
            Placeholder::Cases,
            Placeholder::Source,
            Placeholder::Program,
        ] {
            if input.uses(placeholder) {
                usage_error!(
                    "{} has no value in a judge's file: {{contents}} is the maze itself",
                    placeholder.braced()
                );
            }
        }
        for word in input.unknown_placeholders() {
            Template::check_spelling(&word)?;
        }
        Ok(Self { input, call })
    }

    /// Refuses a case whose input cannot be written. Otherwise returns the case's warnings.
    pub fn check(&self, case: &Case) -> Result<Vec<String>> {
        let (instance, problem) = (case.instance(), case.problem());
        if let Err(Unsupported(reason)) =
            PlaceholderValues::check(problem, |placeholder| self.input.uses(placeholder))
        {
            usage_error!("--stdin does not fit {instance}: {reason}");
        }
        let form = self.call.output.as_ref();
        let has_values = PlaceholderValues::check(problem, |placeholder| {
            form.is_some_and(|form| form.uses(placeholder))
        });
        if let Err(reason) = has_values
            .map_err(|Unsupported(reason)| reason)
            .and(answer_text::check(&self.call, problem))
        {
            usage_error!("the output does not fit {instance}: {reason}");
        }
        let mut warnings = Vec::new();
        if problem.lengths.by_length && (form.is_some() || self.prints_walks(problem)) {
            warnings.push(
                "--by-length has no effect on answers that are written by --output or --answer"
                    .into(),
            );
        }
        if !PlaceholderValues::tell_costs(problem, |placeholder| self.input.uses(placeholder)) {
            warnings.push(format!(
                "{instance}: --stdin does not give the costs: add {{contents}}"
            ));
        }
        for word in self.input.unknown_placeholders() {
            warnings.push(format!(
                "{word} is not a placeholder, and is written as it is"
            ));
        }
        if problem.queries.len() > 1 && !self.input.uses_query() {
            warnings.push(format!(
                "{instance}: --stdin has no start or goal, so its cases all have one input: give --start, or add {{row}} {{col}}"
            ));
        }
        Ok(warnings)
    }

    /// Solves the case, and writes two files for each of its queries.
    pub fn write(&self, case: &Case, folder: &mut TestFolder) -> Result<()> {
        let problem = case.problem();
        let placeholders =
            PlaceholderValues::new(problem, |placeholder| self.input.uses(placeholder))
                .map_err(Error::msg)?;
        let mut add = |query: Query, solution: Solution| {
            let answer = answer_text::text(&self.call, &solution, problem, query);
            folder.add(&placeholders.fill(&self.input, Some(query)), &answer)
        };
        let prints_walks = self.prints_walks(problem);
        if prints_walks && problem.question == Question::Route {
            return case.for_each_route(|query, route| {
                let solution = Solution {
                    value: Some(Value::route(route.length())),
                    walk: Some(route.squares().into()),
                };
                add(query, solution)
            });
        }
        // One walk can be found on boards that are far too large to count.
        let needs_values = !prints_walks || self.call.prints(OutputField::Count);
        let mut values = if needs_values {
            case.values()?
        } else {
            Vec::new()
        }
        .into_iter();
        for &query in &problem.queries {
            let walk = prints_walks.then(|| case.any_walk_of(query)).transpose()?;
            add(
                query,
                Solution {
                    value: values.next(),
                    walk: walk.map(Option::unwrap_or_default),
                },
            )?;
        }
        Ok(())
    }

    fn prints_walks(&self, problem: &Problem) -> bool {
        self.call.answer_kind(problem.moves) != AnswerKind::Number
    }
}

pub struct TestFolder<'p> {
    path: &'p Path,
    /// The number of digits in each file's number, so that the names sort in order.
    digits: usize,
    written: usize,
}

impl<'p> TestFolder<'p> {
    pub fn create(path: &'p Path, total: usize) -> Result<Self> {
        if fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_some()) {
            usage_error!(
                "{} is not empty: name a new or empty folder",
                path.display()
            );
        }
        fs::create_dir_all(path)
            .with_context(|| format!("cannot create the folder {}", path.display()))?;
        Ok(Self {
            path,
            digits: total.to_string().len(),
            written: 0,
        })
    }

    fn add(&mut self, input: &str, answer: &str) -> Result<()> {
        self.written += 1;
        for (extension, text) in [("in", input), ("out", &format!("{answer}\n"))] {
            let path = self
                .path
                .join(format!("{:01$}.{extension}", self.written, self.digits));
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

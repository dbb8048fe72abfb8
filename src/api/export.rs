//! Cases as a judge's files: a numbered `.in` file for each query, and its answer in a `.out` file.

use std::{fs, path::Path};

use anyhow::{Context, Error, Result};

use super::case::Case;
use crate::{
    plan::{Placeholder, Template, usage_error},
    programs::PlaceholderValues,
    solve::{Unsupported, Value},
};

/// The format of the test files.
pub struct TestFormat {
    input: Template,
    no_route: String,
}

impl TestFormat {
    pub fn new(stdin: &str, no_route: &str) -> Result<Self> {
        let input = Template(stdin.into()).as_typed_lines();
        for placeholder in [
            Placeholder::Map,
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
        Ok(Self {
            input,
            no_route: no_route.into(),
        })
    }

    /// Refuses a case whose input cannot be written. Otherwise returns the case's warnings.
    pub fn check(&self, case: &Case) -> Result<Vec<String>> {
        let (instance, problem) = (case.instance(), case.problem());
        if let Err(Unsupported(reason)) =
            PlaceholderValues::check(problem, |placeholder| self.input.uses(placeholder))
        {
            usage_error!("--stdin does not fit {instance}: {reason}");
        }
        let mut warnings = Vec::new();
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
        for (&query, value) in problem.queries.iter().zip(case.values()?) {
            folder.add(
                &placeholders.fill(&self.input, Some(query)),
                &self.answer(&value),
            )?;
        }
        Ok(())
    }

    fn answer(&self, value: &Value) -> String {
        match value {
            Value::NoRoute => self.no_route.clone(),
            Value::ByLength(counts) => {
                let lines = counts
                    .iter()
                    .map(|(length, count)| format!("{length} {count}"));
                Vec::from_iter(lines).join("\n")
            }
            _ => value.to_number(),
        }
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

//! What a program was given for one query, rebuilt from its command.

use gridsweep_plan::{CallMode, Placeholder, Program, Template, join_command};
use gridsweep_run::{
    programs::file_name,
    results::{Status, TrialResult, UnitResult},
};

/// An input with more queries than this is not shown whole.
const MAX_SHOWN_QUERIES: usize = 64;

#[derive(Clone, Copy)]
pub struct ProgramInput<'r> {
    pub program: &'r Program,
    pub trial: &'r TrialResult,
    pub unit: &'r UnitResult,
    pub query: usize,
}

impl ProgramInput<'_> {
    /// The value of a placeholder that stands for a size or a coordinate.
    pub fn number(&self, placeholder: Placeholder) -> Option<u32> {
        let start = self.unit.queries[self.query].start().square();
        placeholder.number(
            self.unit.header.size,
            start,
            self.unit.goal_square(self.query),
        )
    }

    /// The arguments, without those of an interpreter, which come before the source.
    pub fn arguments(&self) -> String {
        let arguments = &self.program.arguments;
        let is_itself = |argument: &Template| {
            argument.uses(Placeholder::Source) || argument.uses(Placeholder::Program)
        };
        let first = arguments
            .iter()
            .rposition(is_itself)
            .map_or(0, |itself| itself + 1);
        join_command(
            arguments[first..]
                .iter()
                .map(|argument| self.fill(argument, None)),
        )
    }

    /// The name and the text of each file that was written for the program. A long text is only described.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let mut files = Vec::new();
        for placeholder in Placeholder::OF_FILES {
            if let Some(name) = file_name(placeholder).filter(|_| self.program.uses(placeholder)) {
                let described = || {
                    let instance = &self.unit.header.instance;
                    format!(
                        "(made from {instance}, and too long to show: `gridsweep stress` on the run gives a short one)"
                    )
                };
                files.push((name, self.given(placeholder).unwrap_or_else(described)));
            }
        }
        files
    }

    /// The heading and the text of standard input. It has the other queries of the process too, since they may matter.
    pub fn whole_input(&self, contents: Option<&str>) -> Option<(String, String)> {
        let own = self.typed(contents)?;
        let asked = self.queries_of_process();
        let place = asked
            .iter()
            .position(|&query| query == self.query)
            .unwrap_or(0)
            + 1;
        let heading = match asked.len() {
            ..=1 => "Input".into(),
            2..=MAX_SHOWN_QUERIES => format!("Input, in which this is query {place}"),
            all => {
                return Some((
                    format!("Input, for query {place} of the {all} that one process got"),
                    own,
                ));
            }
        };
        let header = self.program.call.header.iter();
        let mut lines = Vec::from_iter(header.map(|header| {
            self.fill(&header.as_typed_lines(), contents)
                .trim_end()
                .to_string()
        }));
        lines.extend(
            asked
                .iter()
                .filter_map(|&query| Self { query, ..*self }.typed(contents)),
        );
        Some((heading, lines.join("\n")))
    }

    /// The queries that the process got, in order. A piped program got none after this one, as far as it matters.
    fn queries_of_process(&self) -> &[usize] {
        let asked = &self.trial.asked;
        let Some(place) = asked.iter().position(|&query| query == self.query) else {
            return std::slice::from_ref(&self.query);
        };
        let has_ended_it = |&query: &usize| {
            let failure = self.trial.failure(query);
            failure
                .is_some_and(|failure| failure.stderr.is_some() || failure.status != Status::Error)
        };
        match self.program.call.mode {
            CallMode::EachQuery => &asked[place..=place],
            CallMode::Batch => asked,
            CallMode::Piped => {
                let first = asked[..place]
                    .iter()
                    .rposition(has_ended_it)
                    .map_or(0, |ended| ended + 1);
                &asked[first..=place]
            }
        }
    }

    /// The query's own text on standard input. Without `contents`, the maze is only named.
    fn typed(&self, contents: Option<&str>) -> Option<String> {
        let rules = self.unit.header.rules;
        let template = self.program.input(rules.question, rules.moves)?;
        Some(self.fill(&template, contents).trim_end().into())
    }

    /// The arguments, and after `<` the query's own text on standard input.
    pub fn on_one_line(&self) -> String {
        match self.typed(None) {
            Some(typed) => format!("{} < {}", self.arguments(), typed.replace('\n', " / "))
                .trim_start()
                .into(),
            None => self.arguments(),
        }
    }

    fn given(&self, placeholder: Placeholder) -> Option<String> {
        self.unit.given.get(<&str>::from(placeholder)).cloned()
    }

    fn fill(&self, template: &Template, contents: Option<&str>) -> String {
        let instance = &self.unit.header.instance;
        template.fill_words(|word| match word.parse() {
            Ok(Placeholder::File) => Some(instance.clone()),
            Ok(Placeholder::Contents) => {
                Some(contents.map_or(format!("({instance})"), String::from))
            }
            Ok(Placeholder::Cases) => Some(self.unit.queries.len().to_string()),
            Ok(Placeholder::Threads) => Some(self.trial.threads.to_string()),
            Ok(placeholder) => match (file_name(placeholder), self.number(placeholder)) {
                (Some(name), _) => Some(name.into()),
                (_, Some(number)) => Some(number.to_string()),
                _ => self.given(placeholder),
            },
            Err(_) => self.trial.info.value_of(word).map(String::from),
        })
    }
}

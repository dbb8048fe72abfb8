//! Cases as a judge's files: a numbered `.in` file for each query, and its answer in a `.out` file.

use std::{collections::HashMap, fs, path::Path};

use gridsweep_base::{Context, Refusal, Remedy, RemedyExt, usage_error};
use gridsweep_run::{
    plan::{AnswerKind, CallOptions, OutputField, Placeholder, Template},
    programs::PlaceholderValues,
    units::as_typed,
};
use gridsweep_solve::{Problem, Query, Question, Unsupported, Value, ValueExt};
use xxhash_rust::xxh3::xxh3_128;

use super::{
    answer_text::{self, Solution},
    case::Case,
    cases::Cases,
    error::{Error, Result},
};

/// The format of the test files.
pub struct TestFormat {
    /// The input's template as it was typed.
    stdin: String,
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
        Ok(Self {
            stdin: stdin.into(),
            input,
            call,
        })
    }

    /// Refuses a case whose input cannot be written. Otherwise returns the case's warnings.
    pub fn check(&self, case: &Case) -> Result<Vec<String>> {
        let (instance, problem) = (case.instance(), case.whole_problem());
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
        if problem.rules.lengths.by_length && (form.is_some() || self.prints_walks(problem)) {
            let refusal =
                Refusal::from("--output and --answer cannot write a count for each length")
                    .or(Remedy::new("for one answer a test").leave_out("by-length"));
            return Err(case.refuse(refusal).into());
        }
        if !PlaceholderValues::tell_costs(problem, |placeholder| self.input.uses(placeholder)) {
            let refusal =
                Refusal::from("--stdin does not give the costs, on which the answers depend")
                    .or(self.remedy("to give them", "{contents}"));
            return Err(case.refuse(refusal.within(instance)).into());
        }
        let unknown = self.input.unknown_placeholders().into_iter();
        Ok(unknown
            .map(|word| format!("{word} is not a placeholder, and is written as it is"))
            .collect())
    }

    /// The remedy that adds a line to the input.
    fn remedy(&self, reading: &str, line: &str) -> Remedy {
        Remedy::new(reading).give("stdin", format!("{}\\n{line}", self.stdin))
    }

    /// Refuses tests that no program could pass: two with one input and different answers.
    pub fn check_answers_follow_from_inputs(&self, cases: &Cases) -> Result<()> {
        // Solving is needed only where an input repeats.
        let mut uses: HashMap<u128, usize> = HashMap::new();
        let mut inputs_by_case = Vec::new();
        for case in cases.iter() {
            let case = case?;
            let placeholders = self.placeholders(case.whole_problem())?;
            let mut inputs = Vec::new();
            for &query in &case.whole_problem().queries {
                let input = xxh3_128(placeholders.fill(&self.input, Some(query)).as_bytes());
                *uses.entry(input).or_default() += 1;
                inputs.push(input);
            }
            inputs_by_case.push(inputs);
        }

        let mut first_answers = HashMap::new();
        for (index, (case, inputs)) in cases.iter().zip(inputs_by_case).enumerate() {
            if inputs.iter().all(|input| uses[input] == 1) {
                continue;
            }
            let case = case?;
            self.for_each_test(&case, |input, answer| {
                let answer = xxh3_128(answer.as_bytes());
                let (first, first_case) = *first_answers
                    .entry(xxh3_128(input.as_bytes()))
                    .or_insert((answer, index));
                if first != answer {
                    return Err(self.refuse_equal_inputs(&case, first_case == index).into());
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn refuse_equal_inputs(&self, case: &Case, is_within_case: bool) -> super::Error {
        let problem = case.whole_problem();
        let mut refusal =
            Refusal::from("two tests would have the same input and different answers");
        let has_one_goal_each = problem
            .queries
            .iter()
            .all(|&query| problem.goal(query).len() == 1);
        let missing = match (is_within_case, problem.file.is_some()) {
            (true, _) if problem.goals.listed().len() > 1 && has_one_goal_each => {
                "{row} {col} {goal_row} {goal_col}"
            }
            (true, _) => "{row} {col}",
            (false, true) => "{contents}",
            (false, false) => "{rows} {cols}",
        };
        if self.stdin.contains(missing) {
            refusal = refusal.and(": export one question at a time");
        } else {
            refusal = refusal.or(self.remedy("to tell them apart", missing));
        }
        if let Some(first) = problem.queries[0]
            .start()
            .square()
            .filter(|_| is_within_case)
        {
            let start = as_typed(first, &problem.grid, case.unit.placement.as_ref());
            let remedy = Remedy::new("for one start").give("start", start);
            if case.unit.labels.is_empty() {
                refusal = refusal.or(remedy);
            }
        }
        case.refuse(refusal.within(case.instance()))
    }

    /// Solves the case, and writes two files for each of its queries.
    pub fn write(&self, case: &Case, folder: &mut TestFolder) -> Result<()> {
        self.for_each_test(case, |input, answer| folder.add(input, answer))
    }

    fn placeholders<'p>(&self, problem: &'p Problem) -> Result<PlaceholderValues<'p>> {
        PlaceholderValues::new(problem, |placeholder| self.input.uses(placeholder))
            .map_err(|stop| Error::input(stop.to_string()))
    }

    /// Solves the case, and hands over the input and the answer of each query.
    fn for_each_test(
        &self,
        case: &Case,
        mut take: impl FnMut(&str, &str) -> Result<()> + Send,
    ) -> Result<()> {
        let problem = case.whole_problem();
        let placeholders = self.placeholders(problem)?;
        let mut add = |query: Query, solution: Solution| {
            let answer = answer_text::text(&self.call, &solution, problem, query);
            take(&placeholders.fill(&self.input, Some(query)), &answer)
        };
        let prints_walks = self.prints_walks(problem);
        if prints_walks && problem.rules.question == Question::Route {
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
        self.call.answer_kind(problem.rules.moves) != AnswerKind::Number
    }
}

pub struct TestFolder<'p> {
    path: &'p Path,
    /// The number of digits in each file's number, so that the names sort in order.
    digits: usize,
    written: usize,
}

impl<'p> TestFolder<'p> {
    pub fn check_is_free(path: &Path) -> Result<()> {
        if fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_some()) {
            usage_error!(
                "{} is not empty: name a new or empty folder",
                path.display()
            );
        }
        Ok(())
    }

    pub fn create(path: &'p Path, total: usize) -> Result<Self> {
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

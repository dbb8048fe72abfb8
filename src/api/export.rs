//! Cases as a judge's files: a numbered `.in` file for each query, and its answer in a `.out` file.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use gridsweep_base::{Context, Refusal, Remedy, RemedyExt, usage_error};
use gridsweep_plan::{AnswerKind, CallOptions, Field, OutputField, Placeholder, Template};
use gridsweep_run::{programs::PlaceholderValues, units::as_typed};
use gridsweep_solve::{Problem, Query, Question, Unsupported, Value, ValueExt};
use xxhash_rust::xxh3::xxh3_128;

use super::{
    answer_text::{self, Solution},
    case::Case,
    cases::Cases,
    error::{Error, Result},
};

/// What the files of a [`TestFolder`] hold. The methods take the text of the `export` flags that they are named after.
#[derive(Clone, Debug)]
pub struct TestFormat {
    /// The input's template as it was typed.
    stdin: String,
    input: Template,
    /// The settings that say how an answer is printed.
    call: CallOptions,
}

impl TestFormat {
    /// Each `.in` file has this template, such as `{row} {col}`, and each `.out` file has just the answer.
    pub fn new(stdin: &str) -> Result<Self> {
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
            call: CallOptions::default(),
        })
    }

    /// Sets the form of each `.out` file, such as `YES\n{length}\n{route}`.
    pub fn output(mut self, template: &str) -> Result<Self> {
        read_into(&mut self.call.output, "output", template)?;
        Ok(self)
    }

    /// Sets how a route is written: `squares`, `squares0`, `letters`, `numbered` or `marks`.
    pub fn answer(mut self, kind: &str) -> Result<Self> {
        read_into(&mut self.call.answer, "answer", kind)?;
        Ok(self)
    }

    /// Sets the answer where there is no route, which is -1 by default.
    pub fn no_route(mut self, text: &str) -> Result<Self> {
        read_into(&mut self.call.no_route, "no-route", text)?;
        Ok(self)
    }

    /// Refuses a case whose input cannot be written.
    fn check(&self, case: &Case) -> Result<()> {
        let (instance, problem) = (case.instance(), case.whole_problem());
        let file = case.unit.file.as_ref();
        if let Err(Unsupported(reason)) =
            PlaceholderValues::check(problem, file, |placeholder| self.input.uses(placeholder))
        {
            usage_error!("--stdin does not fit {instance}: {reason}");
        }
        let form = self.call.output.as_ref();
        let has_values = PlaceholderValues::check(problem, file, |placeholder| {
            form.is_some_and(|form| form.uses(placeholder))
        });
        if let Err(reason) = has_values
            .map_err(|Unsupported(reason)| reason.into())
            .and(answer_text::check(&self.call, problem))
        {
            usage_error!("the output does not fit {instance}: {reason}");
        }
        if problem.rules.lengths.by_length && (form.is_some() || self.prints_walks(problem)) {
            let refusal =
                Refusal::from("--output and --answer cannot write a count for each length")
                    .or(Remedy::new("for one answer a test").leave_out("by-length"));
            return Err(case.refuse(refusal));
        }
        if !PlaceholderValues::tell_costs(problem, file, |placeholder| self.input.uses(placeholder))
        {
            let refusal =
                Refusal::from("--stdin does not give the costs, on which the answers depend")
                    .or(self.remedy("to give them", "{contents}"));
            return Err(case.refuse(refusal.within(instance)));
        }
        Ok(())
    }

    /// The remedy that adds a line to the input.
    fn remedy(&self, reading: &str, line: &str) -> Remedy {
        Remedy::new(reading).give("stdin", format!("{}\\n{line}", self.stdin))
    }

    /// Refuses tests that no program could pass: two with one input and different answers.
    fn check_answers_follow_from_inputs(&self, cases: &Cases) -> Result<()> {
        // Solving is needed only where an input repeats.
        let mut uses: HashMap<u128, usize> = HashMap::new();
        let mut inputs_by_case = Vec::new();
        for case in cases.iter() {
            let case = case?;
            let placeholders = self.placeholders(&case)?;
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
                    return Err(self.refuse_equal_inputs(&case, first_case == index));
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
        let missing = match (is_within_case, case.unit.file.is_some()) {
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

    fn placeholders<'p>(&self, case: &'p Case) -> Result<PlaceholderValues<'p>> {
        let (problem, file) = (case.whole_problem(), case.unit.file.as_ref());
        PlaceholderValues::new(problem, file, |placeholder| self.input.uses(placeholder))
            .map_err(|stop| Error::input(stop.to_string()))
    }

    /// Solves the case, and hands over the input and the answer of each query.
    fn for_each_test(
        &self,
        case: &Case,
        mut take: impl FnMut(&str, &str) -> Result<()> + Send,
    ) -> Result<()> {
        let problem = case.whole_problem();
        let placeholders = self.placeholders(case)?;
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

fn read_into(field: &mut dyn Field, flag: &str, value: &str) -> Result<()> {
    (field.read(value)).map_err(|cause| Error::usage(format!("--{flag}: {cause}")))
}

/// A folder of tests for a judge, as `gridsweep export` writes it. For a Moving AI scenario, see [`Case::scenario`].
///
/// ```
/// use gridsweep::{Purpose, Question, Request, TestFolder, TestFormat};
///
/// let cases = Request::new().board(3, 4).question(Question::Tours).set("start", "all").load(Purpose::Count)?;
/// let folder = tempfile::tempdir()?;
/// let mut tests = TestFolder::create(&folder, &cases, TestFormat::new("{row} {col}")?)?;
/// for case in cases.iter() {
///     tests.write(&case?)?;
/// }
///
/// assert_eq!(tests.written(), 12);
/// assert_eq!(std::fs::read_to_string(folder.path().join("01.in"))?, "1 1\n");
/// assert_eq!(std::fs::read_to_string(folder.path().join("01.out"))?, "2\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TestFolder {
    format: TestFormat,
    files: NumberedFiles,
}

impl TestFolder {
    /// Makes the folder for the tests of `cases`. It fails, and makes nothing, if the folder is not empty, if a case
    /// does not fit the format, or if two tests would have the same input and different answers.
    pub fn create(path: impl AsRef<Path>, cases: &Cases, format: TestFormat) -> Result<Self> {
        let path = path.as_ref();
        format.call.check_output().map_err(Error::usage)?;
        let mut total = 0;
        for case in cases.iter() {
            let case = case?;
            format.check(&case)?;
            total += case.whole_problem().queries.len();
        }
        if fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_some()) {
            usage_error!(
                "{} is not empty: name a new or empty folder",
                path.display()
            );
        }
        format.check_answers_follow_from_inputs(cases)?;
        fs::create_dir_all(path)
            .with_context(|| format!("cannot create the folder {}", path.display()))?;
        let files = NumberedFiles {
            path: path.into(),
            digits: total.to_string().len(),
            written: 0,
        };
        Ok(Self { format, files })
    }

    /// The words in braces that are no placeholders, each as a warning.
    pub fn warnings(&self) -> Vec<String> {
        let unknown = self.format.input.unknown_placeholders().into_iter();
        unknown
            .map(|word| format!("{word} is not a placeholder, and is written as it is"))
            .collect()
    }

    /// Solves one of the cases, and writes an `.in` and an `.out` file for each of its queries.
    pub fn write(&mut self, case: &Case) -> Result<()> {
        self.format.check(case)?;
        self.format
            .for_each_test(case, |input, answer| self.files.add(input, answer))
    }

    /// The number of tests that have been written.
    pub fn written(&self) -> usize {
        self.files.written
    }
}

#[derive(Debug)]
struct NumberedFiles {
    path: PathBuf,
    /// The number of digits in each file's number, so that the names sort in order.
    digits: usize,
    written: usize,
}

impl NumberedFiles {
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

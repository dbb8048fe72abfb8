//! A program that gets all queries in one input, as in a judge's task, and prints the answers in turn.
//!
//! The program runs when the first answer is asked for. All queries share the time of the whole process.

use std::iter;

use gridsweep_base::{Budget, Stop};
use gridsweep_solve::{Answer, Clock, Measurement, Prepared, Query};
use gridsweep_supervisor::Input;

use super::launch::{Launch, measurement_of};

/// Beyond this many answers too many, the rest are not counted.
const MAX_SURPLUS: usize = 1000;

pub struct Batch<'p> {
    launch: Launch<'p>,
    output: Option<BatchOutput>,
}

struct BatchOutput {
    /// The program's output for each query that has not been asked yet.
    texts: std::vec::IntoIter<String>,
    /// The reason why the queries beyond `texts` have no answer.
    rest: Stop,
    /// The cost of the whole process, which is reported with the first answer.
    measurement: Measurement,
}

impl<'p> Batch<'p> {
    pub fn new(launch: Launch<'p>) -> Self {
        Self {
            launch,
            output: None,
        }
    }
}

impl Prepared for Batch<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let launch = &self.launch;
        let output = match &mut self.output {
            Some(output) => output,
            None => self.output.insert(run(launch, budget)?),
        };
        let text = output.texts.next().ok_or_else(|| output.rest.clone())?;
        let mut answer = launch.reader.answer(&text, launch.problem, query)?;
        answer.clock = Clock::Process;
        Ok(answer.measured(std::mem::take(&mut output.measurement)))
    }
}

fn run(launch: &Launch, budget: &Budget) -> Result<BatchOutput, Stop> {
    let queries = &launch.problem.queries;
    let mut input = match &launch.program.call.header {
        Some(header) => launch.fill(&header.as_typed_lines(), None),
        None => String::new(),
    };
    for &query in queries {
        input += &launch.input_for(query).unwrap_or_default();
        budget.reserve(input.len() as u64).map(drop)?;
    }
    let reply = launch.call(None, Input::Text(input), budget).run(budget)?;

    let measurement = Measurement {
        prepare: reply.time,
        ..measurement_of(&reply)
    };
    let ending = launch.verdict(&reply, budget);
    let mut stdout = reply.stdout.as_str();
    if ending.is_err() {
        // The program's last line may have been cut off.
        stdout = &stdout[..stdout.rfind('\n').unwrap_or(0)];
    }
    let mut texts = split_answers(stdout, launch);
    let or_more = if texts.len() == queries.len() + MAX_SURPLUS {
        " or more"
    } else {
        ""
    };
    let miscount = Stop::Failed(format!(
        "it printed {}{or_more} answers for {} cases",
        texts.len(),
        queries.len()
    ));
    if texts.len() > queries.len() {
        // There is no telling which line is for which query.
        texts.clear();
    } else if ending.is_err() {
        // A program that fails after its last answer has still failed.
        texts.truncate(queries.len() - 1);
    }
    Ok(BatchOutput {
        texts: texts.into_iter(),
        rest: ending.err().unwrap_or(miscount),
        measurement,
    })
}

/// The text of each answer, up to `MAX_SURPLUS` more than there are queries.
fn split_answers(stdout: &str, launch: &Launch) -> Vec<String> {
    let (problem, call) = (launch.problem, &launch.program.call);
    let cases = problem.queries.len();
    let is_blank_an_answer = call.is_none_blank();
    let lines = || {
        stdout
            .lines()
            .filter(move |line| is_blank_an_answer || !line.trim().is_empty())
    };
    let heights = problem
        .queries
        .iter()
        .map(|&query| launch.reader.height(problem, query));
    let has_blank_routes =
        lines().nth(cases - 1).is_none() && lines().count() == heights.sum::<usize>();
    if call.output.is_some() || call.answer.is_board() || has_blank_routes {
        return split_by_height(lines(), launch);
    }
    // If there are too many lines, those with no answer are dropped as prompts.
    let has_prompts = lines().nth(cases).is_some();
    let is_answer = |line: &&str| !has_prompts || !launch.reader.is_remark(line, problem);
    lines()
        .filter(is_answer)
        .take(cases + MAX_SURPLUS)
        .map(String::from)
        .collect()
}

/// Gives each answer as many lines as a right one takes, or as the text for "no route" does.
fn split_by_height<'o>(
    lines: impl Iterator<Item = &'o str> + Clone,
    launch: &Launch,
) -> Vec<String> {
    let (problem, call) = (launch.problem, &launch.program.call);
    let for_none = call.text_for_none(problem.rules.question);
    let begins_none = |line: &str| {
        for_none
            .as_ref()
            .is_some_and(|text| text.lines().next().unwrap_or("") == line.trim())
    };
    // With no form to follow, each board may have a title or a remark of its own.
    let mut least_height = 0;
    if call.output.is_none() && call.answer.is_board() {
        let nones = lines.clone().filter(|line| begins_none(line)).count();
        least_height =
            (lines.clone().count() - nones) / problem.queries.len().saturating_sub(nones).max(1);
    }

    let mut lines = lines.peekable();
    let mut texts = Vec::new();
    let surplus = iter::repeat_n(&problem.queries[0], MAX_SURPLUS);
    for (index, &query) in problem.queries.iter().chain(surplus).enumerate() {
        let mut height = launch.reader.height(problem, query).max(least_height);
        match lines.peek() {
            _ if height == 0 && index < problem.queries.len() => {}
            None => break,
            Some(line) if begins_none(line) => {
                height = for_none.iter().flat_map(|text| text.split('\n')).count()
            }
            Some(_) => {}
        }
        texts.push(
            lines
                .by_ref()
                .take(height)
                .flat_map(|line| [line, "\n"])
                .collect(),
        );
    }
    texts
}

//! A program that gets all queries in one input, as in a judge's task, and prints an answer a line.
//!
//! The program runs when the first answer is asked for. All queries share the time of the whole process.

use super::{call::Input, launch::Launch};
use crate::{
    plan::AnswerKind,
    solve::{Answer, Budget, Clock, Measurement, Prepared, Query, Stop},
};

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
        let mut answer = launch
            .reader
            .answer(&text, launch.problem, query)
            .map_err(Stop::Failed)?;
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

    let ending = launch.verdict(reply.ending, budget);
    let mut stdout = reply.stdout.as_str();
    if ending.is_err() {
        // The program's last line may have been cut off.
        stdout = &stdout[..stdout.rfind('\n').unwrap_or(0)];
    }
    let mut texts = split_answers(stdout, launch);
    let miscount = Stop::Failed(format!(
        "it printed {} answers for {} cases",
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
        measurement: Measurement {
            time: reply.time,
            prepare: reply.time,
            cpu: Some(reply.cpu),
            peak_bytes: Some(reply.peak_bytes),
        },
    })
}

/// Splits the output into a line for each answer. If there are too many, lines with no answer are dropped as prompts.
fn split_answers(stdout: &str, launch: &Launch) -> Vec<String> {
    let problem = launch.problem;
    let cases = problem.queries.len();
    let mut lines: Vec<&str> = stdout
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    if *launch.program.call.answer == AnswerKind::Marks {
        let height = (lines.len() / cases).max(problem.grid.rows() as usize);
        return lines.chunks(height).map(|maze| maze.join("\n")).collect();
    }
    if lines.len() > cases {
        lines.retain(|line| {
            launch
                .reader
                .answer(line, problem, problem.queries[0])
                .is_ok()
        });
    }
    lines.into_iter().map(String::from).collect()
}

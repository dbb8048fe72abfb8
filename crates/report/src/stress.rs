//! What `stress` found: for each solver its smallest failure, as text and as files, or else how much it passed.

use std::{fmt::Write, path::Path};

use gridsweep_base::Result;
use gridsweep_plan::join_command;
use gridsweep_run::{
    programs::Invocation,
    results::OutputFile,
    stress::{Conclusion, Finding, MAZE_NAME, PAIRS_NAME, PLAN_NAME, Shrunk, StressFailure, Tried},
    units::{InstanceKind, UnitHeader},
};
use gridsweep_solve::{Question, Trace, ValueExt, grid::Square};

use crate::{
    feedback::{FailedQuery, describe_query},
    hints::{describe_rules, expected},
    painter::Scene,
    words::{counted, kind_of, printable},
};

const PICTURE_NAME: &str = "routes.svg";
const MAX_PICTURE_SHAPES: usize = 2500;
/// A larger maze does not fit a terminal, and a longer route does not fit a line.
const MAX_DRAWN_SIDE: u32 = 64;
const MAX_LISTED_SQUARES: usize = 16;
const LABEL_WIDTH: usize = 12;

/// The text for one solver. `folder` is where its files are, if they were written.
pub fn stress_summary(finding: &Finding, folder: Option<&Path>) -> String {
    let name = &finding.solver;
    let text = match &finding.conclusion {
        Conclusion::Failed(failure) => describe_failure(name, failure, folder),
        Conclusion::Passed => format!("{name} was right on {}.", amount(&finding.tried)),
        Conclusion::Interrupted if finding.tried.cases == 0 => {
            format!("{name} was not tested before the interrupt.")
        }
        Conclusion::Interrupted => format!(
            "{name} was interrupted, after it had been right on {}.",
            amount(&finding.tried)
        ),
        Conclusion::NotRepeated => {
            format!(
                "{name} failed in the run, and passes the same queries now. It has been mended, or fails only sometimes."
            )
        }
        Conclusion::Untested(cause) => format!("{name} could not be tested: {cause}."),
    };
    text.lines()
        .map(|line| format!("{}\n", printable(line)))
        .collect()
}

/// How much was tried, such as `412 mazes of up to 33x41, with 9100 queries (route, moves 8)`.
fn amount(tried: &Tried) -> String {
    let Some(largest) = &tried.largest else {
        return "nothing".into();
    };
    let queries = if tried.queries == 1 {
        "query"
    } else {
        "queries"
    };
    let cases = counted(tried.cases, kind_of([largest]));
    // Boards are tried by area, so 1x8 may be the last although 2x4 does not fit in it.
    let size = match largest.kind() {
        InstanceKind::Board => counted(largest.size.area(), "square"),
        _ => largest.size.to_string(),
    };
    format!(
        "{cases} of up to {size}, with {} {queries} ({})",
        tried.queries,
        rules(largest)
    )
}

fn rules(header: &UnitHeader) -> String {
    format!("{}, moves {}", header.asked(), header.rules.moves)
}

fn describe_failure(name: &str, failure: &StressFailure, folder: Option<&Path>) -> String {
    let header = &failure.example.unit.header;
    let place = format!(
        "a {} of {} ({})",
        kind_of([header]),
        header.size,
        rules(header)
    );
    let mut text = match failure.shrunk {
        Shrunk::Fully if failure.found_on == header.size => format!("{name} fails on {place}."),
        Shrunk::Fully => format!("{name} fails on {place}, shrunk from {}.", failure.found_on),
        Shrunk::UntilInterrupted => {
            format!("{name} fails on {place}, the smallest before the interrupt.")
        }
        Shrunk::NotAsSlow => format!(
            "{name} is too slow on {place}. It is not shrunk, since the solver does not hang."
        ),
        Shrunk::NotAsOnlyInOriginal => format!(
            "{name} fails on {place} as your file has it, and passes a copy. So the failure is not shrunk: check how it reads the file's symbols and line ends."
        ),
        Shrunk::NotAsIntermittent { failures, runs } => format!(
            "{name} fails only sometimes: in {failures} of {runs} runs on one input. So this failure, on {place}, is not shrunk."
        ),
    };
    text.push('\n');
    let [right, own] = routes(failure);
    if header.size.rows.max(header.size.cols) <= MAX_DRAWN_SIDE {
        text.push('\n');
        for line in drawing(failure, &right, &own).lines() {
            _ = writeln!(text, "    {line}");
        }
    }
    text.push('\n');
    for (label, fact) in facts(failure, &right, &own, folder) {
        let mut label = format!("{label}:");
        for line in fact.lines() {
            _ = writeln!(text, "  {label:LABEL_WIDTH$}{line}");
            label.clear();
        }
    }
    text
}

/// Every square of the right route, and of the solver's own. Either may be empty.
fn routes(failure: &StressFailure) -> [Vec<Square>; 2] {
    let Some(diagnosis) = &failure.diagnosis else {
        return Default::default();
    };
    [&diagnosis.right_route, &diagnosis.route].map(|corners| {
        let trace = Trace::new(corners.clone(), Vec::new());
        trace
            .walk(&failure.example.unit.problem)
            .squares()
            .collect()
    })
}

fn scene<'f>(failure: &'f StressFailure, right: &'f [Square], own: &'f [Square]) -> Scene<'f> {
    let problem = &failure.example.unit.problem;
    let query = problem.queries[failure.example.query];
    Scene {
        start: query.start().square(),
        goal: problem.goal(query),
        routes: vec![right, own],
        ..Scene::new(&problem.grid)
    }
}

/// The maze with a dot for each free square, and its costs beside it.
fn drawing(failure: &StressFailure, right: &[Square], own: &[Square]) -> String {
    let grid = &failure.example.unit.problem.grid;
    let open = Vec::from_iter(grid.open_squares());
    let picture = Scene {
        tried: &open,
        shades: None,
        ..scene(failure, right, own)
    }
    .text();
    if !grid.has_costs() {
        return picture;
    }
    let mut text = String::new();
    for (row, line) in (1..).zip(picture.lines()) {
        _ = write!(
            text,
            "{line}   {}",
            if row == 1 { "costs" } else { "     " }
        );
        for col in 1..=grid.cols() {
            let cost = grid.cost_of(Square::new(row, col));
            _ = write!(
                text,
                " {}",
                cost.map_or("#".into(), |cost| cost.to_string())
            );
        }
        text.push('\n');
    }
    text
}

fn facts(
    failure: &StressFailure,
    right: &[Square],
    own: &[Square],
    folder: Option<&Path>,
) -> Vec<(&'static str, String)> {
    let example = &failure.example;
    let (unit, trial, query) = (&example.pass.result, example.pass.trial(), example.query);
    let mut asked = describe_query(unit, query);
    if failure.shrunk == Shrunk::Fully && example.position() > 0 {
        asked += &format!(". It fails only after the {} before it", example.position());
    }
    let mut facts = vec![("Query", asked)];
    if let Some(value) = expected(unit, query) {
        facts.push(("Right", value.in_full() + &by_route(right, "*")));
    }
    if let Some(answer) = trial.answer(query) {
        facts.push((
            "Its answer",
            answer.value.in_full() + &by_route(own, "o, or = on the right route"),
        ));
    }
    facts.push(("Why", stress_cause(failure)));
    if let Some(stderr) = trial
        .failure(query)
        .and_then(|failure| failure.stderr.clone())
    {
        facts.push(("Its stderr", stderr));
    }
    if let Some(rules) = failure.right_under {
        let other = describe_rules(rules, unit.header.rules);
        facts.push(("Hint", format!("all its answers would be right if {other}")));
    }
    if failure.may_need_format {
        let maze = &example.files.maze;
        let hint = format!(
            "if it reads another format, name a maze in that format with --mazes. It was given:\n{maze}"
        );
        facts.push(("Hint", hint));
    }
    if let Some(invocation) = invocation(failure, folder.unwrap_or(Path::new(""))) {
        facts.push(("Command", invocation.command));
    }
    if let Some(folder) = folder {
        let plan = folder.join(PLAN_NAME);
        facts.push((
            "Again",
            join_command(["gridsweep", "sweep", "--plan", &plan.to_string_lossy()]),
        ));
    }
    facts
}

/// Why the solver's answer is wrong, or why it has none.
pub fn stress_cause(failure: &StressFailure) -> String {
    let example = &failure.example;
    let (trial, query) = (example.pass.trial(), example.query);
    match (
        trial.failure(query),
        FailedQuery::of(&example.pass.result, trial, query, None),
    ) {
        (None, Some(failed)) => failed.cause_with(failure.diagnosis.as_ref()),
        (stopped, _) => stopped
            .map(|stopped| stopped.note.clone())
            .unwrap_or_default(),
    }
}

/// `symbol` is the one that draws the route.
fn by_route(route: &[Square], symbol: &str) -> String {
    let mut squares = Vec::from_iter(route.iter().map(Square::to_string));
    if squares.len() > MAX_LISTED_SQUARES {
        squares.splice(MAX_LISTED_SQUARES - 2..squares.len() - 1, ["...".into()]);
    }
    match route.len() {
        0 | 1 => String::new(),
        2 => format!(", by {}", squares.join(" ")),
        _ => format!(", by {} (drawn as {symbol})", squares.join(" ")),
    }
}

fn invocation(failure: &StressFailure, folder: &Path) -> Option<Invocation> {
    let example = &failure.example;
    let whole = &example.unit.problem;
    let asked = whole.with_queries(
        example
            .pass
            .order
            .iter()
            .map(|&index| whole.queries[index])
            .collect(),
    );
    let program = failure.program.as_ref()?;
    Some(Invocation::new(
        program,
        &asked,
        example.position(),
        folder,
        MAZE_NAME,
        &example.files.maze,
    ))
}

/// The files that reproduce a failure once they are in `folder`.
pub fn stress_files(failure: &StressFailure, folder: &Path) -> Result<Vec<OutputFile>> {
    let of_case = failure.example.files.clone();
    let [right, own] = routes(failure);
    let is_board = failure.example.unit.header.rules.question != Question::Route;
    let picture = Scene {
        is_board,
        ..scene(failure, &right, &own)
    }
    .svg(MAX_PICTURE_SHAPES)?;
    let mut files = vec![
        (MAZE_NAME, of_case.maze),
        (PLAN_NAME, of_case.plan),
        (PICTURE_NAME, picture.to_string()),
    ];
    files.extend(of_case.pairs.map(|pairs| (PAIRS_NAME, pairs)));
    files.extend(
        invocation(failure, folder)
            .into_iter()
            .flat_map(|invocation| invocation.files),
    );
    let output = |(name, text): (&str, String)| OutputFile {
        name: name.into(),
        bytes: text.into(),
    };
    Ok(files.into_iter().map(output).collect())
}

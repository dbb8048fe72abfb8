//! `gridsweep export`

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Error, Result};

use super::{
    bar,
    exit::{Exit, exit_on_interrupt},
    flags::{self, ProblemFlags, SolvingFlags},
    instance::source,
    output::{note, warn},
};
use crate::{
    api::Direct,
    plan::{Boards, Placeholder, Plan, Source, Template, usage_error},
    programs::PlaceholderValues,
    report::counted,
    solve::{Solver, Unsupported, Value},
    units::Unit,
};

const EXAMPLES: &str = "\
Examples:
  gridsweep export 4x5 --stdin '{row} {col}' --out tests
  gridsweep export 3..6 --start 1,1 --stdin '{rows} {cols}' --out tests
  gridsweep export my-mazes --stdin '{contents}' --no-route NO --out tests";

/// Write each query as a numbered .in file and its answer as a .out file, for a judge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// Boards such as 4x5, ranges such as 3..8, maze files or folders
    #[arg(value_name = "RxC|FILE", required_unless_present_any = ["board", "mazes"])]
    instances: Vec<String>,
    /// As in a sweep
    #[arg(
        long,
        value_name = "RxC",
        value_delimiter = ',',
        hide_short_help = true
    )]
    board: Vec<Boards>,
    /// As in a sweep
    #[arg(long, value_name = "DIR|FILE", num_args = 1.., hide_short_help = true)]
    mazes: Vec<PathBuf>,
    /// The text of each .in file, with a program's placeholders; \n starts a new line
    #[arg(long, value_name = "TEMPLATE")]
    stdin: String,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The answer where there is no route
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "-1",
        allow_hyphen_values = true
    )]
    no_route: String,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    solving: SolvingFlags,
}

pub fn run(args: ExportArgs, custom_solvers: &[Arc<dyn Solver>]) -> Result<Exit> {
    exit_on_interrupt()?;
    let template = template(&args.stdin)?;
    let direct = Direct::new(plan(&args)?, custom_solvers, None)?;
    direct.units.warnings().for_each(warn);
    // Nothing is written unless every case can be.
    let mut total = 0;
    for unit in direct.units.load() {
        let unit = unit?;
        if let Err(Unsupported(reason)) =
            PlaceholderValues::check(&unit.problem, |placeholder| template.uses(placeholder))
        {
            usage_error!("--stdin does not fit {}: {reason}", unit.header.instance);
        }
        warn_of(&unit, &template);
        total += unit.problem.queries.len();
    }
    let mut folder = CaseFolder::create(&args.out, total)?;

    for unit in direct.units.load() {
        let unit = unit?;
        let solver = direct.solver_for(&unit)?;
        let values = bar::showing(&direct.progress, || {
            direct.values(&*solver, &unit, direct.timeout())
        })?;
        let placeholders =
            PlaceholderValues::new(&unit.problem, |placeholder| template.uses(placeholder))
                .map_err(Error::msg)?;
        for (&query, value) in unit.problem.queries.iter().zip(values) {
            let answer = if value == Value::NoRoute {
                args.no_route.clone()
            } else if let Some(counts) = value.by_length() {
                let lines = counts
                    .iter()
                    .map(|(length, count)| format!("{length} {count}"));
                Vec::from_iter(lines).join("\n")
            } else {
                value.to_number()
            };
            folder.add(&placeholders.fill(&template, Some(query)), &answer)?;
        }
    }
    note(format!(
        "Wrote {} in {}.",
        counted(total, "case"),
        args.out.display()
    ));
    Ok(Exit::Done)
}

fn plan(args: &ExportArgs) -> Result<Plan> {
    let mut plan = flags::plan(&args.problem, &args.solving)?;
    for instance in &args.instances {
        plan.add(source(instance)?);
    }
    for boards in &args.board {
        plan.add(Source::Boards(boards.clone()));
    }
    for path in &args.mazes {
        plan.add(Source::mazes(path));
    }
    Ok(plan)
}

fn template(text: &str) -> Result<Template> {
    let template = Template(text.into()).as_typed_lines();
    for placeholder in [
        Placeholder::Map,
        Placeholder::Threads,
        Placeholder::Cases,
        Placeholder::Source,
        Placeholder::Program,
    ] {
        if template.uses(placeholder) {
            usage_error!(
                "{} has no value in a judge's file: {{contents}} is the maze itself",
                placeholder.braced()
            );
        }
    }
    for word in template.unknown_placeholders() {
        Template::check_spelling(word)?;
        warn(format!(
            "{word} is not a placeholder, and is written as it is"
        ));
    }
    Ok(template)
}

fn warn_of(unit: &Unit, template: &Template) {
    let instance = &unit.header.instance;
    if unit.problem.queries.len() > 1 && !template.uses_query() {
        warn(format!(
            "{instance}: --stdin has no start or goal, so its cases all have one input: give --start, or add {{row}} {{col}}"
        ));
    }
    for invalid in &unit.invalid_queries {
        warn(format!(
            "{instance}: a query is left out: {}",
            invalid.cause
        ));
    }
}

struct CaseFolder<'p> {
    path: &'p Path,
    /// Of each number, so that the names sort in order.
    digits: usize,
    written: usize,
}

impl<'p> CaseFolder<'p> {
    fn create(path: &'p Path, total: usize) -> Result<Self> {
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

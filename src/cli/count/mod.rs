//! `gridsweep count`

mod layout;
mod typed_starts;

use std::{collections::HashSet, sync::Arc};

use anyhow::Result;

use self::layout::{Layout, SequenceIndex, Starts};
use super::{
    bar,
    deadline::Deadline,
    exit::{Exit, exit_on_interrupt},
    flags::{self, ProblemFlags, SolvingFlags},
    instance::source,
    output::{note, print},
};
use crate::{
    api::{Direct, Memo},
    plan::{Plan, usage_error},
    solve::{Problem, Solver, Value},
    units::{ContentsCache, Unit},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep count 4x5                        the board of counts
  gridsweep count 4x5 --start 2,2            4596
  gridsweep count 4x5 --start -              answer each `row col` on standard input
  gridsweep count 5x6..20/2 --question closed-tours --b-file
  gridsweep count 6x6 --start 1,1 --by-length
  gridsweep count 2..8 --moves 4 --question routes --start 1,1 --goal last,last
  gridsweep count maze.txt --question routes

For --question route, the answer is the route's length, or -1 for none.";

/// Print just the answer: the board of counts, or one number a start
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CountArgs {
    /// A board such as 4x5, a range such as 3..8, or a maze file
    #[arg(value_name = "RxC|FILE")]
    instance: String,
    /// Print a range of boards as an OEIS b-file: the side that varies, and its answer
    #[arg(long, alias = "bfile")]
    b_file: bool,
    /// Number the lines of the b-file from N, one by one, in place of the side
    #[arg(
        long,
        value_name = "N",
        requires = "b_file",
        allow_negative_numbers = true
    )]
    offset: Option<i32>,
    /// Print the edges in the order that `frontier` would take them, and count nothing
    #[arg(long, conflicts_with = "b_file")]
    edge_order: bool,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    solving: SolvingFlags,
}

pub fn run(args: CountArgs, custom_solvers: &[Arc<dyn Solver>]) -> Result<Exit> {
    exit_on_interrupt()?;
    let mut command = CountCommand {
        args: &args,
        custom_solvers,
        typed: None,
        said: HashSet::new(),
    };
    if args.problem.start != ["-"] {
        return command.count(&args.problem);
    }
    command.typed = Some(TypedState::default());
    typed_starts::for_each(|start| {
        let mut flags = args.problem.clone();
        flags.start = vec![start.into()];
        command.count(&flags)?;
        Ok(())
    })
}

struct CountCommand<'c> {
    args: &'c CountArgs,
    custom_solvers: &'c [Arc<dyn Solver>],
    typed: Option<TypedState>,
    /// The notes and warnings so far. Each is said once, however many starts are typed.
    said: HashSet<String>,
}

/// What `--start -` keeps from one line to the next.
#[derive(Default)]
struct TypedState {
    contents: ContentsCache,
    answers: Memo,
}

impl CountCommand<'_> {
    fn count(&mut self, flags: &ProblemFlags) -> Result<Exit> {
        let instance = &self.args.instance;
        let source = source(instance)?;
        let mut plan = flags::plan(flags, &self.args.solving)?;
        let mut index = None;
        if self.args.b_file {
            let side = SequenceIndex::of(&source, &plan.settings)?;
            index = Some(
                self.args
                    .offset
                    .map_or(side, |first| SequenceIndex::From(first.into())),
            );
        }
        if self.args.edge_order {
            warn_of_edge_order(&mut plan);
        }
        plan.add(source);

        let mut deadline = Deadline::of(&plan);
        let cache = self.typed.as_mut().map(|typed| &mut typed.contents);
        let direct = deadline.guard(instance, || Direct::new(plan, self.custom_solvers, cache))?;
        for warning in direct.units.warnings() {
            self.say_once(format!("warning: {warning}"));
        }
        let mut layout = match index {
            Some(index) => Layout::BFile(index),
            None if direct.units.len() == 1 => Layout::Bare,
            None => Layout::Labelled,
        };

        let mut exit = Exit::Done;
        for unit in direct.units.load() {
            let mut unit = unit?;
            self.note_assumptions(&unit);
            // Several boards of one number each make one table by size.
            if direct.units.len() > 1
                && flags.start.is_empty()
                && !unit.header.question.depends_on_start()
            {
                unit.problem.queries.truncate(1);
            }
            if !unit.invalid_queries.is_empty() {
                exit = Exit::Fault;
            }
            if self.args.edge_order {
                print_edge_order(&direct, &unit, &deadline)?;
            } else {
                let values = self.values(&direct, &mut unit, &deadline)?;
                let is_listed = flags.start.len() > 1 || self.typed.is_some();
                let starts = if is_listed {
                    Starts::Listed
                } else {
                    Starts::Plain
                };
                layout.print(&unit, &values, starts)?;
            }
            deadline.restart();
        }
        Ok(exit)
    }

    fn values(
        &mut self,
        direct: &Direct,
        unit: &mut Unit,
        deadline: &Deadline,
    ) -> Result<Vec<Value>> {
        let solver = direct.solver_for(unit)?;
        if let Some(warning) = direct.idle_threads(&*solver) {
            self.say_once(format!("warning: {warning}"));
        }
        if self.args.b_file {
            keep_one_query(&mut unit.problem)?;
        }
        let label = unit.label();
        let solve = || match &mut self.typed {
            Some(typed) => Ok(vec![typed.answers.value(direct, &*solver, unit)?]),
            None => direct.values(&*solver, unit, direct.timeout()),
        };
        bar::showing(&direct.progress, || deadline.guard(&label, solve))
    }

    fn note_assumptions(&mut self, unit: &Unit) {
        let instance = &unit.header.instance;
        if !unit.notes.is_empty() {
            self.say_once(format!("{instance}: {}", unit.notes.join("; ")));
        }
        if let Some(first) = unit.invalid_queries.first() {
            self.say_once(format!(
                "{instance}: left out {} queries, such as one where {}",
                unit.invalid_queries.len(),
                first.cause
            ));
        }
    }

    fn say_once(&mut self, line: String) {
        if !self.said.contains(&line) {
            note(&line);
            self.said.insert(line);
        }
    }
}

fn keep_one_query(problem: &mut Problem) -> Result<()> {
    if !problem.question.depends_on_start() {
        problem.queries.truncate(1);
    }
    if problem.queries.len() != 1 {
        usage_error!("a b-file has one number a board: give --start any or --start ROW,COL");
    }
    Ok(())
}

fn warn_of_edge_order(plan: &mut Plan) {
    let solvers = &plan.settings.solvers;
    if solvers.iter().any(|solver| solver.as_str() != "frontier") {
        let warning = "--solver has no effect with --edge-order, which is always frontier's";
        plan.warnings.push(warning.into());
    }
}

fn print_edge_order(direct: &Direct, unit: &Unit, deadline: &Deadline) -> Result<()> {
    let label = unit.label();
    if !unit.header.question.counts_walks() {
        note(format!(
            "warning: frontier does not answer {label}, so this is its order for cycles: give --question routes"
        ));
    }
    let find = || deadline.guard(&label, || direct.edge_order(unit));
    let mut text = String::new();
    for [one, other] in bar::showing(&direct.progress, find)? {
        text += &format!("{one} {other}\n");
    }
    print(text)
}

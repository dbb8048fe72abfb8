//! `gridsweep list`

use std::{num::NonZeroUsize, ops::ControlFlow, sync::Arc};

use anyhow::Result;

use super::{
    bar,
    exit::{Exit, exit_on_interrupt},
    flags::{self, ProblemFlags, SolvingFlags, at_least_one},
    instance::source,
    one_query::OneQuery,
    output::{note, print},
};
use crate::{
    grid::{Moves, Square},
    plan::{Source, usage_error},
    solve::{self, Listed, Question, Solver},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep list 3x4 --question tours --start 1,1       every one, in order of their squares
  gridsweep list 8x8 --start 4,4 --length 6 --limit 10
  gridsweep list 7x7 --question tours --random 5 --seed 1
  gridsweep list maze.txt --question shortest-routes

A walk that comes back has its start at both ends. On a board the start is 1,1 unless another is named, and in a maze
the question is routes.";

/// WalkPrinter are printed in pieces of about this size.
const PIECE_BYTES: usize = 1 << 16;

/// Print the walks themselves, one a line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ListArgs {
    /// A board such as 4x5, or a maze file
    #[arg(value_name = "RxC|FILE")]
    instance: String,
    /// Stop after N walks
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Draw N walks at random, each as likely as any other; one may come up twice
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    random: Option<NonZeroUsize>,
    /// The same seed draws the same walks [default: a new one, which is shown]
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    solving: SolvingFlags,
}

pub fn run(args: ListArgs, custom_solvers: &[Arc<dyn Solver>]) -> Result<Exit> {
    exit_on_interrupt()?;
    let source = source(&args.instance)?;
    let mut plan = flags::plan(&args.problem, &args.solving)?;
    let settings = &mut plan.settings;
    if settings.questions.contains(&Question::Route) {
        usage_error!("route is any one walk, which `solve` draws: list shortest-routes or routes");
    }
    let is_board = matches!(source, Source::Boards(_)) || settings.moves.is_some_and(Moves::leaps);
    if settings.questions.is_empty() && !is_board {
        settings.questions.push(Question::Routes);
    }
    let asked = OneQuery::new(plan, source, &args.instance, custom_solvers)?;

    let limit = args.limit.unwrap_or(usize::MAX);
    let printed = match args.random {
        _ if limit == 0 => return Ok(Exit::Done),
        Some(count) => print_at_random(&asked, count.get().min(limit), args.seed)?,
        None => print_in_order(&asked, limit)?,
    };
    if printed == 0 {
        note(format!(
            "{} has no walk from {}",
            asked.unit.label(),
            asked.query.start
        ));
    }
    Ok(Exit::Done)
}

/// Gives the number of lines.
fn print_in_order(asked: &OneQuery, limit: usize) -> Result<usize> {
    let mut lines = WalkPrinter::default();
    let mut printed = Ok(());
    let searched = asked.run(|problem, query, budget| {
        solve::list_walks(problem, query, budget, |listed| {
            printed = match listed {
                Listed::Walk(walk) => lines.push(walk),
                Listed::Pause => lines.flush(),
            };
            if printed.is_err() || lines.count == limit {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })
    });
    printed.and_then(|()| lines.flush()).and(searched)?;
    Ok(lines.count)
}

fn print_at_random(asked: &OneQuery, count: usize, seed: Option<u64>) -> Result<usize> {
    let seed = seed.unwrap_or_else(|| {
        let seed = fastrand::u32(..).into();
        note(format!("drawing with --seed {seed}"));
        seed
    });
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut lines = WalkPrinter::default();
    while lines.count < count {
        let round = count - lines.count;
        let draw = || {
            asked.run(|problem, query, budget| {
                solve::random_walks(problem, query, round, &mut rng, budget)
            })
        };
        let walks = bar::showing(&asked.direct.progress, draw)?;
        if walks.is_empty() {
            break;
        }
        for walk in &walks {
            lines.push(walk)?;
        }
        lines.flush()?;
    }
    Ok(lines.count)
}

/// Walks on their way to standard output. A walk mostly begins as the last one did, and so does its line.
#[derive(Default)]
struct WalkPrinter {
    pending: Vec<u8>,
    count: usize,
    last_walk: Vec<Square>,
    /// With a space after each square.
    last_line: Vec<u8>,
    /// Where each square begins in it.
    offsets: Vec<usize>,
}

impl WalkPrinter {
    fn push(&mut self, walk: &[Square]) -> Result<()> {
        let pairs = walk.iter().zip(&self.last_walk);
        let shared = pairs.take_while(|(new, old)| new == old).count();
        if let Some(&offset) = self.offsets.get(shared) {
            self.last_line.truncate(offset);
        }
        self.offsets.truncate(shared);
        self.last_walk.truncate(shared);
        for &square in &walk[shared..] {
            self.offsets.push(self.last_line.len());
            self.last_walk.push(square);
            for (number, then) in [(square.row, b','), (square.col, b' ')] {
                self.last_line
                    .extend(itoa::Buffer::new().format(number).bytes());
                self.last_line.push(then);
            }
        }

        self.pending
            .extend_from_slice(self.last_line.trim_ascii_end());
        self.pending.push(b'\n');
        self.count += 1;
        if self.pending.len() > PIECE_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        print(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}

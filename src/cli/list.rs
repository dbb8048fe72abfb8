//! `gridsweep list`

use super::{
    console::Console,
    exit::Exit,
    flags::{SettingFlags, Untimed},
    instance::InstanceArgs,
    output::{note, print},
};
use crate::api::{Case, Positive, Purpose, Request, Result, Square, Start, WalkLines, printable};

const EXAMPLES: &str = "\
Examples:
  gridsweep list 3x4 --question tours --start 1,1       every one, in order of their squares
  gridsweep list 8x8 --start 4,4 --length 6 --limit 10
  gridsweep list 7x7 --question tours --random 5 --seed 1
  gridsweep list 3x4 --question tours --distinct        one of each class of symmetric walks
  gridsweep list maze.txt --question shortest-routes

A walk that comes back has its start at both ends. On a board the start is 1,1 unless another is named, and in a maze
the question is routes.";

/// Print the walks themselves, one per line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ListArgs {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Stop after N walks
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Draw N walks at random, each as likely as any other; one may come up twice
    #[arg(long, value_name = "N")]
    random: Option<Positive>,
    /// Within one release, the same seed draws the same walks [default: a new one, which is shown]
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,
    #[command(flatten)]
    settings: SettingFlags<Untimed>,
}

pub fn run(args: ListArgs, request: Request) -> Result<Exit> {
    let request = args.instance.add_to(args.settings.apply(request));
    let mut console = Console::new(&request)?;
    let cases = console.load(request, Purpose::List, None)?;
    let case = cases.only()?;
    console.announce(&case);
    let from = match case.listed_query()?.start() {
        Start::Any => String::new(),
        start => format!(" from {}", case.whole_problem().name_of(start)),
    };

    let limit = args.limit.unwrap_or(usize::MAX);
    let names = case.whole_problem().grid.names().0.iter();
    let mut lines = WalkLines::new(names.map(|name| vertex_word(name)).collect());
    let listed = match args.random {
        _ if limit == 0 => return Ok(Exit::Done),
        Some(count) => {
            let walks =
                case.random_walks(count.get().min(limit), args.seed.unwrap_or_else(new_seed));
            console.solve(&case, || print_each(walks, &mut lines))
        }
        None => console.solve_quietly(&case, || print_in_order(&case, limit, &mut lines)),
    };
    // The walks that were found before a timeout are still printed.
    flush(&mut lines).and(listed)?;
    if lines.count == 0 {
        note(format!("{} has no walk{from}", case.label()));
    }
    Ok(Exit::Done)
}

fn print_in_order(case: &Case, limit: usize, lines: &mut WalkLines) -> Result<()> {
    let mut walks = case.walks()?;
    while walks.fill(lines, limit)? {
        flush(lines)?;
    }
    Ok(())
}

fn print_each(
    walks: impl Iterator<Item = Result<Vec<Square>>>,
    lines: &mut WalkLines,
) -> Result<()> {
    for walk in walks {
        lines.push(&walk?);
        if lines.is_full() {
            flush(lines)?;
        }
    }
    Ok(())
}

fn flush(lines: &mut WalkLines) -> Result<()> {
    print(&lines.text)?;
    lines.text.clear();
    Ok(())
}

/// A name with a space in it is quoted, so that it stays one word.
fn vertex_word(name: &str) -> String {
    if name.contains(char::is_whitespace) {
        format!("{name:?}")
    } else {
        printable(name).into()
    }
}

fn new_seed() -> u64 {
    let seed = fastrand::u32(..).into();
    note(format!("drawing with --seed {seed}"));
    seed
}

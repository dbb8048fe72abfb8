//! `gridsweep list`

use super::{
    console::Console,
    exit::Exit,
    flags::{SettingFlags, Untimed},
    instance::InstanceArgs,
    output::{note, print},
};
use crate::api::{Case, Listed, Positive, Purpose, Request, Result, Square, printable};

const EXAMPLES: &str = "\
Examples:
  gridsweep list 3x4 --question tours --start 1,1       every one, in order of their squares
  gridsweep list 8x8 --start 4,4 --length 6 --limit 10
  gridsweep list 7x7 --question tours --random 5 --seed 1
  gridsweep list maze.txt --question shortest-routes

A walk that comes back has its start at both ends. On a board the start is 1,1 unless another is named, and in a maze
the question is routes.";

/// Walks are printed in pieces of about this size.
const PIECE_BYTES: usize = 1 << 16;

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
    let start = case.whole_problem().name_of(case.walk_query()?.start());

    let limit = args.limit.unwrap_or(usize::MAX);
    let names = case.whole_problem().grid.names().0.iter();
    let mut printer = WalkPrinter {
        vertex_names: names.map(|name| vertex_word(name)).collect(),
        ..WalkPrinter::default()
    };
    let listed = match args.random {
        _ if limit == 0 => return Ok(Exit::Done),
        Some(count) => {
            let mut walks =
                case.random_walks(count.get().min(limit), args.seed.unwrap_or_else(new_seed));
            console.solve(&case, || walks.try_for_each(|walk| printer.push(&walk?)))
        }
        None => console.solve_quietly(&case, || print_in_order(&case, limit, &mut printer)),
    };
    // The walks that were found before a timeout are still printed.
    printer.flush().and(listed)?;
    if printer.count == 0 {
        note(format!("{} has no walk from {start}", case.label()));
    }
    Ok(Exit::Done)
}

fn print_in_order(case: &Case, limit: usize, printer: &mut WalkPrinter) -> Result<()> {
    let mut walks = case.walks()?;
    while printer.count < limit {
        match walks.advance()? {
            Some(Listed::Walk(walk)) => printer.push(walk)?,
            Some(Listed::Pause) => printer.flush()?,
            None => break,
        }
    }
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

/// Buffers walks for standard output. A walk mostly begins as the last one did, so the start of its line is reused.
#[derive(Default)]
struct WalkPrinter {
    /// The word for each vertex, if the walks are on a graph.
    vertex_names: Vec<String>,
    pending: Vec<u8>,
    count: usize,
    last_walk: Vec<Square>,
    /// The text of the last walk, with a space after each square.
    last_line: Vec<u8>,
    /// The offset of each square in `last_line`.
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
            if let Some(name) = self.vertex_names.get(square.col as usize - 1) {
                self.last_line.extend(name.bytes().chain([b' ']));
                continue;
            }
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

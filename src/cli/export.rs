//! `gridsweep export`

use std::path::PathBuf;

use anyhow::Result;

use super::{
    console::Console,
    exit::Exit,
    flags::{ManyQueries, SettingFlags},
    output::note,
};
use crate::api::{Purpose, Request, TestFolder, TestFormat, counted};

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
    instances: Vec<PathBuf>,
    /// As in a sweep
    #[arg(long, value_name = "RxC", hide_short_help = true)]
    board: Vec<String>,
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
    settings: SettingFlags<ManyQueries>,
}

pub fn run(args: ExportArgs, request: Request) -> Result<Exit> {
    let format = TestFormat::new(&args.stdin, &args.no_route)?;
    let mut request = args.settings.apply(request);
    for instance in &args.instances {
        request = request.instance(instance);
    }
    for boards in &args.board {
        request = request.set("board", boards);
    }
    for path in &args.mazes {
        request = request.mazes(path);
    }
    let mut console = Console::new(&request)?;
    let cases = console.load(request, Purpose::Count, None)?;

    // Nothing is written unless every case can be exported.
    let mut total = 0;
    for case in cases.iter() {
        let case = case?;
        console.announce(&case);
        for warning in format.check(&case)? {
            console.warn_once(&warning);
        }
        total += case.problem().queries().len();
    }
    let mut folder = TestFolder::create(&args.out, total)?;
    for case in cases.iter() {
        let case = case?;
        console.solve(&case, || format.write(&case, &mut folder))?;
    }
    note(format!(
        "Wrote {} in {}.",
        counted(total, "case"),
        args.out.display()
    ));
    Ok(Exit::Done)
}

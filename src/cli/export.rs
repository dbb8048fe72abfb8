//! `gridsweep export`

use std::path::{Path, PathBuf};

use gridsweep_base::usage_error;

use super::{
    console::Console,
    exit::Exit,
    flags::{ManyQueries, SettingFlags},
    output::print,
};
use crate::api::{Cases, Purpose, Request, Result, TestFolder, TestFormat, counted};

const EXAMPLES: &str = "\
Examples:
  gridsweep export 4x5 --stdin '{row} {col}' --out tests
  gridsweep export 3..6 --start 1,1 --stdin '{rows} {cols}' --out tests
  gridsweep export my-mazes --stdin '{contents}' --output 'YES\\n{length}\\n{route}' --no-route NO --out tests
  gridsweep export my.map --pairs 100 --seed 1 --scen > my.map.scen";

/// Write each query as a numbered .in file and its answer as a .out file, for a judge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// Boards such as 4x5, ranges such as 3..8, maze files or folders
    #[arg(value_name = "RxC|FILE", required_unless_present_any = ["board", "mazes"])]
    instances: Vec<PathBuf>,
    /// A board or a range of boards, as in a sweep
    #[arg(long, value_name = "RxC", hide_short_help = true)]
    board: Vec<String>,
    /// Folders of mazes or single files, as in a sweep
    #[arg(long, value_name = "DIR|FILE", num_args = 1.., hide_short_help = true)]
    mazes: Vec<PathBuf>,
    /// The text of each .in file, with a program's placeholders; \n starts a new line
    #[arg(long, value_name = "TEMPLATE", required_unless_present = "scen")]
    stdin: Option<String>,
    /// Write the queries as a Moving AI scenario: into --out beside its map, or else to standard output
    #[arg(long, conflicts_with_all = ["stdin", "no_route", "output", "answer"])]
    scen: bool,
    /// A new or empty folder
    #[arg(long, value_name = "DIR", required_unless_present = "scen")]
    out: Option<PathBuf>,
    /// The form of each .out file, such as 'YES\n{length}\n{route}' [default: the number alone]
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    output: Option<String>,
    /// How a route is written: squares, squares0, letters, numbered or marks [default for {route}: letters with 4 moves, else squares]
    #[arg(long, value_name = "KIND")]
    answer: Option<String>,
    /// The answer where there is no route [default: -1]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    no_route: Option<String>,
    #[command(flatten)]
    settings: SettingFlags<ManyQueries>,
}

pub fn run(args: ExportArgs, request: Request) -> Result<Exit> {
    let format = test_format(&args)?;
    // A scenario's lengths are for 8 moves, unless `--moves` then says otherwise.
    let request = if args.scen {
        request.set("moves", 8)
    } else {
        request
    };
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
    match (format, &args.out) {
        (Some(format), Some(out)) => write_tests(&cases, format, out, &mut console)?,
        _ => write_scenarios(&cases, args.out.as_deref(), &mut console)?,
    }
    Ok(Exit::Done)
}

/// `None` with `--scen`.
fn test_format(args: &ExportArgs) -> Result<Option<TestFormat>> {
    let Some(stdin) = &args.stdin else {
        return Ok(None);
    };
    let mut format = TestFormat::new(stdin)?;
    if let Some(template) = &args.output {
        format = format.output(template)?;
    }
    if let Some(kind) = &args.answer {
        format = format.answer(kind)?;
    }
    if let Some(text) = &args.no_route {
        format = format.no_route(text)?;
    }
    Ok(Some(format))
}

fn write_scenarios(cases: &Cases, out: Option<&Path>, console: &mut Console) -> Result<()> {
    if out.is_none() && cases.len() > 1 {
        usage_error!("each map has a scenario file of its own: add --out DIR");
    }
    for case in cases.iter() {
        let case = case?;
        console.announce(&case);
        case.check_scenario()?;
    }
    for case in cases.iter() {
        let case = case?;
        match out {
            Some(folder) => console.solve(&case, || case.write_scenario(folder))?,
            None => print(console.solve(&case, || case.scenario())?)?,
        }
    }
    if let Some(folder) = out {
        print(format!(
            "Wrote {} in {}.\n",
            counted(cases.len(), "scenario"),
            folder.display()
        ))?;
    }
    Ok(())
}

fn write_tests(cases: &Cases, format: TestFormat, out: &Path, console: &mut Console) -> Result<()> {
    let mut folder = TestFolder::create(out, cases, format)?;
    for warning in folder.warnings() {
        console.warn_once(&warning);
    }
    for case in cases.iter() {
        let case = case?;
        console.announce(&case);
        console.solve(&case, || folder.write(&case))?;
    }
    print(format!(
        "Wrote {} in {}.\n",
        counted(folder.written(), "case"),
        out.display()
    ))
}

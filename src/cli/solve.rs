//! `gridsweep solve`

use std::{
    fs,
    path::{Path, PathBuf},
};

use gridsweep_base::{Context, RemedyExt, usage_error};
use gridsweep_run::units::GridOnly;
use gridsweep_solve::PlaceNames;

use super::{
    console::Console,
    exit::Exit,
    flags::{SettingFlags, Untimed},
    instance::InstanceArgs,
    output::{check_is_not_input, note, print, warn},
};
use crate::api::{
    Case, Error, ImageFormat, Purpose, Query, Question, Refusal, Remedy, Request, Result, Route,
    Start, Value, counted, printable,
};

const MAX_ROUTES: usize = 16;
const MAX_TEXT_SQUARES: usize = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  gridsweep solve maze.txt
  gridsweep solve maze.txt --solver stack       the textbook walk, with its dead ends
  gridsweep solve maze.txt --marks
  gridsweep solve maze.png --image route.svg
  gridsweep solve 8x8 --question closed-tours --start 4,4 --image tour.svg

In a maze's route, S is the start, G the goal, * the route, and . a square that was tried in vain. Other walks have
their squares numbered from 1. On a board the start is 1,1, and the question is tours, or route if there is a --goal.
With a --length it is paths, or routes.";

/// Draw one walk: a maze's route with its dead ends, or a tour of a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Draw into a .png or .svg file, over the maze's own picture if it is a drawing
    #[arg(long, value_name = "OUT")]
    image: Option<PathBuf>,
    /// Print the 0/1 matrix with each visited cell as 2 [solver: stack, unless another is named]
    #[arg(long)]
    marks: bool,
    #[command(flatten)]
    settings: SettingFlags<Untimed>,
}

pub fn run(args: SolveArgs, request: Request) -> Result<Exit> {
    let file = args.instance.path();
    if args.instance.is_graph() && (args.image.is_some() || args.marks) {
        return Err(Error::usage(GridOnly::Drawing.refusal()));
    }
    let image = args
        .image
        .as_deref()
        .map(|path| ImageFile::new(path, file))
        .transpose()?;
    if file.is_dir() {
        usage_error!(
            "{} is a folder: name one maze, or use `gridsweep sweep --mazes`",
            file.display()
        );
    }
    let mut request = args.instance.add_to(args.settings.apply(request));
    if args.marks && args.settings.values_of("solver").is_empty() {
        request = request.set("solver", "stack");
    }
    let mut console = Console::new(&request)?;
    let cases = console.load(request, Purpose::Solve, None)?;
    let case = cases.only()?;
    console.show_notes(&case);
    console.announce(&case);

    if case.whole_problem().rules.question == Question::Route {
        show_routes(&case, &mut console, image, args.marks)?;
    } else if args.marks {
        let refusal = Refusal::from("--marks shows the search for a route")
            .or(Remedy::new("for that").give("question", Question::Route))
            .or(Remedy::new("to draw the walk").leave_out("marks"));
        return Err(Error::usage(refusal));
    } else {
        show_walk(&case, &mut console, image)?;
    }
    Ok(Exit::Done)
}

fn show_walk(case: &Case, console: &mut Console, image: Option<ImageFile>) -> Result<()> {
    let label = case.label();
    let label = printable(&label);
    let start = name_of(case, case.walk_query()?.start());
    let Some(walk) = console.solve_quietly(case, || case.any_walk())? else {
        if image.is_some() {
            note("no image is written");
        }
        return print(format!("{label}: there is none from {start}\n"));
    };
    match image {
        Some(image) => image.save(case.walk_image(&walk, image.format)?, "")?,
        None => print_if_small(case, || case.walk_text(&walk))?,
    }
    let moves = counted(walk.len() - 1, "move");
    let end = match walk[..] {
        [first, .., last] if first == last => "and back".into(),
        _ => format!("to {}", name_of(case, Start::At(walk[walk.len() - 1]))),
    };
    print(format!("{label}: {moves} from {start} {end}\n"))
}

fn show_routes(
    case: &Case,
    console: &mut Console,
    image: Option<ImageFile>,
    as_marks: bool,
) -> Result<()> {
    let queries = case.problem().queries();
    if queries.is_empty() || queries.len() > MAX_ROUTES {
        return Err(case.refuse_several_starts());
    }
    let solver = case.solver()?.info().name;
    let routes = console.solve(case, || case.routes())?;
    if routes.iter().any(|route| route.trace.is_none()) {
        warn(format!(
            "{solver} has no `trace`, so its route is not drawn"
        ));
    }
    if let Some(image) = image {
        let bytes = case.route_image(queries[0], &routes[0], image.format)?;
        image.save(
            bytes,
            &format!(", with the route from {}", queries[0].start()),
        )?;
    }
    for (&query, route) in queries.iter().zip(&routes) {
        let outcome = describe(query, route, &solver, case.whole_problem().grid.names());
        if as_marks {
            // Standard output is the matrix alone.
            print(case.marks_text(route))?;
            note(outcome);
            continue;
        }
        if image.is_none() {
            print_if_small(case, || case.route_text(query, route))?;
        }
        print(outcome + "\n")?;
    }
    Ok(())
}

fn name_of(case: &Case, start: Start) -> String {
    printable(&case.whole_problem().name_of(start)).into()
}

fn describe(query: Query, route: &Route, solver: &str, names: PlaceNames) -> String {
    let name = |start: Start| printable(&names.of_start(start)).into_owned();
    let start = name(query.start());
    let found = match (
        route.length().map(Value::Route),
        route.squares().last().map(|&end| name(Start::At(end))),
    ) {
        (None, _) => format!("no route from {start}"),
        (Some(length), Some(end)) => format!("route from {start} to {end}: length {length}"),
        (Some(length), None) => format!("route from {start}: length {length}"),
    };
    match route.trace {
        Some(_) => format!(
            "{found} ({solver}, {} tried)",
            counted(route.tried().len(), "square")
        ),
        None => format!("{found} ({solver})"),
    }
}

fn print_if_small(case: &Case, text: impl FnOnce() -> String) -> Result<()> {
    if case.whole_problem().grid.size().area() > MAX_TEXT_SQUARES {
        note("it is too large to draw as text: try --image route.png");
        return Ok(());
    }
    print(text())
}

/// The file of `--image`.
#[derive(Clone, Copy)]
struct ImageFile<'p> {
    path: &'p Path,
    format: ImageFormat,
}

impl<'p> ImageFile<'p> {
    fn new(path: &'p Path, maze: &Path) -> Result<Self> {
        let shown = path.display();
        check_is_not_input(path, maze)?;
        let format = match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("png") => ImageFormat::Png,
            Some("svg") => ImageFormat::Svg,
            _ => usage_error!("--image {shown} must end in .png or .svg"),
        };
        Ok(Self { path, format })
    }

    fn save(self, bytes: Vec<u8>, remark: &str) -> Result<()> {
        let shown = self.path.display();
        fs::write(self.path, bytes).with_context(|| format!("cannot write {shown}"))?;
        note(format!("wrote {shown}{remark}"));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use gridsweep_solve::QueryExt;

    use super::*;
    use crate::Square;

    #[test]
    fn a_route_without_a_trace_is_still_a_route() {
        let query = Query::new(Start::At(Square::new(1, 2)), Some(0));
        let said = |length| {
            describe(
                query,
                &Route {
                    length,
                    trace: None,
                },
                "mine",
                PlaceNames(&[]),
            )
        };
        assert_eq!(said(Some(4.0)), "route from 1,2: length 4 (mine)");
        assert_eq!(said(None), "no route from 1,2 (mine)");
    }
}

//! `gridsweep solve`

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};

use super::{
    Exit, bar,
    flags::{self, Direct, ProblemFlags, SolvingFlags},
    output::{exit_on_interrupt, note, print},
};
use crate::{
    grid::Moves,
    plan::{Unit, usage_error},
    report::{self, Scene},
    results::format_length,
    solve::{Problem, Query, Question, Solver, Trace},
    sweep::{Once, Progress},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep solve maze.txt
  gridsweep solve maze.txt --solver stack       the textbook walk, with its dead ends
  gridsweep solve maze.txt --marks
  gridsweep solve maze.png --image route.svg

S is the start, G the goal, * the route, and . a square that was tried in vain.";

const MOST_STARTS: usize = 16;
const MOST_TEXT_SQUARES: usize = 1_000_000;
const MOST_SVG_SHAPES: usize = 1_000_000;

/// Draw one maze with its route and the dead ends that were tried
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze
    file: PathBuf,
    /// Draw into a .png or .svg file
    #[arg(long, value_name = "OUT")]
    image: Option<PathBuf>,
    /// Print the 0/1 matrix with each visited cell as 2 [solver: stack, unless another is named]
    #[arg(long)]
    marks: bool,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    solving: SolvingFlags,
}

enum ImageKind {
    Png,
    Svg,
}

pub fn run(args: Args, guests: &[Arc<dyn Solver>]) -> Result<Exit> {
    exit_on_interrupt()?;
    let image = args
        .image
        .as_deref()
        .map(|path| image_kind(path, &args.file).map(|kind| (path, kind)))
        .transpose()?;
    let mut draft = flags::draft(args.problem, args.solving)?;
    if draft
        .settings
        .questions
        .iter()
        .any(|&question| question != Question::Route)
    {
        usage_error!("`solve` finds a route: `gridsweep count` answers the other questions");
    }
    draft.settings.questions = vec![Question::Route];
    if args.marks && draft.settings.solvers.is_empty() {
        draft.settings.solvers.push("stack".into());
    }
    let leaps = draft.settings.moves.is_some_and(Moves::leaps);
    if args.file.is_dir() {
        usage_error!(
            "{} is a folder: name one maze, or use `gridsweep sweep --mazes`",
            args.file.display()
        );
    }
    let direct = Direct::new(flags::maze_source(&args.file), draft, guests)?;
    let (
        Unit {
            header, problem, ..
        },
        solver,
    ) = direct.units().next().context("there is no maze in it")??;
    if !(1..=MOST_STARTS).contains(&problem.queries.len()) {
        let why = if leaps {
            "with these moves, every square is a start"
        } else {
            "that is its number of starts"
        };
        usage_error!(
            "cannot draw {} routes ({why}): give --start ROW,COL, and --goal if it has none",
            problem.queries.len()
        );
    }
    if !header.note.is_empty() {
        note(format!("{}: {}", header.instance, header.note));
    }

    let progress = Arc::<Progress>::default();
    let traces = bar::showing(&progress, || {
        Once::new(&direct.plan.options, progress.clone()).traces(
            &*solver,
            &problem,
            &header.instance,
        )
    })?;
    for (index, (&query, (answer, trace))) in problem.queries.iter().zip(&traces).enumerate() {
        let found = Option::zip(answer.length, trace.route.last());
        let outcome = found.map_or(format!("no route from {}", query.start), |(length, end)| {
            format!(
                "route from {} to {end}: length {}",
                query.start,
                format_length(length)
            )
        });
        let outcome = format!(
            "{outcome} ({}, {} tried)",
            solver.info().name,
            report::counted(trace.tried.len(), "square")
        );
        if let (0, Some((path, kind))) = (index, &image) {
            write_image(path, kind, &problem, query, trace)?;
            note(format!(
                "wrote {}, with the route from {}",
                path.display(),
                query.start
            ));
        }
        if args.marks {
            print(report::matrix(
                &problem.grid,
                &[&trace.tried[..], &trace.route].concat(),
            ))?;
            note(outcome);
            continue;
        } else if header.size.area() > MOST_TEXT_SQUARES && image.is_none() {
            note("it is too large to draw as text: try --image route.png");
        } else if image.is_none() {
            print(draw(&problem, query, trace))?;
        }
        print(outcome + "\n")?;
    }
    Ok(Exit::Done)
}

fn image_kind(path: &Path, maze: &Path) -> Result<ImageKind> {
    if fs::canonicalize(path)
        .is_ok_and(|path| fs::canonicalize(maze).is_ok_and(|maze| maze == path))
    {
        usage_error!(
            "--image {} would overwrite the maze: name another file",
            path.display()
        );
    }
    match path
        .extension()
        .map(|extension| extension.to_ascii_lowercase())
    {
        Some(extension) if extension == "png" => Ok(ImageKind::Png),
        Some(extension) if extension == "svg" => Ok(ImageKind::Svg),
        _ => usage_error!("--image {} must end in .png or .svg", path.display()),
    }
}

fn write_image(
    path: &Path,
    kind: &ImageKind,
    problem: &Problem,
    query: Query,
    trace: &Trace,
) -> Result<()> {
    let (start, goal) = (query.start.square(), problem.goal(query));
    let scene = Scene {
        grid: &problem.grid,
        start,
        goal,
        corners: &trace.corners(),
        tried: &trace.tried,
    };
    let bytes = match kind {
        ImageKind::Png => scene.png()?,
        ImageKind::Svg => scene.svg(MOST_SVG_SHAPES)?.to_string().into(),
    };
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn draw(problem: &Problem, query: Query, trace: &Trace) -> String {
    let goal = if trace.route.is_empty() {
        problem.goal(query)
    } else {
        &trace.route[trace.route.len() - 1..]
    };
    let layers = [
        (&trace.tried[..], '.'),
        (&trace.route, '*'),
        (goal, 'G'),
        (&[query.square()], 'S'),
    ];
    let marks: HashMap<_, _> = layers
        .iter()
        .flat_map(|&(squares, mark)| squares.iter().map(move |&square| (square, mark)))
        .collect();
    if problem.grid.has_thin_walls() {
        report::drawing(&problem.grid, &marks)
    } else {
        report::picture(&problem.grid, &marks)
    }
}

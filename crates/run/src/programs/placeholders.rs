//! The values of a template's placeholders for one problem.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{self, Path},
};

use gridsweep_base::Stop;
use gridsweep_plan::{Placeholder, Template};
use gridsweep_solve::{
    Problem, Query, Start, Unsupported, UnsupportedExt,
    grid::{Grid, Network},
};
use gridsweep_supervisor::TemporaryFolder;

use crate::units::{GridOnly, InputFile};

pub const MAX_SHOWN_BYTES: u64 = 8 << 10;

pub struct PlaceholderValues<'p> {
    problem: &'p Problem,
    file: Option<&'p InputFile>,
    /// The temporary folder that holds `{map}`, `{costs}` or `{edges}`. It is deleted when this value is dropped.
    map_folder: Option<TemporaryFolder>,
    contents: String,
}

impl<'p> PlaceholderValues<'p> {
    /// Checks that each placeholder that is used has a value.
    pub fn check(
        problem: &Problem,
        file: Option<&InputFile>,
        uses: impl Fn(Placeholder) -> bool,
    ) -> Result<(), Unsupported> {
        let queries = &problem.queries;
        let of_squares = [
            &Placeholder::OF_GRID[..],
            &Placeholder::OF_START,
            &Placeholder::OF_GOAL,
        ];
        if of_squares.concat().into_iter().any(&uses) {
            GridOnly::Placeholders.check(&problem.grid)?;
        }
        if Placeholder::OF_GRAPH.into_iter().any(&uses) {
            let reason = "it is given edges or vertices, and this instance is not a graph";
            Unsupported::unless(problem.grid.is_graph(), reason)?;
        }
        if uses(Placeholder::File) {
            let reason = "its command has {file}, and this instance is not a file";
            Unsupported::unless(file.is_some(), reason)?;
        }
        if uses(Placeholder::Contents) {
            let is_file = file.is_some_and(|file| file.path.is_file());
            Unsupported::unless(
                is_file,
                "its input has {contents}, and this instance is not a file",
            )?;
        }
        if uses(Placeholder::Map) || uses(Placeholder::Costs) {
            let reason = "its command has {map} or {costs}, which cannot hold thin walls";
            Unsupported::unless(!problem.grid.has_thin_walls(), reason)?;
        }
        if Placeholder::OF_START.into_iter().any(&uses) || uses(Placeholder::Vertex) {
            let has_squares = queries.iter().all(|query| query.start() != Start::Any);
            Unsupported::unless(
                has_squares,
                "it is given the start's square, and the start is `any`",
            )?;
        }
        if Placeholder::OF_GOAL.into_iter().any(&uses) || uses(Placeholder::GoalVertex) {
            let has_squares = queries.iter().all(|&query| problem.goal(query).len() == 1);
            let reason = "it is given the goal's square, and the goal is not one square: name just one with --goal, or do without {goal_row}, {goal_col} and the like";
            Unsupported::unless(has_squares, reason)?;
        }
        Ok(())
    }

    /// Whether the placeholders that are used tell a program the problem's costs, if it has any.
    pub fn tell_costs(
        problem: &Problem,
        file: Option<&InputFile>,
        uses: impl Fn(Placeholder) -> bool,
    ) -> bool {
        // A graph with no file of its own is skipped for that reason, by `check`.
        let file_has_costs = file.map_or(problem.grid.is_graph(), |file| file.has_costs);
        !problem.has_costs()
            || uses(Placeholder::Costs)
            || uses(Placeholder::Edges)
            || uses(Placeholder::Contents)
            || uses(Placeholder::File) && file_has_costs
    }

    /// The values of all but the placeholders that stand for a file or its text.
    pub(super) fn without_files(problem: &'p Problem) -> Self {
        Self {
            problem,
            file: None,
            map_folder: None,
            contents: String::new(),
        }
    }

    /// Writes the map and reads the file, if they are used.
    pub fn new(
        problem: &'p Problem,
        file: Option<&'p InputFile>,
        uses: impl Fn(Placeholder) -> bool,
    ) -> Result<Self, Stop> {
        let mut placeholders = Self {
            file,
            ..Self::without_files(problem)
        };
        if [Placeholder::Map, Placeholder::Costs, Placeholder::Edges]
            .into_iter()
            .any(&uses)
        {
            let folder = temporary_files(&problem.grid, &uses)
                .map_err(|error| Stop::Failed(format!("cannot write its map: {error}")))?;
            placeholders.map_folder = Some(folder);
        }
        if uses(Placeholder::Contents)
            && let Some(file) = file
        {
            placeholders.contents = read_text(&file.path)?;
        }
        Ok(placeholders)
    }

    /// Fills in a template. `query` is `None` if it is for a whole pass. A placeholder with no value stays as it is.
    pub fn fill(&self, template: &Template, query: Option<Query>) -> String {
        template.fill(|placeholder| {
            self.value(placeholder, query)
                .unwrap_or_else(|| placeholder.braced())
        })
    }

    pub(super) fn value(&self, placeholder: Placeholder, query: Option<Query>) -> Option<String> {
        let problem = self.problem;
        // An absolute path holds in the program's own folder, and never looks like a flag.
        let absolute = |path: &Path| Some(path::absolute(path).ok()?.display().to_string());
        match placeholder {
            Placeholder::File => absolute(&self.file?.path),
            Placeholder::Map | Placeholder::Costs | Placeholder::Edges => absolute(
                &self
                    .map_folder
                    .as_ref()?
                    .path()
                    .join(file_name(placeholder)?),
            ),
            Placeholder::Contents => Some(self.contents.clone()),
            Placeholder::Threads => Some(rayon::current_num_threads().to_string()),
            Placeholder::Cases => Some(problem.queries.len().to_string()),
            Placeholder::MinLength => Some(problem.rules.lengths.range.min.to_string()),
            Placeholder::MaxLength => {
                let longest = problem.grid.open_count() as u32;
                Some(
                    problem
                        .rules
                        .lengths
                        .limit()
                        .filter(|range| range.max != u32::MAX)
                        .map_or(longest, |range| range.max)
                        .to_string(),
                )
            }
            Placeholder::WrapSides => Some(problem.grid.wrap().to_string()),
            _ => {
                let start = query.and_then(|query| query.start().square());
                let goal = query.and_then(|query| problem.goal(query).first().copied());
                Some(
                    placeholder
                        .number(problem.grid.size(), start, goal)?
                        .to_string(),
                )
            }
        }
    }
}

/// Writes the map in a folder of its own, where a program may leave an index beside it.
fn temporary_files(grid: &Grid, uses: impl Fn(Placeholder) -> bool) -> io::Result<TemporaryFolder> {
    let folder = TemporaryFolder::new()?;
    for placeholder in Placeholder::OF_FILES.into_iter().filter(|&file| uses(file)) {
        if let Some(name) = file_name(placeholder) {
            write_file(
                placeholder,
                grid,
                fs::File::create(folder.path().join(name))?,
            )?;
        }
    }
    Ok(folder)
}

/// The name of the file that is written for a placeholder, if one is.
pub fn file_name(placeholder: Placeholder) -> Option<&'static str> {
    match placeholder {
        Placeholder::Map => Some("grid.map"),
        Placeholder::Costs => Some("costs.txt"),
        Placeholder::Edges => Some("graph.col"),
        _ => None,
    }
}

/// Writes the file that a placeholder stands for. It writes nothing if there is none.
pub fn write_file(placeholder: Placeholder, grid: &Grid, out: impl Write) -> io::Result<()> {
    match (placeholder, grid.network()) {
        (Placeholder::Map, None) => write_map(grid, out),
        (Placeholder::Costs, None) => write_costs(grid, " ", out),
        (Placeholder::Edges, Some(network)) => write_dimacs(network, out),
        _ => Ok(()),
    }
}

/// Writes a line of costs for each row, with -1 for a wall. On a grid without costs, an open square has 1.
pub fn write_costs(grid: &Grid, separator: &str, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    for square in grid.size().squares() {
        let plain = if grid.is_open(square) { 1.0 } else { -1.0 };
        let end = if square.col == grid.cols() {
            "\n"
        } else {
            separator
        };
        write!(out, "{}{end}", grid.cost_of(square).unwrap_or(plain))?;
    }
    out.flush()
}

fn write_dimacs(network: &Network, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(
        out,
        "p edge {} {}",
        network.names().len(),
        network.edge_count()
    )?;
    for [one, other] in network.edges() {
        write!(out, "e {} {}", one + 1, other + 1)?;
        if let Some(weight) = network.weight(Network::square_of(one), Network::square_of(other)) {
            write!(out, " {weight}")?;
        }
        writeln!(out)?;
    }
    out.flush()
}

/// Writes the grid as a Moving AI map. Thin walls are lost.
pub fn write_map(grid: &Grid, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    write!(
        out,
        "type octile\nheight {}\nwidth {}\nmap\n",
        grid.rows(),
        grid.cols()
    )?;
    for square in grid.size().squares() {
        out.write_all(if grid.is_open(square) { b"." } else { b"@" })?;
        if square.col == grid.cols() {
            out.write_all(b"\n")?;
        }
    }
    out.flush()
}

/// The value of `{contents}`, if the file is a text that is short enough to show to a student.
pub fn short_contents(file: &InputFile) -> Option<String> {
    let metadata = file.path.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > MAX_SHOWN_BYTES {
        return None;
    }
    read_text(&file.path).ok()
}

/// Reads a file as an online judge would give it: UTF-8, with LF between lines. The template ends the last line.
fn read_text(file: &Path) -> Result<String, Stop> {
    let bytes = fs::read(file)
        .map_err(|error| Stop::Failed(format!("cannot read its maze again: {error}")))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(Stop::Failed(
            "{contents} is for text, and this maze is none: use {file} or {map}".into(),
        ));
    }
    Ok(text.replace("\r\n", "\n").trim_end_matches('\n').into())
}

//! A matrix in which each cell is its cost, for `--costs numbers`.
//!
//! ```text
//! 1163        3,1.5,inf        3;1,5;-1        3.000e+00 1.500e+00
//! 1381        2,7,4            2;7;4           2.000e+00 7.000e+00
//! ```

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{COST_LIMIT, Grid};

use crate::{
    hints::{Column, Costs, FileFormat, Hints, Layout, Reading},
    line::{Line, Text},
    maze::{Maze, MazeFormat},
    table::{CellRules, CommentSigns, DecimalMarks, Delimiter, Matrix, Table, number_in},
};

const WALL: f64 = f64::INFINITY;

pub fn read(text: &Text, hints: &Hints) -> Result<Maze, Refusal> {
    let rules = CellRules {
        format: FileFormat::Matrix,
        is_symbol: &|field| field == "∞" || hints.names_wall(field),
        highest_number: None,
    };
    let table = Table::new(text, CommentSigns::beside(hints), &hints.layout);
    let matrix = Matrix::new(table, &rules)?;
    let size = hints.limits.size(matrix.rows().len(), matrix.cols())?;
    hints
        .limits
        .check_memory("reading its costs", (size.area() * size_of::<f64>()) as u64)?;

    let mut reader = CostReader::new(&matrix, hints);
    let mut costs = Vec::new();
    let grid = Grid::from_costs(size, |square| {
        if square.col == 1 {
            costs.clear();
            let row = &matrix.rows()[square.row as usize - 1];
            matrix.read_row(row, |column, text| {
                costs.push(reader.cost_of(&Cell { row, column, text })?);
                Ok(())
            })?;
        }
        Ok::<_, Refusal>(costs[square.col as usize - 1])
    })?;
    reader.decimal_marks.check()?;
    let mut notes = Vec::from_iter(matrix.margins().note());
    if matrix.delimiter() == Delimiter::Nothing {
        notes.push("each digit is a cell".into());
    }
    Ok(Maze::unmarked(grid, MazeFormat::Matrix, notes))
}

struct Cell<'c> {
    row: &'c Line<'c>,
    column: usize,
    text: &'c str,
}

impl Cell<'_> {
    /// `fault` goes on from the words "cell 3".
    fn refuse(&self, fault: &str) -> Refusal {
        self.row.refuse(format!("cell {} {fault}", self.column))
    }
}

struct CostReader<'h> {
    hints: &'h Hints,
    /// The values of `--wall` that are numbers, so that `-9999` also matches `-9999.0`.
    wall_numbers: Vec<f64>,
    delimiter: Delimiter,
    decimal_marks: DecimalMarks,
    /// The negative number that stands for a wall, once one has been seen.
    negative_wall: Option<f64>,
}

impl<'h> CostReader<'h> {
    fn new(matrix: &Matrix, hints: &'h Hints) -> Self {
        let delimiter = matrix.delimiter();
        let wall_numbers = Vec::from_iter(hints.walls.iter().filter_map(|wall| wall.parse().ok()));
        Self {
            hints,
            negative_wall: wall_numbers.iter().copied().find(|&wall| wall < 0.0),
            wall_numbers,
            delimiter,
            decimal_marks: DecimalMarks::new(delimiter),
        }
    }

    fn cost_of(&mut self, cell: &Cell) -> Result<f64, Refusal> {
        let text = cell.text;
        if self.hints.names_wall(text) || text == "∞" {
            return Ok(WALL);
        }
        let cost = self.number_in(cell)?;
        if self.wall_numbers.contains(&cost) {
            Ok(WALL)
        } else if cost.is_nan() {
            Err(self.or_wall(cell.refuse("is NaN, which is no cost"), text))
        } else if cost >= COST_LIMIT && text.contains(|symbol: char| symbol.is_ascii_digit()) {
            let fault =
                format!("is {text}, and a cost must be below {COST_LIMIT} to add up exactly");
            Err(self.or_wall(cell.refuse(&fault), text))
        } else if cost < 0.0 && *self.negative_wall.get_or_insert(cost) != cost {
            // One negative number is a sign for walls. Several are heights or rewards.
            let refusal = cell.refuse(&format!(
                "is {text}, a second negative number, and a cost must be 0 or more"
            ));
            if cost.fract() != 0.0 {
                return Err(refusal.and(": if these are heights, add a constant to them all"));
            }
            Err(self.or_wall(refusal, text))
        } else {
            Ok(cost)
        }
    }

    fn number_in(&mut self, cell: &Cell) -> Result<f64, Refusal> {
        let text = cell.text;
        // `1,5 2,5` is cut into `1`, `5 2` and `5`, and `1,05` into `1` and `05`.
        let is_cut_number = text.starts_with(|symbol: char| symbol.is_ascii_digit())
            && (text.contains([' ', '\t']) || matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]));
        if self.delimiter == Delimiter::Symbol(b',') && is_cut_number {
            return Err(cell.refuse(&format!(
                "is {text:?}, where a comma could be a separator or a decimal point: write decimals with a point, or put semicolons between cells"
            )));
        }
        self.decimal_marks.add(text, cell.row.number);
        match number_in(text) {
            Some(number) => Ok(number),
            None if text.is_empty() => {
                Err(cell.refuse("is empty: give it a cost, or inf for a wall"))
            }
            None => {
                self.decimal_marks.check()?;
                let start = String::from_iter(text.chars().take(20));
                let fault = format!(
                    "is {start:?}, which is not a number (symbols get their costs as in --costs .=1,S=3)"
                );
                Err(self.or_wall(cell.refuse(&fault), text))
            }
        }
    }

    /// Offers to add `symbol` to the walls.
    fn or_wall(&self, refusal: Refusal, symbol: &str) -> Refusal {
        let mut walls = self.hints.walls.clone();
        let negative_wall = self
            .negative_wall
            .filter(|wall| !self.wall_numbers.contains(wall));
        walls.extend(negative_wall.map(|wall| wall.to_string()));
        walls.push(symbol.into());
        refusal.or(Remedy::new("if it is a wall").give_all("wall", walls))
    }
}

const ESRI_KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// The format's value for no data, where the header gives none.
const USUAL_NO_DATA: &str = "-9999";

struct EsriHeader<'t> {
    /// Each key in lower case, with its value.
    entries: Vec<(String, &'t str)>,
}

/// Reads an ESRI ASCII grid: a header such as `ncols 3`, and then costs whose cells of no data are walls.
pub fn read_esri(text: &Text, hints: &Hints) -> Reading<Maze> {
    let mut header = EsriHeader {
        entries: Vec::new(),
    };
    let mut rows = &text.lines[..];
    while let [line, rest @ ..] = rows {
        match line.text.trim().split_once([' ', '\t']) {
            Some((key, value))
                if ESRI_KEYS
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(key)) =>
            {
                header.entries.push((key.to_lowercase(), value.trim()));
            }
            _ if line.is_blank() => {}
            _ => break,
        }
        rows = rest;
    }
    let size = format!("{}x{}", header.get("nrows")?, header.get("ncols")?);
    if hints.costs != Some(Costs::Numbers) {
        let remedy = Remedy::new("to read its numbers as costs").give("costs", "numbers");
        return Some(Err(Refusal::from("it is an ESRI ASCII grid").or(remedy)));
    }
    let mut hints = hints.clone();
    hints
        .walls
        .push(header.get("nodata_value").unwrap_or(USUAL_NO_DATA).into());
    // All that follows the header is cells.
    hints.layout = Layout {
        skip: Some(0),
        columns: vec![Column::ALL],
        ..hints.layout
    };
    let maze = read(&text.with_lines(rows.to_vec()), &hints);
    Some(maze.and_then(|maze| check_size(maze, &size)))
}

impl<'t> EsriHeader<'t> {
    fn get(&self, key: &str) -> Option<&'t str> {
        let entry = self.entries.iter().find(|(name, _)| name == key);
        entry.map(|&(_, value)| value)
    }
}

fn check_size(mut maze: Maze, announced: &str) -> Result<Maze, Refusal> {
    let size = maze.grid.size();
    if size.to_string() != announced {
        return Err(format!(
            "its header announces {announced} cells, and it has {size}: write each row on one line, or mend the file if it is cut off"
        )
        .into());
    }
    maze.notes.push("cells of no data are walls".into());
    Ok(maze)
}

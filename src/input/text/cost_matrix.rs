//! A matrix in which each cell is its cost, for `--costs numbers`.
//!
//! ```text
//! 1163        3,1.5,inf        3;1,5;-1        3.000e+00 1.500e+00
//! 1381        2,7,4            2;7;4           2.000e+00 7.000e+00
//! ```

use std::collections::BTreeMap;

use super::{
    brackets,
    line::{self, Line, unquoted},
    margins::is_header,
    separator::{characters, without_filler},
    symbols::ragged_row,
};
use crate::refusal::Refusal;
use crate::{
    grid::{COST_LIMIT, Grid, Size},
    input::{
        maze::{Maze, MazeFormat},
        reader::Hints,
    },
};

const WALL: f64 = f64::INFINITY;
const COMMA_ADVICE: &str = "a comma could be a separator or a decimal point: write decimals with a point, or put semicolons between cells";

pub fn read(text: &str, hints: &Hints) -> Result<Maze, Refusal> {
    let mut lines = brackets::rows(text)?.unwrap_or_else(|| line::lines(text));
    if !hints.names_wall("#") {
        lines.retain(|line| !line.text.trim_start().starts_with('#'));
    }
    let mut rows: Vec<Line> = line::without_blank_lines(&lines)
        .iter()
        .map(unquoted_row)
        .collect();
    line::check_decoded(&rows)?;
    let Some(last) = rows.last() else {
        return Err("it has no rows of costs: write a number for each cell".into());
    };
    let mut layout = Layout {
        separator: Separator::of(&rows),
        label_columns: 0,
        hints,
        has_decimal_commas: false,
    };
    let mut width = layout.separator.width(last);
    let mut notes = Vec::new();
    match layout.heading(&rows, width) {
        Heading::None => width = layout.separator.usual_width(&rows),
        Heading::Doubtful => {
            return Err(
                rows[0].refuse("its first row could be its size or the numbers of its columns")
            );
        }
        Heading::Size(lines) => drop(rows.drain(..lines)),
        Heading::Labels { has_row_labels } => {
            rows.remove(0);
            layout.label_columns = usize::from(has_row_labels);
            notes.push("the first row names the columns".into());
        }
    }
    match layout.separator {
        Separator::Nothing => notes.push("each digit is a cell".into()),
        Separator::Semicolon => {
            layout.has_decimal_commas = rows.iter().any(|row| row.text.contains(','))
        }
        _ => {}
    }

    let size = hints
        .limits
        .size(rows.len(), width.saturating_sub(layout.label_columns))?;
    hints
        .limits
        .check_memory("reading its costs", (size.area() * size_of::<f64>()) as u64)?;
    let mut costs = Vec::new();
    let grid = Grid::from_costs(size, |square| {
        if square.col == 1 {
            costs = layout.costs_of(&rows[square.row as usize - 1], size)?;
        }
        Ok::<_, Refusal>(costs[square.col as usize - 1])
    })?;
    Ok(Maze::unmarked(grid, MazeFormat::Matrix, notes))
}

/// Takes the quotes off a row that a spreadsheet held in one cell. Any other row keeps its empty cells.
fn unquoted_row<'t>(line: &Line<'t>) -> Line<'t> {
    if line.text.trim_start().starts_with(['"', '\'']) {
        unquoted(line)
    } else {
        *line
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Semicolon,
    Comma,
    Tab,
    Blanks,
    /// Each character is a cell.
    Nothing,
}

impl Separator {
    /// The first two lines are left out where they can be, as they may give the size.
    fn of(rows: &[Line]) -> Self {
        let rows = &rows[(rows.len() - 1).min(2)..];
        let has = |symbols: &[char]| {
            rows.iter().any(|row| {
                symbols
                    .iter()
                    .any(|&symbol| without_filler(row.text).contains(symbol))
            })
        };
        if has(&[';']) {
            Self::Semicolon
        } else if has(&[',']) {
            Self::Comma
        } else if has(&['\t']) && !has(&[' ']) {
            Self::Tab
        } else if has(&[' ', '\t', '\n']) || rows.iter().all(|row| is_one_decimal(row.text)) {
            Self::Blanks
        } else {
            Self::Nothing
        }
    }

    /// The width that most rows have, so that a refusal names the odd row. A tie goes to the wider rows.
    fn usual_width(self, rows: &[Line]) -> usize {
        let mut rows_by_width = BTreeMap::new();
        for row in rows {
            *rows_by_width.entry(self.width(row)).or_insert(0) += 1;
        }
        let commonest = rows_by_width
            .into_iter()
            .max_by_key(|&(width, rows)| (rows, width));
        commonest.map_or(0, |(width, _)| width)
    }

    /// The cells of a row, without their quotes and padding. Empty cells at its end are left out.
    fn cells<'t>(self, row: &Line<'t>) -> Vec<&'t str> {
        let delimiter = match self {
            Self::Nothing => return characters(without_filler(row.text)).collect(),
            Self::Blanks => {
                return without_filler(row.text)
                    .split_ascii_whitespace()
                    .map(bare)
                    .collect();
            }
            Self::Semicolon => ';',
            Self::Comma => ',',
            Self::Tab => '\t',
        };
        let mut is_quoted = false;
        let is_delimiter = |symbol: char| {
            is_quoted ^= symbol == '"';
            symbol == delimiter && !is_quoted
        };
        let mut cells: Vec<&str> = row.text.split(is_delimiter).map(bare).collect();
        while cells.last() == Some(&"") {
            cells.pop();
        }
        cells
    }

    fn width(self, row: &Line) -> usize {
        self.cells(row).len()
    }
}

fn bare(cell: &str) -> &str {
    cell.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '"' || symbol == '\'')
}

fn is_one_decimal(row: &str) -> bool {
    row.contains('.') && row.trim().parse::<f64>().is_ok()
}

/// What stands above the first row of costs.
enum Heading {
    None,
    /// This many lines give the size, as in a judge's input.
    Size(usize),
    /// A row of names, as a data frame writes it.
    Labels {
        has_row_labels: bool,
    },
    /// The first row is taken for costs, and could be the size or the numbers of the columns.
    Doubtful,
}

struct Layout<'h> {
    separator: Separator,
    label_columns: usize,
    has_decimal_commas: bool,
    hints: &'h Hints,
}

impl Layout<'_> {
    fn heading(&self, rows: &[Line], width: usize) -> Heading {
        for lines in [2, 1] {
            let Some((header, below)) = rows.split_at_checked(lines) else {
                continue;
            };
            let numbers: Option<Vec<Vec<i64>>> = header.iter().map(Line::numbers).collect();
            if let (Some(numbers), Ok(size)) = (numbers, Size::new(below.len(), width))
                && is_header(&numbers.concat(), size)
            {
                let is_like_a_row = self.separator.width(&header[0]) == width
                    && (self.separator != Separator::Nothing || numbers[0].len() == 1);
                return if is_like_a_row {
                    Heading::Doubtful
                } else {
                    Heading::Size(lines)
                };
            }
        }
        let cells = self.separator.cells(&rows[0]);
        if rows.len() < 2 || cells.len() != width || self.separator == Separator::Nothing {
            return Heading::None;
        }
        let is_name = |cell: &&str| {
            cell.starts_with(char::is_alphabetic)
                && cell.parse::<f64>().is_err()
                && !self.hints.names_wall(cell)
        };
        let counts_from = |cells: &[&str], first: usize| {
            (first..)
                .zip(cells)
                .all(|(number, cell)| cell.parse() == Ok(number))
        };
        match &cells[..] {
            ["", names @ ..]
                if names.iter().all(is_name) || names.len() > 1 && counts_from(names, 0) =>
            {
                Heading::Labels {
                    has_row_labels: true,
                }
            }
            names if names.iter().all(is_name) => Heading::Labels {
                has_row_labels: false,
            },
            numbers if numbers.len() > 2 && counts_from(numbers, 0) => Heading::Doubtful,
            _ => Heading::None,
        }
    }

    fn costs_of(&self, row: &Line, size: Size) -> Result<Vec<f64>, Refusal> {
        let cells = self.separator.cells(row);
        let mut costs = Vec::with_capacity(cells.len());
        for (column, cell) in (1..).zip(cells).skip(self.label_columns) {
            costs.push(
                self.cost_of(cell)
                    .map_err(|cause| row.refuse(format!("cell {column} {cause}")))?,
            );
        }
        let width = size.cols as usize;
        if costs.len() == width {
            return Ok(costs);
        }
        if row.is_blank() {
            return Err(
                row.refuse("an empty row splits the matrix: remove it, or fill in its costs")
            );
        }
        if costs.len() < width && row.text.trim_end_matches(' ').ends_with([',', ';', '\t']) {
            return Err(row.refuse(format!(
                "cell {} is empty: give it a cost, or inf for a wall",
                costs.len() + 1
            )));
        }
        let refusal = ragged_row(row, costs.len(), width);
        Err(match self.separator {
            Separator::Comma => refusal.and(&format!("; {COMMA_ADVICE}")),
            _ => refusal,
        })
    }

    /// An error goes on from the words "cell 3".
    fn cost_of(&self, cell: &str) -> Result<f64, String> {
        if self.hints.names_wall(cell) || cell == "∞" {
            return Ok(WALL);
        }
        let cost = self.number_in(cell)?;
        if self.hints.walls.iter().any(|wall| wall.parse() == Ok(cost)) {
            Ok(WALL)
        } else if cost.is_nan() {
            Err("is NaN: give it a cost, or make NaN a wall with --wall".into())
        } else if cost >= COST_LIMIT && cell.contains(|symbol: char| symbol.is_ascii_digit()) {
            Err(format!(
                "is {cell}, and a cost must be below {COST_LIMIT} to add up exactly: if it is a wall, give --wall {cell}"
            ))
        } else {
            Ok(cost)
        }
    }

    fn number_in(&self, cell: &str) -> Result<f64, String> {
        let is_doubtful = match self.separator {
            // `1,5 2,5` is cut into `1`, `5 2` and `5`, and `1,05` into `1` and `05`.
            Separator::Comma => {
                cell.contains([' ', '\t']) || matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..])
            }
            _ => false,
        };
        if is_doubtful && cell.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            return Err(format!("is {cell:?}, where {COMMA_ADVICE}"));
        }
        let groups_digits = match self.separator {
            Separator::Semicolon => self.has_decimal_commas && cell.contains('.'),
            _ => cell
                .split_once(',')
                .is_some_and(|(_, after)| after.len() == 3),
        };
        if groups_digits {
            return Err(format!(
                "is {cell:?}, where a comma or a point could mark thousands or decimals: save the numbers with no mark for thousands, and one for decimals"
            ));
        }
        match cell.parse().or_else(|_| cell.replace(',', ".").parse()) {
            Ok(number) => Ok(number),
            Err(_) if cell.is_empty() => Err("is empty: give it a cost, or inf for a wall".into()),
            Err(_) => Err(format!(
                "is {:?}, which is not a number: name walls with --wall, or give symbols their costs, as in --costs .=1,S=3",
                String::from_iter(cell.chars().take(20))
            )),
        }
    }
}

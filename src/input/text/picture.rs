//! Mazes drawn with one character per cell, such as `#` for a wall and a space for the floor.
//!
//! The hard part is that a space can be a cell or nothing. Editors trim spaces from the ends of
//! lines, so the widest row gives the width and shorter ones are padded open. Editors also leave
//! spaces behind, so blanks below and to the right are dropped, unless a header counts them.

use std::iter;

use super::{
    legend::{PICTURE_FLOORS, interpret, is_picture_wall},
    line::{Line, dedent, unquoted},
    margins::{Margins, below_header},
    separator::{Separator, characters},
    several::{check_one_maze, is_mostly},
    symbols::{Symbols, ragged_row},
};
use crate::refusal::Refusal;
use crate::{
    grid::{CellSize, Size},
    input::{
        maze::{Maze, MazeFormat},
        reader::Hints,
    },
};

/// With fewer edges between wall and floor, it may be chance that all are at even columns.
const MIN_DOUBLED_EDGES: usize = 16;

pub fn read<'t>(
    lines: &[Line<'t>],
    mut margins: Margins<'t>,
    hints: &Hints,
) -> Result<Maze, Refusal> {
    let lines: Vec<Line> = lines.iter().map(unquoted).collect();
    let below = below_header(&lines).unwrap_or(&lines);
    margins.above.extend(&lines[..lines.len() - below.len()]);
    let widest = below.iter().map(|line| line.text.len()).max().unwrap_or(0);
    let mut rows = margins.take_strays(below, |line| {
        is_numbers(line, hints) || is_speck(line, widest, hints)
    });
    let mut notes = Vec::new();
    let mut spacing = find_spacing(&mut rows, &mut notes);
    let has_wide_cells =
        matches!(spacing, CellSpacing::Packed) && has_doubled_columns(&rows, hints);
    if has_wide_cells && hints.cell != Some(CellSize::PIXEL) {
        notes.push("each cell is two characters wide, unless --cell 1 is given".into());
        spacing = CellSpacing::Doubled;
    }

    let widths = rows.iter().map(|row| spacing.trimmed_width(row.text));
    let mut size = hints.limits.size(rows.len(), widths.max().unwrap_or(0))?;
    // Open rows and columns at the edge look like trailing blanks. Only a header can tell.
    let blank_rows = blank_rows_below(&rows, &lines, spacing, size);
    if let Some(whole) = size_with_blanks(&rows, &blank_rows, spacing, size)
        && !margins.has_header(size)
    {
        if margins.has_header(whole) {
            size = whole;
            rows.extend(blank_rows);
        } else {
            notes.push(format!(
                "blanks below or to the right are not part of the maze, unless a header says {} {}",
                whole.rows, whole.cols
            ));
        }
    }

    // An empty line that the header counts is a corridor.
    if !margins.has_header(size) {
        let is_wall = |symbol: char| is_picture_wall(symbol.encode_utf8(&mut [0; 4]), hints);
        let is_row = |line: &Line| !line.is_blank() && line.text.contains(is_wall);
        check_one_maze(&rows, is_row, |line| is_mostly(line, is_wall))?;
    }

    let cells = PaddedCells::read(&rows, spacing, size)?;
    cells.check_short_rows(&rows, size, hints, &mut notes)?;
    let format = MazeFormat::Picture {
        written: cells.written,
        has_wide_cells,
    };
    let mut maze = interpret(&cells.symbols, size, format, hints)?;
    maze.notes.extend(notes);
    Ok(margins.account_for(maze))
}

/// Whether `line` is a stray character or two above or below the grid, with no wall or mark.
fn is_speck(line: &Line, widest: usize, hints: &Hints) -> bool {
    let text = line.text.trim();
    let is_cell = |symbol: char| {
        is_picture_wall(symbol.encode_utf8(&mut [0; 4]), hints) || hints.marks.is_mark(symbol)
    };
    widest >= 5 && text.len() <= 2 && !text.contains(is_cell)
}

/// Whether `line` is a header or coordinates. `0x0` is neither, but a row with `x` for its wall. Nor is `1 11`, if `1` is the wall.
fn is_numbers(line: &Line, hints: &Hints) -> bool {
    let is_drawn =
        |symbol: char| symbol == ' ' || hints.names_wall(symbol.encode_utf8(&mut [0; 4]));
    line.numbers().is_some()
        && !line.text.trim().chars().all(|cell| "0x".contains(cell))
        && !line.text.chars().all(is_drawn)
}

/// The only digit of a picture that has it for its walls, and spaces for its floor: `1 111`.
pub fn wall_digit(lines: &[Line]) -> Option<char> {
    let rows = below_header(lines).unwrap_or(lines);
    let symbols = || rows.iter().flat_map(|row| row.text.chars());
    let digit = symbols().find(char::is_ascii_digit)?;
    let is_drawn = |symbol: char| {
        symbol == digit
            || symbol == ' '
            || symbol.is_alphabetic()
                && !is_picture_wall(symbol.encode_utf8(&mut [0; 4]), &Hints::default())
    };
    let has = |part: &str| rows.iter().any(|row| row.text.trim().contains(part));
    (symbols().all(is_drawn) && has(" ") && has(&String::from_iter([digit; 2]))).then_some(digit)
}

/// How the cells of a row are laid out.
#[derive(Clone, Copy)]
enum CellSpacing {
    /// `#S##`
    Packed,
    /// `# S # #`
    EverySecondColumn,
    /// `##S ####`, which makes the cells look square in a terminal.
    Doubled,
    /// `#,S,#,#`, from a spreadsheet.
    Separated(Separator),
}

impl CellSpacing {
    fn cells(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Packed => Box::new(characters(row)),
            Self::EverySecondColumn => Box::new(characters(row).step_by(2)),
            Self::Doubled => {
                let mut halves = characters(row);
                Box::new(iter::from_fn(move || {
                    Some(symbol_of_cell(halves.next()?, halves.next()))
                }))
            }
            Self::Separated(separator) => separator.split(row),
        }
    }

    /// The width of `row` in cells, blank ones included.
    fn width(self, row: &str) -> usize {
        match self {
            // The same count, many times faster.
            Self::Packed => row.chars().count(),
            _ => self.cells(row).count(),
        }
    }

    /// The width of `row` in cells, without the blank ones at its end.
    fn trimmed_width(self, row: &str) -> usize {
        match self {
            Self::Separated(_) => self.width(row.trim_end_matches([' ', '\t', ',', ';'])),
            _ => self.width(row.trim_end_matches([' ', '\t'])),
        }
    }
}

/// Detects the layout of the cells. It also takes off the rows' indent, which would shift the blank columns.
fn find_spacing(rows: &mut [Line], notes: &mut Vec<String>) -> CellSpacing {
    for delimiter in Separator::DELIMITERS {
        let separator = Separator::Delimiter(delimiter);
        if separates(separator, rows) {
            return CellSpacing::Separated(separator);
        }
    }
    if dedent(rows) {
        notes.push("the indent is not part of the maze".into());
    }
    if has_blank_columns(rows) {
        notes.push("every second column only separates cells".into());
        return CellSpacing::EverySecondColumn;
    }
    CellSpacing::Packed
}

/// Whether `separator` cuts every row into several cells, of one character at most.
fn separates(separator: Separator, rows: &[Line]) -> bool {
    let is_cut = |row: &Line| {
        let has_several = separator.split(row.text).nth(1).is_some();
        has_several && !separator.split(row.text).any(has_several_characters)
    };
    !rows.is_empty() && rows.iter().all(|row| row.is_blank() || is_cut(row))
}

/// Whether every second column is blank, and only there to separate the cells.
fn has_blank_columns(rows: &[Line]) -> bool {
    let has_gaps = |row: &Line| row.text.chars().skip(1).step_by(2).all(|gap| gap == ' ');
    let has_several_cells = |row: &Line| has_several_characters(row.text.trim());
    if !rows.iter().all(has_gaps) || !rows.iter().any(has_several_cells) {
        return false;
    }
    // If the other columns are all wall, as in `# # #`, the blanks are corridors.
    let mut cells = rows
        .iter()
        .flat_map(|row| row.text.trim_end().chars().step_by(2));
    let first = cells.next();
    cells.any(|cell| Some(cell) != first)
}

/// Whether walls begin and end only at even columns. If the rows come in pairs too, its corridors are simply wide.
fn has_doubled_columns(rows: &[Line], hints: &Hints) -> bool {
    let walls_of = |row: &Line| {
        Vec::from_iter(characters(row.text.trim_end()).map(|symbol| is_picture_wall(symbol, hints)))
    };
    let mut edges = 0;
    for row in rows {
        let walls = walls_of(row);
        let (cells, rest) = walls.as_chunks();
        if cells.iter().any(|[left, right]| left != right) || rest == [true] {
            return false;
        }
        edges += cells
            .array_windows()
            .filter(|[cell, next]| cell != next)
            .count();
    }
    edges >= MIN_DOUBLED_EDGES
        && rows
            .as_chunks()
            .0
            .iter()
            .any(|[upper, lower]| walls_of(upper) != walls_of(lower))
}

/// Of a cell's two characters, the one that says most: a mark rather than the floor beside it.
fn symbol_of_cell<'t>(left: &'t str, right: Option<&'t str>) -> &'t str {
    match right {
        Some(right) if right != " " && PICTURE_FLOORS.contains(&left) => right,
        _ => left,
    }
}

fn has_several_characters(text: &str) -> bool {
    text.chars().nth(1).is_some()
}

/// The blank lines right after the rows that are wide enough to be open rows.
fn blank_rows_below<'t>(
    rows: &[Line],
    lines: &[Line<'t>],
    spacing: CellSpacing,
    size: Size,
) -> Vec<Line<'t>> {
    let last_row = rows.last().map_or(0, |row| row.number);
    let is_open_row =
        |line: &Line| line.is_blank() && spacing.width(line.text) >= size.cols as usize;
    let below = lines.iter().copied().filter(|line| line.number > last_row);
    below.take_while(is_open_row).collect()
}

/// The size with the blank rows, and the blank columns that all rows have. `None` if there are
/// none.
fn size_with_blanks(
    rows: &[Line],
    blank_rows: &[Line],
    spacing: CellSpacing,
    size: Size,
) -> Option<Size> {
    let narrowest = rows.iter().map(|row| spacing.width(row.text)).min()?;
    let width = narrowest.max(size.cols as usize);
    let whole = Size::new(rows.len() + blank_rows.len(), width).ok()?;
    (whole != size).then_some(whole)
}

/// The cells of a picture, with each row cut or padded to the same width.
#[derive(Default)]
struct PaddedCells {
    symbols: Symbols,
    /// For each row, how many of its cells are in the file.
    written: Vec<u32>,
    /// Whether some row has a space before its last symbol, so that spaces are surely floor.
    has_inner_spaces: bool,
}

impl PaddedCells {
    fn read(rows: &[Line], spacing: CellSpacing, size: Size) -> Result<Self, Refusal> {
        let mut cells = Self::default();
        for row in rows {
            cells.add_row(row, spacing, size.cols as usize)?;
        }
        Ok(cells)
    }

    fn add_row(&mut self, row: &Line, spacing: CellSpacing, width: usize) -> Result<(), Refusal> {
        self.symbols.begin_row(row);
        let row_start = self.symbols.cells.len();
        if let CellSpacing::Packed = spacing {
            self.symbols.push_characters(row.text)?;
        } else {
            for cell in spacing.cells(row.text) {
                self.symbols.push(cell)?;
            }
        }
        let added = &self.symbols.cells[row_start..];
        self.has_inner_spaces |= added.trim_ascii_end().contains(&b' ');
        self.written.push(added.len().min(width) as u32);
        self.symbols.cells.resize(row_start + width, b' ');
        Ok(())
    }

    /// Notes or refuses short rows. Usually a short row has only lost its trailing spaces. But where the floor is
    /// another symbol, as in `#..`, it has lost a cell, and is refused.
    fn check_short_rows(
        &self,
        rows: &[Line],
        size: Size,
        hints: &Hints,
        notes: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        let Some(short) = self.written.iter().position(|&found| found < size.cols) else {
            return Ok(());
        };
        if !self.has_inner_spaces && self.has_other_floor(hints) {
            let found = self.written[short] as usize;
            return Err(ragged_row(&rows[short], found, size.cols as usize));
        }
        notes.push("short rows are padded open".into());
        Ok(())
    }

    /// Whether some symbol is not a space, a wall or a mark.
    fn has_other_floor(&self, hints: &Hints) -> bool {
        self.symbols.counts().iter().any(|entry| {
            entry.symbol != b' '
                && !is_picture_wall(&entry.text, hints)
                && !hints.marks.is_mark(char::from(entry.symbol))
        })
    }
}

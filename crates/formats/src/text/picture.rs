//! Mazes drawn with one character per cell, such as `#` for a wall and a space for the floor.
//!
//! The hard part is that a space can be a cell or nothing. Editors trim spaces from the ends of
//! lines, so the widest row gives the width and shorter ones are padded open. Editors also leave
//! spaces behind, so blanks below and to the right are dropped, unless a header counts them.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{CellSize, Grid, Size, Square};

use super::{
    legend::{PICTURE_FLOORS, Symbols, interpret, is_picture_wall, is_wall_character},
    not_a_maze::{check_one_maze, is_mostly},
};
use crate::{
    hints::{FileFormat, Hints},
    line::{Line, dedent, without_row_quotes},
    margins::{Margins, below_header},
    maze::{Maze, MazeFormat},
    table::{Delimiter, MAX_LINES_ABOVE, Splitter, block_is_data_or, characters},
};

/// With fewer edges between wall and floor, it may be chance that all are at even columns.
const MIN_DOUBLED_EDGES: usize = 16;

pub fn read<'t>(
    lines: &[Line<'t>],
    mut margins: Margins<'t>,
    hints: &Hints,
) -> Result<Maze, Refusal> {
    let lines: Vec<Line> = lines.iter().map(without_row_quotes).collect();
    let mut rows = rows_of_grid(&lines, &mut margins, hints);
    let is_named = hints.layout.format == Some(FileFormat::Picture);
    if !is_named && hints.layout.skip.is_none() {
        check_no_legend_above(&rows, hints)?;
    }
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
    let blank_rows = BlankRows::around(&rows, &lines, &spacing, size);
    let mut size_with_dropped_blanks = None;
    if let Some(whole) = size_with_blanks(&rows, &blank_rows, &spacing, size)
        && !margins.has_header(size)
    {
        if margins.has_header(whole) || is_named {
            size = whole;
            rows = [&blank_rows.above[..], &rows, &blank_rows.below].concat();
        } else {
            size_with_dropped_blanks = Some(whole);
        }
    }

    // An empty line that the header counts is a corridor.
    if !margins.has_header(size) && !is_named {
        check_one_picture(&rows, hints)?;
    }

    let cells = PaddedCells::read(&rows, &spacing, size)?;
    cells.check_short_rows(&rows, size, hints, &mut notes)?;
    let format = MazeFormat::Picture {
        written: cells.written,
        has_wide_cells,
    };
    let mut maze = interpret(&cells.symbols, size, format, hints)?;
    if let Some(whole) = size_with_dropped_blanks {
        check_blanks_join_nothing(&maze.grid, &blank_rows, whole)?;
        notes.push("blanks at its edges are not part of the maze".into());
    }
    maze.notes.extend(notes);
    Ok(margins.account_for(maze))
}

/// Moves a header, coordinates and specks to the margins, and returns the other lines.
fn rows_of_grid<'t>(lines: &[Line<'t>], margins: &mut Margins<'t>, hints: &Hints) -> Vec<Line<'t>> {
    let may_guess_top = hints.layout.skip.is_none();
    let below = below_header(lines)
        .filter(|_| may_guess_top)
        .unwrap_or(lines);
    margins.above.extend(&lines[..lines.len() - below.len()]);
    let widest = below.iter().map(|line| line.text.len()).max().unwrap_or(0);
    let first = below.iter().find(|line| !line.is_blank());
    margins.take_strays(below, |line| {
        let is_kept = !may_guess_top && first.is_some_and(|first| first.number == line.number);
        !is_kept && (is_numbers(line, hints) || is_speck(line, widest, hints))
    })
}

/// Refuses lines at the top such as `~ = 3`, whose signs or digits are in none of the rows below.
fn check_no_legend_above(rows: &[Line], hints: &Hints) -> Result<(), Refusal> {
    let width = |line: &Line| line.text.trim_end().chars().count();
    let Some(bottom) = rows.last() else {
        return Ok(());
    };
    let is_unnamed = |symbol: char| !hints.names(symbol.encode_utf8(&mut [0; 4]));
    let is_sign = |symbol: char| "=:".contains(symbol) && is_unnamed(symbol);
    let is_digit = |symbol: char| ('1'..='9').contains(&symbol) && is_unnamed(symbol);
    let is_entry = |line: &Line| {
        line.text.contains(is_sign) && line.text.contains(char::is_alphanumeric)
            || line.text.contains(is_digit)
                && line.text.contains(' ')
                && width(line) != width(bottom)
    };
    let Some(last) = rows.iter().take(MAX_LINES_ABOVE).rposition(is_entry) else {
        return Ok(());
    };
    let (legend, below) = rows.split_at(last + 1);
    let entries = legend.iter().filter(|line| is_entry(line)).count();
    let is_of_legend = |symbol: char| is_sign(symbol) || is_digit(symbol);
    if entries * 2 < legend.len()
        || below.is_empty()
        || below.iter().any(|row| row.text.contains(is_of_legend))
    {
        return Ok(());
    }
    Err(block_is_data_or(
        "a legend",
        [&legend[0], &legend[last]],
        "a row",
    ))
}

/// A row of floor, such as `.....`, is a corridor. Only a blank line, words or numbers can part two mazes.
fn check_one_picture(rows: &[Line], hints: &Hints) -> Result<(), Refusal> {
    let is_wall = |symbol: char| is_wall_character(symbol, hints);
    let is_floor = |symbol: &str| {
        PICTURE_FLOORS.contains(&symbol)
            || hints.names(symbol)
            || symbol.chars().all(|letter| hints.marks.is_mark(letter))
    };
    let is_row = |line: &Line| {
        !line.is_blank() && (line.text.contains(is_wall) || characters(line.text).all(is_floor))
    };
    check_one_maze(rows, is_row, |line| is_mostly(line, is_wall)).map_err(|refusal| {
        refusal.or(Remedy::new("if it is one maze").give("read-as", FileFormat::Picture))
    })
}

/// Refuses blanks above, below or to the right that, as floor, would be a way round a wall. `whole` is the size with them.
fn check_blanks_join_nothing(
    grid: &Grid,
    blank_rows: &BlankRows,
    whole: Size,
) -> Result<(), Refusal> {
    let Size { rows, cols } = grid.size();
    let has_two_openings = |side: Vec<Square>| {
        let openings = side.split(|&square| !grid.is_open(square));
        openings.filter(|opening| !opening.is_empty()).count() > 1
    };
    let row = |row| Vec::from_iter((1..=cols).map(|col| Square::new(row, col)));
    let right = Vec::from_iter((1..=rows).map(|row| Square::new(row, cols)));
    if !blank_rows.above.is_empty() && has_two_openings(row(1))
        || !blank_rows.below.is_empty() && has_two_openings(row(rows))
        || whole.cols > cols && has_two_openings(right)
    {
        let cause = "it has blanks at an edge, which would open a way round its walls, and must be removed unless they are floor";
        let remedy = Remedy::new(format!("if they are floor, and it is {whole}"));
        return Err(Refusal::from(cause).or(remedy.give("read-as", FileFormat::Picture)));
    }
    Ok(())
}

/// Whether `line` is a stray character or two above or below the grid, with no wall or mark.
fn is_speck(line: &Line, widest: usize, hints: &Hints) -> bool {
    let text = line.text.trim();
    let is_cell = |symbol: char| is_wall_character(symbol, hints) || hints.marks.is_mark(symbol);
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
            || symbol.is_alphabetic() && !is_wall_character(symbol, &Hints::default())
    };
    let has = |part: &str| rows.iter().any(|row| row.text.trim().contains(part));
    (symbols().all(is_drawn) && has(" ") && has(&String::from_iter([digit; 2]))).then_some(digit)
}

/// How the cells of a row are laid out.
enum CellSpacing {
    /// `#S##`
    Packed,
    /// `# S # #`
    EverySecondColumn,
    /// `##S ####`, which makes the cells look square in a terminal.
    Doubled,
    /// `#,S,#,#`, from a spreadsheet.
    Separated(Box<Splitter>),
}

impl CellSpacing {
    fn for_each_cell<E>(
        &self,
        row: &str,
        take: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Packed => characters(row).try_for_each(take),
            Self::EverySecondColumn => characters(row).step_by(2).try_for_each(take),
            Self::Doubled => {
                let halves = Vec::from_iter(characters(row));
                let cells = halves.chunks(2);
                let mut symbols = cells.map(|cell| symbol_of_cell(cell[0], cell.get(1).copied()));
                symbols.try_for_each(take)
            }
            Self::Separated(splitter) => splitter.split(row).iter().try_for_each(take),
        }
    }

    /// The width of `row` in cells, blank ones included.
    fn width(&self, row: &str) -> usize {
        match self {
            Self::Packed => row.chars().count(),
            Self::EverySecondColumn | Self::Doubled => row.chars().count().div_ceil(2),
            Self::Separated(splitter) => splitter.split(row).iter().count(),
        }
    }

    /// The width of `row` in cells, without the blank ones at its end.
    fn trimmed_width(&self, row: &str) -> usize {
        match self {
            Self::Separated(splitter) => splitter.split(row).width(),
            _ => self.width(row.trim_end_matches([' ', '\t'])),
        }
    }
}

/// Detects the layout of the cells. It also takes off the rows' indent, which would shift the blank columns.
fn find_spacing(rows: &mut [Line], notes: &mut Vec<String>) -> CellSpacing {
    for symbol in Delimiter::SYMBOLS {
        let is_cut = |row: &Line| row.is_blank() || row.text.contains(char::from(symbol));
        if !rows.is_empty() && rows.iter().all(is_cut) {
            let splitter = Splitter::new(Delimiter::Symbol(symbol));
            if !rows
                .iter()
                .any(|row| splitter.split(row.text).iter().any(has_several_characters))
            {
                return CellSpacing::Separated(Box::new(splitter));
            }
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

/// The blank lines right before and after the rows that are wide enough to be open rows.
struct BlankRows<'t> {
    above: Vec<Line<'t>>,
    below: Vec<Line<'t>>,
}

impl<'t> BlankRows<'t> {
    fn around(rows: &[Line], lines: &[Line<'t>], spacing: &CellSpacing, size: Size) -> Self {
        let [first, last] = [rows.first(), rows.last()].map(|row| row.map_or(0, |row| row.number));
        let is_open_row =
            |line: &Line| line.is_blank() && spacing.width(line.text) >= size.cols as usize;
        let above = lines.iter().copied().filter(|line| line.number < first);
        let below = lines.iter().copied().filter(|line| line.number > last);
        Self {
            above: above.rev().take_while(is_open_row).collect(),
            below: below.take_while(is_open_row).collect(),
        }
    }

    fn count(&self) -> usize {
        self.above.len() + self.below.len()
    }
}

/// The size with the blank rows, and the blank columns that all rows have. `None` if there are
/// none.
fn size_with_blanks(
    rows: &[Line],
    blank_rows: &BlankRows,
    spacing: &CellSpacing,
    size: Size,
) -> Option<Size> {
    let narrowest = rows.iter().map(|row| spacing.width(row.text)).min()?;
    let width = narrowest.max(size.cols as usize);
    let whole = Size::new(rows.len() + blank_rows.count(), width).ok()?;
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
    fn read(rows: &[Line], spacing: &CellSpacing, size: Size) -> Result<Self, Refusal> {
        let mut cells = Self::default();
        for row in rows {
            cells.add_row(row, spacing, size.cols as usize)?;
        }
        Ok(cells)
    }

    fn add_row(&mut self, row: &Line, spacing: &CellSpacing, width: usize) -> Result<(), Refusal> {
        self.symbols.begin_row(row);
        let row_start = self.symbols.cells.len();
        if let CellSpacing::Packed = spacing {
            self.symbols.push_characters(row.text)?;
        } else {
            spacing.for_each_cell(row.text, |cell| self.symbols.push(cell))?;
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
            let found = self.written[short];
            return Err(rows[short].refuse(format!(
                "this row has {found} cells and others have {}: make them equal",
                size.cols
            )));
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

//! Drawings in Unicode's box-drawing characters.
//!
//! ```text
//! ┌─┬───┐      ┌───┬───┐
//! │ ╵ ╶─┤      │ S │   │
//! └─────┘      │   ╵   │
//!              │     G │
//!              └───────┘
//! ```
//!
//! Each character has arms toward some of its four sides. Vertical arms stand only on the columns of corners, and
//! horizontal arms only on their lines. That gives the lattice, with the places where walls stop.

use gridsweep_base::Refusal;
use gridsweep_solve::grid::Side;

use super::{
    not_a_maze::{check_one_maze, is_mostly},
    sheet::{Ruling, Sheet},
};
use crate::{
    hints::{Hints, Reading},
    line::{Line, without_blank_lines, without_row_quotes},
    margins::Margins,
    maze::{EndConvention, Maze},
    thin_walls::ThinWalls,
};

/// Whether `symbol` has an arm toward `side`. It can be light, heavy, double, rounded, dashed or ASCII.
fn has_arm(symbol: char, side: Side) -> bool {
    let with_that_arm = match side {
        Side::Up => "│┃║┊┆|└┗╚╘╙╰┘┛╝╛╜╯├┣╠╞╟┝┠┤┫╣╡╢┥┨┴┻╩╧╨┷┸┼╋╬╪╫┿╂╵╹",
        Side::Right => "─━═┈┄-┌┏╔╒╓╭└┗╚╘╙╰├┣╠╞╟┝┠┬┳╦╤╥┯┰┴┻╩╧╨┷┸┼╋╬╪╫┿╂╶╺",
        Side::Down => "│┃║┊┆|┌┏╔╒╓╭┐┓╗╕╖╮├┣╠╞╟┝┠┤┫╣╡╢┥┨┬┳╦╤╥┯┰┼╋╬╪╫┿╂╷╻",
        Side::Left => "─━═┈┄-┐┓╗╕╖╮┘┛╝╛╜╯┤┫╣╡╢┥┨┬┳╦╤╥┯┰┴┻╩╧╨┷┸┼╋╬╪╫┿╂╴╸",
    };
    symbol == '+' || with_that_arm.contains(symbol)
}

pub fn is_box(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol)
}

fn has_boxes(line: &Line) -> bool {
    !line.text.is_ascii() && line.text.contains(is_box)
}

pub fn read(lines: &[Line], hints: &Hints) -> Reading<Maze> {
    let first = lines.iter().position(has_boxes)?;
    let last = lines.iter().rposition(has_boxes)?;
    let drawing: Vec<Line> = lines[first..=last].iter().map(without_row_quotes).collect();
    // Horizontal lines alone are rules round a title, and with `--wall ─,│` a character is a cell.
    let is_upright = |symbol| is_box(symbol) && has_arm(symbol, Side::Down);
    let has_uprights = drawing.iter().any(|line| line.text.contains(is_upright));
    if first == last || !has_uprights || hints.walls.iter().any(|wall| wall.contains(is_box)) {
        return None;
    }
    let margins = Margins::around(lines, first, last);
    let maze = read_boxes(&without_blank_lines(&drawing), hints);
    Some(maze.map(|maze| margins.account_for(maze)))
}

fn read_boxes(lines: &[Line], hints: &Hints) -> Result<Maze, Refusal> {
    check_one_maze(lines, has_boxes, |line| is_mostly(line, is_box))?;
    let sheet = Sheet::new(lines, &hints.limits)?;
    let corners = Corners::of(&sheet)?;
    let size = hints.limits.size(corners.rows.cells, corners.cols.cells)?;
    let mut maze = ThinWalls::from_fn(
        size,
        |row, col| corners.has_wall_above(&sheet, row, col),
        |row, col| corners.has_wall_left_of(&sheet, row, col),
    );
    let unclear_ends = add_symbols(&mut maze, &sheet, &corners, hints)?;
    Ok(Maze {
        unclear_ends,
        ..maze.finish(EndConvention::Unknown)
    })
}

struct Corners {
    rows: Ruling,
    cols: Ruling,
}

impl Corners {
    fn of(sheet: &Sheet) -> Result<Self, Refusal> {
        let mut level = Vec::new();
        let mut upright = Vec::new();
        for (y, x, symbol) in sheet.symbols() {
            let [up, down, left, right] =
                [Side::Up, Side::Down, Side::Left, Side::Right].map(|side| has_arm(symbol, side));
            // A half line such as ╵ stops at a corner.
            if left || right || up != down {
                level.push(y);
            }
            if up || down || left != right {
                upright.push(x);
            }
        }
        let (Some(rows), Some(cols)) = (Ruling::through(&level), Ruling::through(&upright)) else {
            return Err(sheet.lines[0].refuse("the drawing has no cell: draw its outer wall"));
        };
        let mut corners = Self { rows, cols };
        while corners.has_broken_side(sheet)
            && let Some(finer) = corners.rows.finer()
        {
            corners.rows = finer;
        }
        Ok(corners)
    }

    /// Whether an inner wall stops half way down a cell. If so, a line of corners with no horizontal wall was missed.
    fn has_broken_side(&self, sheet: &Sheet) -> bool {
        for row in 1..=self.rows.cells as u32 {
            let top = self.rows.line_before(row);
            for col in 2..=self.cols.cells as u32 {
                let x = self.cols.line_before(col);
                let is_wall = |y| has_arm(sheet.at(y, x), Side::Down);
                if (top + 2..top + self.rows.pitch).any(|y| is_wall(y) != is_wall(top + 1)) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a cell has a wall above it. Any characters between the two corners decide, because many programs draw
    /// every corner as a full cross.
    fn has_wall_above(&self, sheet: &Sheet, row: u32, col: u32) -> bool {
        let y = self.rows.line_before(row);
        let x = self.cols.line_before(col);
        let middle = x + self.cols.pitch / 2;
        has_arm(sheet.at(y, middle), Side::Right) && has_arm(sheet.at(y, x + 1), Side::Left)
    }

    fn has_wall_left_of(&self, sheet: &Sheet, row: u32, col: u32) -> bool {
        let y = self.rows.line_before(row);
        let x = self.cols.line_before(col);
        let middle = y + self.rows.pitch / 2;
        has_arm(sheet.at(middle, x), Side::Down) && has_arm(sheet.at(y + 1, x), Side::Up)
    }
}

/// Also returns why the ends are unclear, if a mark stands between two rows.
fn add_symbols(
    maze: &mut ThinWalls,
    sheet: &Sheet,
    corners: &Corners,
    hints: &Hints,
) -> Result<Option<Refusal>, Refusal> {
    let mut unclear_ends = None;
    let last_line = sheet.lines.len() - 1;
    for (y, x, symbol) in sheet.symbols() {
        if Side::ALL.iter().any(|&side| has_arm(symbol, side)) {
            continue;
        }
        if is_box(symbol) {
            let cause = format!("{symbol} is not a wall that is read: draw it with ─ and │");
            return Err(sheet.lines[y].refuse(cause));
        }
        let is_between_rows = corners.rows.pitch == 1 && y != 0 && y != last_line;
        if is_between_rows && hints.marks.is_mark(symbol) {
            unclear_ends = Some(sheet.lines[y].refuse(format!(
                "{symbol} is on a line of corners, so it could be in the row above or below"
            )));
        }
        let row = corners.rows.cell_at(y);
        maze.add_symbol(row, corners.cols.cell_at(x), symbol, &hints.marks);
    }
    Ok(unclear_ends)
}

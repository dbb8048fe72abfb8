//! Wall drawings: lines of posts and walls, with lines of cells between them.
//!
//! ```text
//! +--+  +      o---o---o
//! |S    |      | S   G |
//! +--+--+      o---o---o
//! ```

use std::collections::BTreeSet;

use super::{
    line::{Line, dedent, unquoted, without_blank_lines},
    margins::Margins,
};
use crate::{
    grid::{Grid, Side, Size, Square},
    input::{
        marks::MarkedEnds,
        marks::meaning_of_mark,
        maze::{Format, Maze},
        reader::{Hints, Reading},
        refusal::Refusal,
    },
};

const POSTS: [char; 2] = ['+', 'o'];

fn has_posts(line: &Line) -> bool {
    let text = line.text.trim();
    let is_drawn = |symbol| {
        POSTS.contains(&symbol) || matches!(symbol, '-' | ' ') || meaning_of_mark(symbol).is_some()
    };
    text.len() > 2 && text.starts_with(POSTS) && text.ends_with(POSTS) && text.chars().all(is_drawn)
}

pub fn read(lines: &[Line], hints: &Hints) -> Reading {
    let lines: Vec<Line> = lines.iter().map(unquoted).collect();
    let (first, last) = (
        lines.iter().position(has_posts)?,
        lines.iter().rposition(has_posts)?,
    );
    let is_drawing = lines[first..=last]
        .iter()
        .any(|line| has_posts(line) && line.text.contains('-'))
        && (first < last || lines.iter().any(|line| line.text.contains('|')))
        && !hints.walls.iter().any(|wall| wall == "+" || wall == "-");
    let margins = Margins {
        above: lines[..first].to_vec(),
        below: lines[last + 1..].to_vec(),
    };
    is_drawing.then(|| read_drawing(without_blank_lines(&lines[first..=last]), &margins, hints))
}

fn read_drawing(mut lines: Vec<Line>, margins: &Margins, hints: &Hints) -> Result<Maze, Refusal> {
    let is_cut_off =
        |line: &&Line| line.text.trim_start().starts_with(['|', '+']) || line.text.contains("o--");
    if let Some(line) = margins.above.iter().chain(&margins.below).find(is_cut_off) {
        return Err(
            line.refuse("the drawing is cut off: it must begin and end with a whole line of posts")
        );
    }
    dedent(&mut lines);
    let columns_of = |line: &Line| {
        line.text
            .match_indices(POSTS)
            .map(|(column, _)| column)
            .collect::<Vec<_>>()
    };
    let posts: BTreeSet<usize> = lines
        .iter()
        .filter(|line| has_posts(line))
        .flat_map(columns_of)
        .collect();
    if let Some(line) = lines
        .iter()
        .find(|line| !posts.contains(&0) && !line.is_blank() && !line.text.starts_with(' '))
    {
        return Err(line.refuse("something stands to the left of the drawing: move it into a cell"));
    }
    let pitch = posts.iter().nth(1).copied().unwrap_or(0);
    if pitch < 2
        || posts
            .iter()
            .enumerate()
            .any(|(index, &column)| column != index * pitch)
    {
        let stray = lines
            .iter()
            .find(|line| has_posts(line) && columns_of(line) != columns_of(&lines[0]));
        return Err(stray
            .unwrap_or(&lines[0])
            .refuse("the posts are not evenly spaced: draw one at every corner of every cell"));
    }
    let size = Size::new(
        lines.iter().filter(|line| has_posts(line)).count() - 1,
        posts.len() - 1,
    )?;

    let mut maze = DrawnMaze::new(size, pitch);
    let mut row = 0;
    for (index, line) in lines.iter().enumerate() {
        let mut symbols: Vec<char> = line.text.trim_end().chars().collect();
        if symbols.len() > maze.width() {
            return Err(line.refuse(
                "this line reaches past the drawing's last post: move what is there into a cell",
            ));
        }
        symbols.resize(maze.width(), ' ');
        let drawn = if has_posts(line) {
            row += 1;
            if index > 0 && has_posts(&lines[index - 1]) {
                return Err(line
                    .refuse("a line of cells is missing between two lines of posts: put it back"));
            }
            maze.add_posts(row, &symbols)
        } else {
            maze.add_cells(row, &symbols)
        };
        drawn.map_err(|cause| line.refuse(cause))?;
    }

    let mut notes = margins.notes(size, hints)?;
    if !maze.ignored.is_empty() {
        notes.push(format!(
            "ignored inside cells: {}",
            String::from_iter(maze.ignored)
        ));
    }
    Ok(Maze {
        grid: maze.grid,
        format: Format::ThinWalls {
            gaps: Vec::from_iter(maze.gaps),
        },
        marks: maze.marks,
        notes,
    })
}

struct DrawnMaze {
    grid: Grid,
    /// Characters from one post to the next.
    pitch: usize,
    gaps: BTreeSet<Square>,
    marks: MarkedEnds,
    ignored: BTreeSet<char>,
}

impl DrawnMaze {
    fn new(size: Size, pitch: usize) -> Self {
        Self {
            grid: Grid::board(size),
            pitch,
            gaps: BTreeSet::new(),
            marks: MarkedEnds::default(),
            ignored: BTreeSet::new(),
        }
    }

    fn width(&self) -> usize {
        self.grid.cols() as usize * self.pitch + 1
    }

    /// Reads the line of posts above `row`.
    fn add_posts(&mut self, row: u32, symbols: &[char]) -> Result<(), &'static str> {
        let (row, side) = if row > self.grid.rows() {
            (row - 1, Side::Down)
        } else {
            (row, Side::Up)
        };
        for (col, span) in (1..).zip(symbols.chunks_exact(self.pitch)) {
            let dashes = span[1..].iter().filter(|&&symbol| symbol == '-').count();
            if dashes > 0 && dashes < self.pitch - 1 {
                return Err(
                    "a wall is only partly drawn: fill it with - from post to post, or clear it",
                );
            }
            self.add_side(Square::new(row, col), side, dashes > 0);
            span[1..]
                .iter()
                .filter(|&&symbol| symbol != '-')
                .for_each(|&symbol| self.add_symbol(Square::new(row, col), symbol));
        }
        Ok(())
    }

    fn add_cells(&mut self, row: u32, symbols: &[char]) -> Result<(), &'static str> {
        for (column, &symbol) in symbols.iter().enumerate() {
            let col = (column / self.pitch) as u32 + 1;
            let (col, side) = if col > self.grid.cols() {
                (col - 1, Side::Right)
            } else {
                (col, Side::Left)
            };
            let square = Square::new(row, col);
            match (column % self.pitch == 0, symbol) {
                (true, '|') => self.add_side(square, side, true),
                (true, _) if symbol == ' ' || meaning_of_mark(symbol).is_some() => {
                    self.add_side(square, side, false);
                    self.add_symbol(square, symbol);
                }
                (true, _) => {
                    return Err(
                        "only | or a space can stand under a post: line it up with the posts above",
                    );
                }
                (false, '|') => return Err("a | stands between two posts: line it up with one"),
                (false, _) => self.add_symbol(square, symbol),
            }
        }
        Ok(())
    }

    fn add_side(&mut self, square: Square, side: Side, is_wall: bool) {
        if is_wall {
            self.grid.add_thin_wall(square, side);
        } else if !self.grid.size().contains(square.shifted(side.shift())) {
            self.gaps.insert(square);
        }
    }

    fn add_symbol(&mut self, square: Square, symbol: char) {
        match meaning_of_mark(symbol) {
            Some(role) => self.marks.add(role, square),
            None => self.ignored.extend((symbol != ' ').then_some(symbol)),
        }
    }
}

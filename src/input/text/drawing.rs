//! Wall drawings: lines of posts and walls, with lines of cells between them.
//!
//! ```text
//! +--+  +      o---o---o
//! |S    |      | S   G |
//! +--+--+      o---o---o
//! ```
//!
//! The drawing reaches from the first line of posts to the last. The posts must be evenly spaced,
//! so that a character's column says which cell or wall it belongs to. The maze begins as an open
//! board, and each line adds its walls and marks.

use std::collections::BTreeSet;

use super::{
    line::{Line, check_decoded, dedent, unquoted, without_blank_lines},
    margins::Margins,
};
use crate::{
    grid::{Grid, Side, Size, Square},
    input::{
        marks::{MarkedEnds, is_mark, meaning_of_mark},
        maze::{Maze, MazeFormat},
        reader::{Hints, Reading},
        refusal::Refusal,
    },
};

const POSTS: [char; 2] = ['+', 'o'];

pub fn read(lines: &[Line], hints: &Hints) -> Reading {
    let lines: Vec<Line> = lines.iter().map(unquoted).collect();
    let first = lines.iter().position(has_posts)?;
    let last = lines.iter().rposition(has_posts)?;
    let drawing = &lines[first..=last];

    let has_wall = drawing
        .iter()
        .any(|line| has_posts(line) && line.text.contains('-'));
    // One `+----+` with no `|` anywhere is only a rule under a title.
    let has_cells = first < last || lines.iter().any(|line| line.text.contains('|'));
    // With `--wall +,-` the user asks for a picture, with a character a cell.
    let is_picture = hints.walls.iter().any(|wall| wall == "+" || wall == "-");
    if !has_wall || !has_cells || is_picture {
        return None;
    }
    let margins = Margins {
        above: lines[..first].to_vec(),
        below: lines[last + 1..].to_vec(),
    };
    Some(read_drawing(without_blank_lines(drawing), &margins, hints))
}

/// Whether it is a line of posts, such as `+--+  +`. A mark can stand in a gap.
fn has_posts(line: &Line) -> bool {
    let text = line.text.trim();
    let is_drawn =
        |symbol| POSTS.contains(&symbol) || matches!(symbol, '-' | ' ') || is_mark(symbol);
    text.len() > 2 && text.starts_with(POSTS) && text.ends_with(POSTS) && text.chars().all(is_drawn)
}

fn read_drawing(mut lines: Vec<Line>, margins: &Margins, hints: &Hints) -> Result<Maze, Refusal> {
    check_decoded(&lines)?;
    check_not_cut_off(margins)?;
    dedent(&mut lines);
    let posts = post_columns(&lines);
    check_left_edge(&lines, &posts)?;
    let pitch = even_pitch(&lines, &posts)?;
    let lines_of_posts = lines.iter().filter(|line| has_posts(line)).count();
    let size = hints.limits.size(lines_of_posts - 1, posts.len() - 1)?;

    let mut maze = DrawnMaze::new(size, pitch);
    maze.add_lines(&lines)?;
    let notes = margins.notes(size, hints)?;
    Ok(maze.finish(notes))
}

/// Refuses a piece of the drawing that lies outside its first and last lines of posts.
fn check_not_cut_off(margins: &Margins) -> Result<(), Refusal> {
    for line in margins.above.iter().chain(&margins.below) {
        // A title can begin with an `o`, so that post needs a wall after it.
        if line.text.trim_start().starts_with(['|', '+']) || line.text.contains("o--") {
            // A line of posts is not known as one if some of it is undecodable.
            check_decoded(&[*line])?;
            return Err(line.refuse(
                "the drawing is cut off: it must begin and end with a whole line of posts",
            ));
        }
    }
    Ok(())
}

/// The columns, from 0, in which any line has a post.
fn post_columns(lines: &[Line]) -> BTreeSet<usize> {
    let lines_of_posts = lines.iter().filter(|line| has_posts(line));
    lines_of_posts.flat_map(posts_in).collect()
}

fn posts_in(line: &Line) -> Vec<usize> {
    let posts = line.text.match_indices(POSTS);
    posts.map(|(column, _)| column).collect()
}

/// The indent is gone, so if no post is in the first column, something else is: `-> |  |`.
fn check_left_edge(lines: &[Line], posts: &BTreeSet<usize>) -> Result<(), Refusal> {
    if posts.contains(&0) {
        return Ok(());
    }
    for line in lines {
        if !line.is_blank() && !line.text.starts_with(' ') {
            let cause = "something stands to the left of the drawing: move it into a cell";
            return Err(line.refuse(cause));
        }
    }
    Ok(())
}

/// The number of characters from one post to the next, which must be the same everywhere.
fn even_pitch(lines: &[Line], posts: &BTreeSet<usize>) -> Result<usize, Refusal> {
    let pitch = posts.iter().nth(1).copied().unwrap_or(0);
    let is_even = posts
        .iter()
        .enumerate()
        .all(|(index, &column)| column == index * pitch);
    if pitch >= 2 && is_even {
        return Ok(pitch);
    }
    let top = &lines[0];
    let top_posts = posts_in(top);
    let at_fault = lines
        .iter()
        .find(|line| has_posts(line) && posts_in(line) != top_posts)
        .unwrap_or(top);
    Err(at_fault.refuse("the posts are not evenly spaced: draw one at every corner of every cell"))
}

/// As much of the maze as has been read.
struct DrawnMaze {
    grid: Grid,
    /// Characters from one post to the next.
    pitch: usize,
    /// The squares at a gap in the outer wall.
    gaps: BTreeSet<Square>,
    marks: MarkedEnds,
    /// The symbols inside cells that are no marks, such as those of a drawn route.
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

    fn add_lines(&mut self, lines: &[Line]) -> Result<(), Refusal> {
        // Each line of posts begins a row, which can be several lines high.
        let mut row = 0;
        let mut follows_posts = false;
        for line in lines {
            let symbols = self.padded(line)?;
            let is_posts = has_posts(line);
            let added = if !is_posts {
                self.add_cells(row, &symbols)
            } else if follows_posts {
                Err("a line of cells is missing between two lines of posts: put it back")
            } else {
                row += 1;
                self.add_posts(row, &symbols)
            };
            added.map_err(|cause| line.refuse(cause))?;
            follows_posts = is_posts;
        }
        Ok(())
    }

    /// The line's characters, with spaces added as far as the last post.
    fn padded(&self, line: &Line) -> Result<Vec<char>, Refusal> {
        let width = self.grid.cols() as usize * self.pitch + 1;
        let mut symbols: Vec<char> = line.text.trim_end().chars().collect();
        if symbols.len() > width {
            return Err(line.refuse(
                "this line reaches past the drawing's last post: move what is there into a cell",
            ));
        }
        symbols.resize(width, ' ');
        Ok(symbols)
    }

    /// Reads the line of posts above `row`.
    fn add_posts(&mut self, row: u32, symbols: &[char]) -> Result<(), &'static str> {
        // The last line has no row under it, and is the bottom of the row above.
        let (row, side) = if row > self.grid.rows() {
            (row - 1, Side::Down)
        } else {
            (row, Side::Up)
        };
        for (col, span) in (1..).zip(symbols.chunks_exact(self.pitch)) {
            let square = Square::new(row, col);
            let between_posts = &span[1..];
            let dashes = between_posts.iter().filter(|&&symbol| symbol == '-');
            match dashes.count() {
                0 => {
                    self.add_opening(square, side);
                    for &symbol in between_posts {
                        self.add_symbol(square, symbol);
                    }
                }
                count if count == between_posts.len() => self.grid.add_thin_wall(square, side),
                _ => {
                    return Err("a wall is only partly drawn: \
                                fill it with - from post to post, or clear it");
                }
            }
        }
        Ok(())
    }

    /// Reads a line of the cells of `row`, and the walls between them.
    fn add_cells(&mut self, row: u32, symbols: &[char]) -> Result<(), &'static str> {
        for (column, &symbol) in symbols.iter().enumerate() {
            let col = (column / self.pitch) as u32 + 1;
            // The last character has no cell after it, and is the right side of the cell before.
            let (square, side) = if col > self.grid.cols() {
                (Square::new(row, col - 1), Side::Right)
            } else {
                (Square::new(row, col), Side::Left)
            };
            let is_under_post = column % self.pitch == 0;
            if !is_under_post {
                if symbol == '|' {
                    return Err("a | stands between two posts: line it up with one");
                }
                self.add_symbol(square, symbol);
            } else if symbol == '|' {
                self.grid.add_thin_wall(square, side);
            } else if symbol == ' ' || is_mark(symbol) {
                self.add_opening(square, side);
                self.add_symbol(square, symbol);
            } else {
                return Err("only | or a space can stand under a post: \
                            line it up with the posts above");
            }
        }
        Ok(())
    }

    /// A side without a wall, which is a gap if it is on the outside.
    fn add_opening(&mut self, square: Square, side: Side) {
        if !self.grid.size().contains(square.shifted(side.shift())) {
            self.gaps.insert(square);
        }
    }

    fn add_symbol(&mut self, square: Square, symbol: char) {
        if let Some(meaning) = meaning_of_mark(symbol) {
            self.marks.add(meaning, square);
        } else if symbol != ' ' {
            self.ignored.insert(symbol);
        }
    }

    fn finish(self, mut notes: Vec<String>) -> Maze {
        if !self.ignored.is_empty() {
            let ignored = String::from_iter(self.ignored);
            notes.push(format!("ignored inside cells: {ignored}"));
        }
        Maze {
            grid: self.grid.into(),
            format: MazeFormat::ThinWalls {
                gaps: Vec::from_iter(self.gaps),
            },
            marks: self.marks,
            notes,
        }
    }
}

//! Wall drawings: lines of posts and walls, with lines of cells between them.
//!
//! ```text
//! +--+  +      o---o---o
//! |S    |      | S   G |
//! +--+--+      o---o---o
//! ```
//!
//! The drawing reaches from the first line of posts to the last. The columns of the posts say which
//! cell or wall each character belongs to.

use std::collections::BTreeSet;

use gridsweep_base::Refusal;
use gridsweep_solve::grid::Size;

use super::not_a_maze::{check_one_maze, is_mostly, several_mazes};
use crate::{
    hints::{Hints, Reading},
    line::{Line, check_decoded, check_no_tabs, dedent, without_blank_lines, without_row_quotes},
    margins::Margins,
    maze::{EndConvention, Maze, NamedMarks},
    thin_walls::ThinWalls,
};

const POSTS: [char; 2] = ['+', 'o'];

pub fn read(lines: &[Line], hints: &Hints) -> Reading<Maze> {
    let has_posts = |line: &Line| has_posts(line, &hints.marks);
    let lines: Vec<Line> = lines.iter().map(without_row_quotes).collect();
    let first = lines.iter().position(has_posts)?;
    let last = lines.iter().rposition(has_posts)?;
    let drawing = &lines[first..=last];

    let has_wall = drawing
        .iter()
        .any(|line| has_posts(line) && line.text.contains('-'));
    // One `+----+` with no `|` anywhere is only a rule under a title.
    let has_cells = first < last || lines.iter().any(|line| line.text.contains('|'));
    // With `--wall +,-` the user asks for a picture, with a character a cell.
    let is_picture = hints.names_wall("+") || hints.names_wall("-");
    if !has_wall || !has_cells || is_picture {
        return None;
    }
    let margins = Margins::around(&lines, first, last);
    Some(read_drawing(without_blank_lines(drawing), &margins, hints))
}

/// Whether `line` is a line of posts, such as `+--+  +`. A mark can stand in a gap.
fn has_posts(line: &Line, marks: &NamedMarks) -> bool {
    let text = line.text.trim();
    let is_drawn =
        |symbol| POSTS.contains(&symbol) || matches!(symbol, '-' | ' ') || marks.is_mark(symbol);
    text.len() > 2 && text.starts_with(POSTS) && text.ends_with(POSTS) && text.chars().all(is_drawn)
}

fn read_drawing(mut lines: Vec<Line>, margins: &Margins, hints: &Hints) -> Result<Maze, Refusal> {
    let has_posts = |line: &Line| has_posts(line, &hints.marks);
    check_decoded(&lines)?;
    check_not_cut_off(margins)?;
    let is_row = |line: &Line| has_posts(line) || line.text.contains('|');
    check_one_maze(&lines, is_row, is_outer_wall)?;
    dedent(&mut lines);
    check_no_tabs(&lines)?;
    let lines_of_posts: Vec<Line> = lines.iter().copied().filter(has_posts).collect();
    let posts: BTreeSet<usize> = lines_of_posts.iter().flat_map(posts_in).collect();
    check_left_edge(&lines, &posts)?;
    let posts = Vec::from_iter(posts);
    check_spacing(&lines_of_posts, &posts)?;
    let size = hints
        .limits
        .size(lines_of_posts.len() - 1, posts.len() - 1)?;

    let mut drawn = DrawingReader {
        maze: ThinWalls::new(size),
        posts,
        marks: &hints.marks,
    };
    drawn.add_lines(&lines)?;
    Ok(margins.account_for(drawn.maze.finish(convention_of(&lines[0], size))))
}

fn is_outer_wall(line: &Line) -> bool {
    is_mostly(line, |symbol| symbol == '-' || POSTS.contains(&symbol))
}

/// Guesses whether a drawing is a micromouse maze. Contests use 16x16 or 32x32, and their files have `o` for posts.
fn convention_of(top: &Line, size: Size) -> EndConvention {
    let is_square = size.rows == size.cols;
    if top.text.starts_with('o') || (is_square && matches!(size.rows, 16 | 32)) {
        EndConvention::Micromouse
    } else if is_square {
        EndConvention::PerhapsMicromouse
    } else {
        EndConvention::Unknown
    }
}

/// Refuses a piece of the drawing that lies outside its first and last lines of posts.
fn check_not_cut_off(margins: &Margins) -> Result<(), Refusal> {
    for line in margins.above.iter().chain(&margins.below) {
        // A title can begin with an `o`, so that post needs a wall after it.
        if line.text.trim_start().starts_with(['|', '+']) || line.text.contains("o--") {
            // A line of posts is not recognised if some of it is undecodable.
            check_decoded(&[*line])?;
            return Err(line.refuse(
                "the drawing is cut off: it must begin and end with a whole line of posts",
            ));
        }
    }
    Ok(())
}

/// The columns of a line's posts, from 0.
fn posts_in(line: &Line) -> Vec<usize> {
    let mut posts = Vec::new();
    for (column, symbol) in line.text.chars().enumerate() {
        if POSTS.contains(&symbol) {
            posts.push(column);
        }
    }
    posts
}

/// Refuses text to the left of the drawing, as in `-> |  |`. The indent is gone, so column 0 should have a post.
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

/// Refuses posts that are out of line. Evenly spaced posts can be left out of a straight wall. Uneven ones must all be
/// drawn, or one that has slipped would make a column of its own.
fn check_spacing(lines_of_posts: &[Line], posts: &[usize]) -> Result<(), Refusal> {
    let widths: Vec<usize> = posts.array_windows().map(|[a, b]| b - a).collect();
    let is_even = widths.iter().all(|&width| width == widths[0]);
    let top = &lines_of_posts[0];
    let top_posts = posts_in(top);
    let differing = lines_of_posts
        .iter()
        .find(|line| posts_in(line) != top_posts);
    if widths.contains(&1) || (!is_even && differing.is_some()) {
        let cause = "the posts are not in line: draw one at every corner of every cell";
        return Err(differing.unwrap_or(top).refuse(cause));
    }
    Ok(())
}

/// As much of the maze as has been read.
struct DrawingReader<'m> {
    maze: ThinWalls,
    /// The columns of the posts, from 0.
    posts: Vec<usize>,
    marks: &'m NamedMarks,
}

impl DrawingReader<'_> {
    fn add_lines(&mut self, lines: &[Line]) -> Result<(), Refusal> {
        // Each line of posts begins a row, which can be several lines high.
        let mut row = 0;
        let mut posts_above = None;
        for line in lines {
            let is_posts = has_posts(line, self.marks);
            match posts_above {
                _ if !is_posts => self.add_cells(row, line)?,
                Some(above) if row > 1 && is_outer_wall(above) && is_outer_wall(line) => {
                    return Err(several_mazes(line));
                }
                Some(_) => {
                    let cause =
                        "a line of cells is missing between two lines of posts: put it back";
                    return Err(line.refuse(cause));
                }
                None => {
                    row += 1;
                    self.add_posts(row, line)?;
                }
            }
            posts_above = is_posts.then_some(line);
        }
        Ok(())
    }

    /// The line's characters, with spaces added as far as the last post.
    fn padded(&self, line: &Line) -> Result<Vec<char>, Refusal> {
        let width = self.posts[self.posts.len() - 1] + 1;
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
    fn add_posts(&mut self, row: u32, line: &Line) -> Result<(), Refusal> {
        let symbols = self.padded(line)?;
        for (col, &[left, right]) in (1..).zip(self.posts.array_windows()) {
            let between_posts = &symbols[left + 1..right];
            let dashes = between_posts
                .iter()
                .filter(|&&symbol| symbol == '-')
                .count();
            if dashes == 0 {
                for &symbol in between_posts {
                    self.maze.add_symbol(row, col, symbol, self.marks);
                }
            } else if dashes < between_posts.len() {
                return Err(line.refuse(
                    "a wall is only partly drawn: fill it with - from post to post, or clear it",
                ));
            }
            self.maze.set_above(row, col, dashes > 0);
        }
        Ok(())
    }

    /// Reads a line of the cells of `row`, and the walls between them.
    fn add_cells(&mut self, row: u32, line: &Line) -> Result<(), Refusal> {
        let symbols = self.padded(line)?;
        let mut col = 0;
        for (column, &symbol) in symbols.iter().enumerate() {
            if self.posts[col as usize] == column {
                col += 1;
                if !matches!(symbol, '|' | ' ') && !self.marks.is_mark(symbol) {
                    return Err(line.refuse(
                        "only | or a space can stand under a post: line it up with the posts above",
                    ));
                }
                self.maze.set_left_of(row, col, symbol == '|');
            } else if symbol == '|' {
                return Err(line.refuse("a | stands between two posts: line it up with one"));
            }
            if symbol != '|' {
                self.maze.add_symbol(row, col, symbol, self.marks);
            }
        }
        Ok(())
    }
}

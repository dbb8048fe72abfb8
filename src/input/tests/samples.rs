//! Three small mazes, and short ways to read a file that should or should not be refused.

use crate::{
    grid::Square,
    input::{Hints, Maze, read},
};

pub const MATRIX: &str = "1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 1 1 0 1\n";
pub const PICTURE: &str = "# ###\n#   #\n### #\n### #\n";
pub const DRAWING: &str = "+--+--+--+\n|S    |  |\n+--+  +  +\n|       G|\n+--+--+--+\n";

pub fn maze(text: impl AsRef<[u8]>) -> Maze {
    let bytes = text.as_ref();
    read(bytes, &Hints::default())
        .unwrap_or_else(|refusal| panic!("{refusal}: {:?}", String::from_utf8_lossy(bytes)))
}

pub fn refusal(text: impl AsRef<[u8]>) -> String {
    read(text.as_ref(), &Hints::default())
        .expect_err("it should be refused")
        .to_string()
}

pub fn ends(maze: &Maze) -> (Vec<Square>, Vec<Square>) {
    let starts = maze.default_starts(&mut Vec::new()).unwrap();
    let goal = maze.default_goal(&starts, &mut Vec::new()).unwrap();
    (starts, goal.squares)
}

pub fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

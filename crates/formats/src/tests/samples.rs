//! Three small mazes, and short ways to read a file that should or should not be refused.

use gridsweep_base::{Change, Remedy};
use gridsweep_solve::grid::Square;

use crate::{Hints, Maze, read};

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

/// The hints with the changes of a remedy.
pub fn hints_after(remedy: &Remedy, mut hints: Hints) -> Hints {
    let layout = &mut hints.layout;
    for change in remedy.changes() {
        match change {
            Change::Give("skip", values) => layout.skip = values[0].parse().ok(),
            Change::Give("read-as", values) => layout.format = values[0].parse().ok(),
            Change::Give("columns", values) => {
                layout.columns =
                    Vec::from_iter(values[0].split(',').map(|column| column.parse().unwrap()));
            }
            Change::Give("wall", walls) => hints.walls.clone_from(walls),
            other => panic!("{other:?} is not about the layout"),
        }
    }
    hints
}

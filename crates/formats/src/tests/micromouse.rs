//! `.maz` and `.num` files.

use gridsweep_solve::grid::{Side, Square};

use super::{
    samples::{ends, maze, refusal},
    writers,
};

/// N, E, S and W of a 16x16 maze: the outer wall, and one more to the east of the bottom left cell.
fn walls(x: u8, y: u8) -> [u8; 4] {
    let north = y == 15;
    let east = x == 15 || (x, y) == (0, 0);
    let south = y == 0;
    let west = x == 0 || (x, y) == (1, 0);
    [north, east, south, west].map(u8::from)
}

#[test]
fn the_micromouse_formats_agree_with_a_drawing() {
    let mut maz = Vec::new();
    let mut num = String::new();
    for x in 0..16 {
        for y in 0..16 {
            let [n, e, s, w] = walls(x, y);
            maz.push(n + 2 * e + 4 * s + 8 * w);
            num += &format!("{x} {y} {n} {e} {s} {w}\n");
        }
    }
    let at = Square::new;
    let grid = maze(&maz).grid;
    assert!(grid.has_thin_wall(at(16, 1), Side::Right));
    assert_eq!(maze(&num).grid, grid);
    assert_eq!(maze(writers::drawing(&grid)).grid, grid);

    let centre = vec![at(8, 8), at(8, 9), at(9, 8), at(9, 9)];
    assert_eq!(ends(&maze(&num)), (vec![at(16, 1)], centre));

    // Only the cell to the east still lists the inner wall.
    maz[0] ^= Side::Right.bit();
    assert!(refusal(&maz).contains("disagree"));
    let without_last_line = num.strip_suffix("15 15 1 1 0 0\n").unwrap();
    assert!(refusal(without_last_line).contains("255 cells"));
}

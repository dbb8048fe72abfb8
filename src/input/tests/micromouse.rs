//! `.maz` and `.num` files.

use super::{
    samples::{ends, maze, refusal},
    writers,
};
use crate::grid::Square;

#[test]
fn the_micromouse_formats_agree_with_a_drawing() {
    // The outer wall, and one more to the east of the bottom left cell.
    let walls = |x: u8, y: u8| {
        [
            y == 15,
            x == 15 || (x, y) == (0, 0),
            y == 0,
            x == 0 || (x, y) == (1, 0),
        ]
        .map(u8::from)
    };
    let cells = || (0..16).flat_map(|x| (0..16).map(move |y| (x, y, walls(x, y))));
    let mut maz: Vec<u8> = cells()
        .map(|(_, _, [n, e, s, w])| n + 2 * e + 4 * s + 8 * w)
        .collect();
    let num: String = cells()
        .map(|(x, y, [n, e, s, w])| format!("{x} {y} {n} {e} {s} {w}\n"))
        .collect();
    assert!(
        maze(&maz)
            .grid
            .has_thin_wall(Square::new(16, 1), crate::grid::Side::Right)
    );
    assert_eq!(maze(&num).grid, maze(&maz).grid);
    assert_eq!(
        maze(writers::drawing(&maze(&maz).grid)).grid,
        maze(&maz).grid
    );
    assert_eq!(
        ends(&maze(&num)),
        (
            vec![Square::new(16, 1)],
            [(8, 8), (8, 9), (9, 8), (9, 9)]
                .map(|(row, col)| Square::new(row, col))
                .into()
        )
    );
    maz[0] ^= 2;
    assert!(refusal(&maz).contains("disagree"));
    assert!(refusal(&num[..num.len() - 14]).contains("255 cells"));
}

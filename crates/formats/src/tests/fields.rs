//! Images of obstacles that have no outer wall.

use gridsweep_solve::grid::{Grid, Size, Square};
use image::ImageFormat;

use super::{
    images::{painted, remedied, tiles},
    painter::{Treatment, save},
    samples::{ends, maze},
    writers,
};
use crate::Hints;

#[test]
fn a_field_of_obstacles_reaches_as_far_as_its_coloured_ends() {
    for rows in [
        ["S..#.", ".#...", ".....", "#.#..", "....G"],
        ["S....", "#....", ".....", ".##.#", "....G"],
        ["S.##.", "..#..", ".....", "..#.#", ".#..G"],
    ] {
        for margin in [0, 13] {
            let read = maze(painted(&rows, 20, margin));
            assert_eq!(read.grid, maze(rows.join("\n")).grid, "{rows:?} {margin}");
            let corners = (vec![Square::new(1, 1)], vec![Square::new(5, 5)]);
            assert_eq!(ends(&read), corners, "{rows:?} {margin}");
        }
    }
}

const FIELD: [&str; 7] = [
    "........", "..##....", ".S.#..G.", "...#....", "...#....", "........", "........",
];

#[test]
fn a_field_of_whole_cells_keeps_the_way_round_its_obstacles() {
    for side in [1, 20] {
        let read = maze(painted(&FIELD, side, 0));
        assert_eq!(read.grid, maze(FIELD.join("\n")).grid, "{side}");
    }
}

#[test]
fn a_field_ends_with_its_ruled_lines_or_coloured_floor() {
    for (margin, is_ruled) in [(20, true), (27, true), (40, false), (7, false)] {
        let mut image = tiles(&FIELD, 20, margin);
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let is_inside =
                (margin..margin + 160).contains(&x) && (margin..margin + 140).contains(&y);
            let is_line = |at: u32| [0, 19].contains(&((at - margin) % 20));
            if is_inside && pixel.0 == [255; 3] && (!is_ruled || is_line(x) || is_line(y)) {
                pixel.0 = if is_ruled { [230; 3] } else { [255, 250, 205] };
            }
        }
        let read = maze(save(&image, Treatment::None));
        assert_eq!(read.grid, maze(FIELD.join("\n")).grid, "{margin}");
    }
}

#[test]
fn a_blank_that_could_be_a_margin_or_floor_is_refused() {
    let cropped = [".##...", "S.#..G", "..#...", "..#..."];
    for (side, margin) in [(20, 20), (20, 27), (1, 1)] {
        let file = painted(&cropped, side, margin);
        let grids = remedied(&file, &Hints::default(), "a margin or floor");
        let both = [cropped.join("\n"), FIELD[..6].join("\n")].map(|text| maze(text).grid);
        assert_eq!(grids, both, "{side} {margin}");
    }
}

#[test]
fn a_sparse_field_of_single_pixels_is_read() {
    let mut rng = fastrand::Rng::with_seed(1);
    let field = Grid::from_fn(Size::new(50, 60).unwrap(), |square| {
        square != Square::new(1, 9) && rng.f64() > 0.02
    });
    assert_eq!(*maze(writers::image(&field, ImageFormat::Png)).grid, field);
}

#[test]
fn a_cluster_of_obstacles_is_not_taken_for_the_whole_of_a_coloured_field() {
    let rows = [
        "S.............",
        "..............",
        "..............",
        "...########...",
        "...#......#...",
        "...#..#...#...",
        "...#...#......",
        "...########...",
        "..............",
        "..............",
        ".............G",
    ];
    let mut image = tiles(&rows, 20, 7);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        if (7..287).contains(&x) && (7..227).contains(&y) && pixel.0 == [255; 3] {
            pixel.0 = [255, 250, 205];
        }
    }
    let read = maze(save(&image, Treatment::None));
    assert_eq!(read.grid, maze(rows.join("\n")).grid);
}

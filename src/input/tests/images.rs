//! Images in each format.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use super::{
    samples::{MATRIX, ends, maze, refusal},
    writers,
};
use crate::{
    grid::{Grid, Size, Square},
    input::maze::Oddity,
};

#[test]
fn images_lose_their_margin_and_are_refused_if_cut_off() {
    let inner = maze(MATRIX).grid;
    let framed = Grid::from_fn(Size::new(8, 9).unwrap(), |at| {
        !inner.size().contains(at.shifted((-2, -2))) || inner.is_open(at.shifted((-2, -2)))
    });
    for format in [
        ImageFormat::Png,
        ImageFormat::Bmp,
        ImageFormat::Gif,
        ImageFormat::Jpeg,
    ] {
        let bytes = writers::image(&framed, format);
        assert_eq!(maze(&bytes).grid, inner, "{format:?}");
        assert!(
            refusal(&bytes[..bytes.len() * 2 / 3]).contains("cut off"),
            "{format:?}"
        );
    }
}

/// A PNG with a square of `side` pixels for each character: `#` is black, `S` green and `G` red.
fn painted(rows: &[impl AsRef<str>], side: u32, margin: u32) -> Vec<u8> {
    let symbol_at = |y: u32, x: u32| {
        let row = rows.get((y.checked_sub(margin)? / side) as usize)?;
        row.as_ref()
            .chars()
            .nth((x.checked_sub(margin)? / side) as usize)
    };
    let width = rows[0].as_ref().len() as u32 * side + 2 * margin;
    let height = rows.len() as u32 * side + 2 * margin;
    let image = RgbImage::from_fn(width, height, |x, y| match symbol_at(y, x) {
        Some('#') => Rgb([0, 0, 0]),
        Some('S') => Rgb([0, 128, 0]),
        Some('G') => Rgb([255, 0, 0]),
        _ => Rgb([255, 255, 255]),
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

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

#[test]
fn a_second_maze_in_an_image_is_reported() {
    let rows = [
        "#.#####", "#.....#", "###.#.#", "#...#.#", "#.###.#", "#...#.#", "#####.#",
    ];
    assert_eq!(maze(painted(&rows, 10, 10)).oddities, []);
    let twice = rows.map(|row| format!("{row}..{row}"));
    let read = maze(painted(&twice, 10, 10));
    assert_eq!(read.grid.size(), Size::new(7, 7).unwrap());
    assert_eq!(read.oddities, [Oddity::SecondMaze]);
}

//! Images in each format.

use image::ImageFormat;

use super::{
    samples::{MATRIX, maze, refusal},
    writers,
};
use crate::grid::{Grid, Size};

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

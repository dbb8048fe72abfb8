//! Images, with a pixel a cell and dark for wall.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{Format, Hints, Maze, Reading, Refusal, maze::Marks};
use crate::grid::{Grid, Size, Square};

/// No format here packs more pixels than this into a byte, so a header that claims more is not believed.
const MOST_PIXELS_A_BYTE: usize = 10_000;

pub fn read(bytes: &[u8], hints: &Hints) -> Reading {
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled)?;
    // Text can begin with a BMP's two letters.
    bytes.contains(&0).then(|| read_image(bytes, format, hints))
}

fn read_image(bytes: &[u8], format: ImageFormat, hints: &Hints) -> Result<Maze, Refusal> {
    let damaged = |error: ImageError| {
        format!(
            "the image is damaged or cut off ({}): save it again",
            error.to_string().trim()
        )
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(damaged)?;
    let size = Size::new(
        decoder.dimensions().1 as usize,
        decoder.dimensions().0 as usize,
    )?;
    // The JPEG decoder fills in what is missing without a word.
    let lacks_end = format == ImageFormat::Jpeg
        && !bytes
            .rsplit(|&byte| byte == 0xFF)
            .take(64)
            .any(|after| after.first() == Some(&0xD9));
    if lacks_end || size.area() / MOST_PIXELS_A_BYTE > bytes.len() {
        return Err(format!(
            "the image is cut off, with too few bytes for {size} pixels: save it again"
        )
        .into());
    }
    let pixels = DynamicImage::from_decoder(decoder)
        .map_err(damaged)?
        .into_luma_alpha8();

    let mut greys = 0;
    let grid = Grid::from_fn(size, |square| {
        let [luma, alpha] = pixels
            .get_pixel(square.col - 1, square.row - 1)
            .0
            .map(u32::from);
        let on_white = 255 - (255 - luma) * alpha / 255;
        greys += usize::from((64..192).contains(&on_white));
        on_white >= 128
    });
    let mut notes = vec!["a pixel is a cell, and dark is wall".to_string()];
    notes.extend(
        (greys > 0)
            .then(|| format!("{greys} grey or coloured pixels are split at half brightness")),
    );
    let grid = crop_margin(grid, hints, &mut notes)?;
    Ok(Maze {
        grid,
        format: Format::Image,
        marks: Marks::default(),
        notes,
    })
}

/// Cuts off a light margin, through which every route would otherwise run round the maze.
fn crop_margin(grid: Grid, hints: &Hints, notes: &mut Vec<String>) -> Result<Grid, Refusal> {
    if !grid.size().border().all(|square| grid.is_open(square)) {
        return Ok(grid);
    }
    let walls = grid
        .size()
        .squares()
        .filter(|&square| !grid.is_open(square));
    let widen = |(least, most): (Square, Square), (at, _): (Square, Square)| {
        (
            Square::new(least.row.min(at.row), least.col.min(at.col)),
            Square::new(at.row, most.col.max(at.col)),
        )
    };
    let Some((least, most)) = walls.map(|at| (at, at)).reduce(widen) else {
        return Ok(grid);
    };
    if hints.squares_typed {
        return Err(
            "it has a light margin, so typed squares could count from either edge: crop the margin"
                .into(),
        );
    }
    notes.push(format!(
        "the light margin is cropped: square 1,1 is pixel {least}"
    ));
    let size = Size {
        rows: most.row - least.row + 1,
        cols: most.col - least.col + 1,
    };
    Ok(Grid::from_fn(size, |at| {
        grid.is_open(Square::new(at.row + least.row - 1, at.col + least.col - 1))
    }))
}

//! Images, with a pixel a cell and dark for wall.

mod margin;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use self::margin::crop_margin;
use super::{
    marks::MarkedEnds,
    maze::{Format, Maze},
    reader::{Hints, Reading},
    refusal::Refusal,
};
use crate::grid::{Grid, Size};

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
        marks: MarkedEnds::default(),
        notes,
    })
}

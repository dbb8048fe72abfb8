//! Draws a maze as programs do, and then resizes or compresses the image as people do.

use std::io::Cursor;

use gridsweep_solve::grid::{Grid, Square};
use image::{
    ImageFormat, Rgb, RgbImage,
    codecs::jpeg::JpegEncoder,
    imageops::{self, FilterType},
};

/// A grid of an odd size is drawn with its even rows and columns as corridors, and the odd ones as walls.
#[derive(Clone, Debug)]
pub struct PaintStyle {
    /// The height and the width of a corridor, and of a wall.
    pub corridor: [u32; 2],
    pub wall: [u32; 2],
    /// The margins above, to the right, below and to the left.
    pub margins: [u32; 4],
    pub floor_colour: [u8; 3],
    pub wall_colour: [u8; 3],
}

#[derive(Clone, Copy, Debug)]
pub enum Treatment {
    None,
    Resized(f64, FilterType),
    /// Saved as JPEG with this quality.
    Jpeg(u8),
}

impl PaintStyle {
    /// For each pixel along one side, the number of the row or column that it shows, or 0 in a margin.
    fn cells(&self, axis: usize, count: u32, before: u32, after: u32) -> Vec<u32> {
        let mut cells = vec![0; before as usize];
        for cell in 1..=count {
            let width = if cell % 2 == 0 {
                self.corridor[axis]
            } else {
                self.wall[axis]
            };
            cells.extend((0..width).map(|_| cell));
        }
        cells.extend((0..after).map(|_| 0));
        cells
    }

    pub fn paint(&self, grid: &Grid) -> RgbImage {
        let [above, right, below, left] = self.margins;
        let rows = self.cells(0, grid.rows(), above, below);
        let cols = self.cells(1, grid.cols(), left, right);
        RgbImage::from_fn(cols.len() as u32, rows.len() as u32, |x, y| {
            let square = Square::new(rows[y as usize], cols[x as usize]);
            let is_wall = grid.size().contains(square) && !grid.is_open(square);
            Rgb(if is_wall {
                self.wall_colour
            } else {
                self.floor_colour
            })
        })
    }
}

pub fn save(image: &RgbImage, treatment: Treatment) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    match treatment {
        Treatment::None => image.write_to(&mut file, ImageFormat::Bmp),
        Treatment::Resized(factor, filter) => {
            let scaled = |side: u32| (f64::from(side) * factor).round() as u32;
            let resized =
                imageops::resize(image, scaled(image.width()), scaled(image.height()), filter);
            resized.write_to(&mut file, ImageFormat::Bmp)
        }
        Treatment::Jpeg(quality) => {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality))
        }
    }
    .unwrap();
    file.into_inner()
}

//! What every chart is drawn with: a blank SVG, colours, labels and embedded images. Lengths are in pixels, and y runs
//! downwards.

use std::io;

use base64::{Engine, prelude::BASE64_STANDARD};
use gridsweep_base::Result;
use image::{
    RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use svg::{
    Document,
    node::element::{Image, Text},
};

use crate::words::printable;

const FONT_SIZE: u32 = 13;
/// An image with no longer side than this is always shown enlarged.
const LONGEST_ENLARGED_SIDE: u32 = 150;

/// A drawing, with the numbers that it shows.
pub struct Chart<'n> {
    pub svg: Document,
    /// The names of the numbers' columns.
    pub columns: Vec<String>,
    /// The page has no use for the numbers, so each row is made only when it is taken.
    pub rows: Box<dyn Iterator<Item = Vec<String>> + 'n>,
}

impl<'n> Chart<'n> {
    pub fn new(
        svg: Document,
        columns: &[&str],
        rows: impl Iterator<Item = Vec<String>> + 'n,
    ) -> Self {
        Self {
            svg,
            columns: columns.iter().map(|&name| name.into()).collect(),
            rows: Box::new(rows),
        }
    }
}

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The part of a label that stands at its x.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn canvas(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0.0, 0.0, width.ceil(), height.ceil()))
        .set("width", width.ceil())
        .set("height", height.ceil())
        .set("font-family", "system-ui, sans-serif")
        .set("font-size", FONT_SIZE)
        .set("fill", "currentColor")
}

/// To a tenth of a pixel, which keeps the page small.
pub fn round(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// `y` is the middle of the line.
pub fn label(text: &str, x: f64, y: f64, anchor: Anchor) -> Text {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    Text::new(printable(text))
        .set("x", round(x))
        .set("y", round(y))
        .set("dy", "0.35em")
        .set("text-anchor", anchor)
}

/// A label that reads upwards.
pub fn upright_label(text: &str, x: f64, y: f64) -> Text {
    let rotation = format!("rotate(-90 {} {})", round(x), round(y));
    label(text, x, y, Anchor::Middle).set("transform", rotation)
}

/// At most `most` characters. It keeps the end of a name, where paths differ.
pub fn shortened(name: &str, most: usize) -> String {
    let excess = name.chars().count().saturating_sub(most);
    if excess == 0 {
        return name.into();
    }
    let end: String = name.chars().skip(excess + 1).collect();
    format!("…{end}")
}

pub fn png(image: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Filters suit photographs. Flat colours pack better without.
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
    image
        .write_with_encoder(encoder)
        .map_err(io::Error::other)?;
    Ok(bytes)
}

/// An embedded image, at a unit a pixel.
pub fn raster(image: &RgbImage) -> Result<Image> {
    // Hard pixels make a moiré when they are shrunk.
    let is_enlarged = image.width().max(image.height()) <= LONGEST_ENLARGED_SIDE;
    let style = if is_enlarged {
        "image-rendering:pixelated"
    } else {
        ""
    };
    let encoded = BASE64_STANDARD.encode(png(image)?);
    // Inkscape before 1.3 knows only `xlink:href`, which every browser knows too.
    Ok(Image::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("xlink:href", format!("data:image/png;base64,{encoded}"))
        .set("width", image.width())
        .set("height", image.height())
        .set("style", style))
}

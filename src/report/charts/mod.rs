//! Charts as SVG. Text and axes take the page's colour, so they suit light and dark, and are black when saved.

pub mod heat;
mod plot;
pub mod timings;

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use image::{
    RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use svg::{
    Document,
    node::element::{Image, Text},
};

use super::words::printable;

pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn png(image: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Filters suit photographs. Flat colours pack better without.
    image.write_with_encoder(PngEncoder::new_with_quality(
        &mut bytes,
        CompressionType::Default,
        FilterType::NoFilter,
    ))?;
    Ok(bytes)
}

/// An embedded image, at a unit a pixel.
pub fn raster(image: &RgbImage) -> Result<Image> {
    // Hard pixels make a moiré when they are shrunk.
    let is_enlarged = image.width().max(image.height()) <= 150;
    let address = format!(
        "data:image/png;base64,{}",
        BASE64_STANDARD.encode(png(image)?)
    );
    Ok(Image::new()
        .set("href", address)
        .set("width", image.width())
        .set("height", image.height())
        .set(
            "style",
            if is_enlarged {
                "image-rendering:pixelated"
            } else {
                ""
            },
        ))
}

fn canvas(width: f64, height: f64) -> Document {
    let svg = Document::new()
        .set("viewBox", (0.0, 0.0, width.ceil(), height.ceil()))
        .set("width", width.ceil())
        .set("height", height.ceil());
    svg.set("font-family", "system-ui, sans-serif")
        .set("font-size", 13)
        .set("fill", "currentColor")
}

fn round(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// `anchor` is `start`, `middle` or `end`; `y` is the middle of the line.
fn label(text: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(printable(text))
        .set("x", round(x))
        .set("y", round(y))
        .set("dy", "0.35em")
        .set("text-anchor", anchor)
}

/// A label that reads upwards.
fn upright(text: &str, x: f64, y: f64) -> Text {
    label(text, x, y, "middle").set(
        "transform",
        format!("rotate(-90 {} {})", round(x), round(y)),
    )
}

/// The end of a name, where paths differ.
fn shortened(name: &str, most: usize) -> String {
    match name.chars().count().saturating_sub(most) {
        0 => name.into(),
        excess => ['…']
            .into_iter()
            .chain(name.chars().skip(excess + 1))
            .collect(),
    }
}

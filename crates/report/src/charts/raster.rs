//! Pixels as PNG, alone or inside an SVG.

use std::io;

use base64::{Engine, prelude::BASE64_STANDARD};
use gridsweep_base::Result;
use image::{
    RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use svg::node::element::Image;

/// An image with no longer side than this is always shown enlarged.
const LONGEST_ENLARGED_SIDE: u32 = 150;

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

//! Pixels as PNG, alone or inside an SVG.

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use image::{
    RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use svg::node::element::Image;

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

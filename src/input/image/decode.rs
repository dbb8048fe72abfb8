//! A PNG, BMP, GIF or JPEG file to grey pixels.
//!
//! The size in the header is checked before any pixel is decoded, so that a damaged file is refused
//! and does not fill the memory.

use std::io::Cursor;

use image::{
    DynamicImage, GrayAlphaImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
};

use crate::{
    grid::Size,
    input::{limits::InputLimits, refusal::Refusal},
};

/// No format here packs more pixels into a byte, so a header that claims more is not believed.
const MOST_PIXELS_A_BYTE: usize = 10_000;
/// The most that deflate can shrink data by, according to zlib's technical details.
const BEST_DEFLATE_RATIO: usize = 1032;
/// What a decoder may take beside its pixels, for metadata such as a colour profile.
const SPARE_BYTES: u64 = 16 << 20;

/// `None` if the bytes are no image that can be decoded.
pub fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let format = image::guess_format(bytes).ok()?;
    // Text can begin with a BMP's two letters, `BM`, but it has no NUL.
    let is_image = format.reading_enabled() && bytes.contains(&0);
    is_image.then_some(format)
}

/// The pixels, if each side is within the limits of a grid.
pub fn decode(
    bytes: &[u8],
    format: ImageFormat,
    limits: &InputLimits,
) -> Result<GrayAlphaImage, Refusal> {
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(height as usize, width as usize)?;
    if !has_end(bytes, format) || bytes.len() < least_bytes(bytes, format, size) {
        return Err(Refusal::from(format!(
            "the image is cut off, with too few bytes for {size} pixels: save it again"
        )));
    }
    let pixel_bytes = decoder.total_bytes();
    let grey_bytes = 2 * size.area() as u64;
    limits.check_memory(
        format_args!("reading its {size} pixels"),
        pixel_bytes + grey_bytes,
    )?;

    // A GIF's frame has a size of its own, which can be far larger than the image's.
    let mut decoder_limits = Limits::no_limits();
    decoder_limits.max_alloc = Some(pixel_bytes + SPARE_BYTES);
    decoder.set_limits(decoder_limits).map_err(damaged)?;
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    Ok(image.into_luma_alpha8())
}

/// The shortest that a whole file of this many pixels can be.
fn least_bytes(bytes: &[u8], format: ImageFormat, size: Size) -> usize {
    if format != ImageFormat::Png {
        return size.area() / MOST_PIXELS_A_BYTE;
    }
    // The decoder has read the header, which has the bit depth and the colour type at these places.
    let samples = match bytes[25] {
        2 => 3,
        4 => 2,
        6 => 4,
        _ => 1,
    };
    size.area() * samples * usize::from(bytes[24]) / 8 / BEST_DEFLATE_RATIO
}

/// The JPEG decoder fills in what is missing without a word, and the PNG decoder finds out only at the end.
fn has_end(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Jpeg => has_jpeg_end(bytes),
        ImageFormat::Png => memchr::memmem::rfind(bytes, b"IEND").is_some(),
        _ => true,
    }
}

/// Whether the end-of-image marker, `FF D9`, is near the end. Some programs write data after it.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    let mut last_markers = bytes.rsplit(|&byte| byte == 0xFF).take(64);
    last_markers.any(|marker| marker.first() == Some(&0xD9))
}

fn damaged(error: ImageError) -> Refusal {
    Refusal::from(format!(
        "the image is damaged or cut off ({}): save it again",
        error.to_string().trim()
    ))
}

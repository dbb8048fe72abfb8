//! Decodes a PNG, BMP, GIF, JPEG or Netpbm file to pixels, rotated as its EXIF data says.
//!
//! The size in the header is checked before any pixel is decoded, so that a damaged file is refused
//! and does not fill the memory.

use std::io::Cursor;

use gridsweep_base::Refusal;
use gridsweep_solve::grid::Size;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use crate::limits::InputLimits;

/// No supported format packs more pixels into a byte, so a file whose header claims more is refused.
const MAX_PIXELS_A_BYTE: usize = 10_000;
/// The most that deflate can shrink data by, according to zlib's technical details.
const BEST_DEFLATE_RATIO: usize = 1032;
/// The memory that a decoder may take on top of its pixels, for metadata such as a colour profile.
const SPARE_BYTES: u64 = 16 << 20;

/// The format of an image, or `None` if the bytes are not an image that can be decoded.
pub fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled)?;
    // Text can begin with `BM` or `P2` too, but then it has neither the rest of a header nor a NUL.
    let has_header = || {
        ImageReader::with_format(Cursor::new(bytes), format)
            .into_dimensions()
            .is_ok()
    };
    (bytes.contains(&0) || has_header()).then_some(format)
}

/// The pixels, if each side is within the limits of a grid.
pub fn decode(
    bytes: &[u8],
    format: ImageFormat,
    limits: &InputLimits,
) -> Result<DynamicImage, Refusal> {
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
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// The fewest bytes that a complete file with this many pixels can have.
fn least_bytes(bytes: &[u8], format: ImageFormat, size: Size) -> usize {
    if format != ImageFormat::Png {
        return size.area() / MAX_PIXELS_A_BYTE;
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

/// Whether the file has its end marker. The JPEG decoder silently fills in missing data, and the PNG decoder
/// notices only at the end.
fn has_end(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Jpeg => has_jpeg_end(bytes),
        ImageFormat::Png => memchr::memmem::rfind(bytes, b"IEND").is_some(),
        _ => true,
    }
}

/// Whether the end-of-image marker, `FF D9`, follows the first scan. Any amount of data can come after it.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    // Segments are skipped whole, since one can hold a thumbnail with an end marker of its own.
    let mut rest = &bytes[2..];
    loop {
        rest = match *rest {
            [0xFF, 0xFF, ..] => &rest[1..],
            [0xFF, marker, high, low, ..] if marker != START_OF_SCAN => {
                let length = usize::from(u16::from_be_bytes([high, low]));
                rest.get(2 + length..).unwrap_or_default()
            }
            _ => return memchr::memmem::find(rest, &[0xFF, 0xD9]).is_some(),
        };
    }
}

fn damaged(error: ImageError) -> Refusal {
    Refusal::from(format!(
        "the image is damaged or cut off ({}): save it again",
        error.to_string().trim()
    ))
}

pub type Colour = [u8; 3];

/// An image's pixels as they look on a page, whatever their layout in memory.
pub struct Colours {
    pub width: usize,
    pub height: usize,
    /// The number of channels per pixel, from 1 to 4: grey, grey and alpha, RGB or RGBA.
    pub channels: usize,
    bytes: Vec<u8>,
}

impl Colours {
    pub fn of(image: DynamicImage) -> Self {
        let [width, height] = [image.width(), image.height()].map(|side| side as usize);
        let channels = usize::from(image.color().channel_count());
        let mut bytes = image.into_bytes();
        // For 16-bit samples the high byte is enough, unless all are small numbers such as the labels 0 and 1.
        if bytes.len() > width * height * channels {
            let samples = bytes.as_chunks().0.iter().copied().map(u16::from_ne_bytes);
            let is_small = samples.clone().all(|sample| sample <= u8::MAX.into());
            bytes = samples
                .map(|sample| sample.to_be_bytes()[usize::from(is_small)])
                .collect();
        }
        Self {
            width,
            height,
            channels,
            bytes,
        }
    }

    /// Applies `convert` to the pixels in reading order. Transparent ones are blended with the grey level `paper`.
    pub fn on_paper<T>(&self, paper: u8, convert: impl Fn(Colour) -> T) -> Vec<T> {
        let blend = |sample: u8, alpha: u8| {
            let [sample, alpha, paper] = [sample, alpha, paper].map(u32::from);
            ((sample * alpha + paper * (255 - alpha)) / 255) as u8
        };
        // A loop for each layout lets the compiler take many pixels at a time.
        match self.channels {
            1 => self.map(|[grey]| convert([grey; 3])),
            2 => self.map(|[grey, alpha]| convert([blend(grey, alpha); 3])),
            3 => self.map(convert),
            _ => {
                self.map(|[colour @ .., alpha]: [u8; 4]| convert(colour.map(|it| blend(it, alpha))))
            }
        }
    }

    fn map<const CHANNELS: usize, T>(&self, convert: impl Fn([u8; CHANNELS]) -> T) -> Vec<T> {
        self.bytes
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(convert)
            .collect()
    }

    pub fn to_rgb(&self) -> Option<RgbImage> {
        let bytes = self.on_paper(u8::MAX, |colour| colour).into_flattened();
        RgbImage::from_raw(self.width as u32, self.height as u32, bytes)
    }
}

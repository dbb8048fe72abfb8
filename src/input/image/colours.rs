//! An image's pixels as they look on a white page, whatever their layout in memory.

use image::{DynamicImage, RgbImage};

pub type Colour = [u8; 3];

pub struct Colours {
    pub width: usize,
    pub height: usize,
    /// The number of channels per pixel, from 1 to 4: grey, grey and alpha, RGB or RGBA.
    channels: usize,
    bytes: Vec<u8>,
}

impl Colours {
    pub fn of(image: DynamicImage) -> Self {
        let width = image.width() as usize;
        let height = image.height() as usize;
        let channels = usize::from(image.color().channel_count());
        // For 16-bit samples, the high byte is enough.
        let bytes = match usize::from(image.color().bytes_per_pixel()) / channels {
            1 => image.into_bytes(),
            _ => {
                let (samples, _) = image.as_bytes().as_chunks::<2>();
                let high_byte = |&sample| (u16::from_ne_bytes(sample) >> 8) as u8;
                samples.iter().map(high_byte).collect()
            }
        };
        Self {
            width,
            height,
            channels,
            bytes,
        }
    }

    pub fn is_grey(&self) -> bool {
        self.channels < 3
    }

    /// A value for each pixel, in reading order. Transparent pixels are blended with the grey level `paper`.
    #[inline]
    pub fn map<T>(&self, paper: u8, value_of: impl Fn(Colour) -> T) -> Vec<T> {
        let blend = |sample: u8, alpha: u8| {
            let alpha = u32::from(alpha);
            ((u32::from(sample) * alpha + u32::from(paper) * (255 - alpha)) / 255) as u8
        };
        match self.channels {
            1 => self.each(|[grey]| value_of([grey; 3])),
            2 => self.each(|[grey, alpha]| value_of([blend(grey, alpha); 3])),
            3 => self.each(value_of),
            _ => self.each(|[r, g, b, a]| value_of([blend(r, a), blend(g, a), blend(b, a)])),
        }
    }

    /// Whether any pixel passes the test, ignoring alpha. The image must not be grey.
    #[inline]
    pub fn any(&self, test: impl Fn(Colour) -> bool) -> bool {
        // With no early exit inside a row, the compiler can vectorise the loop.
        let mut rows = self.bytes.chunks(self.width * self.channels);
        if self.channels == 3 {
            rows.any(|row| {
                row.as_chunks()
                    .0
                    .iter()
                    .fold(false, |found, &pixel| found | test(pixel))
            })
        } else {
            let test = |&[red, green, blue, _]: &[u8; 4]| test([red, green, blue]);
            rows.any(|row| {
                row.as_chunks()
                    .0
                    .iter()
                    .fold(false, |found, pixel| found | test(pixel))
            })
        }
    }

    #[inline]
    fn each<T, const CHANNELS: usize>(&self, value_of: impl Fn([u8; CHANNELS]) -> T) -> Vec<T> {
        let (pixels, _) = self.bytes.as_chunks();
        pixels.iter().map(|&pixel| value_of(pixel)).collect()
    }

    pub fn to_rgb(&self) -> Option<RgbImage> {
        let bytes = self.map(u8::MAX, |colour| colour).into_flattened();
        RgbImage::from_raw(self.width as u32, self.height as u32, bytes)
    }
}

//! An image's pixels as they look on a page, whatever their layout in memory.

use image::{DynamicImage, RgbImage};

pub type Colour = [u8; 3];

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

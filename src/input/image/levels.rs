//! An image's main shades. The floor is the one with the least ink, and the others are wall.

use super::ink::Ink;

const SAMPLE_PIXELS: usize = 100_000;
/// Shades that differ by less than this count as one.
const NEAREST_LEVELS: usize = 32;
/// Neighbours that differ by no more than this are one flat shade, with some noise.
const NOISE: u8 = 8;

/// The ink of the floor, and of the palest wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    pub floor: u8,
    pub wall: u8,
}

impl Contrast {
    pub const FULL: Contrast = Contrast {
        floor: 0,
        wall: u8::MAX,
    };

    /// The ink at a share of the way from floor to wall.
    pub fn ink_at(self, share: f64) -> u8 {
        self.floor + (f64::from(self.wall - self.floor) * share).round() as u8
    }

    /// The least ink of a wall.
    pub fn threshold(self) -> u8 {
        self.ink_at(0.5)
    }

    /// Where `ink` lies on a scale from 0 for floor to 1 for wall.
    pub fn share(self, ink: u8) -> f64 {
        let above_floor = ink.clamp(self.floor, self.wall) - self.floor;
        f64::from(above_floor) / f64::from(self.wall - self.floor)
    }
}

pub struct Levels {
    /// How many of the sampled pixels have each amount of ink.
    all: [usize; 256],
    /// The same counts for only the pixels that are like their neighbours, and so not on a soft edge.
    flat: [usize; 256],
}

impl Levels {
    pub fn of(ink: &Ink) -> Self {
        let mut levels = Self {
            all: [0; 256],
            flat: [0; 256],
        };
        for y in ink.sample_rows(SAMPLE_PIXELS) {
            let below = (y + 1).min(ink.height - 1);
            for x in 0..ink.width {
                let here = ink.at(y, x);
                let right = ink.at(y, (x + 1).min(ink.width - 1));
                let is_flat = here.abs_diff(right).max(here.abs_diff(ink.at(below, x))) <= NOISE;
                levels.all[usize::from(here)] += 1;
                levels.flat[usize::from(here)] += usize::from(is_flat);
            }
        }
        levels
    }

    /// The contrast from the lightest shade to the darkest, ignoring a few outliers. `None` if there is only one shade.
    pub fn widest(&self) -> Option<Contrast> {
        let stray = self.all.iter().sum::<usize>() / 200;
        let floor = first_beyond(&self.all, 0..=u8::MAX, stray);
        let wall = first_beyond(&self.all, (0..=u8::MAX).rev(), stray);
        is_far(floor, wall).then_some(Contrast { floor, wall })
    }

    /// The contrast of an image with one pixel per cell, where every pixel is floor or wall and none is a soft edge.
    pub fn of_pixels(&self) -> Contrast {
        match peaks(&self.all, 20)[..] {
            [floor, wall, ..] => Contrast { floor, wall },
            _ => Contrast::FULL,
        }
    }

    /// The contrasts to try on a drawing, the likeliest first. The lightest shade may belong only to the margin or to
    /// lines between tiles, and then it gives no lattice.
    pub fn of_drawing(&self) -> Vec<Contrast> {
        let Some(widest) = self.widest() else {
            return Vec::new();
        };
        let mut shades = peaks(&self.flat, 50);
        // Thin lines have no flat pixels, so the peaks can miss their shade.
        for extreme in [widest.floor, widest.wall] {
            if shades.iter().all(|&shade| is_far(shade, extreme)) {
                shades.push(extreme);
            }
        }
        shades.sort_unstable();
        let mut contrasts = Vec::new();
        for &[floor, wall] in shades.array_windows() {
            contrasts.push(Contrast { floor, wall });
        }
        // A shrunk drawing has lines far paler than its frame or its caption.
        let pale = Contrast {
            floor: widest.floor,
            wall: widest.ink_at(0.4),
        };
        contrasts.push(pale);
        contrasts
    }
}

fn is_far(one: u8, other: u8) -> bool {
    usize::from(one.abs_diff(other)) >= NEAREST_LEVELS
}

/// The first of `shades` at which the running total of pixels exceeds `stray`.
fn first_beyond(counts: &[usize; 256], shades: impl Iterator<Item = u8>, stray: usize) -> u8 {
    let mut met = 0;
    for shade in shades {
        met += counts[usize::from(shade)];
        if met > stray {
            return shade;
        }
    }
    0
}

/// The shades that each hold one pixel in `one_in` or more, from the lightest.
fn peaks(counts: &[usize; 256], one_in: usize) -> Vec<u8> {
    let around =
        |shade: usize, reach: usize| shade.saturating_sub(reach)..(shade + reach + 1).min(256);
    let least = counts.iter().sum::<usize>() / one_in;
    let mut left = *counts;
    let mut peaks = Vec::new();
    loop {
        let shade = (0..256).max_by_key(|&shade| left[shade]).unwrap_or(0);
        if left[around(shade, NOISE.into())].iter().sum::<usize>() <= least {
            peaks.sort_unstable();
            return peaks;
        }
        peaks.push(shade as u8);
        left[around(shade, NEAREST_LEVELS - 1)].fill(0);
    }
}

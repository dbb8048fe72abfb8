//! An image's main shades, and from them the contrasts that could tell its walls from its floor.

use std::ops::RangeInclusive;

use super::{
    ink::{Ink, MIN_CONTRAST, sampled},
    walls::Walls,
};

/// A main shade has at least one pixel in this many.
const MAIN_SHADE_ONE_IN: usize = 50;

/// A range of inks.
pub type Shade = RangeInclusive<u8>;

/// The ink of the darkest floor, and of the palest wall.
#[derive(Clone, Copy)]
pub struct Contrast {
    pub floor: u8,
    pub wall: u8,
}

impl Contrast {
    pub const FULL: Self = Self {
        floor: 0,
        wall: 255,
    };

    /// `None` if the two inks look alike.
    fn new(floor: u8, wall: u8) -> Option<Self> {
        (wall.saturating_sub(floor) >= MIN_CONTRAST).then_some(Self { floor, wall })
    }

    /// The least ink of a wall.
    pub fn threshold(self) -> u8 {
        self.floor + (self.wall - self.floor).div_ceil(2)
    }

    /// The inks that are neither clearly floor nor clearly wall.
    pub fn unclear(self) -> RangeInclusive<u8> {
        let quarter = (self.wall - self.floor) / 4;
        self.floor + quarter + 1..=self.wall - quarter - 1
    }

    /// For each ink, where it lies on a scale from 0 for floor to 1 for wall.
    pub fn shares(self) -> [f64; 256] {
        let [floor, wall] = [self.floor, self.wall].map(f64::from);
        std::array::from_fn(|ink| ((ink as f64 - floor) / (wall - floor)).clamp(0.0, 1.0))
    }
}

pub struct Shades {
    /// The inks of a sample of the pixels, from the lightest.
    all: Vec<u8>,
    /// Only those that are like their neighbours, and so not on a soft edge.
    flat: Vec<u8>,
    walls: Walls,
}

impl Shades {
    pub fn of(ink: &Ink, walls: Walls) -> Self {
        let (mut all, mut flat) = (Vec::new(), Vec::new());
        for y in sampled(&(0..ink.height)) {
            let [above, below] = [y.saturating_sub(1), (y + 1).min(ink.height - 1)];
            for x in sampled(&(0..ink.width)) {
                let [left, right] = [x.saturating_sub(1), (x + 1).min(ink.width - 1)];
                let around = [(above, x), (below, x), (y, left), (y, right)];
                let here = ink.at(y, x);
                all.push(here);
                let is_alike = |(y, x)| ink.at(y, x).abs_diff(here) <= MIN_CONTRAST / 4;
                flat.extend((around.map(is_alike) == [true; 4]).then_some(here));
            }
        }
        all.sort_unstable();
        flat.sort_unstable();
        Self { all, flat, walls }
    }

    /// The contrast from the lightest shade to the darkest, ignoring a few outliers. `None` if there is only one shade.
    pub fn widest(&self) -> Option<Contrast> {
        let (floor, wall) = without_ends(&self.all, self.all.len().isqrt() / 2).into_inner();
        Contrast::new(floor, wall)
    }

    /// The contrasts of an image with one pixel per cell, from the lightest. No pixel of it is a soft edge.
    pub fn of_pixels(&self) -> Vec<Contrast> {
        self.between(&self.main_shades(&self.all))
    }

    /// The contrasts of a drawing, from the lightest. The lightest shade may be only that of the margin.
    pub fn of_drawing(&self, widest: Contrast) -> Vec<Contrast> {
        let mut shades = self.main_shades(&self.flat);
        // Thin lines and narrow corridors have no flat pixels, so their shade may be missing.
        let is_dark = |shade: &Shade| *shade.start() > widest.threshold();
        if shades.iter().all(is_dark) {
            shades.insert(0, widest.floor..=widest.floor);
        }
        shades.push(widest.wall..=widest.wall);
        match self.between(&shades) {
            none if none.is_empty() => vec![widest],
            contrasts => contrasts,
        }
    }

    /// The ranges of ink that hold a good share of the pixels, from the lightest. A shaded background is one wide range.
    fn main_shades(&self, inks: &[u8]) -> Vec<Shade> {
        let least = self.all.len() / MAIN_SHADE_ONE_IN;
        let is_common = |same: &&[u8]| same.len() * usize::from(MIN_CONTRAST) > least;
        let common = Vec::from_iter(inks.chunk_by(u8::eq).filter(is_common)).concat();
        let shades = common.chunk_by(|one, next| next - one <= MIN_CONTRAST / 2);
        let large = shades.filter(|shade| shade.len() > least);
        Vec::from_iter(large.map(|shade| without_ends(shade, shade.len() / MAIN_SHADE_ONE_IN)))
    }

    fn between(&self, shades: &[Shade]) -> Vec<Contrast> {
        let contrast = |[light, dark]: &[Shade; 2]| Contrast::new(*light.end(), *dark.start());
        let mut contrasts = shades.array_windows().filter_map(contrast);
        if self.walls.include_greys() {
            return contrasts.collect();
        }
        // Dark grey tiles between black lines are among the darkest.
        let (Some(lightest), Some(darkest)) = (shades.first(), shades.last()) else {
            return Vec::new();
        };
        let least_wall = least_plain_wall(lightest, darkest);
        Vec::from_iter(contrasts.rfind(|contrast| contrast.floor < least_wall))
    }
}

/// The least ink that is so nearly as dark as the `wall` that it is plainly a wall too.
pub fn least_plain_wall(floor: &Shade, wall: &Shade) -> u8 {
    wall.start() - wall.start().saturating_sub(*floor.end()) / 5
}

fn without_ends(inks: &[u8], outliers: usize) -> Shade {
    inks[outliers]..=inks[inks.len() - 1 - outliers]
}

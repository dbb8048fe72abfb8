//! What is drawn on a maze in colour: spots that mark its ends, and lines such as a route.
//!
//! Both are erased from the ink, so that they are not taken for walls. A hue that covers much of the image, or that has
//! no grey walls to be drawn among, is the colour of the walls or the floor, and stays.

use std::ops::RangeInclusive;

use super::{
    colours::{Colour, Colours},
    ink::{Area, Ink},
};
use crate::input::marks::Meaning;

/// The least difference between a pixel's channels for it to have a hue.
const MIN_CHROMA: u8 = 32;
/// How much more chroma a spot must have than grey, or than walls of its own hue.
const VIVID: u8 = 64;
/// The least ink of a grey pixel that is surely a wall.
const WALL_INK: u8 = 96;
/// JPEG bleeds a spot's colour into the walls beside it, which stay darker than the spot by at least this much.
const BLEED_INK: usize = 32;
/// A hue with at most one pixel for this many pixels of wall is compression noise, and not a line.
const SPECKS_ONE_IN: usize = 100;
const MAX_SPOTS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hue {
    Grey,
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
}

const HUES: [Hue; 5] = [Hue::Red, Hue::Yellow, Hue::Green, Hue::Blue, Hue::Purple];

pub struct Spot {
    pub area: Area,
    pub pixels: usize,
    /// A start, a goal, or unexplained.
    pub meaning: Meaning,
}

#[derive(Default)]
pub struct Annotations {
    pub spots: Vec<Spot>,
    pub has_lines: bool,
}

pub fn rub_out(colours: &Colours, ink: &mut Ink) -> Annotations {
    let mut found = Annotations::default();
    if colours.is_grey() || !colours.any(|colour| chroma(colour) >= VIVID) {
        return found;
    }
    let mut hues = colours.map(u8::MAX, hue_of);
    let chromas = colours.map(u8::MAX, chroma);
    let grey_walls = count_grey_walls(&hues, ink);
    for hue in HUES {
        let with_dull = hues.iter().filter(|&&other| other == hue).count();
        let count = keep_vivid(&mut hues, &chromas, hue);
        if count == 0 {
            continue;
        }
        let patches = take_patches(&mut hues, hue, ink.width);
        if let Some(round) = as_spots(&patches) {
            found
                .spots
                .extend(round.iter().map(|patch| patch.spot(hue)));
        } else if with_dull < grey_walls && count > grey_walls / SPECKS_ONE_IN {
            found.has_lines = true;
        } else {
            continue;
        }
        for patch in &patches {
            patch.rub_out(ink);
        }
    }
    // Specks of another hue line the edge of a spot.
    let largest = found
        .spots
        .iter()
        .map(|spot| spot.pixels)
        .max()
        .unwrap_or(0);
    found.spots.retain(|spot| spot.pixels * 16 >= largest);
    found
}

/// The number of grey wall pixels, or 0 if the walls are mostly in colour.
fn count_grey_walls(hues: &[Hue], ink: &Ink) -> usize {
    let mut grey = 0;
    let mut all = 0;
    for (&hue, &ink) in hues.iter().zip(&ink.values) {
        grey += usize::from(ink >= WALL_INK && hue == Hue::Grey);
        all += usize::from(ink >= WALL_INK);
    }
    if grey * 2 > all { grey } else { 0 }
}

/// Turns the dull pixels of `hue` grey. Returns how many vivid ones remain, or 0 if they cover much of the image.
fn keep_vivid(hues: &mut [Hue], chromas: &[u8], hue: Hue) -> usize {
    let mut count = 0;
    let mut total_chroma = 0;
    for (&found, &chroma) in hues.iter().zip(chromas) {
        count += usize::from(found == hue);
        total_chroma += if found == hue { usize::from(chroma) } else { 0 };
    }
    let Some(mean) = total_chroma.checked_div(count) else {
        return 0;
    };
    let most = hues.len() / 8;
    let is_tint = count > most || mean < VIVID.into();
    let least = usize::from(VIVID) + if is_tint { mean } else { 0 };
    for (found, &chroma) in hues.iter_mut().zip(chromas) {
        if *found == hue && usize::from(chroma) < least {
            *found = Hue::Grey;
            count -= 1;
        }
    }
    if count > most { 0 } else { count }
}

#[inline]
fn chroma([red, green, blue]: Colour) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

#[inline]
fn hue_of(colour: Colour) -> Hue {
    let chroma = chroma(colour);
    if chroma < MIN_CHROMA {
        return Hue::Grey;
    }
    // Each channel is high or low, which names a corner of the colour cube.
    let middle = colour[0].min(colour[1]).min(colour[2]) + chroma / 2;
    match colour.map(|channel| channel > middle) {
        [true, false, false] => Hue::Red,
        [true, true, _] => Hue::Yellow,
        [false, true, false] => Hue::Green,
        [false, true, true] if colour[1] - colour[2].min(colour[1]) > chroma / 5 => Hue::Green,
        [true, false, true] => Hue::Purple,
        [false, _, _] => Hue::Blue,
    }
}

/// Adjoining pixels of one hue.
struct Patch {
    /// Indices into the image.
    pixels: Vec<usize>,
    y: RangeInclusive<usize>,
    x: RangeInclusive<usize>,
}

/// The connected patches of `hue`. Their pixels are turned grey in `hues` as they are gathered.
fn take_patches(hues: &mut [Hue], hue: Hue, width: usize) -> Vec<Patch> {
    let mut patches = Vec::new();
    for first in 0..hues.len() {
        if hues[first] != hue {
            continue;
        }
        hues[first] = Hue::Grey;
        let mut pixels = vec![first];
        let mut next = 0;
        while let Some(&at) = pixels.get(next) {
            next += 1;
            let left = if at % width > 0 { at - 1 } else { at };
            let right = if (at + 1) % width > 0 { at + 1 } else { at };
            for beside in [left, right, at.wrapping_sub(width), at + width] {
                if hues.get(beside) == Some(&hue) {
                    hues[beside] = Hue::Grey;
                    pixels.push(beside);
                }
            }
        }
        patches.push(Patch {
            y: span(pixels.iter().map(|at| at / width)),
            x: span(pixels.iter().map(|at| at % width)),
            pixels,
        });
    }
    patches
}

fn span(places: impl Iterator<Item = usize> + Clone) -> RangeInclusive<usize> {
    places.clone().min().unwrap_or(0)..=places.max().unwrap_or(0)
}

/// The large patches, if they are few, and all about as round or square as a mark is.
fn as_spots(patches: &[Patch]) -> Option<Vec<&Patch>> {
    let largest = patches.iter().map(|patch| patch.pixels.len()).max()?;
    let is_large = |patch: &&Patch| patch.pixels.len() * 4 >= largest;
    let large: Vec<&Patch> = patches.iter().filter(is_large).collect();
    (large.len() <= MAX_SPOTS && large.iter().all(|patch| patch.is_compact())).then_some(large)
}

impl Patch {
    fn is_compact(&self) -> bool {
        let height = self.y.clone().count();
        let width = self.x.clone().count();
        // A triangle fills half of its box, less its edges.
        height.max(width) <= 2 * height.min(width) && self.pixels.len() * 5 >= height * width * 2
    }

    fn spot(&self, hue: Hue) -> Spot {
        let exclusive = |span: &RangeInclusive<usize>| *span.start()..span.end() + 1;
        Spot {
            area: Area {
                y: exclusive(&self.y),
                x: exclusive(&self.x),
            },
            pixels: self.pixels.len(),
            meaning: match hue {
                Hue::Green => Meaning::Start,
                Hue::Red => Meaning::Goal,
                _ => Meaning::Unexplained,
            },
        }
    }

    fn rub_out(&self, ink: &mut Ink) {
        let inks = self.pixels.iter().map(|&at| usize::from(ink.values[at]));
        let mean = inks.sum::<usize>() / self.pixels.len();
        for &at in &self.pixels {
            if usize::from(ink.values[at]) <= mean + BLEED_INK {
                ink.values[at] = 0;
            }
        }
    }
}

//! What is drawn on a maze in colour: spots that mark its ends, and lines such as a route.
//!
//! Both are erased from the ink, so that they are not taken for walls. A hue that covers much of the image, or that has
//! no grey walls to be drawn among, is the colour of the walls or the floor, and stays.

use std::borrow::Cow;

use super::{
    decode::{Colour, Colours},
    ink::{Area, Ink, MIN_CONTRAST},
};
use crate::maze::Meaning;

/// How much more chroma a spot must have than grey, or than walls of its own hue.
pub const VIVID: u8 = 2 * MIN_CONTRAST;
const MAX_SPOTS: usize = 4;
/// An image has room for at least this many marks that are only outlined.
const MIN_OUTLINES_PER_IMAGE: usize = 16;

/// The hue that the walls are taken to have.
#[derive(Clone, Copy, PartialEq)]
pub enum WallHue {
    Grey,
    Commonest,
}

#[derive(Clone, Copy, PartialEq)]
enum Hue {
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
    Grey,
    /// The duller of two colours of one hue, such as salmon beside red.
    Duller,
}

#[derive(Clone)]
pub struct Spot {
    pub area: Area,
    pub pixels: usize,
    /// The mean chroma of its pixels.
    chroma: usize,
    hue: Hue,
    /// A start, a goal, or unexplained.
    pub meaning: Meaning,
}

impl Spot {
    pub fn is_rectangle(&self) -> bool {
        self.pixels * 8 >= self.area.pixels() * 7
    }

    /// Whether it has the hue of `other`, and is visibly duller.
    pub fn is_duller_than(&self, other: &Spot) -> bool {
        self.hue == other.hue && self.chroma + usize::from(MIN_CONTRAST / 2) < other.chroma
    }

    pub fn has_colour_of(&self, other: &Spot) -> bool {
        self.hue == other.hue && !self.is_duller_than(other) && !other.is_duller_than(self)
    }

    /// Whether it is about as round or square as a mark is. A triangle fills half of its box, less its edges.
    pub fn is_compact(&self) -> bool {
        !self.is_long() && self.pixels * 5 >= self.area.pixels() * 2
    }

    fn is_long(&self) -> bool {
        let [height, width] = self.area.0.each_ref().map(|span| span.len());
        height.max(width) > 2 * height.min(width)
    }
}

#[derive(Default)]
pub struct Annotations {
    pub spots: Vec<Spot>,
    pub has_lines: bool,
    /// Whether any pixel is not grey, be it of a spot, a line, the walls or the floor.
    pub has_colour: bool,
}

pub fn rub_out(colours: &Colours, ink: &mut Cow<Ink>, wall_hue: WallHue) -> Annotations {
    let mut found = Annotations::default();
    if colours.channels < 3 {
        return found;
    }
    let chromas = colours.on_paper(u8::MAX, chroma);
    let highest = chromas.iter().copied().max().unwrap_or(0);
    found.has_colour = highest >= MIN_CONTRAST;
    if highest < VIVID {
        return found;
    }
    let mut hues = colours.on_paper(u8::MAX, hue_of);
    // For each hue, its pixels and those of them that are dark enough for walls.
    let (mut counts, mut walls) = ([0_usize; 6], [0_usize; 6]);
    for (&hue, &ink) in hues.iter().zip(&ink.values) {
        counts[hue as usize] += 1;
        walls[hue as usize] += usize::from(ink > u8::MAX / 3);
    }
    let grey_walls = if wall_hue == WallHue::Grey {
        walls[Hue::Grey as usize]
    } else {
        0
    };
    let all = [Hue::Red, Hue::Yellow, Hue::Green, Hue::Blue, Hue::Purple];
    for (hue, count) in all.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
        let is_of_walls =
            wall_hue == WallHue::Commonest && walls[hue as usize] * 4 > walls.iter().sum();
        let vivid = keep_vivid(&mut hues, &chromas, hue, count, is_of_walls);
        if vivid == 0 || vivid > hues.len() / 4 {
            continue;
        }
        let duller = split_off_duller(&mut hues, &chromas, hue);
        for (hue, vivid) in [(hue, vivid - duller), (Hue::Duller, duller)] {
            if vivid == 0 {
                continue;
            }
            let (pixels, mut patches) = take_patches(&mut hues, &chromas, hue, ink.width);
            keep_largest(&mut patches, 4);
            if patches.len() <= MAX_SPOTS && patches.iter().all(Spot::is_compact) {
                found.spots.extend(patches);
            } else if let Some(outline) = as_outline(patches, &ink.whole()) {
                found.spots.push(outline);
            } else if count < 8 * grey_walls && vivid > grey_walls.isqrt() {
                // Fewer pixels than that are the noise of compression.
                found.has_lines = true;
            } else {
                continue;
            }
            erase(&pixels, ink.to_mut());
        }
    }
    // Specks of another hue line the edge of a spot.
    keep_largest(&mut found.spots, 16);
    found
}

/// The `patches` as one spot, if they could be a ring, a cross or a letter that marks an end. Thin strokes fall apart.
/// Only the size of the cells can tell such a mark from a short route.
fn as_outline(patches: Vec<Spot>, image: &Area) -> Option<Spot> {
    let outline = patches.into_iter().reduce(|all, patch| Spot {
        area: all.area.with(&patch.area),
        pixels: all.pixels + patch.pixels,
        ..all
    })?;
    let is_small = outline.area.pixels() * MIN_OUTLINES_PER_IMAGE <= image.pixels();
    (outline.meaning != Meaning::Unexplained && is_small && !outline.is_long()).then_some(outline)
}

/// Keeps the spots that are at most so many `times` smaller than the largest.
fn keep_largest(spots: &mut Vec<Spot>, times: usize) {
    let largest = spots.iter().map(|spot| spot.pixels).max().unwrap_or(0);
    spots.retain(|spot| spot.pixels * times >= largest);
}

/// Turns the dull ones of the `count` pixels of `hue` grey, and returns how many remain.
fn keep_vivid(
    hues: &mut [Hue],
    chromas: &[u8],
    hue: Hue,
    count: usize,
    is_of_walls: bool,
) -> usize {
    let own = hues.iter().zip(chromas).filter(|(other, _)| **other == hue);
    let mean = own.map(|(_, &chroma)| usize::from(chroma)).sum::<usize>() / count;
    let is_tint = is_of_walls || count > hues.len() / 4 || mean < VIVID.into();
    let least = usize::from(VIVID) + if is_tint { mean } else { 0 };
    let mut vivid = count;
    for (other, &chroma) in hues.iter_mut().zip(chromas) {
        if *other == hue && usize::from(chroma) < least {
            *other = Hue::Grey;
            vivid -= 1;
        }
    }
    vivid
}

/// If `hue` comes in two flat colours, gives the duller one a hue of its own, and returns the number of its pixels.
///
/// The soft edge of a spot is dull too, but no one colour fills it.
fn split_off_duller(hues: &mut [Hue], chromas: &[u8], hue: Hue) -> usize {
    let mut counts = [0_usize; 256];
    for (_, &chroma) in hues.iter().zip(chromas).filter(|(other, _)| **other == hue) {
        counts[usize::from(chroma)] += 1;
    }
    let highest = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
    let (dull, bright) = counts.split_at(highest.saturating_sub(VIVID.into()));
    let is_flat = |counts: &[usize]| {
        counts
            .iter()
            .any(|count| count * 3 > counts.iter().sum::<usize>() * 2)
    };
    let duller: usize = dull.iter().sum();
    if !is_flat(dull) || !is_flat(bright) || duller * 2 < bright.iter().sum() {
        return 0;
    }
    for (other, &chroma) in hues.iter_mut().zip(chromas) {
        if *other == hue && usize::from(chroma) < dull.len() {
            *other = Hue::Duller;
        }
    }
    duller
}

#[inline]
fn chroma([red, green, blue]: Colour) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

#[inline]
fn hue_of(colour: Colour) -> Hue {
    let chroma = chroma(colour);
    // Each channel is high or low, which names a corner of the colour cube.
    let middle = colour[0].min(colour[1]).min(colour[2]) + chroma / 2;
    match colour.map(|channel| channel > middle) {
        _ if chroma < MIN_CONTRAST => Hue::Grey,
        [true, false, false] => Hue::Red,
        [true, true, _] => Hue::Yellow,
        [false, true, _] if colour[1].saturating_sub(colour[2]) > chroma / 5 => Hue::Green,
        [true, false, true] => Hue::Purple,
        [false, _, _] => Hue::Blue,
    }
}

/// The indices of the pixels of `hue`, and the connected patches that they form. They are turned grey in `hues`.
fn take_patches(
    hues: &mut [Hue],
    chromas: &[u8],
    hue: Hue,
    width: usize,
) -> (Vec<usize>, Vec<Spot>) {
    let meaning = match hue {
        Hue::Green => Meaning::Start,
        Hue::Red => Meaning::Goal,
        _ => Meaning::Unexplained,
    };
    let area_of = |at: usize| Area([at / width, at % width].map(|place| place..place + 1));
    let (mut taken, mut patches) = (Vec::new(), Vec::new());
    let mut first = 0;
    while let Some(skipped) = hues[first..].iter().position(|&other| other == hue) {
        first += skipped;
        let (mut area, mut pixels) = (area_of(first), 0);
        let mut total_chroma = 0;
        let mut to_visit = vec![first];
        while let Some(at) = to_visit.pop() {
            if hues.get(at) == Some(&hue) {
                hues[at] = Hue::Grey;
                taken.push(at);
                total_chroma += usize::from(chromas[at]);
                (area, pixels) = (area.with(&area_of(at)), pixels + 1);
                let left = if at % width > 0 { at - 1 } else { at };
                let right = if (at + 1) % width > 0 { at + 1 } else { at };
                to_visit.extend([left, right, at.wrapping_sub(width), at + width]);
            }
        }
        patches.push(Spot {
            area,
            pixels,
            chroma: total_chroma / pixels,
            hue,
            meaning,
        });
    }
    (taken, patches)
}

/// JPEG bleeds a spot's colour into the walls beside it. They are darker than the spot, and stay.
fn erase(pixels: &[usize], ink: &mut Ink) {
    let total: usize = pixels.iter().map(|&at| usize::from(ink.values[at])).sum();
    let darkest = total / pixels.len() + usize::from(MIN_CONTRAST);
    for &at in pixels {
        if usize::from(ink.values[at]) <= darkest {
            ink.values[at] = 0;
        }
    }
}

//! Finds the period at which a drawing's walls begin and end, along each axis.
//!
//! The edges in each column of pixels are added up, separately for rising and for falling ink. Wound round a circle of
//! the right length, all rises lie together and so do all falls, whether or not that length is a whole number of
//! pixels. So a period's score is the length of their mean vectors, and their angles say where the walls are.

use std::f64::consts::TAU;

use super::{
    ink::{Area, Ink},
    levels::Contrast,
};

/// The scan uses only this many of the strongest edges. All edges are then used to refine what it finds.
const SCANNED_EDGES: usize = 96;
/// How many frequencies are tried between n and n + 1 periods across the drawing.
const STEPS_A_PERIOD: usize = 8;
const MIN_SCORE: f64 = 0.6;
/// Below this extent a few edges can line up by chance, so a period needs [`MIN_SMALL_SCORE`].
const SMALL_EXTENT: usize = 48;
const MIN_SMALL_SCORE: f64 = 0.9;
/// Scores this close count as equal: a half or a third of the period scores as well, and noise may put it ahead.
const NEAR_BEST: f64 = 0.1;
/// The shortest axis that is scanned: two periods of three pixels.
const MIN_EXTENT: usize = 6;
const MAX_PERIODS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub period: f64,
    /// A position at which walls begin.
    pub rise: f64,
    /// The width of a wall, from 0 to the period.
    pub wall: f64,
    pub score: f64,
}

#[derive(Clone, Copy)]
struct InkEdge {
    position: f64,
    weight: f64,
}

/// The edges across one axis.
pub struct Edges {
    rises: Vec<InkEdge>,
    falls: Vec<InkEdge>,
    extent: usize,
}

pub struct BothEdges {
    pub rows: Edges,
    pub cols: Edges,
}

/// How much ink rises and falls into each line of pixels from the one before.
struct Profile {
    rises: Vec<u32>,
    falls: Vec<u32>,
}

pub fn edges(ink: &Ink, area: &Area, contrast: Contrast) -> BothEdges {
    // Faint lines and ringing stay within a quarter of the floor or of the wall.
    let (least, most) = (contrast.ink_at(0.25), contrast.ink_at(0.75));
    let mut down = Profile::new(area.y.len());
    let mut across = Profile::new(area.x.len());
    let mut above: Vec<u8> = Vec::new();
    for (index, y) in area.y.clone().enumerate() {
        let row = ink.row(y, &area.x).iter();
        let row: Vec<u8> = row.map(|&ink| ink.max(least).min(most)).collect();
        down.rises[index] = total_rise(&above, &row);
        down.falls[index] = total_rise(&row, &above);
        add_rises(&mut across.rises[1..], &row, &row[1..]);
        add_rises(&mut across.falls[1..], &row[1..], &row);
        above = row;
    }
    BothEdges {
        rows: down.into_edges(area.y.start),
        cols: across.into_edges(area.x.start),
    }
}

fn total_rise(from: &[u8], to: &[u8]) -> u32 {
    let pairs = from.iter().zip(to);
    pairs
        .map(|(&from, &to)| u32::from(to.saturating_sub(from)))
        .sum()
}

fn add_rises(totals: &mut [u32], from: &[u8], to: &[u8]) {
    for ((total, &from), &to) in totals.iter_mut().zip(from).zip(to) {
        *total += u32::from(to.saturating_sub(from));
    }
}

impl Profile {
    fn new(extent: usize) -> Self {
        Self {
            rises: vec![0; extent],
            falls: vec![0; extent],
        }
    }

    fn into_edges(self, first: usize) -> Edges {
        let strongest_first = |totals: &[u32]| {
            let mut edges = Vec::new();
            for (position, &total) in (first..).zip(totals) {
                if total > 0 {
                    edges.push(InkEdge {
                        position: position as f64,
                        weight: total.into(),
                    });
                }
            }
            edges.sort_by(|one, other| other.weight.total_cmp(&one.weight));
            edges
        };
        Edges {
            extent: self.rises.len(),
            rises: strongest_first(&self.rises),
            falls: strongest_first(&self.falls),
        }
    }
}

impl Edges {
    /// The periods that fit about as well as the best, the longest first.
    pub fn periods(&self) -> Vec<Period> {
        if self.rises.is_empty() || self.falls.is_empty() || self.extent < MIN_EXTENT {
            return Vec::new();
        }
        let step = self.frequency_step();
        // From two periods in the drawing to a period of two pixels.
        let steps = 2 * STEPS_A_PERIOD - 1..=self.extent * STEPS_A_PERIOD / 2 + 1;
        let frequencies: Vec<f64> = steps.map(|index| index as f64 * step).collect();
        let score_at = |&frequency: &f64| self.fit(frequency, SCANNED_EDGES).score;
        let scores: Vec<f64> = frequencies.iter().map(score_at).collect();

        let best = scores.iter().copied().fold(0.0, f64::max);
        let least = if self.extent < SMALL_EXTENT {
            MIN_SMALL_SCORE
        } else {
            MIN_SCORE
        };
        let mut periods = Vec::new();
        for (&[before, score, after], &frequency) in scores.array_windows().zip(&frequencies[1..]) {
            if score >= before && score > after && score >= least.max(best - NEAR_BEST) {
                periods.push(self.best_between(frequency - step, frequency + step));
                if periods.len() == MAX_PERIODS {
                    break;
                }
            }
        }
        periods
    }

    /// The period that fits best within half a pixel of `period`.
    pub fn period_near(&self, period: f64) -> Period {
        let exact = self.fit(1.0 / period, usize::MAX);
        let near = self.best_between(1.0 / (period + 0.5), 1.0 / (period - 0.5));
        if near.score > exact.score + NEAR_BEST {
            near
        } else {
            exact
        }
    }

    fn frequency_step(&self) -> f64 {
        1.0 / (self.extent * STEPS_A_PERIOD) as f64
    }

    fn best_between(&self, low: f64, high: f64) -> Period {
        let steps = ((high - low) / self.frequency_step() * 4.0).ceil().max(1.0);
        let mut best = self.fit(low, usize::MAX);
        for index in 1..=steps as usize {
            let period = self.fit(low + (high - low) * index as f64 / steps, usize::MAX);
            if period.score > best.score {
                best = period;
            }
        }
        best
    }

    /// Fits `frequency` to the strongest `count` rises, and as many falls.
    fn fit(&self, frequency: f64, count: usize) -> Period {
        let rises = Winding::of(self.rises.iter().take(count), frequency);
        let falls = Winding::of(self.falls.iter().take(count), frequency);
        let period = 1.0 / frequency;
        Period {
            period,
            rise: rises.turn() * period,
            wall: (falls.turn() - rises.turn()).rem_euclid(1.0) * period,
            score: (rises.length() + falls.length()) / (rises.weight + falls.weight).max(1.0),
        }
    }
}

/// The sum of edges, each as a vector at its place on the circle.
#[derive(Default)]
struct Winding {
    cos: f64,
    sin: f64,
    weight: f64,
}

impl Winding {
    fn of<'e>(edges: impl Iterator<Item = &'e InkEdge>, frequency: f64) -> Self {
        let mut sum = Self::default();
        for edge in edges {
            let turns = edge.position * frequency;
            let (sin, cos) = ((TAU * (turns - (turns as u32) as f64)) as f32).sin_cos();
            sum.cos += edge.weight * f64::from(cos);
            sum.sin += edge.weight * f64::from(sin);
            sum.weight += edge.weight;
        }
        sum
    }

    fn length(&self) -> f64 {
        self.cos.hypot(self.sin)
    }

    /// The angle of the sum, as a share of the circle.
    fn turn(&self) -> f64 {
        self.sin.atan2(self.cos) / TAU
    }
}

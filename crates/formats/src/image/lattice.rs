//! Proposes lattices along one axis: the periods and phases that could explain where a drawing's edges are.
//!
//! Wound round a circle of the right length, all rises lie together and so do all falls, whether or not that length is a
//! whole number of pixels. Each such length is then fitted to the edges by least squares.
//!
//! A lattice's *evidence* is the logarithm of how much likelier it makes the edges than chance does. An edge that is
//! on it gains the logarithm of the period. That is the cost of cells: of two lattices that both fit, the coarser wins.

use std::{collections::BTreeSet, f64::consts::TAU, ops::Range};

use gridsweep_base::ColdSort;
use num_complex::Complex64;

use super::{
    frame::Drawing,
    ink::{Area, sampled},
    spots::Spot,
};

/// The scan uses only this many of the longest edges. All edges are then used to refine what it finds.
const SCANNED_EDGES: usize = 192;
/// How far, in pixels, rounding and resizing can move an edge.
pub const JITTER: f64 = 0.75;
/// This many lattices of blocks are proposed, and as many with lines.
const MAX_PROPOSALS: usize = 4;
/// How far a wall's share of the period can be from a half, if walls and corridors are to count as equal blocks.
const UNEVENNESS: f64 = 0.07;

#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub period: f64,
    /// A position at which walls begin.
    pub rise: f64,
    /// How far from there walls end. It is `None` for blocks, whose walls begin and end at the same places.
    pub dark_width: Option<f64>,
    pub evidence: f64,
}

/// The likeliest lattices of each kind, with a period in this range.
pub fn propose(edges: &[Edge], extent: f64, periods: Range<f64>) -> Vec<Lattice> {
    let mut lattices = scan(edges, extent, 1.0 / periods.end..1.0 / periods.start);
    lattices.cold_sort_by(|one, other| other.evidence.total_cmp(&one.evidence));
    let mut best: Vec<Lattice> = Vec::new();
    for lattice in lattices {
        let is_of_kind =
            |other: &&Lattice| other.dark_width.is_some() == lattice.dark_width.is_some();
        let is_same = |other: &Lattice| {
            (other.period / lattice.period - 1.0).abs() * extent < lattice.period / 4.0
        };
        let mut of_kind = best.iter().filter(is_of_kind);
        if of_kind.clone().count() < MAX_PROPOSALS && !of_kind.any(is_same) {
            best.push(lattice);
        }
    }
    best
}

/// Fits a lattice of each kind wherever the wound edges gather in one half of the circle.
fn scan(edges: &[Edge], extent: f64, frequencies: Range<f64>) -> Vec<Lattice> {
    let mut longest = edges.to_vec();
    longest.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    longest.truncate(SCANNED_EDGES);
    let total_weight: f64 = longest.iter().map(|edge| edge.weight.powi(2)).sum();

    // From one frequency to the next, the last edge moves an eighth of the way round.
    let step = 1.0 / (8.0 * extent);
    let first = frequencies.start - step;
    // The sums of the falls and of the rises, at each frequency.
    let mut sums = vec![[Complex64::ZERO; 2]; ((frequencies.end - first) / step) as usize + 3];
    for edge in &longest {
        let turn = Complex64::cis(TAU * edge.position * step);
        let mut wound = Complex64::cis(TAU * edge.position * first) * edge.weight.powi(2);
        for sum in &mut sums {
            sum[usize::from(edge.is_rise)] += wound;
            wound *= turn;
        }
    }

    let mut lattices = Vec::new();
    for (index, &[before, [falls, rises], after]) in (1..).zip(sums.array_windows()) {
        let period = 1.0 / (first + f64::from(index) * step);
        let phase = |sum: Complex64| (sum.arg() / TAU).rem_euclid(1.0) * period;
        let is_peak = |length: fn([Complex64; 2]) -> f64| {
            let here = length([falls, rises]);
            here > total_weight / 2.0 && here >= length(before) && here > length(after)
        };
        if is_peak(|[falls, rises]| (falls + rises).norm()) {
            lattices.push(Lattice::new(period, phase(falls + rises), None, &[]).fitted(edges));
        }
        if is_peak(|[falls, rises]| falls.norm() + rises.norm()) {
            let dark_width = Some(phase(falls * rises.conj()));
            lattices.push(Lattice::new(period, phase(rises), dark_width, &[]).fitted(edges));
        }
    }
    // Lines, or gaps between them, that have no width are those of blocks.
    let has_width = |period: f64, dark: f64| dark.min(period - dark) > JITTER / 2.0;
    lattices.retain(|candidate| {
        candidate
            .dark_width
            .is_none_or(|dark| has_width(candidate.period, dark))
    });
    lattices
}

impl Lattice {
    /// Moves a first guess onto the edges that are near it, heeding fewer stray ones each time.
    fn fitted(mut self, edges: &[Edge]) -> Self {
        for parts in [4.0, 8.0, 16.0, 32.0] {
            self.fit(edges, (self.period / parts).max(JITTER));
        }
        Self::new(self.period, self.rise, self.dark_width, edges)
    }

    pub fn new(period: f64, rise: f64, dark_width: Option<f64>, edges: &[Edge]) -> Self {
        let mut lattice = Self {
            period,
            rise,
            dark_width,
            evidence: 0.0,
        };
        // Each phase would let the lattice meet one edge wherever that was.
        let phases = if dark_width.is_some() { 2.0 } else { 1.0 };
        let gain = |reach| edges.iter().map(|edge| lattice.log_odds(edge, reach)).sum();
        // A drawing is exact, or its edges were rounded to pixels, or placed by hand.
        let [exact, rounded, by_hand]: [f64; 3] =
            [JITTER / 3.0, JITTER, JITTER.max(period / 12.0)].map(gain);
        lattice.evidence = exact.max(rounded).max(by_hand) - phases * lattice.period.ln();
        lattice
    }

    /// The number of the period that is nearest to an edge, and how far the edge is from its place in that period.
    fn place_of(&self, edge: &Edge) -> (f64, f64) {
        let origin = self.rise + self.dark_width.filter(|_| !edge.is_rise).unwrap_or(0.0);
        let number = ((edge.position - origin) / self.period).round();
        (number, edge.position - origin - number * self.period)
    }

    /// One step of weighted least squares. Rises and falls share a slope, and may each have their own intercept.
    fn fit(&mut self, edges: &[Edge], reach: f64) {
        // The weighted sums of 1, x, y, x² and xy, where x is an edge's number and y its offset.
        let mut groups = [[f64::EPSILON, 0.0, 0.0, 0.0, 0.0]; 2];
        for edge in edges {
            let (x, y) = self.place_of(edge);
            let weight = edge.weight.powi(2) * (-0.5 * (y / reach).powi(2)).exp();
            let sums = &mut groups[usize::from(self.dark_width.is_some() && !edge.is_rise)];
            for (sum, term) in sums.iter_mut().zip([1.0, x, y, x * x, x * y]) {
                *sum += weight * term;
            }
        }
        let covariance: f64 = groups.iter().map(|[n, x, y, _, xy]| xy - x * y / n).sum();
        let variance: f64 = groups.iter().map(|[n, x, _, xx, _]| xx - x * x / n).sum();
        let slope = (covariance / variance.max(1.0)).clamp(-reach, reach);
        let [of_rises, of_falls] = groups.map(|[n, x, y, ..]| (y - slope * x) / n);
        self.period += slope;
        self.rise += of_rises;
        if let Some(width) = &mut self.dark_width {
            *width = (*width + of_falls - of_rises).rem_euclid(self.period);
        }
    }

    /// An edge is a stray one, or it is within about `reach` of the lattice.
    fn log_odds(&self, edge: &Edge, reach: f64) -> f64 {
        // A bell with a flat top, whose area is about 1.
        let density = (-(self.place_of(edge).1 / reach).powi(4)).exp() / (1.8 * reach);
        (1.0 - edge.weight + edge.weight * self.period * density).ln()
    }

    /// How far the walls' share of the period is from a half, with 1 for the most that two equal blocks can differ.
    pub fn unevenness(&self) -> f64 {
        (self.dark_width.unwrap_or(0.0) / self.period - 0.5).abs() / UNEVENNESS
    }

    /// Whether the period is two blocks, a wall and a corridor.
    pub fn is_two_blocks(&self) -> bool {
        self.unevenness() <= 1.0
    }

    pub fn has_narrow_walls(&self) -> bool {
        !self.is_two_blocks()
            && self
                .dark_width
                .is_some_and(|width| width < self.period / 2.0)
    }

    /// The distance from one block, or one cell between thin walls, to the next.
    pub fn pitch(&self) -> f64 {
        self.period / if self.is_two_blocks() { 2.0 } else { 1.0 }
    }

    /// A multiple of the period, if the edges keep to so few of its places that chance cannot explain it. Then the
    /// picture has a coarser structure than this lattice knows of, as hollow walls do.
    pub fn coarser_period(&self, edges: &[Edge]) -> Option<f64> {
        let numbers = BTreeSet::from_iter(edges.iter().map(|edge| self.place_of(edge).0 as i64));
        let evidence_for = |multiple: i64| {
            let used =
                BTreeSet::from_iter(numbers.iter().map(|number| number.rem_euclid(multiple)));
            let [used, multiple] = [used.len() as f64, multiple as f64];
            numbers.len() as f64 * (multiple / used).ln() - (used + 1.0) * multiple.ln()
        };
        let multiples = 2..=((numbers.last()? - numbers.first()?) / 3).min(64);
        let multiple =
            multiples.max_by(|&one, &other| evidence_for(one).total_cmp(&evidence_for(other)))?;
        (evidence_for(multiple) > 0.0).then_some(multiple as f64 * self.period)
    }
}

/// A place at which many rows, or many columns, turn from floor to wall or back.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The position in pixels, which a soft edge gives to a fraction.
    pub position: f64,
    /// The chance that it belongs to a wall, and not to something else such as a letter. That grows with its length.
    pub weight: f64,
    /// Whether the wall begins here.
    pub is_rise: bool,
}

/// Crossings of the threshold that lie close together.
#[derive(Clone, Copy, Default)]
struct Crossings {
    count: f64,
    mean_position: f64,
}

impl Crossings {
    fn add(&mut self, count: f64, position: f64) {
        self.count += count;
        self.mean_position += (position - self.mean_position) * count / self.count;
    }
}

/// The edges of `area` along `axis`. A spot that is a full rectangle may be a tile, so its sides count too.
pub fn edges(drawing: Drawing, area: &Area, spots: &[Spot], axis: usize) -> Vec<Edge> {
    let Drawing { ink, contrast } = drawing;
    let extent = ink.whole().0[axis].len();
    let (along, across) = (&area.0[axis], &area.0[1 - axis]);
    let shares = contrast.shares();
    // Beyond the image there is floor.
    let share_at = |place: usize, line: usize| match axis {
        _ if place >= extent => 0.0,
        0 => shares[usize::from(ink.at(place, line))],
        _ => shares[usize::from(ink.at(line, place))],
    };
    // The soft edge of a letter or a dot is too pale to be erased with it.
    let is_on_mark = |place: usize, line: usize| {
        let is_near =
            |span: &Range<usize>, at: usize| (span.start..=span.end + 2).contains(&(at + 1));
        let mut marks = spots.iter().filter(|spot| !spot.is_rectangle());
        marks.any(|Spot { area, .. }| {
            is_near(&area.0[axis], place) && is_near(&area.0[1 - axis], line)
        })
    };
    // The falls, and then the rises, at each boundary between pixels.
    let mut crossings = [(); 2].map(|()| vec![Crossings::default(); extent + 1]);
    let lines = Vec::from_iter(sampled(across));
    for place in along.start.saturating_sub(1)..=(along.end + 1).min(extent) {
        for &line in &lines {
            let [before, after] = [place.wrapping_sub(1), place].map(|side| share_at(side, line));
            if (before < 0.5) != (after < 0.5) && !is_on_mark(place, line) {
                let position = place as f64 - 0.5 + (0.5 - before) / (after - before);
                let of_kind = &mut crossings[usize::from(after > before)];
                of_kind[place].add(1.0, position);
            }
        }
    }
    for Spot { area, .. } in spots.iter().filter(|spot| spot.is_rectangle()) {
        let count = (area.0[1 - axis].len() * lines.len()) as f64 / across.len() as f64;
        for (kind, place) in [area.0[axis].end, area.0[axis].start]
            .into_iter()
            .enumerate()
        {
            crossings[kind][place].add(count, place as f64);
        }
    }

    let [falls, rises] = crossings.map(merged);
    let longest = falls
        .iter()
        .chain(&rises)
        .fold(0.0, |most, it| it.count.max(most));
    let mut edges = Vec::new();
    for (is_rise, all) in [(false, falls), (true, rises)] {
        edges.extend(all.iter().map(|crossings| Edge {
            position: crossings.mean_position,
            weight: 0.995 * (1.0 - (1.0 - (crossings.count / longest).sqrt()).powi(3)),
            is_rise,
        }));
    }
    edges
}

/// Joins the crossings of one soft edge, which fall on both sides of a pixel's middle.
fn merged(mut crossings: Vec<Crossings>) -> Vec<Crossings> {
    crossings.retain(|crossings| crossings.count > 0.0);
    crossings.dedup_by(|next, last| {
        let is_same_edge = next.mean_position - last.mean_position < 1.0;
        if is_same_edge {
            last.add(next.count, next.mean_position);
        }
        is_same_edge
    });
    crossings
}

//! What each cell of a grid costs, and the rules by which a route adds those costs up.

use easy_ext::ext;
use gridsweep_base::{
    InvalidValue,
    text_form::{serde_as_text, unknown_name},
};
use strum::{Display, EnumString, VariantNames};
use xxhash_rust::xxh3::Xxh3;

use super::square::Cell;

/// Costs and lengths stay below 2^53, up to which an `f64` holds every whole number.
pub const COST_LIMIT: f64 = (1u64 << 53) as f64;
/// The typical cost is the median of about this many cells.
const SAMPLED_CELLS: usize = 1000;
const HASHED_AT_ONCE: usize = 1024;

/// How the costs of cells make the length of a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[derive(Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = InvalidValue, parse_err_fn = not_a_rule)]
pub enum CostRule {
    /// A move costs the cell that it enters, times √2 on a diagonal.
    #[default]
    Enter,
    /// A move costs the mean of its two cells, times √2 on a diagonal.
    Mean,
    /// A route costs the plain sum of its cells, the start included.
    Sum,
}

fn not_a_rule(text: &str) -> InvalidValue {
    unknown_name::<CostRule>(text, "cost rule").into()
}

serde_as_text!(CostRule);

#[ext(CostRuleExt)]
impl CostRule {
    /// The shares that a move pays of the cell that it leaves, and of the cell that it enters.
    pub fn shares(self) -> [f64; 2] {
        match self {
            CostRule::Enter | CostRule::Sum => [0.0, 1.0],
            CostRule::Mean => [0.5, 0.5],
        }
    }
}

/// A cost for each cell, in the narrowest type that holds them all exactly. A wall has 0.
#[derive(Clone, Debug, PartialEq)]
pub enum CellCosts {
    Bytes(Vec<u8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

impl CellCosts {
    pub fn zeros(cells: usize) -> Self {
        Self::Bytes(vec![0; cells])
    }

    #[inline(always)]
    fn get(&self, cell: usize) -> f64 {
        match self {
            Self::Bytes(costs) => costs[cell].into(),
            Self::Singles(costs) => costs[cell].into(),
            Self::Doubles(costs) => costs[cell],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, cost: f64) {
        let cell = cell as usize;
        loop {
            match self {
                Self::Bytes(costs) if f64::from(cost as u8) == cost => {
                    return costs[cell] = cost as u8;
                }
                Self::Singles(costs) if f64::from(cost as f32) == cost => {
                    return costs[cell] = cost as f32;
                }
                Self::Doubles(costs) => return costs[cell] = cost,
                _ => self.widen(),
            }
        }
    }

    #[cold]
    fn widen(&mut self) {
        match self {
            Self::Bytes(costs) => {
                *self = Self::Singles(costs.iter().map(|&cost| cost.into()).collect())
            }
            Self::Singles(costs) => {
                *self = Self::Doubles(costs.iter().map(|&cost| cost.into()).collect())
            }
            Self::Doubles(_) => {}
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Bytes(costs) => size_of_val(&costs[..]),
            Self::Singles(costs) => size_of_val(&costs[..]),
            Self::Doubles(costs) => size_of_val(&costs[..]),
        }
    }
}

/// The costs of a grid's cells. Each is 0 or more, and below [`COST_LIMIT`].
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    pub costs: CellCosts,
    cell_count: usize,
    /// The least and the greatest cost of an open cell.
    pub least: f64,
    pub most: f64,
    /// The median of the costs that are above 0, or 1 if there are none.
    pub typical: f64,
}

/// No cost is NaN.
impl Eq for Terrain {}

impl Terrain {
    pub fn new(costs: CellCosts, cell_count: usize, least: f64, most: f64) -> Self {
        // A random sample, as an even one could fall on a single column.
        let mut rng = fastrand::Rng::with_seed(1);
        let cells = (0..SAMPLED_CELLS.min(cell_count)).map(|_| rng.u32(..cell_count as u32));
        let mut sample: Vec<f64> = cells.map(|cell| costs.get(cell as usize)).collect();
        sample.retain(|&cost| cost > 0.0);
        sample.sort_by(f64::total_cmp);
        let typical = sample.get(sample.len() / 2).copied().unwrap_or(1.0);
        Self {
            costs,
            cell_count,
            least,
            most,
            typical,
        }
    }

    /// The terrain of a grid that has no costs of its own.
    pub fn all_ones(cell_count: usize) -> Self {
        Self::new(CellCosts::Bytes(vec![1; cell_count]), cell_count, 1.0, 1.0)
    }

    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.costs.get(cell as usize)
    }

    /// How dark a cell is drawn, from 0 to 1. The scale is logarithmic, so that a few huge costs do not hide the rest.
    pub fn shade(&self, cell: Cell) -> f64 {
        let height = |cost: f64| ((cost - self.least).max(0.0) / self.typical).ln_1p();
        height(self.cost(cell)) / height(self.most).max(f64::MIN_POSITIVE)
    }

    pub fn bytes(&self) -> usize {
        self.costs.bytes()
    }

    /// A hash of the costs. Run folders store it, so it must never change.
    pub fn fingerprint(&self, seed: u64) -> u64 {
        let mut hasher = Xxh3::with_seed(seed);
        let mut chunk = Vec::new();
        for first in (0..self.cell_count).step_by(HASHED_AT_ONCE) {
            let cells = first..self.cell_count.min(first + HASHED_AT_ONCE);
            chunk.clear();
            chunk.extend(cells.map(|cell| self.costs.get(cell).to_le_bytes()));
            hasher.update(chunk.as_flattened());
        }
        hasher.digest()
    }
}

//! Prices the frontiers of one graph. The model's tables suffice, unless the graph's colours balance. Then only the
//! rows that balance are counted, and as that takes a sum for each census, the prices are cached.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::census::{Census, CensusTable, Leeway, MAX_PRICED_WIDTH};
use crate::graph::{Multigraph, balancing_colours};

#[derive(Clone, Copy, Default)]
pub struct Price {
    pub states: f64,
    pub rows: f64,
    /// The work of one step.
    pub work: f64,
}

pub struct Prices {
    model: &'static CostModel,
    balanced: Option<FxHashMap<Census, Price>>,
}

impl Prices {
    pub fn of(graph: &Multigraph) -> Self {
        Self {
            model: CostModel::of(graph),
            balanced: balancing_colours(graph).map(|_| FxHashMap::default()),
        }
    }

    #[inline]
    pub fn work_at(&mut self, census: Census) -> f64 {
        if self.balanced.is_some() {
            self.at(census).work
        } else {
            self.model.work.at(census)
        }
    }

    #[inline]
    pub fn at(&mut self, census: Census) -> Price {
        let model = self.model;
        match &mut self.balanced {
            Some(known) if census.width() <= MAX_PRICED_WIDTH => *known
                .entry(census)
                .or_insert_with(|| balanced_price(model, census)),
            _ => Price {
                states: model.states.at(census),
                rows: model.rows.at(census),
                work: model.work.at(census),
            },
        }
    }
}

/// The price of the rows that balance: a sum over how many vertices of each leeway are not path ends.
fn balanced_price(model: &CostModel, census: Census) -> Price {
    let may_lower = census.vertices_with(Leeway::Lowers);
    let may_raise = census.vertices_with(Leeway::Raises);
    let twofold = census.vertices_with(Leeway::Two);
    let mut price = Price::default();
    for lowered in 0..=may_lower {
        for raised in 0..=may_raise {
            for either_way in 0..=twofold {
                let ends = census.width() - lowered - raised - either_way;
                // Each `either_way` vertex adds one less than a path end, or one more. `least` takes the former.
                let least = census.surplus() + raised as i32 - (lowered + either_way) as i32;
                if ends % 2 == 1 || least > 0 {
                    continue;
                }
                let rows = choose(may_lower, lowered)
                    * choose(may_raise, raised)
                    * choose(twofold, either_way)
                    * choose(either_way, -least as usize / 2);
                price.rows += rows;
                price.states += rows * model.pairings[ends];
                price.work += rows * (model.pairings[ends] + ROW_WORK);
            }
        }
    }
    price
}

fn choose(vertices: usize, chosen: usize) -> f64 {
    /// Pascal's triangle.
    static BINOMIALS: [[f64; MAX_PRICED_WIDTH + 1]; MAX_PRICED_WIDTH + 1] = {
        let mut rows = [[0.0; MAX_PRICED_WIDTH + 1]; MAX_PRICED_WIDTH + 1];
        let mut n = 0;
        while n <= MAX_PRICED_WIDTH {
            rows[n][0] = 1.0;
            let mut k = 1;
            while k <= n {
                rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
                k += 1;
            }
            n += 1;
        }
        rows
    };
    BINOMIALS[vertices].get(chosen).copied().unwrap_or(0.0)
}

/// The work of handling a row, in units of the work of one counter.
pub const ROW_WORK: f64 = 40.0;

/// What one frontier costs, as tables over its census.
///
/// Each choice of path ends is a row, and each other vertex that can be either free or closed doubles the rows. A row
/// has a counter for each pairing of the ends. There are two models, since paths that cannot cross have far fewer
/// pairings.
pub struct CostModel {
    pub states: CensusTable,
    pub rows: CensusTable,
    /// The work of one step.
    pub work: CensusTable,
    /// The columns of a row, by its number of path ends.
    pub pairings: Vec<f64>,
}

impl CostModel {
    pub fn of(graph: &Multigraph) -> &'static CostModel {
        static CROSSING: LazyLock<CostModel> = LazyLock::new(|| CostModel::new(all_pairings));
        static NESTING: LazyLock<CostModel> = LazyLock::new(|| CostModel::new(nested_pairings));
        if graph.nearly_planar {
            &NESTING
        } else {
            &CROSSING
        }
    }

    fn new(pairings: fn(usize) -> f64) -> Self {
        Self {
            states: CensusTable::new(pairings),
            rows: CensusTable::new(|_| 1.0),
            work: CensusTable::new(|ends| pairings(ends) + ROW_WORK),
            pairings: (0..=MAX_PRICED_WIDTH).map(pairings).collect(),
        }
    }
}

/// 1 * 3 * 5 * ... * (ends - 1).
fn all_pairings(ends: usize) -> f64 {
    (1..ends).step_by(2).map(|mates| mates as f64).product()
}

/// The Catalan numbers count the pairings that nest like brackets.
fn nested_pairings(ends: usize) -> f64 {
    (1..=ends / 2)
        .map(|n| (4 * n - 2) as f64 / (n + 1) as f64)
        .product()
}

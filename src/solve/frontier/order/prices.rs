//! Prices the frontiers of one graph. The model's tables do, unless its colours balance. Then only the rows that
//! balance are counted, and as that takes a sum for each census, the prices are remembered.

use rustc_hash::FxHashMap;

use super::{
    census::{Census, Leeway, WIDEST},
    model::{BLOCK_WORK, CostModel, ROW_WORK},
};
use crate::solve::frontier::{
    graph::{Multigraph, balancing_colours},
    layers::subsets,
};

#[derive(Clone, Copy, Default)]
pub struct Price {
    pub states: f64,
    pub blocks: f64,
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
    pub fn at(&mut self, census: Census) -> Price {
        let model = self.model;
        match &mut self.balanced {
            Some(known) if census.width() <= WIDEST => *known
                .entry(census)
                .or_insert_with(|| balanced_price(model, census)),
            _ => Price {
                states: model.states.at(census),
                blocks: model.blocks.at(census),
                work: model.work.at(census),
            },
        }
    }
}

/// Sums over how many vertices of each leeway are no path ends.
fn balanced_price(model: &CostModel, census: Census) -> Price {
    let may_lower = census.vertices_with(Leeway::Lowers);
    let may_raise = census.vertices_with(Leeway::Raises);
    let twofold = census.vertices_with(Leeway::Two);
    let mut price = Price::default();
    for lowered in 0..=may_lower {
        for raised in 0..=may_raise {
            for row_bits in 0..=twofold {
                let ends = census.width() - lowered - raised - row_bits;
                // A row bit adds one less than a path end if it is 0, and one more if it is 1.
                let least = census.surplus() + raised as i32 - (lowered + row_bits) as i32;
                let rows = subsets::count(row_bits as u32, -least / 2) as f64;
                if ends % 2 == 1 || rows == 0.0 {
                    continue;
                }
                let blocks = choose(may_lower, lowered)
                    * choose(may_raise, raised)
                    * choose(twofold, row_bits);
                price.blocks += blocks;
                price.states += blocks * rows * model.pairings[ends];
                price.work += blocks * (BLOCK_WORK + rows * (model.pairings[ends] + ROW_WORK));
            }
        }
    }
    price
}

fn choose(vertices: usize, chosen: usize) -> f64 {
    subsets::count(vertices as u32, chosen as i32) as f64
}

//! Series of sizes: boards, or mazes whose names differ only in their numbers.

use std::collections::BTreeMap;

use gridsweep_run::{
    results::{
        UnitResult,
        statistics::{median, power_law},
    },
    units::InstanceKind,
};

use super::{
    grouping::grouped, names::Names, scenarios::is_scenario, standings::Standing, view::ProblemView,
};

/// Two points lie on any line.
const MIN_SIZES: usize = 3;

pub struct SizeSeries {
    /// Such as `perfect-NxN-seedN.txt`.
    pub name: String,
    /// The indices of a problem's units, by their number of cells.
    by_cells: BTreeMap<usize, Vec<usize>>,
}

impl SizeSeries {
    pub fn all(problem: &ProblemView, names: &Names) -> Vec<Self> {
        let name_of = |&index: &usize| pattern(problem.units[index], names);
        // The time of a block or a scenario goes by its queries.
        let is_whole = |&index: &usize| {
            problem.units[index].header.block.is_none() && !is_scenario(problem.units[index])
        };
        let mut all = Vec::new();
        for group in grouped((0..problem.units.len()).filter(is_whole), name_of) {
            let name = name_of(&group[0]);
            let mut by_cells: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
            for index in group {
                by_cells
                    .entry(problem.units[index].header.size.area())
                    .or_default()
                    .push(index);
            }
            if by_cells.len() >= MIN_SIZES {
                all.push(Self { name, by_cells });
            }
        }
        all
    }

    /// The cells and the median figure of each size that the solver solved.
    pub fn points(&self, standing: &Standing) -> Vec<(f64, f64)> {
        let mut points = Vec::new();
        for (&cells, units) in &self.by_cells {
            let values = units
                .iter()
                .filter_map(|&unit| standing.values[unit])
                .filter(|&value| value > 0.0);
            points.extend(median(values.collect()).map(|value| (cells as f64, value)));
        }
        points
    }

    pub fn slope(&self, standing: &Standing) -> Option<f64> {
        let points = self.points(standing);
        power_law(&points).filter(|_| points.len() >= MIN_SIZES)
    }
}

/// Its name, with `N` for each number.
fn pattern(unit: &UnitResult, names: &Names) -> String {
    if unit.header.kind() == InstanceKind::Board {
        return "boards".into();
    }
    let mut pattern = String::new();
    let mut follows_digit = false;
    for symbol in names.path(&unit.header.instance).chars() {
        match (symbol.is_ascii_digit(), follows_digit) {
            (true, true) => {}
            (true, false) => pattern.push('N'),
            (false, _) => pattern.push(symbol),
        }
        follows_digit = symbol.is_ascii_digit();
    }
    pattern
}

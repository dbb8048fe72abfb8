//! The table of best costs that the best-first solvers keep. A node is a cell, or the number of a junction.

use crate::grid::Cost;

/// The best known cost of each node. Clearing takes as long as the search did, not as long as the grid is large.
pub struct BestCosts {
    /// The costs, bitwise inverted, so that zero is "unreached" and a new table costs nothing until it is touched.
    inverted: Vec<u64>,
    /// The nodes that have a cost, in the order in which they were first reached.
    reached: Vec<u32>,
}

impl BestCosts {
    pub const BYTES_PER_NODE: usize = size_of::<u64>() + size_of::<u32>();

    pub fn new(nodes: usize) -> Self {
        Self {
            inverted: vec![0; nodes],
            reached: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        for &node in &self.reached {
            self.inverted[node as usize] = 0;
        }
        self.reached.clear();
    }

    /// The best cost so far, or [`Cost::UNREACHED`].
    #[inline]
    pub fn of(&self, node: u32) -> Cost {
        Cost(!self.inverted[node as usize])
    }

    /// Records `cost` if it is the best so far, and says whether it was.
    #[inline]
    pub fn improve(&mut self, node: u32, cost: Cost) -> bool {
        let known = &mut self.inverted[node as usize];
        // Inverting the bits reverses the order.
        let is_better = !cost.0 > *known;
        if is_better {
            if *known == 0 {
                self.reached.push(node);
            }
            *known = !cost.0;
        }
        is_better
    }

    pub fn reached(&self) -> &[u32] {
        &self.reached
    }
}

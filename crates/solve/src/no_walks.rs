//! The answers of a counter where no walk can have a length that is asked for, as with tours of 10 moves on 8x8.

use gridsweep_base::{Budget, LengthCounts, Stop};

use super::{Answer, Prepared, Problem, Query};

pub struct NoWalks<'p>(pub &'p Problem);

impl Prepared for NoWalks<'_> {
    fn answer(&mut self, _query: Query, _budget: &Budget) -> Result<Answer, Stop> {
        Ok(self
            .0
            .answer_by_length(LengthCounts::default())
            .with_nodes(0))
    }
}

//! The whole grid's total, as a sum of searches from single starts.
//!
//! Each walk must be counted once. A tour or a path has one start, so those of all starts simply add up. A cycle would be
//! found from each of its squares, so it is counted from the first of them: the squares before the start are barred. A
//! closed tour passes every square, so one start finds them all.

use gridsweep_base::{Budget, Stop};

use super::{branches::OnProgress, tally::Tally};
use crate::Question;

/// One search of the sum. The open squares are numbered in reading order.
#[derive(Clone, Copy)]
pub struct Term {
    pub start: usize,
    /// How many of the first squares the walks may not use.
    pub barred: usize,
}

/// The total over a grid with `open_count` open squares.
pub fn total<T: Tally>(
    question: Question,
    open_count: usize,
    budget: &Budget,
    search: impl Fn(Term, OnProgress) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let start_count = match question {
        Question::ClosedTours => open_count.min(1),
        _ => open_count,
    };
    let mut sum = T::default();
    for start in 0..start_count {
        let barred = match question {
            Question::Cycles => start,
            _ => 0,
        };
        let on_progress = |share| budget.progress((start as f64 + share) / start_count as f64);
        sum.merge(search(Term { start, barred }, &on_progress)?);
    }
    Ok(sum)
}

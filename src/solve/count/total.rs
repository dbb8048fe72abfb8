//! The whole grid's total, as a sum of searches from single starts.

use super::branches::{OnProgress, WalkTally};
use crate::solve::{Budget, Question, Stop};

/// The total over a grid with so many open `squares`. `search` gets the number of a start, and how many of the first
/// squares it may not use: a cycle is counted from the first of its squares.
pub fn total(
    question: Question,
    squares: usize,
    budget: &Budget,
    search: impl Fn(usize, usize, OnProgress) -> Result<WalkTally, Stop>,
) -> Result<WalkTally, Stop> {
    let starts = if question == Question::ClosedTours {
        squares.min(1)
    } else {
        squares
    };
    (0..starts).try_fold(WalkTally::default(), |sum, start| {
        let barred = if question == Question::Cycles {
            start
        } else {
            0
        };
        Ok(sum
            + search(start, barred, &|share| {
                budget.progress((start as f64 + share) / starts as f64)
            })?)
    })
}

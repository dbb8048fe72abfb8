//! `backtrack` for walks of given lengths, for paths, for `--via` and `--distinct`, and for moves with no fixed
//! directions. It sees only the squares within reach of the start, and turns back where the end is too far away.

use gridsweep_base::{Budget, Stop};

use super::{
    branches::{self, OnProgress, SearchTree, total},
    tally::{LengthTally, Tally},
};
use crate::{
    Answer, Prepared, Problem, Query, Start,
    grid::{Square, Vertex},
    walks::{Advance, WalkSpace, Walker},
};

pub struct PreparedByLength<'p>(pub &'p Problem);

impl Prepared for PreparedByLength<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let problem = self.0;
        let tally = match query.start {
            Start::At(_) => {
                let space = WalkSpace::of(problem, query, budget)?;
                count(&space, budget, &|share| budget.progress(share))?
            }
            Start::Any => {
                let squares: Vec<Square> = problem.grid.open_squares().collect();
                total(
                    problem.rules.question,
                    squares.len(),
                    budget,
                    |term, on_progress| {
                        let space = WalkSpace::in_total(problem, squares[term.start], budget)?;
                        count(&space, budget, on_progress)
                    },
                )?
            }
        };
        Ok(tally.into_answer(problem))
    }
}

fn count(space: &WalkSpace, budget: &Budget, on_progress: OnProgress) -> Result<LengthTally, Stop> {
    // Try on this thread first: a short search ends before the workers could be handed their branches.
    let mut walker = Walker::new(space);
    let mut tally = LengthTally::default();
    if add_until_pause(&mut walker, &mut tally) == Advance::Done {
        tally.add_nodes(walker.steps);
        return Ok(tally);
    }
    let bytes_per_thread = space.len() * Walker::BYTES_PER_VERTEX;
    let _lease = budget.reserve((rayon::current_num_threads() * bytes_per_thread) as u64)?;
    let root = walker.walk()[..1].to_vec();
    branches::search(space, vec![root], budget, on_progress)
}

fn add_until_pause(walker: &mut Walker, tally: &mut LengthTally) -> Advance {
    loop {
        match walker.advance() {
            Advance::Found => tally.add(walker.moves(), 1),
            other => return other,
        }
    }
}

impl SearchTree for WalkSpace {
    /// The walk so far, from the start.
    type Branch = Vec<Vertex>;
    type Tally = LengthTally;

    fn split(&self, walk: Vec<Vertex>, children: &mut Vec<Vec<Vertex>>) -> LengthTally {
        let mut tally = LengthTally::default();
        Walker::below(self, &walk).branches(|walker| {
            tally.add(walker.moves(), walker.counts().into());
            tally.add_nodes(1);
            if walker.can_go_on() {
                children.push(walker.walk().to_vec());
            }
        });
        tally
    }

    fn explore(&self, walk: Vec<Vertex>, budget: &Budget) -> Result<LengthTally, Stop> {
        let mut walker = Walker::below(self, &walk);
        let mut tally = LengthTally::default();
        while add_until_pause(&mut walker, &mut tally) == Advance::Paused {
            budget.check()?;
        }
        tally.add_nodes(walker.steps);
        Ok(tally)
    }
}

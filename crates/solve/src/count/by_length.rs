//! `backtrack` for walks of given lengths, for paths, for `--via` and `--distinct`, and for moves with no fixed
//! directions. It sees only the squares within reach of the start, and turns back where the end is too far away.

use gridsweep_base::{Budget, Stop};

use super::{
    branches::{self, OnProgress, SearchTree, total},
    short_walks,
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
                count(problem, &space, budget, &|share| budget.progress(share))?
            }
            Start::Any => {
                let squares: Vec<Square> = problem.grid.open_squares().collect();
                total(
                    problem.rules.question,
                    squares.len(),
                    budget,
                    |term, on_progress| {
                        let space = WalkSpace::in_total(problem, squares[term.start], budget)?;
                        count(problem, &space, budget, on_progress)
                    },
                )?
            }
        };
        Ok(tally.into_answer(problem))
    }
}

fn count(
    problem: &Problem,
    space: &WalkSpace,
    budget: &Budget,
    on_progress: OnProgress,
) -> Result<LengthTally, Stop> {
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
    let tree = LengthTree {
        space,
        is_short: short_walks::are_short(problem),
    };
    branches::search(&tree, vec![root], budget, on_progress)
}

fn add_until_pause(walker: &mut Walker, tally: &mut LengthTally) -> Advance {
    loop {
        match walker.advance() {
            Advance::Found => tally.add(walker.moves(), 1),
            other => return other,
        }
    }
}

struct LengthTree<'s> {
    space: &'s WalkSpace,
    is_short: bool,
}

impl SearchTree for LengthTree<'_> {
    /// The walk so far, from the start.
    type Branch = Vec<Vertex>;
    type Tally = LengthTally;

    fn split(&self, walk: Vec<Vertex>, children: &mut Vec<Vec<Vertex>>) -> LengthTally {
        let mut tally = LengthTally::default();
        Walker::below(self.space, &walk).branches(|walker| {
            tally.add(walker.moves(), walker.counts().into());
            tally.add_nodes(1);
            if walker.can_go_on() {
                children.push(walker.walk().to_vec());
            }
        });
        tally
    }

    fn explore(&self, walk: Vec<Vertex>, budget: &Budget) -> Result<LengthTally, Stop> {
        if self.is_short && !self.space.is_tour {
            return short_walks::count_below(self.space, &walk, budget);
        }
        let mut walker = Walker::below(self.space, &walk);
        let mut tally = LengthTally::default();
        while add_until_pause(&mut walker, &mut tally) == Advance::Paused {
            budget.check()?;
        }
        tally.add_nodes(walker.steps);
        Ok(tally)
    }
}

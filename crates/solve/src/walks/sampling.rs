//! Estimates the steps of a [`Walker`] by Knuth's method. Along one random walk, the product of the numbers of choices
//! so far estimates how many walks are that long.
//!
//! The walks are seeded and their effort is counted, so a problem has the same estimate on every machine.

use super::{space::WalkSpace, walker::Walker};
use crate::grid::Vertex;

const MAX_WALKS: u32 = 50;
/// Sampling ends when it has looked at this many neighbours, which takes about a millisecond.
const MAX_EFFORT: usize = 100_000;

#[derive(Clone, Copy, Default)]
pub struct SampledSteps {
    /// The mean over the random walks. It is far too low where nearly all of them are soon stuck, as in a maze.
    pub mean: f64,
    /// The steps if no walk were ever stuck, and each had the usual number of choices at every move.
    pub if_never_stuck: f64,
}

/// Vertices that have the same `class_of` are one choice.
pub fn sample_steps(space: &WalkSpace, class_of: impl Fn(Vertex) -> usize) -> SampledSteps {
    let mut sampler = Sampler {
        space,
        rng: fastrand::Rng::with_seed(0),
        effort: 0,
        steps: 0.0,
        moves: 0,
        log_choices: 0.0,
    };
    let mut walks = 0;
    while walks < MAX_WALKS && sampler.effort < MAX_EFFORT {
        sampler.add_walk(&class_of);
        walks += 1;
    }
    let log_choices_a_move = sampler.log_choices / f64::from(sampler.moves.max(1));
    SampledSteps {
        mean: sampler.steps / f64::from(walks),
        if_never_stuck: (log_choices_a_move * f64::from(space.lengths.max)).exp(),
    }
}

/// The sums over the walks so far.
struct Sampler<'s> {
    space: &'s WalkSpace,
    rng: fastrand::Rng,
    effort: usize,
    steps: f64,
    moves: u32,
    log_choices: f64,
}

impl Sampler<'_> {
    fn add_walk(&mut self, class_of: impl Fn(Vertex) -> usize) {
        let mut walker = Walker::new(self.space);
        self.effort += self.space.len() / 8;
        let mut walks_as_long = 1.0;
        let mut choices = Vec::new();
        loop {
            let degree = self.space.neighbours(walker.head()).len();
            // Each step of a tour looks at all other neighbours too.
            self.effort += degree * if self.space.is_tour { degree } else { 1 };
            if self.effort > 2 * MAX_EFFORT {
                return;
            }
            // A step that ends the walk is counted, but not taken: it would tell nothing of the longer walks.
            let mut last_steps = 0.0;
            choices.clear();
            walker.branches(|walker| {
                if walker.can_go_on() {
                    choices.push(walker.head());
                } else {
                    last_steps += 1.0;
                }
            });
            choices.sort_by_key(|&vertex| class_of(vertex));
            choices.dedup_by_key(|vertex| class_of(*vertex));
            if last_steps > 0.0 {
                self.steps += walks_as_long * last_steps;
            }
            let Some(&next) = self.rng.choice(&choices) else {
                return;
            };
            walks_as_long *= choices.len() as f64;
            self.steps += walks_as_long;
            self.moves += 1;
            self.log_choices += (choices.len() as f64).ln();
            walker.step(next);
        }
    }
}

//! A heuristic search for one tour, or another long walk. It may fail even if such a walk exists.
//!
//! Warnsdorff's rule steps to the neighbour that has the fewest onward moves. Where that gets stuck, or ends on the
//! wrong square, Pósa's rotation gives the walk another head: it links the head to an earlier neighbour, and reverses
//! the part of the walk after that neighbour.
//!
//! ```text
//!   a - b - c - d - e            a - b   c - d - e
//!       |           |     ->         |           |        the head was e, and is c
//!       ' . . . . . '                '-----------'
//! ```

use std::cmp::Reverse;

use gridsweep_base::{Budget, Stop};

use super::space::{START, WalkSpace};
use crate::grid::Vertex;

/// An attempt makes at most this many rotations for each square along the side of the board.
const ROTATIONS_PER_SIDE: usize = 100;
/// The most random noise that is added to a head's distance, so that a slightly worse head may still be picked.
const NOISE: u32 = 2;

/// Makes one attempt to find a walk of the least length that counts. `attempt` seeds the random choices, so each attempt goes another way.
pub fn try_for_tour(
    space: &WalkSpace,
    attempt: u64,
    budget: &Budget,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let mut search = TourSearch::new(space, attempt);
    let mut distances = Vec::new();
    let mut stuck_at = 0;
    for _ in 0..ROTATIONS_PER_SIDE * space.len().isqrt() {
        budget.check()?;
        while !search.is_full()
            && let Some(next) = search.best_step()
        {
            search.push(next);
        }
        let is_full = search.is_full();
        if is_full && search.may_be_last(search.head()) {
            return Ok(Some(search.finished()));
        }
        if is_full && search.walk.len() < space.len() && search.walk.len() > 1 {
            // The walk may hold no square that can be last, so it must also try other squares.
            search.pop();
        }
        if stuck_at != search.walk.len() {
            stuck_at = search.walk.len();
            distances = space.distances_to(|vertex| match search.places[vertex] {
                None => !space.stops_at(vertex) && (!is_full || search.may_be_last(vertex)),
                Some(_) => is_full && search.may_be_last(vertex),
            });
        }
        if !search.rotate_towards(&distances) {
            break;
        }
    }
    Ok(None)
}

struct TourSearch<'s> {
    space: &'s WalkSpace,
    walk: Vec<Vertex>,
    /// The number of vertices that `walk` is to have. They do not include an end on which the walk stops.
    wanted: usize,
    /// The index of each vertex in `walk`.
    places: Vec<Option<usize>>,
    /// The number of free neighbours of each vertex.
    ways_on: Vec<u32>,
    /// The tie-breaker of each vertex: of two with as many free neighbours, the one with the higher value is taken.
    preferences: Vec<u64>,
    /// A vertex that can be the last, and is kept for that while there is any other step.
    spared: Option<Vertex>,
    rng: fastrand::Rng,
}

impl<'s> TourSearch<'s> {
    fn new(space: &'s WalkSpace, attempt: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(attempt);
        let mut search = Self {
            space,
            walk: Vec::new(),
            wanted: space.lengths.min as usize + usize::from(space.passes_ends()),
            places: vec![None; space.len()],
            ways_on: (0..space.len())
                .map(|vertex| space.neighbours(vertex).len() as u32)
                .collect(),
            preferences: match attempt {
                0 => distances_from_centre(space),
                _ => (0..space.len()).map(|_| rng.u64(..)).collect(),
            },
            spared: None,
            rng,
        };
        let lasts: Vec<Vertex> = (0..space.len())
            .filter(|&vertex| search.may_be_last(vertex))
            .collect();
        if lasts.len() < space.len() {
            search.spared = search.rng.choice(lasts);
        }
        search.push(START);
        search
    }

    fn head(&self) -> Vertex {
        self.walk[self.walk.len() - 1]
    }

    fn may_be_last(&self, vertex: Vertex) -> bool {
        self.space.to_end[vertex] == u32::from(!self.space.passes_ends())
    }

    fn is_full(&self) -> bool {
        self.walk.len() >= self.wanted
    }

    /// The walk, with its last step onto the start or the goal if it stops there.
    fn finished(mut self) -> Vec<Vertex> {
        let space = self.space;
        let end = space
            .neighbours(self.head())
            .find(|&next| space.stops_at(next));
        self.walk.extend(end);
        self.walk
    }

    fn best_step(&self) -> Option<Vertex> {
        let free = self
            .space
            .neighbours(self.head())
            .filter(|&next| self.places[next].is_none() && !self.space.stops_at(next));
        let is_last_step = self.walk.len() + 1 == self.wanted;
        free.min_by_key(|&next| {
            (
                if is_last_step {
                    !self.may_be_last(next)
                } else {
                    Some(next) == self.spared
                },
                self.ways_on[next],
                Reverse(self.preferences[next]),
            )
        })
    }

    fn push(&mut self, vertex: Vertex) {
        self.places[vertex] = Some(self.walk.len());
        self.walk.push(vertex);
        for neighbour in self.space.neighbours(vertex) {
            self.ways_on[neighbour] -= 1;
        }
    }

    fn pop(&mut self) {
        let vertex = self.head();
        self.walk.pop();
        self.places[vertex] = None;
        for neighbour in self.space.neighbours(vertex) {
            self.ways_on[neighbour] += 1;
        }
    }

    /// Makes one rotation, preferring a new head with a small distance. Returns false if no rotation is possible.
    fn rotate_towards(&mut self, distances: &[u32]) -> bool {
        let neighbours = self.space.neighbours(self.head());
        let turned_from = neighbours.filter_map(|neighbour| Some(self.places[neighbour]? + 1));
        let best = turned_from
            .filter(|&place| place + 1 < self.walk.len())
            .min_by_key(|&place| {
                (
                    distances[self.walk[place]] + self.rng.u32(..=NOISE),
                    self.rng.u32(..),
                )
            });
        let Some(first) = best else { return false };
        self.walk[first..].reverse();
        for (place, &vertex) in self.walk.iter().enumerate().skip(first) {
            self.places[vertex] = Some(place);
        }
        true
    }
}

/// The squared distance of each vertex from the centre. Keeping to the rim leaves the middle in one piece, so that
/// Warnsdorff's rule works on large boards.
fn distances_from_centre(space: &WalkSpace) -> Vec<u64> {
    let rows = space
        .squares
        .iter()
        .map(|square| square.row)
        .max()
        .unwrap_or(0);
    let cols = space
        .squares
        .iter()
        .map(|square| square.col)
        .max()
        .unwrap_or(0);
    let off = |line: u32, lines: u32| u64::from((2 * line).abs_diff(lines + 1)).pow(2);
    space
        .squares
        .iter()
        .map(|square| off(square.row, rows) + off(square.col, cols))
        .collect()
}

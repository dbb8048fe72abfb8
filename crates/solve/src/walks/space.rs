//! The squares that the walks from one start can reach, as a small graph, and what makes a walk count.
//!
//! The graph reaches only as far as the longest walk can, so short walks cost no more on a large
//! board than a small one.

use gridsweep_base::{Budget, Lease, LengthRange, Stop, sort_indices};
use rustc_hash::FxHashMap;

use super::filter::{Representatives, Via};
use crate::{
    Problem, Query, QueryExt, Question, QuestionExt,
    grid::{Square, Vertex},
};

pub const START: Vertex = 0;
/// The distance of a vertex that cannot be reached. Any length can be added to it without overflow.
pub const FAR: u32 = u32::MAX / 2;
/// The memory for a vertex, including its entry in the map of numbers and its part of one walker.
const BYTES_PER_VERTEX: usize = 120;

pub struct WalkSpace {
    pub question: Question,
    /// The square of each vertex, the nearest to the start first.
    pub squares: Vec<Square>,
    neighbours: Neighbours,
    pub most_neighbours: usize,
    /// The fewest moves from each vertex to one on which a walk may end.
    pub to_end: Vec<u32>,
    /// The lengths of the walks that count. The range is empty if parity or reachability shows that there are none.
    pub lengths: LengthRange,
    /// Whether the walks that count pass every vertex, as the question says or their length implies.
    pub is_tour: bool,
    /// The vertices that a walk must visit to count.
    pub via: Vec<Via>,
    /// Picks the walks that count, in a total of distinct walks.
    pub representatives: Option<Representatives>,
    _lease: Lease,
}

/// The neighbours of each vertex, in reading order.
struct Neighbours {
    all: Vec<u32>,
    /// Where each vertex's neighbours begin in `all`, followed by the length of `all`.
    firsts: Vec<u32>,
}

impl Neighbours {
    fn new() -> Self {
        Self {
            all: Vec::new(),
            firsts: vec![0],
        }
    }

    fn vertex_count(&self) -> usize {
        self.firsts.len() - 1
    }

    /// Adds the neighbours of the next vertex.
    fn push(&mut self, neighbours: impl IntoIterator<Item = Vertex>) {
        self.all
            .extend(neighbours.into_iter().map(|vertex| vertex as u32));
        self.firsts.push(self.all.len() as u32);
    }
}

impl WalkSpace {
    /// The walks of `query`, which starts on a square. Symmetric walks all count.
    pub fn of(problem: &Problem, query: Query, budget: &Budget) -> Result<Self, Stop> {
        Self::new(
            problem,
            query.square(),
            problem.goal(query),
            |_| true,
            budget,
        )
    }

    /// The walks that the grid's total counts from `start`. A closed walk is counted from the first of its squares.
    pub fn in_total(problem: &Problem, start: Square, budget: &Budget) -> Result<Self, Stop> {
        let is_allowed = |square| square >= start || !problem.rules.question.is_closed();
        let mut space = Self::new(problem, start, &[], is_allowed, budget)?;
        if problem.rules.is_distinct {
            space.representatives = Some(Representatives::of(problem));
        }
        Ok(space)
    }

    /// The walks from `start` that use only squares that are allowed. `goal` is sorted.
    fn new(
        problem: &Problem,
        start: Square,
        goal: &[Square],
        is_allowed: impl Fn(Square) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let question = problem.rules.question;
        let lengths = problem.possible_lengths();
        let radius = if question.is_closed() {
            lengths.max / 2
        } else {
            lengths.max
        };
        let mut lease = budget.reserve(0)?;
        let mut numbers = FxHashMap::from_iter([(start, START as u32)]);
        let mut squares = vec![start];
        let mut depths = vec![0];
        let mut neighbours = Neighbours::new();
        let mut around = Vec::new();
        let mut most_neighbours = 0;
        while let Some(&square) = squares.get(neighbours.vertex_count()) {
            if neighbours.vertex_count().is_multiple_of(1024) {
                budget.check()?;
                lease.cover(squares.len() * BYTES_PER_VERTEX + size_of_val(&*neighbours.all))?;
            }
            let depth = depths[neighbours.vertex_count()];
            for next in problem.moves_from(square).filter(|&next| is_allowed(next)) {
                if depth < radius && !numbers.contains_key(&next) {
                    numbers.insert(next, squares.len() as u32);
                    squares.push(next);
                    depths.push(depth + 1);
                }
                around.extend(numbers.get(&next).map(|&number| number as Vertex));
            }
            around.sort_unstable_by_key(|&vertex| squares[vertex]);
            most_neighbours = most_neighbours.max(around.len());
            neighbours.push(around.drain(..));
        }

        lease.grow((problem.via.len() * squares.len() * size_of::<u32>()) as u64)?;
        let mut space = Self {
            question,
            squares,
            neighbours,
            most_neighbours,
            to_end: Vec::new(),
            lengths,
            is_tour: false,
            via: Vec::new(),
            representatives: None,
            _lease: lease,
        };
        space.to_end = space.distances_to(|vertex| match question {
            _ if question.is_closed() => vertex == START,
            _ if question.needs_goal() => goal.binary_search(&space.squares[vertex]).is_ok(),
            _ => true,
        });
        space.narrow_lengths(&depths, problem.grid.open_count());
        for square in &problem.via {
            match numbers.get(square) {
                Some(&number) => space.via.push(Via::new(&space, number as Vertex)),
                None => space.rule_out_every_length(),
            }
        }
        Ok(space)
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = Vertex> {
        self.neighbours_after(vertex, 0)
    }

    /// Leaves out the first `skipped` neighbours in constant time, which `Iterator::skip` does not.
    #[inline]
    pub fn neighbours_after(
        &self,
        vertex: Vertex,
        skipped: usize,
    ) -> impl ExactSizeIterator<Item = Vertex> {
        let Neighbours { all, firsts } = &self.neighbours;
        let around = &all[firsts[vertex] as usize..firsts[vertex + 1] as usize];
        around[skipped.min(around.len())..]
            .iter()
            .map(|&neighbour| neighbour as Vertex)
    }

    #[inline]
    pub fn is_end(&self, vertex: Vertex) -> bool {
        self.to_end[vertex] == 0
    }

    /// Whether a walk that steps onto `vertex` can go no further. A full route may pass over its goal.
    #[inline]
    pub fn stops_at(&self, vertex: Vertex) -> bool {
        !self.passes_ends() && self.is_end(vertex)
    }

    #[inline]
    pub fn passes_ends(&self) -> bool {
        matches!(
            self.question,
            Question::Paths | Question::Tours | Question::FullRoutes
        )
    }

    pub fn has_no_length(&self) -> bool {
        self.lengths.is_empty()
    }

    pub fn squares_of(&self, walk: &[Vertex]) -> Vec<Square> {
        walk.iter().map(|&vertex| self.squares[vertex]).collect()
    }

    /// The fewest moves from each vertex to a target.
    pub fn distances_to(&self, is_target: impl Fn(Vertex) -> bool) -> Vec<u32> {
        let mut distances = vec![FAR; self.len()];
        let mut queue: Vec<Vertex> = (0..self.len())
            .filter(|&vertex| is_target(vertex))
            .collect();
        for &target in &queue {
            distances[target] = 0;
        }
        let mut expanded = 0;
        while let Some(&vertex) = queue.get(expanded) {
            expanded += 1;
            for next in self.neighbours(vertex) {
                if distances[next] == FAR {
                    distances[next] = distances[vertex] + 1;
                    queue.push(next);
                }
            }
        }
        distances
    }

    /// Rules out lengths that no walk has, so that no search looks for them.
    fn narrow_lengths(&mut self, depths: &[u32], open_count: usize) {
        let shortest = self.to_end[START];
        let mut possible = LengthRange {
            min: shortest,
            max: self.len() as u32 - u32::from(!self.question.is_closed()),
        };
        if !self.question.counts_walks() {
            possible.max = possible.max.min(shortest);
        }
        self.lengths = self.lengths.within(possible);
        let must_be_longest = self.lengths.min == possible.max && self.len() > 2;
        self.is_tour =
            self.question.covers_grid() || must_be_longest && !self.question.needs_goal();

        let is_odd = |vertex: Vertex| depths[vertex] % 2 == 1;
        let alternates = (0..self.len()).all(|vertex| {
            self.neighbours(vertex)
                .all(|next| is_odd(next) != is_odd(vertex))
        });
        let mut is_impossible = self.question.covers_grid() && self.len() < open_count;
        if alternates && !self.has_no_length() {
            // The graph is bipartite, so the colour of a walk's last square says whether its length is odd.
            let can_end = [false, true].map(|odd| {
                (0..self.len()).any(|vertex| self.is_end(vertex) && is_odd(vertex) == odd)
            });
            if !can_end[self.lengths.min as usize % 2] {
                self.lengths.min += 1;
            }
            let odd_count = (0..self.len()).filter(|&vertex| is_odd(vertex)).count();
            is_impossible |= self.is_tour && odd_count != self.len() / 2;
        }
        if self.is_tour && !is_impossible && !self.has_no_length() {
            is_impossible = !self.keep_moves_of_tours();
        }
        if is_impossible {
            self.rule_out_every_length();
        }
    }

    fn rule_out_every_length(&mut self) {
        self.lengths.min = self.lengths.max + 1;
    }

    /// Drops moves that no tour can make, by Pósa's argument for boards of four rows. Returns false if there is no tour.
    ///
    /// No two squares of an independent set are neighbours, so a tour leaves the set after each of them. If the set has
    /// half of all squares, a closed tour must therefore alternate between the set and the rest. So must an open tour
    /// that begins outside the set.
    fn keep_moves_of_tours(&mut self) -> bool {
        let is_in_set = self.independent_set();
        let size = is_in_set.iter().filter(|&&is_in| is_in).count();
        let has_spare_place = is_in_set[START] && !self.question.is_closed();
        let places = self.len() + usize::from(has_spare_place);
        if 2 * size != places {
            return 2 * size < places;
        }
        let mut kept = Neighbours::new();
        for vertex in 0..self.len() {
            kept.push(
                self.neighbours(vertex)
                    .filter(|&next| is_in_set[next] != is_in_set[vertex]),
            );
        }
        self.neighbours = kept;
        !self.distances_to(|vertex| vertex == START).contains(&FAR)
    }

    /// A large independent set, picked greedily from the vertices with the fewest neighbours.
    fn independent_set(&self) -> Vec<bool> {
        let mut by_degree = Vec::from_iter(0..self.len());
        sort_indices(&mut by_degree, &|vertex| self.neighbours(vertex).len());
        let mut is_in_set = vec![false; self.len()];
        for vertex in by_degree {
            is_in_set[vertex] = !self.neighbours(vertex).any(|next| is_in_set[next]);
        }
        is_in_set
    }
}

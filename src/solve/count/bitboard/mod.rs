//! Backtracking with sets of squares held in one machine word.
//!
//! - Each cycle is walked one way: having left by one neighbour of the start, it may only return by a later one.
//! - A walk ends as soon as no square is left from which it could finish, and a tour as soon as it strands a square.
//! - Nodes are expanded a batch at a time and without jumps: both successors are always written, and the top of the
//!   stack moves only past those that live. The processor never guesses wrong, and overlaps the nodes of a batch.

mod rules;
mod search;
mod square_set;

use self::{
    rules::{PathRule, TourRule},
    search::{BATCH, BatchSearch, Branch, SearchNode},
    square_set::{MOST_SQUARES, SquareSet},
};
use super::{
    branches::{self, OnProgress, WalkTally},
    total::total,
};
use crate::{
    grid::MoveGraph,
    solve::{
        Answer, Budget, Info, Lease, Prepared, Problem, Query, Question, Solver, Start, Stop,
        Unsupported,
    },
};

pub struct Bitboard;

impl Solver for Bitboard {
    fn info(&self) -> Info {
        Info::built_in("bitboard").parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            problem.question.counts_walks(),
            "bitboard does not look for the shortest routes",
        )?;
        Unsupported::unless(
            problem.grid.open_count() <= MOST_SQUARES,
            "bitboard takes at most 128 open squares",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let graph = MoveGraph::new(&problem.grid, problem.moves);
        Ok(match graph.squares().len() {
            ..=64 => Box::new(PreparedBitboard::<u64>::new(problem, graph, budget)?),
            _ => Box::new(PreparedBitboard::<u128>::new(problem, graph, budget)?),
        })
    }
}

struct PreparedBitboard<'p, S> {
    problem: &'p Problem,
    graph: MoveGraph,
    neighbours: [S; MOST_SQUARES + 1],
    _lease: Lease,
}

impl<'p, S: SquareSet> PreparedBitboard<'p, S> {
    fn new(problem: &'p Problem, graph: MoveGraph, budget: &Budget) -> Result<Self, Stop> {
        let mut neighbours = [S::zero(); MOST_SQUARES + 1];
        for &[a, b] in graph.edges() {
            neighbours[a] = neighbours[a] | S::of(b);
            neighbours[b] = neighbours[b] | S::of(a);
        }
        let _lease = budget.reserve_for::<SearchNode<S>>(
            rayon::current_num_threads() * BATCH * graph.squares().len(),
        )?;
        Ok(Self {
            problem,
            graph,
            neighbours,
            _lease,
        })
    }

    /// The branches of the cycles through `start` and `free`, each cycle in one direction.
    fn cycle_branches(&self, start: usize, free: S) -> Vec<Branch<S>> {
        let exits = self.neighbours[start] & free;
        let branch = |first| Branch {
            node: SearchNode {
                free,
                options: S::of(first),
            },
            ends: exits & !S::below(first + 1),
        };
        exits
            .members()
            .map(branch)
            .filter(|branch| !branch.ends.is_zero())
            .collect()
    }

    fn count_from(
        &self,
        start: usize,
        free: S,
        goal: S,
        budget: &Budget,
        on_progress: OnProgress,
    ) -> Result<WalkTally, Stop> {
        let neighbours = &self.neighbours;
        let free = free & !S::of(start) & !goal;
        let from_start = |ends| {
            let node = SearchNode {
                free,
                options: neighbours[start] & free,
            };
            if node.options.is_zero() {
                vec![]
            } else {
                vec![Branch { node, ends }]
            }
        };
        let tour = BatchSearch(TourRule { neighbours });
        match self.problem.question {
            Question::Tours if free.is_zero() => Ok(WalkTally { walks: 1, nodes: 1 }),
            Question::Tours => branches::search(&tour, from_start(free), budget, on_progress),
            Question::ClosedTours => {
                branches::search(&tour, self.cycle_branches(start, free), budget, on_progress)
            }
            Question::Routes if goal.has(start) => Ok(WalkTally { walks: 1, nodes: 1 }),
            Question::Routes => {
                let goals_beside = neighbours.map(|around| u64::from((around & goal).count_ones()));
                let finishes = |square: usize| goals_beside[square];
                let ends = goal
                    .members()
                    .fold(S::zero(), |ends, square| ends | neighbours[square]);
                let tally = branches::search(
                    &BatchSearch(PathRule {
                        neighbours,
                        finishes,
                    }),
                    from_start(ends),
                    budget,
                    on_progress,
                )?;
                Ok(tally.map_walks(|walks| walks + finishes(start)))
            }
            question => {
                let rule = PathRule {
                    neighbours,
                    finishes: |_| 1,
                };
                let cycles = branches::search(
                    &BatchSearch(rule),
                    self.cycle_branches(start, free),
                    budget,
                    on_progress,
                )?;
                let round_trips = cycles
                    .map_walks(|cycles| 2 * cycles + u64::from(neighbours[start].count_ones()));
                Ok(if question == Question::Cycles {
                    cycles
                } else {
                    round_trips
                })
            }
        }
    }
}

impl<S: SquareSet> Prepared for PreparedBitboard<'_, S> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let goal = self
            .problem
            .goal(query)
            .iter()
            .fold(S::zero(), |goal, &at| goal | S::of(self.graph.vertex(at)));
        let squares = self.graph.squares().len();
        let all = S::below(squares);
        let tally = match query.start {
            Start::At(at) => self.count_from(self.graph.vertex(at), all, goal, budget, &|share| {
                budget.progress(share)
            }),
            Start::Any => total(
                self.problem.question,
                squares,
                budget,
                |start, barred, on_progress| {
                    self.count_from(start, all & !S::below(barred), goal, budget, on_progress)
                },
            ),
        };
        tally.map(WalkTally::into_answer)
    }
}

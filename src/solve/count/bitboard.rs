//! Backtracking with sets of squares held in one machine word.
//!
//! - Each cycle is walked one way: having left by one neighbour of the start, it may only return by a later one.
//! - A walk ends as soon as no square is left from which it could finish, and a tour as soon as it strands a square.
//! - Nodes are expanded a batch at a time and without jumps: both successors are always written, and the top of the
//!   stack moves only past those that live. The processor never guesses wrong, and overlaps the nodes of a batch.

use std::hint::select_unpredictable;

use num_traits::{PrimInt, WrappingSub};

use super::branches::{self, OnProgress, SearchTree, WalkTally};
use crate::{
    grid::MoveGraph,
    solve::{
        Answer, Budget, Info, Lease, Prepared, Problem, Query, Question, Solver, Start, Stop,
        Unsupported,
    },
};

const MOST_SQUARES: usize = 128;
const BATCH: usize = 128;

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

/// A set of squares.
trait SquareSet: PrimInt + WrappingSub + Send + Sync {
    fn of(square: usize) -> Self {
        Self::one() << square
    }

    /// The squares numbered below `count`.
    fn below(count: usize) -> Self {
        if count == 0 {
            Self::zero()
        } else {
            Self::max_value() >> (size_of::<Self>() * 8 - count)
        }
    }

    fn has(self, square: usize) -> bool {
        !(self & Self::of(square)).is_zero()
    }

    fn first(self) -> usize {
        self.trailing_zeros() as usize
    }

    fn without_first(self) -> Self {
        self & self.wrapping_sub(&Self::one())
    }

    fn has_several(self) -> bool {
        !self.without_first().is_zero()
    }

    fn members(self) -> impl Iterator<Item = usize> {
        let nonempty = |set: Self| (!set.is_zero()).then_some(set);
        std::iter::successors(nonempty(self), move |set| nonempty(set.without_first()))
            .map(Self::first)
    }
}

impl SquareSet for u64 {}
impl SquareSet for u128 {}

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
            Start::Any => branches::total(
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

/// A walk in progress: the squares that it has not used, and those of them still to be tried as its next step.
#[derive(Clone, Copy)]
struct SearchNode<S> {
    free: S,
    options: S,
}

struct Branch<S> {
    node: SearchNode<S>,
    /// The squares from which the walk can finish.
    ends: S,
}

/// What differs between the questions.
trait StepRule: Sync {
    type Set: SquareSet;

    /// Steps onto `square`, leaving `free`. Gives the walks that finish there, and the next steps worth trying.
    fn step(&self, square: usize, free: Self::Set, ends: Self::Set) -> (u64, Self::Set);
}

/// Walks of any length.
struct PathRule<'a, S, F> {
    neighbours: &'a [S; MOST_SQUARES + 1],
    /// In how many ways a walk finishes from each of its ends: a square may touch several goals.
    finishes: F,
}

impl<S: SquareSet, F: Fn(usize) -> u64 + Sync> StepRule for PathRule<'_, S, F> {
    type Set = S;

    #[inline(always)]
    fn step(&self, square: usize, free: S, ends: S) -> (u64, S) {
        let finishing = |has: bool, end: usize| select_unpredictable(has, (self.finishes)(end), 0);
        let (options, ends_left) = (self.neighbours[square] & free, free & ends);
        // No walk goes on from the last end, so it is counted from beside it, and needs a free neighbour after that.
        let (end, is_last) = (ends_left.first(), ends_left.without_first().is_zero());
        let last = select_unpredictable(is_last, ends_left, S::zero());
        // With no end left, `end` is one past the last square, which has no neighbours.
        let is_cut_off = (self.neighbours[end] & free | ends_left ^ last).is_zero();
        let walks =
            finishing(ends.has(square), square) + finishing(!(options & last).is_zero(), end);
        (
            walks,
            select_unpredictable(is_cut_off, S::zero(), options & !last),
        )
    }
}

/// Walks over every square.
struct TourRule<'a, S> {
    neighbours: &'a [S; MOST_SQUARES + 1],
}

impl<S: SquareSet> StepRule for TourRule<'_, S> {
    type Set = S;

    #[inline(always)]
    fn step(&self, square: usize, free: S, ends: S) -> (u64, S) {
        if (free & ends).is_zero() {
            return (u64::from(free.is_zero() && ends.has(square)), S::zero());
        }
        // A neighbour with one other way in is either the next square or the last.
        let options = self.neighbours[square] & free;
        let tight = options
            .members()
            .filter(|&next| !(self.neighbours[next] & free).has_several());
        let tight = tight.fold(S::zero(), |tight, next| tight | S::of(next));
        let cannot_be_last = tight & !ends;
        let options = if cannot_be_last.has_several() || tight.count_ones() > 2 {
            S::zero()
        } else if !cannot_be_last.is_zero() {
            cannot_be_last
        } else if tight.has_several() {
            tight
        } else {
            options
        };
        (0, options)
    }
}

struct BatchSearch<R>(R);

impl<R: StepRule> BatchSearch<R> {
    /// Takes the first option of `node`. Gives the walks that finish, the node less that option, and the child.
    #[inline(always)]
    fn expand(&self, node: SearchNode<R::Set>, ends: R::Set) -> (u64, [SearchNode<R::Set>; 2]) {
        let others = node.options.without_first();
        let free = node.free ^ node.options ^ others;
        let (walks, options) = self.0.step(node.options.first(), free, ends);
        (
            walks,
            [
                SearchNode {
                    free: node.free,
                    options: others,
                },
                SearchNode { free, options },
            ],
        )
    }
}

impl<S: SquareSet, R: StepRule<Set = S>> SearchTree for BatchSearch<R> {
    type Branch = Branch<S>;

    fn split(
        &self,
        Branch { mut node, ends }: Branch<S>,
        children: &mut Vec<Branch<S>>,
    ) -> WalkTally {
        let mut tally = WalkTally::default();
        while !node.options.is_zero() {
            let (walks, [rest, child]) = self.expand(node, ends);
            tally = tally + WalkTally { walks, nodes: 1 };
            children.extend((!child.options.is_zero()).then_some(Branch { node: child, ends }));
            node = rest;
        }
        tally
    }

    #[allow(unsafe_code)]
    fn explore(&self, branch: Branch<S>, budget: &Budget) -> Result<WalkTally, Stop> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
            // SAFETY: the processor has just been seen to have both.
            return unsafe { self.descend_with_bmi(branch, budget) };
        }
        self.descend(branch, budget)
    }
}

impl<S: SquareSet, R: StepRule<Set = S>> BatchSearch<R> {
    /// The same code, where most operations on a set take one instruction.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "bmi1,bmi2")]
    fn descend_with_bmi(&self, branch: Branch<S>, budget: &Budget) -> Result<WalkTally, Stop> {
        self.descend(branch, budget)
    }

    #[inline(always)]
    fn descend(
        &self,
        Branch { node, ends }: Branch<S>,
        budget: &Budget,
    ) -> Result<WalkTally, Stop> {
        let mut tally = WalkTally::default();
        let mut stack = vec![node];
        let mut born = [node; 2 * BATCH];
        let mut batches = 0u64;
        while !stack.is_empty() {
            let first = stack.len().saturating_sub(BATCH);
            let mut alive = 0;
            for &node in &stack[first..] {
                let (walks, successors) = self.expand(node, ends);
                tally.walks += walks;
                for successor in successors {
                    born[alive % (2 * BATCH)] = successor;
                    alive += usize::from(!successor.options.is_zero());
                }
            }
            tally.nodes += (stack.len() - first) as u64;
            stack.truncate(first);
            stack.extend_from_slice(&born[..alive]);
            batches += 1;
            if batches.is_multiple_of(4096) {
                budget.check()?;
            }
        }
        Ok(tally)
    }
}

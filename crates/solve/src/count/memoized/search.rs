//! A depth-first search that counts the walks from each state once.

use std::{
    hash::{BuildHasher, Hash},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use gridsweep_base::{Budget, Lease, Stop};
use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{graph::WalkGraph, vertex_set::VertexSet};
use crate::grid::Vertex;

/// The children of a state are searched side by side until there are this many branches.
const ENOUGH_BRANCHES: usize = 256;
/// With no more moves left than this, counting takes less than looking the count up.
const FEW_MOVES: u32 = 3;

/// The budget is checked once in this many states, if a set is one word.
const STATES_PER_CHECK: u64 = 256;
/// It is also checked in a state with this many steps, as each may flood the graph only to find its count in the cache.
const STEPS_OF_A_HUB: usize = 32;

/// A state of the search. Walks that share one have the same continuations.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<const WORDS: usize> {
    head: u32,
    moves_left: u32,
    /// The unused vertices that the walk could still use.
    free: VertexSet<WORDS>,
}

/// Counts the walks of at most so many moves, whatever the size of the sets.
pub trait WalkCounter: Send {
    /// The walks of 1 to `moves` moves from `start`.
    fn count(&self, start: Vertex, moves: u32, budget: &Budget) -> Result<BigUint, Stop>;

    /// The states that were searched since the last call.
    fn take_states(&self) -> u64;
}

pub struct Search<const WORDS: usize> {
    neighbours: Vec<VertexSet<WORDS>>,
    /// Each vertex with its twins.
    twins: Vec<VertexSet<WORDS>>,
    finishes: Vec<u32>,
    /// The vertices that are one move from the goal. `None` if a walk may end anywhere.
    ends: Option<VertexSet<WORDS>>,
    cache: Cache<State<WORDS>>,
    states: AtomicU64,
}

impl<const WORDS: usize> WalkCounter for Search<WORDS> {
    fn count(&self, start: Vertex, moves: u32, budget: &Budget) -> Result<BigUint, Stop> {
        let free = VertexSet::from_iter(0..self.neighbours.len()).without(start);
        self.walks_from(start, free, moves, 1, budget)
    }

    fn take_states(&self) -> u64 {
        self.states.swap(0, Relaxed)
    }
}

impl<const WORDS: usize> Search<WORDS> {
    pub fn new(graph: &WalkGraph, has_goal: bool, budget: &Budget) -> Result<Self, Stop> {
        let firsts = graph.first_twins();
        let mut classes = vec![VertexSet::EMPTY; firsts.len()];
        for (vertex, &first) in firsts.iter().enumerate() {
            classes[first] = classes[first].with(vertex);
        }
        let ends = (0..firsts.len()).filter(|&vertex| graph.finishes[vertex] > 0);
        Ok(Self {
            neighbours: graph
                .neighbours
                .iter()
                .map(|around| around.iter().copied().collect())
                .collect(),
            twins: firsts.iter().map(|&first| classes[first]).collect(),
            finishes: graph.finishes.clone(),
            ends: has_goal.then(|| ends.collect()),
            cache: Cache::new(budget)?,
            states: AtomicU64::new(0),
        })
    }

    /// `branches` is about how many other states are as deep as this one.
    fn walks_from(
        &self,
        head: Vertex,
        free: VertexSet<WORDS>,
        moves: u32,
        branches: usize,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        if moves <= FEW_MOVES {
            return Ok(self.short_walks_from(head, free, moves).into());
        }
        let free = self.useful(head, free, moves);
        let moves_left = moves.min(free.len() + 1);
        let state = State {
            head: head as u32,
            moves_left,
            free,
        };
        if let Some(count) = self.cache.get(&state) {
            return Ok(count);
        }
        let steps = self.steps(head, free).count();
        let states = self.states.fetch_add(1, Relaxed);
        if states.is_multiple_of(STATES_PER_CHECK / WORDS as u64) || steps >= STEPS_OF_A_HUB {
            budget.check()?;
        }

        let branches = branches.saturating_mul(steps);
        let onward = |(next, ways): (Vertex, u32)| {
            Ok(self.walks_from(next, free.without(next), moves_left - 1, branches, budget)? * ways)
        };
        let longer: Result<BigUint, Stop> = if branches < ENOUGH_BRANCHES {
            Vec::from_iter(self.steps(head, free))
                .into_par_iter()
                .map(onward)
                .sum()
        } else {
            self.steps(head, free).map(onward).sum()
        };
        let count = longer? + self.last_moves(head, free);
        self.cache.insert(state, count.clone());
        Ok(count)
    }

    fn short_walks_from(&self, head: Vertex, free: VertexSet<WORDS>, moves: u32) -> u64 {
        if moves == 0 {
            return 0;
        }
        let mut count = self.last_moves(head, free).into();
        let worth_trying = match (moves, self.ends) {
            (1, _) => return count,
            (2, Some(ends)) => free & ends,
            _ => free,
        };
        for (next, ways) in self.steps(head, worth_trying) {
            count += u64::from(ways) * self.short_walks_from(next, free.without(next), moves - 1);
        }
        count
    }

    /// In how many ways one more move ends the walk.
    fn last_moves(&self, head: Vertex, free: VertexSet<WORDS>) -> u32 {
        match self.ends {
            Some(_) => self.finishes[head],
            None => (self.neighbours[head] & free).len(),
        }
    }

    /// The next vertices, each with the number of its twins that it stands for.
    fn steps(&self, head: Vertex, free: VertexSet<WORDS>) -> impl Iterator<Item = (Vertex, u32)> {
        let mut options = self.neighbours[head] & free;
        std::iter::from_fn(move || {
            let next = options.members().next()?;
            let ways = (options & self.twins[next]).len();
            options = options - self.twins[next];
            Some((next, ways))
        })
    }

    fn around(&self, vertices: VertexSet<WORDS>) -> VertexSet<WORDS> {
        vertices.members().fold(VertexSet::EMPTY, |all, vertex| {
            all | self.neighbours[vertex]
        })
    }

    /// The part of `free` that a walk from `head` could use. The smaller it is, the more often two states are one.
    fn useful(&self, head: Vertex, free: VertexSet<WORDS>, moves: u32) -> VertexSet<WORDS> {
        let Some(ends) = self.ends else {
            return self.reached(head, moves, |_| free);
        };
        // The free vertices within one move of the goal, within two, and so on.
        let mut level = ends & free;
        let mut near_goal = Vec::with_capacity(moves as usize);
        near_goal.push(level);
        while !level.is_empty() && near_goal.len() + 1 < moves as usize {
            let within = near_goal[near_goal.len() - 1];
            level = (self.around(level) & free) - within;
            near_goal.push(within | level);
        }
        let in_time = |moves_left: u32| near_goal[(moves_left as usize).min(near_goal.len()) - 1];
        let reached = self.reached(head, moves - 1, in_time);

        let mut unvisited = reached;
        let mut useful = VertexSet::EMPTY;
        while let Some(end) = (ends & unvisited).members().next() {
            let subtree = self.visit(end, VertexSet::EMPTY, head, &mut unvisited);
            if !(subtree.vertices & self.neighbours[head]).is_empty() {
                useful |= subtree.vertices;
            }
        }
        useful
    }

    /// A breadth-first search of `moves` levels. `allowed` gives the vertices for a level, by the levels left with it.
    fn reached(
        &self,
        head: Vertex,
        moves: u32,
        allowed: impl Fn(u32) -> VertexSet<WORDS>,
    ) -> VertexSet<WORDS> {
        let mut reached = VertexSet::EMPTY;
        let mut level = VertexSet::EMPTY.with(head);
        for moves_left in (1..=moves).rev() {
            level = (self.around(level) & allowed(moves_left)) - reached;
            if level.is_empty() {
                break;
            }
            reached |= level;
        }
        reached
    }

    /// A depth-first search from the goal that drops dead ends: the subtrees which hang on their parent alone.
    fn visit(
        &self,
        vertex: Vertex,
        above: VertexSet<WORDS>,
        head: Vertex,
        unvisited: &mut VertexSet<WORDS>,
    ) -> Subtree<WORDS> {
        *unvisited = unvisited.without(vertex);
        let mut subtree = Subtree {
            vertices: VertexSet::EMPTY.with(vertex),
            around: self.neighbours[vertex],
            has_end: self.finishes[vertex] > 0,
        };
        while let Some(child) = (self.neighbours[vertex] & *unvisited).members().next() {
            let below = self.visit(child, above.with(vertex), head, unvisited);
            if below.has_end || below.around.has(head) || !(below.around & above).is_empty() {
                subtree.vertices |= below.vertices;
                subtree.around |= below.around;
                subtree.has_end |= below.has_end;
            }
        }
        subtree
    }
}

struct Subtree<const WORDS: usize> {
    vertices: VertexSet<WORDS>,
    /// The neighbours of those vertices.
    around: VertexSet<WORDS>,
    has_end: bool,
}

/// With this many locks, threads seldom wait for each other, and a table that doubles is a small part of all.
const SHARDS: usize = 256;
/// The digits of a count, with the allocator's own share.
const BYTES_OF_DIGITS: usize = 16;

/// The counts of the states that have been searched, shared by all threads. It forgets what does not fit in memory.
pub struct Cache<Key> {
    shards: Vec<Mutex<Shard<Key>>>,
}

struct Shard<Key> {
    counts: FxHashMap<Key, BigUint>,
    lease: Lease,
}

impl<Key: Hash + Eq> Cache<Key> {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        let mut shards = Vec::new();
        for _ in 0..SHARDS {
            shards.push(Mutex::new(Shard {
                counts: FxHashMap::default(),
                lease: budget.reserve(0)?,
            }));
        }
        Ok(Self { shards })
    }

    pub fn get(&self, key: &Key) -> Option<BigUint> {
        self.shard_of(key).counts.get(key).cloned()
    }

    pub fn insert(&self, key: Key, count: BigUint) {
        let shard = &mut *self.shard_of(&key);
        let capacity = shard.counts.capacity();
        // A table has a seventh more places than its capacity, and each has a control byte.
        let bytes_each = (size_of::<(Key, BigUint)>() + 1) * 8 / 7 + BYTES_OF_DIGITS;
        if shard.counts.len() == capacity
            && shard.lease.cover(2 * capacity.max(4) * bytes_each).is_err()
        {
            shard.counts.clear();
        }
        shard.counts.insert(key, count);
    }

    fn shard_of(&self, key: &Key) -> MutexGuard<'_, Shard<Key>> {
        // The table itself uses the lowest bits of the hash, and the highest seven.
        let index = (FxBuildHasher.hash_one(key) >> 40) as usize % SHARDS;
        self.shards[index]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

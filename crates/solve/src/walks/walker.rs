//! Goes through the walks from one start, in order of their squares: a depth-first search that can pause.
//!
//! Each step is tested cheaply: the walk must be able to reach an end in the moves that it has left, and a tour must
//! strand no neighbour. These tests miss a walk that has cut itself off. So after many steps in vain, a flood fill
//! finds the first square from which the walk could not finish, and the search backs out of all that lies below.

use super::{
    filter,
    space::{START, WalkSpace},
};
use crate::{Question, QuestionExt, grid::Vertex};

/// This many steps are about a millisecond's work, where vertices have few neighbours.
const STEPS_PER_PAUSE: u64 = 1 << 16;
/// The value of `Frame::tried` for a vertex from which no walk goes on.
const ALL_TRIED: u32 = u32::MAX;
/// The place of a vertex that is not on the walk.
const UNUSED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Advance {
    /// [`Walker::walk`] is the next walk.
    Found,
    /// The caller should check its time limit.
    Paused,
    Done,
}

pub struct Walker<'s> {
    space: &'s WalkSpace,
    walk: Vec<Vertex>,
    /// The search's frame for each vertex of `walk`.
    frames: Vec<Frame>,
    /// The index of each vertex in `walk`.
    places: Vec<u32>,
    /// For a tour: how many neighbours of each vertex it could still come from or go on to.
    links: Vec<u32>,
    /// The number of unused vertices that are one move from an end.
    approaches: usize,
    /// The number of vertices at the beginning of `walk` that are never taken back.
    fixed: usize,
    /// Whether the start alone is a walk that is still to be given.
    owes_start: bool,
    pub steps: u64,
    steps_in_vain: usize,
    /// The steps between two pauses, less one. It has only its low bits set.
    pause_mask: u64,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    /// The neighbours that have been tried as the next step.
    tried: u32,
    /// For a tour: a vertex that the walk has passed by, and that can only be its last.
    must_be_last: Option<u32>,
    /// For a tour: the first unused neighbours that have under two links. With three, every step strands one.
    tight: [Option<u32>; 3],
}

impl<'s> Walker<'s> {
    /// The memory needed for each vertex, including the flood fill of [`Walker::back_out`].
    pub const BYTES_PER_VERTEX: usize = 88;

    pub fn new(space: &'s WalkSpace) -> Self {
        let mut walker = Self {
            space,
            walk: Vec::new(),
            frames: Vec::new(),
            places: vec![UNUSED; space.len()],
            links: (0..space.len())
                .map(|vertex| space.neighbours(vertex).len() as u32)
                .collect(),
            approaches: space.to_end.iter().filter(|&&moves| moves == 1).count(),
            fixed: 1,
            owes_start: false,
            steps: 0,
            steps_in_vain: 0,
            pause_mask: steps_per_pause(space) - 1,
        };
        walker.push(START, None);
        walker.owes_start = walker.counts();
        let starts_on_goal = space.stops_at(START) && !space.question.is_closed();
        if starts_on_goal || space.has_no_length() {
            walker.frames[0].tried = ALL_TRIED;
        }
        walker
    }

    /// A walker over only the walks that go on from `beginning`, which [`Walker::branches`] gave.
    pub fn below(space: &'s WalkSpace, beginning: &[Vertex]) -> Self {
        let mut walker = Self::new(space);
        for &next in &beginning[1..] {
            walker.step(next);
        }
        walker.fixed = beginning.len();
        walker.owes_start = false;
        walker
    }

    /// The current walk, from the start. A closed walk has the start at both ends.
    pub fn walk(&self) -> &[Vertex] {
        &self.walk
    }

    pub fn moves(&self) -> u32 {
        self.walk.len() as u32 - 1
    }

    pub fn advance(&mut self) -> Advance {
        if std::mem::take(&mut self.owes_start) {
            return Advance::Found;
        }
        loop {
            self.steps += 1;
            if self.steps & self.pause_mask == 0 {
                return Advance::Paused;
            }
            if !self.step_to_untried() {
                if self.walk.len() == self.fixed {
                    return Advance::Done;
                }
                self.pop();
            } else if self.counts() {
                self.steps_in_vain = 0;
                return Advance::Found;
            } else {
                self.steps_in_vain += 1;
                // A flood costs about a step for each vertex.
                if self.steps_in_vain > self.space.len() {
                    self.back_out();
                }
            }
        }
    }

    /// Calls `visit` after each step that is worth taking from here, and takes it back.
    pub fn branches(&mut self, mut visit: impl FnMut(&Self)) {
        while self.step_to_untried() {
            visit(self);
            self.pop();
        }
    }

    /// Whether the walk is one of those that are asked for.
    #[inline]
    pub fn counts(&self) -> bool {
        let space = self.space;
        let head = self.head();
        space.is_end(head)
            && space.lengths.contains(self.moves())
            && space
                .via
                .iter()
                .all(|via| via.vertex == head || self.places[via.vertex] != UNUSED)
            && space
                .representatives
                .as_ref()
                .is_none_or(|picked| picked.contains(space, &self.walk))
    }

    #[inline]
    pub fn can_go_on(&self) -> bool {
        self.frames[self.frames.len() - 1].tried != ALL_TRIED
    }

    #[inline]
    pub fn head(&self) -> Vertex {
        self.walk[self.walk.len() - 1]
    }

    #[inline]
    fn step_to_untried(&mut self) -> bool {
        let space = self.space;
        let top = self.frames.len() - 1;
        let tried = self.frames[top].tried as usize;
        for next in space.neighbours_after(self.head(), tried) {
            self.frames[top].tried += 1;
            if self.step(next) {
                return true;
            }
        }
        false
    }

    /// Steps onto `next`, unless no walk that counts can.
    #[inline]
    pub fn step(&mut self, next: Vertex) -> bool {
        let space = self.space;
        let moves = self.moves() + 1;
        if moves + space.to_end[next] > space.lengths.max || self.gives_up_a_via(next, moves) {
            return false;
        }
        if space.stops_at(next) {
            if moves < space.lengths.min || !self.may_stop_from(self.head()) {
                return false;
            }
            self.walk.push(next);
            self.frames.push(Frame {
                tried: ALL_TRIED,
                ..Frame::default()
            });
            return true;
        }
        if self.places[next] != UNUSED || self.approaches == 0 && !space.passes_ends() {
            return false;
        }
        let mut must_be_last = self.frames[self.frames.len() - 1].must_be_last;
        if space.is_tour && self.strands_a_neighbour(next, &mut must_be_last) {
            return false;
        }
        self.push(next, must_be_last);
        true
    }

    /// Whether a walk that is on `next` after `moves` can no longer visit some required vertex, and end in time.
    #[inline]
    fn gives_up_a_via(&self, next: Vertex, moves: u32) -> bool {
        let space = self.space;
        space.via.iter().any(|via| {
            let is_ahead = via.vertex != next && self.places[via.vertex] == UNUSED;
            let shortest = moves + via.distances[next] + space.to_end[via.vertex];
            is_ahead && (space.stops_at(next) || shortest > space.lengths.max)
        })
    }

    /// A cycle is walked in one direction: it comes back from a later square than it went to.
    #[inline]
    fn may_stop_from(&self, last: Vertex) -> bool {
        let space = self.space;
        let is_undirected = matches!(space.question, Question::Cycles | Question::ClosedTours);
        match self.walk.get(1) {
            Some(&first) if is_undirected => space.squares[first] < space.squares[last],
            _ => true,
        }
    }

    /// Whether a tour that goes on to `next` loses another neighbour of its head. One with a single link is not lost
    /// if it can be the last.
    fn strands_a_neighbour(&self, next: Vertex, must_be_last: &mut Option<u32>) -> bool {
        let space = self.space;
        if *must_be_last == Some(next as u32) && self.walk.len() + 1 < space.len() {
            return true;
        }
        let tight = self.frames[self.frames.len() - 1].tight.into_iter();
        for other in tight.flatten().map(|other| other as Vertex) {
            if other == next {
                continue;
            }
            let is_taken = must_be_last.is_some_and(|last| last != other as u32);
            if self.links[other] == 0 || !space.is_end(other) || is_taken {
                return true;
            }
            *must_be_last = Some(other as u32);
        }
        false
    }

    #[inline]
    fn push(&mut self, vertex: Vertex, must_be_last: Option<u32>) {
        self.places[vertex] = self.walk.len() as u32;
        self.walk.push(vertex);
        self.approaches -= usize::from(self.space.to_end[vertex] == 1);
        self.change_links_around(vertex, -1);
        let mut tight = [None; 3];
        if self.space.is_tour {
            let is_tight = |&other: &Vertex| self.places[other] == UNUSED && self.links[other] < 2;
            let found = self.space.neighbours(vertex).filter(is_tight);
            for (place, other) in tight.iter_mut().zip(found) {
                *place = Some(other as u32);
            }
        }
        let has_moves_left = self.moves() < self.space.lengths.max;
        self.frames.push(Frame {
            tried: if has_moves_left { 0 } else { ALL_TRIED },
            must_be_last,
            tight,
        });
    }

    #[inline]
    fn pop(&mut self) {
        let vertex = self.head();
        self.walk.pop();
        self.frames.pop();
        if !self.space.stops_at(vertex) {
            self.places[vertex] = UNUSED;
            self.approaches += usize::from(self.space.to_end[vertex] == 1);
            self.change_links_around(vertex, 1);
        }
    }

    /// The start of a closed tour stays a link, as the tour comes back to it.
    #[inline]
    fn change_links_around(&mut self, vertex: Vertex, change: i32) {
        let space = self.space;
        if space.is_tour && !space.stops_at(vertex) {
            for neighbour in space.neighbours(vertex) {
                self.links[neighbour] = self.links[neighbour].wrapping_add_signed(change);
            }
        }
    }

    /// Takes back every step after which the walk could no longer finish.
    #[cold]
    fn back_out(&mut self) {
        self.steps_in_vain = 0;
        let mut lost = self.walk.len();
        if self.may_finish(lost) {
            return;
        }
        // If a walk cannot finish, no extension of it can, so a binary search finds the first such step.
        let mut hopeful = self.fixed;
        while lost - hopeful > 1 {
            let middle = hopeful.midpoint(lost);
            if self.may_finish(middle) {
                hopeful = middle;
            } else {
                lost = middle;
            }
        }
        while self.walk.len() > hopeful {
            self.pop();
        }
    }

    /// Whether a flood from the first `len` vertices of the walk reaches an end in time, enough squares, and
    /// the required ones.
    fn may_finish(&self, len: usize) -> bool {
        let space = self.space;
        let moves = len as u32 - 1;
        let mut is_flooded = vec![false; space.len()];
        let mut queue = vec![(self.walk[len - 1], moves)];
        let mut expanded = 0;
        let mut reaches_end = false;
        while let Some(&(vertex, moves)) = queue.get(expanded) {
            expanded += 1;
            if moves == space.lengths.max {
                continue;
            }
            for next in space.neighbours(vertex) {
                if space.stops_at(next) {
                    reaches_end |= self.may_stop_from(vertex);
                } else if self.places[next] as usize >= len && !is_flooded[next] {
                    is_flooded[next] = true;
                    reaches_end |= space.is_end(next);
                    queue.push((next, moves + 1));
                }
            }
        }
        // At best the walk passes every flooded square, and then steps onto an end where walks stop.
        let longest = moves + (queue.len() as u32 - 1) + u32::from(!space.passes_ends());
        reaches_end
            && longest >= space.lengths.min
            && filter::may_visit_all(space, &self.walk[..len], &is_flooded)
    }
}

/// A power of two. A step may look at every neighbour of a vertex, so a graph with hubs needs more pauses.
fn steps_per_pause(space: &WalkSpace) -> u64 {
    const FEW_NEIGHBOURS: u64 = 8;
    let most = (space.most_neighbours as u64).next_power_of_two();
    (STEPS_PER_PAUSE * FEW_NEIGHBOURS / most).clamp(2, STEPS_PER_PAUSE)
}

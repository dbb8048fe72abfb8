//! Counts short walks several times as fast as a `Walker` does. It never pauses, keeps no walk, and does not look for
//! dead ends, in which a short walk cannot spend long.

use gridsweep_base::{Budget, Stop};

use super::tally::{LengthTally, Tally};
use crate::{
    Problem, Question, QuestionExt,
    grid::Vertex,
    walks::{FAR, START, WalkSpace},
};

const MAX_MOVES: u32 = 32;
const NEIGHBOURS_PER_CHECK: usize = 1 << 18;

/// Whether the walks of `problem` are counted here.
pub fn are_short(problem: &Problem) -> bool {
    problem.rules.lengths.range.max <= MAX_MOVES
        && !problem.rules.question.covers_grid()
        && !problem.filters_walks()
}

/// Counts the walks that go on from `beginning`, which has at least one move.
pub fn count_below(
    space: &WalkSpace,
    beginning: &[Vertex],
    budget: &Budget,
) -> Result<LengthTally, Stop> {
    let last_moves =
        Vec::from_iter((0..space.len()).map(|from| last_moves(space, beginning, from)));
    let mut moves_needed = space.distances_to(|vertex| last_moves[vertex] > 0);
    let extra_move = u32::from(!space.passes_ends());
    for (vertex, moves) in moves_needed.iter_mut().enumerate() {
        *moves = if space.stops_at(vertex) {
            FAR
        } else {
            *moves + extra_move
        };
    }
    for &vertex in beginning {
        moves_needed[vertex] = FAR;
    }
    let mut search = ShortSearch {
        space,
        budget,
        last_moves,
        moves_needed,
        walks: [0; MAX_MOVES as usize + 1],
        nodes: 0,
        unchecked: 0,
    };
    let (head, moves) = (beginning[beginning.len() - 1], beginning.len() as u32 - 1);
    // A path that ends on the head has been counted already.
    search.walks[moves as usize] = u64::from(extra_move * search.last_moves[head]);
    search.go_on(head, moves)?;

    let mut tally = LengthTally::default();
    for (moves, walks) in (extra_move..).zip(search.walks) {
        tally.add(moves, walks);
    }
    tally.add_nodes(search.nodes);
    Ok(tally)
}

/// In how many ways a walk ends at `from`: there if it is a path, and otherwise by one more move.
fn last_moves(space: &WalkSpace, beginning: &[Vertex], from: Vertex) -> u32 {
    if space.passes_ends() {
        return 1;
    }
    // A cycle is walked in one direction: it comes back from a later square than it went to.
    let is_reversed = space.squares[from] <= space.squares[beginning[1]];
    if space.question == Question::Cycles && is_reversed || from == START {
        return 0;
    }
    space
        .neighbours(from)
        .filter(|&to| space.is_end(to))
        .count() as u32
}

struct ShortSearch<'s> {
    space: &'s WalkSpace,
    budget: &'s Budget,
    last_moves: Vec<u32>,
    /// The fewest moves that a walk needs after each vertex, or `FAR` if it may not step there.
    moves_needed: Vec<u32>,
    /// The walks that end at a vertex, by the moves up to that vertex.
    walks: [u64; MAX_MOVES as usize + 1],
    nodes: u64,
    /// The neighbours that were looked at since the budget was checked.
    unchecked: usize,
}

impl ShortSearch<'_> {
    fn go_on(&mut self, head: Vertex, moves_before: u32) -> Result<(), Stop> {
        let space = self.space;
        self.unchecked += space.neighbours(head).len();
        if self.unchecked > NEIGHBOURS_PER_CHECK {
            self.unchecked = 0;
            self.budget.check()?;
        }
        let moves = moves_before + 1;
        let moves_left = space.lengths.max - moves;
        for next in space.neighbours(head) {
            let needed = self.moves_needed[next];
            if needed > moves_left {
                continue;
            }
            self.nodes += 1;
            self.walks[moves as usize] += u64::from(self.last_moves[next]);
            if moves_left > u32::from(!space.passes_ends()) {
                self.moves_needed[next] = FAR;
                self.go_on(next, moves)?;
                self.moves_needed[next] = needed;
            }
        }
        Ok(())
    }
}

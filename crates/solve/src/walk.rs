//! Checks a route or another walk by walking it, with none of the solvers' own tables.

use gridsweep_base::LengthRange;
use rustc_hash::FxHashSet;

use crate::{
    answer::{Answer, Trace},
    fault::{Fault, MoveFault, WalkFault},
    grid::{Moves, MovesExt, Shift, Square, SquareExt, WrapExt},
    info::Origin,
    problem::{Problem, Query, QueryExt},
    rules::{Question, QuestionExt},
    value::{Precision, Value},
};

/// A few corners can stand for a walk that would take hours to follow. This many moves are followed on any grid.
const MIN_MOVES_FOLLOWED: u64 = 1 << 24;
const MOVES_FOLLOWED_PER_SQUARE: u64 = 4;

/// How the squares of a walk are listed.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    EverySquare,
    /// The squares within a straight run may be left out.
    Corners,
}

/// A walk that somebody claims to have found.
#[derive(Clone, Copy)]
pub struct ClaimedWalk<'w> {
    pub listed: &'w [Square],
    pub spacing: Spacing,
    pub problem: &'w Problem,
}

/// The way from one listed square to the next. A gap that is not a straight run is one move, legal or not.
#[derive(Clone, Copy)]
struct Leg {
    from: Square,
    to: Square,
    shift: Shift,
    moves: u32,
}

impl Leg {
    /// The square that is reached after `moves` of the leg's moves.
    fn after(self, moves: u32) -> Square {
        if moves == self.moves {
            return self.to;
        }
        self.from
            .shifted((self.shift.0 * moves as i32, self.shift.1 * moves as i32))
    }
}

impl<'w> ClaimedWalk<'w> {
    /// Every square of the walk. They are made as they are taken, since they can be far more than were listed.
    pub fn squares(self) -> impl Iterator<Item = Square> + 'w {
        let later = self
            .legs()
            .flat_map(|leg| (1..=leg.moves).map(move |moves| leg.after(moves)));
        self.listed.first().copied().into_iter().chain(later)
    }

    pub fn moves(self) -> u64 {
        self.legs().map(|leg| u64::from(leg.moves)).sum()
    }

    /// The sum of the costs of the moves, whether or not they are legal.
    pub fn length(self) -> f64 {
        let Some(&start) = self.listed.first() else {
            return 0.0;
        };
        let mut length = self.problem.start_cost(start);
        for leg in self.legs() {
            if self.problem.terrain().is_none() {
                length += self.problem.cost(leg.from, leg.after(1)) * f64::from(leg.moves);
                continue;
            }
            for moves in 0..leg.moves {
                length += self.problem.cost(leg.after(moves), leg.after(moves + 1));
            }
        }
        length
    }

    /// The first thing that keeps this from being one of the walks that `query` asks for. For the question `route`, any
    /// route to the goal will do.
    pub fn fault(self, query: Query) -> Option<Fault> {
        let (&first, &last) = self.listed.first().zip(self.listed.last())?;
        let fault = self.fault_in_beginning(query, first, last);
        let fault = fault.or_else(|| self.fault_in_moves(query));
        let fault = fault.or_else(|| self.fault_in_end(query, first, last));
        let fault = fault.or_else(|| self.fault_in_via());
        let fault = fault.or_else(|| self.fault_in_length(query))?;
        Some(if self.problem.rules.question.needs_goal() {
            Fault::InRoute(fault)
        } else {
            Fault::InWalk(fault)
        })
    }

    fn legs(self) -> impl Iterator<Item = Leg> + 'w {
        let pairs = self.listed.array_windows().filter(|[from, to]| from != to);
        pairs.map(move |&[from, to]| {
            let (shift, moves) = self.straight_run(from, to).unwrap_or(((0, 0), 1));
            Leg {
                from,
                to,
                shift,
                moves,
            }
        })
    }

    /// The move that leads from one square to the other when it is repeated, and the number of times.
    fn straight_run(self, from: Square, to: Square) -> Option<(Shift, u32)> {
        let (problem, grid) = (self.problem, &self.problem.grid);
        if self.spacing == Spacing::EverySquare
            || !grid.size().contains(from)
            || !grid.size().contains(to)
        {
            return None;
        }
        // A move across a seam looks like a long run.
        if !grid.wrap().is_none()
            && grid.is_open(from)
            && problem.moves_from(from).any(|next| next == to)
        {
            return None;
        }
        let down = to.row as i32 - from.row as i32;
        let right = to.col as i32 - from.col as i32;
        problem.rules.moves.shifts().into_iter().find_map(|shift| {
            let moves = (down.abs() + right.abs()) / (shift.0.abs() + shift.1.abs());
            ((shift.0 * moves, shift.1 * moves) == (down, right)).then_some((shift, moves as u32))
        })
    }

    fn fault_in_beginning(self, query: Query, first: Square, last: Square) -> Option<WalkFault> {
        let question = self.problem.rules.question;
        let Some(start) = query.start.square().filter(|_| question.depends_on_start()) else {
            let is_open = self.problem.grid.is_open(first);
            return (!is_open).then_some(WalkFault::BeginsOnWall(first));
        };
        let goal = self.problem.goal(query);
        let may_end_on =
            |square: Square| !question.needs_goal() || goal.binary_search(&square).is_ok();
        let fits_after =
            |change: fn(Square) -> Square| change(first) == start && may_end_on(change(last));
        let fault = if fits_after(|square| square) {
            return None;
        } else if question.needs_goal() && last == start && may_end_on(first) {
            WalkFault::Backwards
        } else if fits_after(|square| square.shifted((1, 1))) {
            WalkFault::CountsFromZero
        } else if fits_after(|square| square.shifted((-1, -1))) {
            WalkFault::CountsFromOne
        } else if fits_after(|square| Square::new(square.col, square.row)) {
            WalkFault::Transposed
        } else {
            return (first != start).then_some(WalkFault::BeginsElsewhere { first, start });
        };
        Some(fault)
    }

    fn fault_in_moves(self, query: Query) -> Option<WalkFault> {
        let (problem, question) = (self.problem, self.problem.rules.question);
        let moves = self.moves();
        let most =
            MIN_MOVES_FOLLOWED.max(MOVES_FOLLOWED_PER_SQUARE * problem.grid.size().area() as u64);
        let stops = if question.covers_grid() {
            &[]
        } else {
            problem.goal(query)
        };

        let mut visited = FxHashSet::default();
        let mut from = self.listed[0];
        for (number, to) in (1..).zip(self.squares().skip(1)) {
            if number > most {
                return Some(WalkFault::TooLongToFollow(moves));
            }
            if stops.binary_search(&from).is_ok() {
                return Some(WalkFault::PassesGoal(from));
            }
            if let Some(fault) = fault_in_move(problem, from, to) {
                return Some(WalkFault::InMove { number, fault });
            }
            if question.counts_walks() {
                visited.insert(from);
                let closes = question.is_closed() && number == moves && to == self.listed[0];
                if visited.contains(&to) && !closes {
                    return Some(WalkFault::InMove {
                        number,
                        fault: MoveFault::Revisits(to),
                    });
                }
            }
            from = to;
        }
        None
    }

    fn fault_in_end(self, query: Query, first: Square, last: Square) -> Option<WalkFault> {
        let problem = self.problem;
        if problem.rules.question.needs_goal() && problem.goal(query).binary_search(&last).is_err()
        {
            return Some(WalkFault::EndsElsewhere(last));
        }
        if problem.rules.question.is_closed()
            && last != first
            && !problem.moves_from(last).any(|next| next == first)
        {
            return Some(WalkFault::NotClosed { first, last });
        }
        None
    }

    fn fault_in_via(self) -> Option<WalkFault> {
        let mut via = self.problem.via.iter();
        let missed = via.find(|&&wanted| self.squares().all(|square| square != wanted))?;
        Some(WalkFault::MissesVia(*missed))
    }

    /// The number of moves, with that of a closed walk back to its first square, which need not be listed again.
    pub fn closed_moves(self) -> u64 {
        let is_left_open =
            self.problem.rules.question.is_closed() && self.listed.first() != self.listed.last();
        self.moves() + u64::from(is_left_open)
    }

    fn fault_in_length(self, query: Query) -> Option<WalkFault> {
        let problem = self.problem;
        let moves = self.closed_moves() as u32;
        match problem.rules.question {
            Question::Route => None,
            Question::ShortestRoutes => {
                let fewest = fewest_moves(problem, query)?;
                (moves > fewest).then_some(WalkFault::NotShortest { moves, fewest })
            }
            question if question.covers_grid() && moves < problem.tour_length() => {
                let all = problem.grid.open_count();
                let missed = problem.tour_length() - moves;
                Some(WalkFault::MissesSquares { missed, all })
            }
            _ => {
                let LengthRange { min, max } = problem.possible_lengths();
                if moves < min {
                    return Some(WalkFault::TooShort { moves, min });
                }
                (moves > max).then_some(WalkFault::TooLong { moves, max })
            }
        }
    }
}

fn fault_in_move(problem: &Problem, from: Square, to: Square) -> Option<MoveFault> {
    let (grid, moves) = (&problem.grid, problem.rules.moves);
    if !grid.size().contains(to) {
        return Some(MoveFault::LeavesGrid(from));
    }
    if !grid.is_open(to) {
        return Some(MoveFault::EntersWall(to));
    }
    if problem.moves_from(from).any(|square| square == to) {
        return None;
    }
    let (down, right) = grid.wrap().shift_between(from, to, grid.size());
    let corners = [Square::new(from.row, to.col), Square::new(to.row, from.col)];
    let wall = corners.into_iter().find(|&corner| !grid.is_open(corner));
    Some(match wall {
        _ if moves == Moves::Four && down.abs() == right.abs() => MoveFault::Diagonal { from, to },
        _ if moves.leaps() || down.abs().max(right.abs()) > 1 => {
            MoveFault::Jumps { from, to, moves }
        }
        Some(wall) if moves == Moves::Eight => MoveFault::CutsCorner { from, to, wall },
        _ => MoveFault::CrossesThinWall { from, to },
    })
}

/// The fewest moves from the start to the goal, by a plain breadth-first search.
fn fewest_moves(problem: &Problem, query: Query) -> Option<u32> {
    let goal = problem.goal(query);
    let mut reached = problem
        .grid
        .squares_reached(problem.rules.moves, query.square(), &|_| true);
    let (_, moves) = reached.find(|(square, _)| goal.binary_search(square).is_ok())?;
    Some(moves)
}

impl Trace {
    pub fn walk<'w>(&'w self, problem: &'w Problem) -> ClaimedWalk<'w> {
        ClaimedWalk {
            listed: &self.route,
            spacing: Spacing::Corners,
            problem,
        }
    }

    /// The route's fault, if it is not a legal route of the `claimed` length, to this `precision`.
    pub fn fault(
        &self,
        problem: &Problem,
        query: Query,
        claimed: Option<f64>,
        precision: Precision,
    ) -> Option<Fault> {
        if self.route.is_empty() != claimed.is_none() {
            return Some(Fault::RouteDisagrees);
        }
        // With no route and no claim, there is nothing to walk.
        let claimed = claimed?;
        let walk = self.walk(problem);
        if let Some(fault) = walk.fault(query) {
            return Some(fault);
        }
        let walked = walk.length();
        (!precision.are_equal(claimed, walked)).then_some(Fault::OtherLength {
            walked,
            stated: claimed,
        })
    }
}

impl Answer {
    /// Walks the route that came with this answer, from a solver of this `origin`, and gives its fault.
    ///
    /// An external solver is judged by its route, so the answer gets the exact length of a route that holds.
    pub fn check_route(
        &mut self,
        trace: &Trace,
        problem: &Problem,
        query: Query,
        origin: Origin,
    ) -> Option<Fault> {
        let is_external = origin != Origin::BuiltIn;
        let precision = if is_external {
            Precision::Stated
        } else {
            Precision::Walked
        };
        let fault = trace.fault(problem, query, self.value.length(), precision);
        if is_external
            && fault.is_none()
            && let Value::Route(length) = &mut self.value
        {
            *length = trace.walk(problem).length();
            self.is_walked = true;
        }
        fault
    }
}

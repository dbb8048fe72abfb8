//! Joins a start and a goal to the hierarchy, and finds the best way between them: straight, over a node that both
//! climbs reach, or across the core.

use gridsweep_base::{Budget, Stop};

use super::{
    climb::Climb,
    corners::{Corners, Node},
    hierarchy::Hierarchy,
    links::{DirectedLink, FAR},
};
use crate::{
    Answer, Prepared, Problem, Query, QueryExt, Trace,
    grid::{Cost, Square},
    route::heuristic::Heuristic,
};

pub struct PreparedSubgoal<'p> {
    problem: &'p Problem,
    corners: Corners<'p>,
    hierarchy: Hierarchy,
    from_start: Climb,
    from_goal: Climb,
    // These buffers are kept between queries only to save allocating them.
    entries: Vec<CoreEntry>,
    exits: Vec<CoreEntry>,
    path: Vec<DirectedLink>,
}

#[derive(Clone, Copy)]
struct BestRoute {
    cost: Cost,
    course: Course,
}

#[derive(Clone, Copy)]
enum Course {
    None,
    /// The route goes directly to this square of the goal, and needs no subgoal.
    Straight(Square),
    /// The route goes up to the first node, and down from the second. They are the same, or both in the core.
    Over(Node, Node),
}

impl BestRoute {
    #[inline]
    fn offer(&mut self, cost: Cost, course: Course) {
        if cost < self.cost {
            *self = Self { cost, course };
        }
    }
}

/// A node of the core that a climb has reached.
#[derive(Clone, Copy)]
struct CoreEntry {
    node: Node,
    cost: Cost,
    /// A lower bound on the cost of any route through this node.
    bound: Cost,
}

impl<'p> PreparedSubgoal<'p> {
    pub fn new(problem: &'p Problem, budget: &Budget) -> Result<Self, Stop> {
        let mut corners = Corners::new(&problem.grid, problem.rules.moves, budget)?;
        Ok(Self {
            problem,
            hierarchy: Hierarchy::new(&mut corners, budget)?,
            from_start: Climb::new(corners.squares.len()),
            from_goal: Climb::new(corners.squares.len()),
            corners,
            entries: Vec::new(),
            exits: Vec::new(),
            path: Vec::new(),
        })
    }

    fn search(&mut self, query: Query) -> BestRoute {
        let start = query.square();
        let goal = self.problem.goal(query);
        let mut best = BestRoute {
            cost: FAR,
            course: Course::None,
        };
        for &square in goal {
            if self.corners.is_clear(start, square) {
                best.offer(self.corners.cost(start, square), Course::Straight(square));
            }
        }
        self.from_start
            .run(&[start], &self.corners, &self.hierarchy);
        self.from_goal.run(goal, &self.corners, &self.hierarchy);
        let Climb {
            seen,
            below_core,
            in_core,
            ..
        } = &self.from_goal;
        for &node in seen.iter().chain(below_core).chain(in_core) {
            best.offer(
                self.from_start.cost(node) + self.from_goal.cost(node),
                Course::Over(node, node),
            );
        }
        self.cross_core(start, goal, &mut best);
        best
    }

    /// Tries the most promising pairs of nodes first, which rules most others out.
    fn cross_core(&mut self, start: Square, goal: &[Square], best: &mut BestRoute) {
        let list = |entries: &mut Vec<CoreEntry>, climb: &Climb, far_end: &[Square]| {
            let heuristic = Heuristic::new(self.problem.rules.moves, far_end);
            entries.clear();
            entries.extend(climb.in_core.iter().map(|&node| CoreEntry {
                node,
                cost: climb.cost(node),
                bound: climb.cost(node) + heuristic.cost_from(self.corners.squares[node as usize]),
            }));
            entries.sort_unstable_by_key(|entry| entry.bound);
        };
        list(&mut self.entries, &self.from_start, goal);
        list(&mut self.exits, &self.from_goal, &[start]);
        for entry in &self.entries {
            if entry.bound >= best.cost {
                break;
            }
            let across = self.hierarchy.core.costs_from(entry.node);
            let hopeful = self.exits.partition_point(|exit| exit.bound < best.cost);
            for exit in &self.exits[..hopeful] {
                let cost = entry.cost + across[exit.node as usize] + exit.cost;
                best.offer(cost, Course::Over(entry.node, exit.node));
            }
        }
    }

    /// Every square of the route that the last search found.
    fn route(&mut self, start: Square, found: BestRoute) -> Vec<Square> {
        let (up, down) = match found.course {
            Course::None => return Vec::new(),
            Course::Straight(end) => {
                let mut route = vec![start];
                self.corners.extend(&mut route, end);
                return route;
            }
            Course::Over(up, down) => (up, down),
        };
        // The path is a stack, so the links near the goal go in first.
        let [end, _] =
            self.from_goal
                .unwind_to_source(down, &self.corners, &self.hierarchy, &mut self.path);
        self.path.reverse();
        for way in &mut self.path {
            *way = way.reversed();
        }
        if up != down {
            self.hierarchy.core.unwind_path(up, down, &mut self.path);
        }
        let [_, first] =
            self.from_start
                .unwind_to_source(up, &self.corners, &self.hierarchy, &mut self.path);

        let mut route = Vec::with_capacity(found.cost.length() as usize + 1);
        route.push(start);
        let mut go_to = |square| self.corners.extend(&mut route, square);
        go_to(first);
        self.hierarchy.links.unpack(&mut self.path, &mut go_to);
        go_to(end);
        route
    }

    fn reached(&self) -> impl Iterator<Item = &Node> {
        let climbs = [&self.from_start, &self.from_goal].into_iter();
        climbs.flat_map(|climb| climb.below_core.iter().chain(&climb.in_core))
    }
}

impl Prepared for PreparedSubgoal<'_> {
    fn answer(&mut self, query: Query, _: &Budget) -> Result<Answer, Stop> {
        let found = self.search(query);
        let length = (found.cost != FAR).then(|| found.cost.length());
        let answer = Answer::route(length).with_nodes(self.reached().count() as u64);
        if self.problem.wants_routes {
            return Ok(answer.with_route(self.route(query.square(), found)));
        }
        Ok(answer)
    }

    fn trace(&mut self, query: Query, _: &Budget) -> Result<Option<Trace>, Stop> {
        let found = self.search(query);
        let tried = self
            .reached()
            .map(|&node| self.corners.squares[node as usize])
            .collect();
        Ok(Some(Trace::new(self.route(query.square(), found), tried)))
    }
}

//! A custom solver is asked about wrapping, lengths, graphs or costs only if it says that it supports them.

use gridsweep::{
    Answer, Budget, Info, Moves, Prepared, Problem, Query, Question, Request, Solver, Square,
    Status, Stop, Unsupported,
};

use crate::harness::Desk;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ability {
    Wrap,
    Lengths,
    Graphs,
    Costs,
}

const ABILITIES: [Ability; 4] = [
    Ability::Wrap,
    Ability::Lengths,
    Ability::Graphs,
    Ability::Costs,
];

/// Tries every route, and claims just one ability.
struct Exhaustive(Ability);

struct Search<'p>(&'p Problem);

impl Solver for Exhaustive {
    fn info(&self) -> Info {
        Info::new(format!("{:?}", self.0))
    }

    fn supports(&self, _: &Problem) -> Result<(), Unsupported> {
        Ok(())
    }

    fn supports_wrap(&self) -> bool {
        self.0 == Ability::Wrap
    }

    fn supports_lengths(&self) -> bool {
        self.0 == Ability::Lengths
    }

    fn supports_graphs(&self) -> bool {
        self.0 == Ability::Graphs
    }

    fn supports_costs(&self) -> bool {
        self.0 == Ability::Costs
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        _: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(Search(problem)))
    }
}

impl Search<'_> {
    /// Adds to `costs` the cost of each route that begins with `walk`, which has cost `so_far`.
    fn extend(&self, walk: &mut Vec<Square>, so_far: f64, goal: &[Square], costs: &mut Vec<f64>) {
        let last = walk[walk.len() - 1];
        if goal.contains(&last) {
            if self.0.lengths().contains(&(walk.len() as u32 - 1)) {
                costs.push(so_far);
            }
            return;
        }
        for next in self.0.moves_from(last) {
            if !walk.contains(&next) {
                walk.push(next);
                self.extend(walk, so_far + self.0.cost(last, next), goal, costs);
                walk.pop();
            }
        }
    }
}

impl Prepared for Search<'_> {
    fn answer(&mut self, query: Query, _: &Budget) -> Result<Answer, Stop> {
        let start = query.start().square().unwrap();
        let mut costs = Vec::new();
        self.extend(
            &mut vec![start],
            self.0.start_cost(start),
            self.0.goal(query),
            &mut costs,
        );
        Ok(match self.0.question() {
            Question::Route => Answer::route(costs.into_iter().reduce(f64::min)),
            _ => Answer::count(costs.len() as u64),
        })
    }
}

fn request_that_needs(ability: Ability, desk: &Desk) -> Request {
    desk.write("triangle", "a b\nb c\na c\n")
        .write("hill", "1 7 3\n2 4 6\n3 6 9\n");
    let corners = |request: Request| {
        request
            .moves(Moves::Four)
            .set("start", "1,1")
            .set("goal", "3,3")
    };
    let routes = Request::new().question(Question::Routes);
    match ability {
        Ability::Wrap => corners(routes.board(3, 3)).set("wrap", "both"),
        Ability::Lengths => corners(routes.board(3, 3)).length(5..=6),
        Ability::Graphs => routes
            .graphs(desk.path("triangle"))
            .set("start", "a")
            .set("goal", "c"),
        Ability::Costs => corners(Request::new().mazes(desk.path("hill")).costs("numbers"))
            .question(Question::Route)
            .set("cost-rule", "sum"),
    }
}

#[test]
fn only_the_solver_that_supports_a_setting_runs_and_it_is_confirmed() {
    for needed in ABILITIES {
        let desk = Desk::new();
        let mut request = request_that_needs(needed, &desk)
            .samples(1)
            .out(desk.path("run"));
        for ability in ABILITIES {
            request = request.solver(Exhaustive(ability));
        }
        // A solver that is not named is left out where it does not fit, and gets no row.
        let names = ["auto", "Wrap", "Lengths", "Graphs", "Costs"];
        let results = request.only(&names).run().unwrap();
        assert!(
            results.agreed(&format!("{needed:?}")),
            "{}",
            results.summary()
        );
        for other in ABILITIES.into_iter().filter(|&other| other != needed) {
            let row = results
                .rows()
                .find(|row| row.solver == format!("{other:?}"));
            assert_eq!(
                row.unwrap().status,
                Status::Skipped,
                "{other:?} on {needed:?}"
            );
        }
    }
}

//! A stress test of a custom solver.

use gridsweep::{
    Answer, Budget, Info, Prepared, Problem, Query, Request, Solver, Square, Stop, Unsupported,
};

use crate::harness::Desk;

/// Takes the distance on an empty grid for the length.
struct IgnoresWalls;

struct Distances<'p>(&'p Problem);

impl Solver for IgnoresWalls {
    fn info(&self) -> Info {
        Info::new("blind")
    }

    fn supports(&self, _: &Problem) -> Result<(), Unsupported> {
        Ok(())
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        _: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(Distances(problem)))
    }
}

impl Prepared for Distances<'_> {
    fn answer(&mut self, query: Query, _: &Budget) -> Result<Answer, Stop> {
        let (start, goal) = (query.start().square().unwrap(), self.0.goal(query)[0]);
        Ok(Answer::route(Some(
            (start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col)).into(),
        )))
    }
}

#[test]
fn the_library_tests_a_custom_solver() {
    let desk = Desk::new();
    let request = Request::new().solver(IgnoresWalls).set("tries", 50);
    let results = request.out(desk.path("out")).stress().unwrap();
    assert!(!results.passed());
    let failure = results.failures().next().unwrap();
    assert_eq!(failure.solver(), "blind");
    assert_eq!(
        failure.queries(),
        [(Some(Square::new(1, 1)), Some(Square::new(1, 3)))]
    );
    assert_eq!(
        failure.cause(),
        "it says that there is a route, and there is none"
    );

    let again = Request::new()
        .solver(IgnoresWalls)
        .plan(desk.path("out/blind/plan.toml"));
    assert!(!again.out(desk.path("run")).run().unwrap().agreed("blind"));
    let shrunk = Request::new()
        .solver(IgnoresWalls)
        .stress_run(desk.path("run"))
        .unwrap();
    assert_eq!(shrunk.failures().next().unwrap().grid().cols(), 3);
}

//! A custom solver's lengths are judged as a program's are.

use gridsweep::{
    Answer, Budget, Info, Prepared, Problem, Query, Request, Solver, Square, Stop, Trace,
    Unsupported,
};

use crate::harness::Desk;

/// States one length, and may trace a route from 1,1 to 2,2 by way of a corner.
#[derive(Clone, Copy)]
struct Stating {
    name: &'static str,
    length: f64,
    corner: Option<Square>,
}

impl Solver for Stating {
    fn info(&self) -> Info {
        Info::new(self.name)
    }

    fn supports(&self, _: &Problem) -> Result<(), Unsupported> {
        Ok(())
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn prepare<'p>(&'p self, _: &'p Problem, _: &Budget) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(*self))
    }
}

impl Prepared for Stating {
    fn answer(&mut self, _: Query, _: &Budget) -> Result<Answer, Stop> {
        Ok(Answer::route(Some(self.length)))
    }

    fn trace(&mut self, _: Query, _: &Budget) -> Result<Option<Trace>, Stop> {
        let route = |corner| vec![Square::new(1, 1), corner, Square::new(2, 2)];
        Ok(self
            .corner
            .map(|corner| Trace::new(route(corner), Vec::new())))
    }
}

#[test]
fn a_length_may_be_rounded_and_a_route_must_be_the_shortest() {
    let desk = Desk::new();
    desk.write("costs", "1 1.001\n1.003 1.5\n");
    let mut request = Request::new()
        .mazes(desk.path("costs"))
        .out(desk.path("run"));
    for (key, value) in [
        ("costs", "numbers"),
        ("start", "1,1"),
        ("goal", "2,2"),
        ("samples", "2"),
    ] {
        request = request.set(key, value);
    }
    for (name, length, corner) in [
        ("rounded", 2.5, None),
        ("too-long", 2.51, None),
        ("best", 2.5, Some(Square::new(1, 2))),
        ("near", 2.5, Some(Square::new(2, 1))),
    ] {
        request = request.solver(Stating {
            name,
            length,
            corner,
        });
    }
    request.run().unwrap();
    let rows = desk.results("run", "solver length check");
    for row in [
        "rounded 2.5 agreed",
        "too-long 2.51 wrong",
        "best 2.501 agreed",
        "near 2.503 wrong",
    ] {
        assert!(rows.contains(&row.into()), "{row} is not in {rows:?}");
    }
}

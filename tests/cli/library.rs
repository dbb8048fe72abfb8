use gridsweep::{
    Answer, Budget, Info, Prepared, Problem, Query, Solver, Square, Stop, Sweep, Trace, Unsupported,
};

use crate::desk::Desk;

#[derive(Clone, Copy, Debug)]
enum Cheat {
    Teleports,
    BeatsTheShortest,
    Panics,
}

impl Solver for Cheat {
    fn info(&self) -> Info {
        Info::new(format!("{self:?}")).any_route()
    }

    fn supports(&self, _: &Problem) -> Result<(), Unsupported> {
        Ok(())
    }

    fn prepare<'p>(&'p self, _: &'p Problem, _: &Budget) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(*self))
    }
}

impl Prepared for Cheat {
    fn answer(&mut self, _: Query, _: &Budget) -> Result<Answer, Stop> {
        match self {
            Cheat::Teleports => Ok(Answer::route(Some(4.0))),
            Cheat::BeatsTheShortest => Ok(Answer::route(Some(3.0))),
            Cheat::Panics => panic!("oops"),
        }
    }

    fn trace(&mut self, _: Query, _: &Budget) -> Result<Option<Trace>, Stop> {
        Ok(matches!(self, Cheat::Teleports)
            .then(|| Trace::new(vec![Square::new(1, 1), Square::new(3, 3)], Vec::new())))
    }
}

#[test]
fn a_guest_is_checked_and_taints_no_other_row() {
    let desk = Desk::new();
    let sweep =
        Sweep::new("--board 3x3 --moves 4 --question route --start 1,1 --goal 3,3".split(' '))
            .out(desk.path("run"));
    let results = sweep
        .solver(Cheat::Teleports)
        .solver(Cheat::BeatsTheShortest)
        .solver(Cheat::Panics)
        .run()
        .unwrap();
    assert!(results.agreed("bfs") && !results.agreed("Teleports") && !results.agreed("nobody"));
    let notes = [
        "wrong its route makes an illegal move from 1,1 to 3,3",
        "wrong bfs gives 4",
        "unchecked the solver panicked: oops",
    ];
    assert_eq!(desk.results("run", "check note")[4..], notes);
}

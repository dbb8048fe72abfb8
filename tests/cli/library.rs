mod abilities;
mod cancelling;
mod stress;

use std::time::Duration;

use gridsweep::{
    Answer, Budget, Check, ErrorKind, Grid, Info, Monitor, Moves, Prepared, Problem, Purpose,
    Query, Question, Request, Results, Row, Solver, Square, Start, Status, Stop, Trace,
    Unsupported, Value,
};

use crate::harness::{BINARY, Desk, assert_has};

#[derive(Clone, Copy, Debug)]
enum Cheat {
    Teleports,
    BeatsTheShortest,
    Panics,
    GivesNoLength,
    GivesNoNumber,
    CannotTrace,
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
            Cheat::Teleports | Cheat::CannotTrace => Ok(Answer::route(Some(4.0))),
            Cheat::GivesNoLength => Ok(Answer::count(1)),
            Cheat::GivesNoNumber => Ok(Answer::route(Some(f64::NAN))),
            Cheat::BeatsTheShortest => Ok(Answer::route(Some(3.0))),
            Cheat::Panics => panic!("oops"),
        }
    }

    fn trace(&mut self, _: Query, _: &Budget) -> Result<Option<Trace>, Stop> {
        if let Cheat::CannotTrace = self {
            return Err(Stop::Failed("lost".into()));
        }
        Ok(matches!(self, Cheat::Teleports)
            .then(|| Trace::new(vec![Square::new(1, 1), Square::new(3, 3)], Vec::new())))
    }
}

#[test]
fn a_custom_solver_is_checked_and_taints_no_other_row() {
    let desk = Desk::new();
    let sweep = Request::new()
        .board(3, 3)
        .moves(Moves::Four)
        .question(Question::Route)
        .set("start", "1,1")
        .set("goal", "3,3")
        .out(desk.path("run"));
    let results = sweep
        .solver(Cheat::Teleports)
        .solver(Cheat::BeatsTheShortest)
        .solver(Cheat::Panics)
        .solver(Cheat::GivesNoLength)
        .solver(Cheat::GivesNoNumber)
        .solver(Cheat::CannotTrace)
        .run()
        .unwrap();
    assert!(results.agreed("bfs") && !results.agreed("Teleports") && !results.agreed("nobody"));
    let notes = [
        "wrong its route goes diagonally from 1,1 to 3,3, and the moves are 4 (move 1)",
        "wrong bfs gives 4",
        "unchecked the solver panicked: oops",
        "wrong it gave the count 1 for a route: use `Answer::route`",
        "wrong NaN is not a length",
        "wrong it failed when it was asked for its route: lost",
    ];
    assert_eq!(desk.results("run", "check note")[5..], notes);
}

#[test]
fn the_builder_asks_what_the_flags_ask_and_gives_the_rows_of_the_file() {
    let desk = Desk::new();
    desk.write("m/ragged", "101\n10\n101\n")
        .write("m/open", "000\n010\n000\n");
    let mazes = desk.path("m");
    let flags = "--board 3x3 --moves 4 --question route,routes --start 1,1 --goal 3,3 --solver bfs,bitboard";
    desk.exits(
        1,
        &format!(
            "sweep {flags} --mazes '{}' --threads 1 --samples 2 --out flags",
            mazes.display()
        ),
    );
    let results = Request::new()
        .board(3, 3)
        .mazes(&mazes)
        .moves(Moves::Four)
        .question(Question::Route)
        .question(Question::Routes)
        .start(Start::At(Square::new(1, 1)))
        .goal(Square::new(3, 3))
        .only(&["bfs", "bitboard"])
        .threads(1)
        .samples(2)
        .timeout(Duration::ZERO)
        .memory(1 << 30)
        .out(desk.path("built"))
        .run()
        .unwrap();
    assert_eq!(desk.answers("built"), desk.answers("flags"));

    let rows: Vec<Row> = results.rows().collect();
    let shown = |row: &Row| {
        format!(
            "{} {} {} {}",
            row.instance, row.solver, row.status, row.note
        )
    };
    assert_eq!(
        Vec::from_iter(rows.iter().map(shown)),
        desk.results("built", "instance solver status note")
    );
    assert_eq!(
        (rows[0].value, rows[0].check),
        (Some(&Value::Route(4.0)), Check::Unchecked)
    );
    assert_eq!((rows[1].value, rows[1].status), (None, Status::Skipped));
    assert_eq!(rows[3].value, Some(&Value::Count(12.into())));

    let reopened = Results::open(results.folder()).unwrap();
    assert_eq!(Vec::from_iter(reopened.rows()), rows);
    let resumed = Request::new().out(results.folder()).resume().run().unwrap();
    assert_eq!(Vec::from_iter(resumed.rows()), rows);
}

#[test]
fn a_bad_setting_is_an_error_when_the_sweep_runs() {
    let cases = [
        (Request::new().board(0, 3), "each side must be at least 1"),
        (Request::new().threads(0), "threads must be at least 1"),
        (Request::new().memory(0), "at least 1 byte"),
        (Request::new().only(&["fast"]), "is no solver"),
        (
            Request::new().plan("gone.toml"),
            "the plan gone.toml: cannot read it",
        ),
    ];
    for (builder, cause) in cases {
        assert_has(&builder.run().unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_problem_can_be_made_by_hand_and_is_checked() {
    let [corner, centre, far] = [1, 2, 3].map(|index| Square::new(index, index));
    let ring = Grid::new(3, 3, |square| square != centre).unwrap();
    let mut problem = Problem::new(ring.clone(), Moves::Four, Question::Route);
    problem.add_query(Start::At(corner), &[far]).unwrap();
    problem.add_query(Start::At(far), &[far]).unwrap();
    problem
        .add_query(Start::At(far), &[Square::new(1, 3), corner])
        .unwrap();
    let values = problem.solve(&Budget::unlimited()).unwrap();
    assert_eq!(values, [4.0, 0.0, 2.0].map(Value::Route));

    let mistakes = [
        (Start::At(centre), vec![far], "on a wall"),
        (
            Start::At(corner),
            vec![Square::new(4, 1)],
            "off the 3x3 grid",
        ),
        (Start::At(corner), vec![], "needs a goal"),
        (Start::Any, vec![far], "has no total"),
    ];
    for (start, goal, cause) in mistakes {
        assert_has(
            &problem.add_query(start, &goal).unwrap_err().to_string(),
            cause,
        );
    }
    let mut tours = Problem::new(ring, Moves::KNIGHT, Question::Tours);
    assert!(tours.add_query(Start::At(corner), &[far]).is_err());

    let no_time = Budget::unlimited().with_timeout(Duration::ZERO);
    assert_eq!(problem.solve(&no_time), Err(Stop::Timeout));
    let no_memory = Budget::unlimited().with_memory(1);
    assert!(matches!(
        problem.solve(&no_memory),
        Err(Stop::Memory { .. })
    ));
}

#[test]
fn a_request_takes_flags_by_name_and_tells_its_errors_apart() {
    let count = |request: Request| request.load(Purpose::Count)?.only()?.values();
    let ring = Grid::new(3, 3, |square| square != Square::new(2, 2)).unwrap();
    let routes = Request::new()
        .grid(ring)
        .set("zero-based", true)
        .set("start", "0,0")
        .set("goal", "last,last");
    assert_eq!(count(routes.clone()).unwrap(), [Value::Route(4.0)]);
    assert_eq!(
        count(routes.clone().set("question", "routes")).unwrap(),
        [Value::Count(2.into())]
    );

    let board = || Request::new().board(7, 7);
    let cases = [
        (board().set("colour", "red"), ErrorKind::Usage),
        (board().set("start", "8,1"), ErrorKind::Usage),
        (Request::new().mazes("gone.txt"), ErrorKind::Input),
        (board().timeout(Duration::from_nanos(1)), ErrorKind::Timeout),
        (board().memory(1), ErrorKind::Memory),
        (
            routes
                .clone()
                .solver(Cheat::GivesNoLength)
                .only(&["GivesNoLength"]),
            ErrorKind::Solver,
        ),
    ];
    for (request, kind) in cases {
        assert_eq!(count(request).unwrap_err().kind(), kind);
    }
    let graph = Request::new().graph(&["a", "b"], &[[0, 1]]);
    assert_has(&graph.run().unwrap_err().to_string(), "save the graph");
}

#[test]
fn a_sweep_saves_its_grids_and_goes_on_without_their_maker() {
    let folder = tempfile::tempdir().unwrap();
    let [run, moved] = ["run", "moved"].map(|name| folder.path().join(name));
    let ring = Grid::new(3, 3, |square| square != Square::new(2, 2)).unwrap();
    let hill = Grid::with_costs(2, 3, |square| f64::from(square.col) / 3.0 - 0.5).unwrap();
    let request = || Request::new().set("pairs", 3).samples(1).out(&run);
    let twins = request().grid(ring.clone()).grid(hill.clone());
    assert_has(&twins.run().unwrap_err().to_string(), "a name of its own");
    let grids = request().named_grid("a/ring", ring).named_grid("2x3", hill);
    grids.only(&["astar"]).run().unwrap();

    std::fs::rename(run, &moved).unwrap();
    let resumed = Request::new().out(moved).resume().only(&["dijkstra"]);
    let results = resumed.run().unwrap();
    assert!(results.agreed("astar") && results.agreed("dijkstra"));
    let instances = Vec::from_iter(results.rows().map(|row| row.instance));
    assert_eq!(instances, [["a/ring"; 6], ["./2x3"; 6]].concat());
}

#[test]
fn a_maze_is_read_with_its_settings_and_solved_by_a_named_solver() {
    let desk = Desk::new();
    desk.write("m", "757\n755\n775\n");
    let maze = Request::new()
        .set("wall", 7)
        .read_maze(desk.path("m"))
        .unwrap();
    assert_eq!(
        (maze.starts(), maze.goals()),
        (&[Square::new(1, 2)][..], &[Square::new(3, 3)][..])
    );
    assert_has(&maze.notes().join("; "), "the start is the first opening");

    let mut problem = Problem::new(maze.grid().clone(), Moves::Four, Question::Route);
    problem
        .add_query(Start::At(maze.starts()[0]), maze.goals())
        .unwrap();
    let astar = gridsweep::built_in_solver("astar").unwrap();
    assert_eq!(
        problem.solve_with(&*astar, &Budget::unlimited()),
        Ok(vec![Value::Route(3.0)])
    );
}

#[test]
#[cfg(unix)]
fn another_command_can_supervise_programs_and_a_cancelled_sweep_keeps_its_folder() {
    gridsweep::init_with([BINARY]);
    let desk = Desk::new();
    let monitor = Monitor::new();
    let request = Request::new()
        .board(4, 5)
        .set("start", "1,1")
        .pipe("mine", "sh -c 'echo ready; read _; echo 1508'");
    let request = request.samples(1).monitor(&monitor);
    assert!(
        request
            .clone()
            .out(desk.path("run"))
            .run()
            .unwrap()
            .agreed("mine")
    );
    assert_eq!((monitor.share(), monitor.cases_done()), (1.0, 1));

    monitor.cancel();
    assert_eq!(
        request.out(desk.path("cut")).run().unwrap_err().kind(),
        ErrorKind::Cancelled
    );
    assert!(!Results::open(desk.path("cut")).unwrap().is_finished());
}

/// Its answer is the number of workers that it was given.
struct Workers;

impl Solver for Workers {
    fn info(&self) -> Info {
        Info::new("workers").parallel()
    }

    fn supports(&self, _: &Problem) -> Result<(), Unsupported> {
        Ok(())
    }

    fn prepare<'p>(&'p self, _: &'p Problem, _: &Budget) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(Workers))
    }
}

impl Prepared for Workers {
    fn answer(&mut self, _: Query, _: &Budget) -> Result<Answer, Stop> {
        Ok(Answer::count(rayon::current_num_threads() as u64))
    }
}

#[test]
fn the_threads_that_are_asked_for_hold_on_the_smallest_board_too() {
    let board = Request::new().board(2, 2).set("start", "1,1");
    let request = board.solver(Workers).only(&["workers"]).threads(3);
    let cases = request.load(Purpose::Count).unwrap();
    assert_eq!(
        cases.only().unwrap().values().unwrap(),
        [Value::Count(3.into())]
    );
}

#[test]
fn weights_are_the_costs_of_a_route_and_nothing_to_a_count() {
    let (names, edges) = (["a", "b", "c"], [[0, 1], [0, 2], [2, 1]]);
    let answer = |weights: &[f64], question| {
        let request = Request::new().weighted_graph(&names, &edges, weights);
        let cases = request
            .question(question)
            .set("start", "a")
            .set("goal", "b")
            .load(Purpose::Count)?;
        assert_eq!(cases.warnings(), [""; 0]);
        cases.only()?.values()
    };
    assert_eq!(
        answer(&[10.0, 1.0, 1.5], Question::Route).unwrap(),
        [Value::Route(2.5)]
    );
    assert_eq!(
        answer(&[10.0, 1.0, 1.5], Question::Routes).unwrap(),
        [Value::Count(2.into())]
    );
    assert_eq!(
        answer(&[], Question::Route).unwrap_err().kind(),
        ErrorKind::Usage
    );
}

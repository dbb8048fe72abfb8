//! Uses every item that release 0.1.0 (commit 945a11a) exports, and every trait that those items implement.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    path::Path,
    process::ExitCode,
    str::FromStr,
    sync::{Arc, Mutex},
    time::Duration,
};

use gridsweep::{
    Answer, Budget, Count, Error, Grid, Info, Lease, Prepared, Problem, Query, Question, Results,
    Solver, Square, Start, Stop, Sweep, Trace, Unsupported,
};

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Send + Sync + Unpin + 'static>() {}
    fn plain<T: Debug + Send + Sync + 'static>() {}
    fn value<T: Clone + Debug + PartialEq + Send + Sync>() {}
    fn key<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
    fn copy<T: Copy>() {}
    fn equal<T: Eq>() {}
    fn ordered<T: Ord>() {}
    fn cloned<T: Clone + Debug + Send + Sync>() {}
    fn default<T: Default>() {}
    fn text<T: Display + FromStr<Err = String>>() {}
    fn stored<T: serde::Serialize + serde::de::DeserializeOwned>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}

    shared::<Sweep>();
    plain::<(Results, Budget, Lease)>();
    value::<(Answer, Grid, Info, Stop, Unsupported)>();
    equal::<(Grid, Info, Stop, Unsupported)>();
    key::<(Count, Query, Question, Square, Start)>();
    copy::<(Query, Question, Square, Start)>();
    ordered::<(Count, Square, Start)>();
    cloned::<(Problem, Trace)>();
    default::<(Answer, Count, Trace)>();
    text::<Count>();
    text::<Question>();
    text::<Square>();
    text::<Start>();
    stored::<(Count, Info, Question, Square, Start)>();
    error::<Error>();
    error::<Stop>();
    let _: fn(Vec<Box<dyn Solver>>) -> ExitCode = gridsweep::main;
}

#[test]
fn values_keep_their_forms() {
    const CORNER: Square = Square::new(1, 2);
    let Square { row, col } = CORNER;
    assert_eq!((row, col), (1u32, 2u32));
    assert_eq!("1,2".parse(), Ok(Square { row, col }));
    assert_eq!(Start::At(CORNER).to_string(), "1,2");
    assert_eq!("any".parse(), Ok(Start::Any));
    for start in [Start::At(CORNER), Start::Any] {
        match start {
            Start::At(square) => assert_eq!(start.square(), Some(square)),
            Start::Any => assert_eq!(start.square(), None),
        }
    }

    let questions = [
        (Question::RoundTrips, "round-trips"),
        (Question::Cycles, "cycles"),
        (Question::Tours, "tours"),
        (Question::ClosedTours, "closed-tours"),
        (Question::Routes, "routes"),
        (Question::ShortestRoutes, "shortest-routes"),
        (Question::Route, "route"),
    ];
    for (question, name) in questions {
        assert_eq!(name.parse(), Ok(question));
        assert_eq!(question.to_string(), name);
    }

    let huge: Count = "116102569538604136738".parse().unwrap();
    assert!(huge > Count::from(u64::MAX));
    assert_eq!(
        serde_json::to_string(&huge).unwrap(),
        r#""116102569538604136738""#
    );
    assert_eq!(Answer::count(0), Answer::default());
    assert_eq!(Answer::route(None), Answer::count(Count::default()));
    assert_eq!(Answer::route(Some(2.0)), Answer::count(1).with_length(2.0));
    assert_ne!(
        Answer::count(huge.clone()).with_nodes(3),
        Answer::count(huge)
    );

    let info = Info::new(String::from("mine")).parallel().any_route();
    let json = r#"{"name":"mine","parallel":true,"finds_shortest":false,"origin":"guest"}"#;
    assert_eq!(serde_json::to_string(&info).unwrap(), json);

    let stops = [
        (Stop::Timeout, "ran out of time"),
        (Stop::Memory { needs: None::<u64> }, "ran out of memory"),
        (Stop::Interrupted, "interrupted"),
        (Stop::Failed(String::from("no")), "no"),
    ];
    for (stop, text) in stops {
        assert_eq!(stop.to_string(), text);
    }
}

/// Breadth-first search, which notes what it was given.
struct Flood(Arc<Mutex<Vec<String>>>);

struct Search<'p> {
    problem: &'p Problem,
    _lease: Lease,
}

impl Solver for Flood {
    fn info(&self) -> Info {
        Info::new("flood")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        match problem.question() {
            Question::Route => Ok(()),
            _ => Err(Unsupported(String::from("it finds only routes"))),
        }
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let grid: &Grid = problem.grid();
        let queries: &[Query] = problem.queries();
        let goal: &[Square] = problem.goal(queries[0]);
        let (rows, cols): (u32, u32) = (grid.rows(), grid.cols());
        let open = grid.open_squares().filter(|&at| grid.is_open(at)).count();
        let seen = format!(
            "{rows}x{cols}, {open} open, {} to {}",
            queries[0].start(),
            goal[0]
        );
        self.0.lock().unwrap().push(seen);

        let mut lease: Lease = budget.reserve(100)?;
        assert!(matches!(
            lease.resize(u64::MAX),
            Err(Stop::Memory { needs: Some(_) })
        ));
        lease.resize(4096)?;
        Ok(Box::new(Search {
            problem,
            _lease: lease,
        }))
    }
}

impl Search<'_> {
    /// The route, and every square that was reached.
    fn search(&self, query: Query) -> (Vec<Square>, Vec<Square>) {
        let mut routes = vec![vec![query.start().square().unwrap()]];
        let mut reached = routes[0].clone();
        let mut next = 0;
        while let Some(route) = routes.get(next).cloned() {
            if self.problem.goal(query).contains(&reached[next]) {
                return (route, reached);
            }
            for to in self.problem.moves_from(reached[next]) {
                if !reached.contains(&to) {
                    reached.push(to);
                    routes.push([&route[..], &[to]].concat());
                }
            }
            next += 1;
        }
        (Vec::new(), reached)
    }
}

impl Prepared for Search<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        budget.check()?;
        budget.progress(0.5);
        let (route, reached) = self.search(query);
        let length: f64 = route
            .windows(2)
            .map(|step| self.problem.cost(step[0], step[1]))
            .sum();
        Ok(Answer::route(Some(length)).with_nodes(reached.len() as u64))
    }

    fn trace(&mut self, query: Query, _: &Budget) -> Result<Option<Trace>, Stop> {
        let (route, reached) = self.search(query);
        Ok(Some(Trace::new(route, reached)))
    }

    fn own_time(&self) -> Option<Duration> {
        Some(Duration::from_millis(250))
    }
}

/// Implements only what it must, and is wrong.
struct Guess;

impl Solver for Guess {
    fn info(&self) -> Info {
        Info::new("guess")
    }

    fn supports(&self, _: &Problem) -> Result<(), Unsupported> {
        Ok(())
    }

    fn prepare<'p>(&'p self, _: &'p Problem, _: &Budget) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(Guess))
    }
}

impl Prepared for Guess {
    fn answer(&mut self, _: Query, _: &Budget) -> Result<Answer, Stop> {
        Ok(Answer::route(Some(9.0)))
    }
}

#[test]
fn a_sweep_runs_guests_from_flags() {
    let folder = tempfile::tempdir().unwrap();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let flags = "--board 3x4 --moves 4 --question route --start 1,1 --goal 3,4 --samples 1";
    let sweep: Sweep = Sweep::new(flags.split(' '))
        .solver(Flood(seen.clone()))
        .solver(Guess);
    let results: Results = sweep.out(&folder).run().unwrap();

    assert_eq!(*seen.lock().unwrap(), ["3x4, 12 open, 1,1 to 3,4"]);
    assert!(results.agreed("flood") && results.agreed("bfs") && !results.agreed("guess"));
    let summary: String = results.summary();
    assert!(
        summary.contains("flood") && summary.contains("250 ms"),
        "{summary}"
    );
    let written: &Path = results.folder();
    let table = std::fs::read_to_string(written.join("results.csv")).unwrap();
    assert!(
        table.contains("3x4,3,4,4,route,1,1,r3c4,flood,1,ok,1,5,12,"),
        "{table}"
    );
}

#[test]
fn a_wrong_call_is_an_error_that_names_its_cause() {
    let error: Error = Sweep::new(["--solver", "fast"]).run().unwrap_err();
    assert!(error.to_string().contains("is no solver"), "{error}");
    assert!(
        Sweep::new(vec![String::from("--no-such-flag")])
            .run()
            .is_err()
    );
}

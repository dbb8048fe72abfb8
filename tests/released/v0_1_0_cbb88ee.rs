//! Uses every item that commit cbb88ee exports beyond those of `v0_1_0`, and every trait that those items implement.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    ops::RangeInclusive,
    str::FromStr,
    time::Duration,
};

use gridsweep::{
    Answer, Budget, Check, Count, Error, Grid, Info, LengthCounts, Moves, Prepared, Problem, Query,
    Question, Results, Row, Solver, Square, Start, Status, Stop, Sweep, SweepBuilder, Trace,
    Unsupported, Value, Wrap,
};

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Send + Sync + Unpin + 'static>() {}
    fn value<T: Clone + Debug + PartialEq + Send + Sync>() {}
    fn key<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
    fn copy<T: Copy>() {}
    fn ordered<T: Ord>() {}
    fn default<T: Default>() {}
    fn shown<T: Display>() {}
    fn text<T: Display + FromStr<Err = String>>() {}
    fn stored<T: serde::Serialize + serde::de::DeserializeOwned>() {}

    shared::<SweepBuilder>();
    value::<(Row<'static>, Value, Trace)>();
    key::<(Check, Status, LengthCounts, Moves, Wrap)>();
    copy::<(Check, Status, Moves, Wrap)>();
    ordered::<(Check, Status)>();
    default::<(LengthCounts, Wrap)>();
    shown::<Check>();
    shown::<Status>();
    shown::<Value>();
    text::<LengthCounts>();
    text::<Moves>();
    text::<Wrap>();
    stored::<(LengthCounts, Moves, Wrap)>();
}

#[test]
fn values_keep_their_forms() {
    let moves = [
        (Moves::Four, "4"),
        (Moves::Eight, "8"),
        (Moves::EightCut, "8-cut"),
        (Moves::King, "king"),
        (Moves::KNIGHT, "knight"),
    ];
    for (moves, name) in moves {
        assert_eq!((name.parse(), moves.to_string()), (Ok(moves), name.into()));
    }
    assert!(matches!("4:1".parse(), Ok(Moves::Leaper { 0: 1, 1: 4, .. })));

    let wraps = [(Wrap::None, "none"), (Wrap::Rows, "rows"), (Wrap::Cols, "cols"), (Wrap::Both, "both")];
    for (wrap, name) in wraps {
        assert_eq!((name.parse(), wrap.to_string()), (Ok(wrap), name.into()));
        assert_eq!(serde_json::to_string(&wrap).unwrap(), format!("{name:?}"));
    }
    assert_eq!(Wrap::default(), Wrap::None);
    assert_eq!("full-routes".parse(), Ok(Question::FullRoutes));
    assert_eq!("paths".parse(), Ok(Question::Paths));

    let statuses = [Status::Ok, Status::Timeout, Status::Memory, Status::Skipped, Status::Error];
    assert!(statuses.is_sorted());
    assert_eq!(statuses.map(|status| status.to_string()), ["ok", "timeout", "memory", "skipped", "error"]);
    let checks = [Check::Agreed, Check::Unchecked, Check::Conflict, Check::Wrong];
    assert!(checks.is_sorted());
    assert_eq!(checks.map(|check| check.to_string()), ["agreed", "unchecked", "conflict", "wrong"]);

    let counts: LengthCounts = [(6, Count::from(24)), (4, Count::from(16))].into_iter().collect();
    assert_eq!("4:16 6:24".parse(), Ok(counts.clone()));
    assert_eq!(serde_json::to_string(&counts).unwrap(), r#""4:16 6:24""#);
    let first: Option<(u32, &Count)> = counts.iter().next();
    assert_eq!((first, counts.total()), (Some((4, &16.into())), 40.into()));
    assert_ne!(Answer::by_length(counts.clone()), Answer::count(40));
    assert_ne!(Answer::route(Some(0.0)).with_route(vec![Square::new(1, 1)]), Answer::route(Some(0.0)));

    let values = [
        (Value::Count(7.into()), 7, None, "7"),
        (Value::CountOfLength { count: 3.into(), length: 4.0 }, 3, Some(4.0), "3"),
        (Value::Route(2.5), 1, Some(2.5), "2.5"),
        (Value::NoRoute, 0, None, "no route"),
        (Value::Reached, 1, None, "a route"),
        (Value::ByLength(counts), 40, None, "40"),
    ];
    for (value, count, length, text) in values {
        assert_eq!((value.count(), value.length(), value.to_string()), (Count::from(count), length, text.into()));
    }

    let info = Info::new("mine[w=2]").within(1.5);
    let json = r#"{"name":"mine[w=2]","parallel":false,"finds_shortest":false,"origin":"guest","bound":1500000}"#;
    assert_eq!(serde_json::to_string(&info).unwrap(), json);
    assert_eq!(serde_json::from_str::<Info>(json).unwrap(), info);
    assert_eq!(Info::new("mine").within(1.0), Info::new("mine"));
}

/// Tries every walk to the goal. Its parameter `extra` is added to its nodes.
struct Exhaustive {
    extra: u64,
}

struct Search<'p> {
    problem: &'p Problem,
    extra: u64,
}

impl Solver for Exhaustive {
    fn info(&self) -> Info {
        Info::new("exhaustive")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        match problem.question() {
            Question::Route | Question::Routes => Ok(()),
            _ => Err(Unsupported("it needs a goal".into())),
        }
    }

    fn heeds_wrap(&self) -> bool {
        true
    }

    fn heeds_lengths(&self) -> bool {
        true
    }

    fn with_parameter(&self, name: &str, value: &str) -> Option<Result<Box<dyn Solver>, String>> {
        (name == "extra").then(|| match value.parse() {
            Ok(extra) => Ok(Box::new(Exhaustive { extra }) as Box<dyn Solver>),
            Err(_) => Err("it must be a number".into()),
        })
    }

    fn prepare<'p>(&'p self, problem: &'p Problem, _: &Budget) -> Result<Box<dyn Prepared + 'p>, Stop> {
        Ok(Box::new(Search { problem, extra: self.extra }))
    }
}

impl Search<'_> {
    fn extend(&self, walk: &mut Vec<Square>, query: Query, routes: &mut Vec<Vec<Square>>) {
        let last = walk[walk.len() - 1];
        if self.problem.goal(query).contains(&last) {
            return routes.push(walk.clone());
        }
        for next in self.problem.moves_from(last) {
            if !walk.contains(&next) {
                walk.push(next);
                self.extend(walk, query, routes);
                walk.pop();
            }
        }
    }
}

impl Prepared for Search<'_> {
    fn answer(&mut self, query: Query, _: &Budget) -> Result<Answer, Stop> {
        let mut routes = Vec::new();
        self.extend(&mut vec![query.start().square().unwrap()], query, &mut routes);
        let lengths: RangeInclusive<u32> = self.problem.lengths();
        routes.retain(|route| lengths.contains(&(route.len() as u32 - 1)));
        let answer = if self.problem.is_by_length() {
            Answer::by_length(routes.iter().map(|route| (route.len() as u32 - 1, 1.into())).collect())
        } else {
            assert!(self.problem.wants_routes());
            let shortest = routes.into_iter().min_by_key(Vec::len).unwrap();
            Answer::route(Some(shortest.len() as f64 - 1.0)).with_route(shortest)
        };
        Ok(answer.with_nodes(self.extra))
    }
}

#[test]
fn a_problem_is_made_by_hand() -> Result<(), Error> {
    let grid: Grid = Grid::new(2, 4, |square: Square| square != Square::new(2, 1))?.wrapped(Wrap::Cols);
    assert_eq!(grid.wrap(), Wrap::Cols);
    let mut problem = Problem::new(grid, Moves::Four, Question::Routes).with_lengths(0..=4)?.by_length()?;
    let query: Query = problem.add_query(Start::At(Square::new(1, 1)), &[Square::new(1, 3)])?;
    assert_eq!(problem.queries(), [query]);

    let budget = Budget::unlimited().with_timeout(Duration::from_secs(600)).with_memory(1 << 30);
    let expected: Result<Vec<Value>, Stop> = Ok(vec![Value::ByLength("2:2 4:2".parse().unwrap())]);
    assert_eq!(problem.solve(&budget), expected);
    assert_eq!(problem.solve_with(&Exhaustive { extra: 0 }, &budget), expected);
    Ok(())
}

#[test]
fn a_sweep_is_built_opened_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let (plan, out) = (folder.path().join("plan.toml"), folder.path().join("run"));
    std::fs::write(&plan, "symmetry = false").unwrap();
    let builder: SweepBuilder = Sweep::builder()
        .plan(&plan)
        .board(2, 4)
        .moves(Moves::Four)
        .wrap(Wrap::Cols)
        .question(Question::Routes)
        .start(Start::At(Square::new(1, 1)))
        .goal(Square::new(1, 3))
        .length(0..=2)
        .by_length()
        .solver(Exhaustive { extra: 0 })
        .only(&["exhaustive", "backtrack"])
        .param("extra", &["5"])
        .threads(1)
        .samples(1)
        .timeout(Duration::from_secs(600))
        .memory(1 << 30);
    let results: Results = builder.out(&out).run().unwrap();

    let rows: Vec<Row<'_>> = results.rows().collect();
    let row = &rows[0];
    let names: (&str, &str, &str, String) = (row.instance, row.goal, row.solver, row.note.clone());
    assert_eq!(names, ("2x4", "r1c3", "exhaustive[extra=5]", String::new()));
    assert_eq!((row.rows, row.cols, row.query, row.bucket), (Some(2u32), Some(4u32), Some(1u32), None::<u32>));
    assert_eq!((row.moves, row.question, row.wrap), (Some(Moves::Four), Some(Question::Routes), Wrap::Cols));
    assert_eq!((row.lengths.clone(), row.by_length), (Some(0..=2u32), true));
    assert_eq!((row.start, row.threads, row.nodes), (Some(Start::At(Square::new(1, 1))), Some(1usize), Some(5u64)));
    assert_eq!((row.status, row.check), (Status::Ok, Check::Agreed));
    assert_eq!(row.value, Some(&Value::ByLength("2:2".parse().unwrap())));
    let times: [Option<f64>; 3] = [row.time_s, row.shared_s, row.optimal];
    assert!(times[0] >= times[1] && times[2].is_none());

    let opened: Result<Results, Error> = Results::open(&out);
    assert_eq!(Vec::from_iter(opened.unwrap().rows()), rows);
    let resumed = Sweep::builder().solver(Exhaustive { extra: 0 }).out(&out).resume().run().unwrap();
    assert_eq!(Vec::from_iter(resumed.rows()), rows);
}

#[test]
fn a_sweep_takes_some_queries_of_a_scenario_with_their_routes() {
    let folder = tempfile::tempdir().unwrap();
    let maps = folder.path().join("maps");
    std::fs::create_dir(&maps).unwrap();
    std::fs::write(maps.join("m.map"), "type octile\nheight 1\nwidth 3\nmap\n...\n").unwrap();
    let scenario = "version 1\n0\tm.map\t3\t1\t0\t0\t2\t0\t2\n0\tm.map\t3\t1\t0\t0\t1\t0\t1\n";
    std::fs::write(maps.join("m.map.scen"), scenario).unwrap();
    let sweep = Sweep::builder().mazes(&maps).queries(1).with_routes().samples(1);
    let results = sweep.solver(Exhaustive { extra: 0 }).only(&["exhaustive"]).out(folder.path().join("run")).run().unwrap();
    let rows = Vec::from_iter(results.rows().map(|row| (row.check, row.optimal)));
    assert_eq!(rows, [(Check::Agreed, Some(2.0))]);
}

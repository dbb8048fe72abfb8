//! Counts and times searches on boards and mazes, from every start at once.
//!
//! Most people want the `gridsweep` command. The library does what the command does, from Rust. Depend on it with
//! `default-features = false`, which leaves out the command's allocator and with it the need for a C compiler.
//!
//! | to do this | see the example at |
//! |---|---|
//! | count walks, with any of the command's flags | [`Request`] |
//! | read a maze, and get its route | [`Maze::read`] |
//! | ask many routes of one grid | [`Router`] |
//! | find routes on a large map that keeps changing | [`LazyGrid`] |
//! | get the distance from every square | [`Request::distances`] |
//! | go through the walks themselves | [`Walks`] |
//! | follow or cancel work | [`Monitor`] |
//! | sweep with an outside program, and write the report | [`init`] |
//! | compare two runs, or two solvers | [`Results::compare`] |
//! | join the shards of a sweep | [`Results::merge`] |
//! | write tests for a judge, or a scenario | [`TestFolder`], [`Case::scenario`] |
//! | make random mazes | [`Generator`] |
//! | make a problem by hand | [`Problem::new`] |
//!
//! # A solver of your own
//!
//! A [`Solver`] of your own is timed beside the built-in ones, and checked against them. This solver counts a knight's tours:
//!
//! ```
//! use gridsweep::*;
//!
//! struct Plain;
//! struct Search<'p>(&'p Problem);
//!
//! impl Solver for Plain {
//!     fn info(&self) -> Info {
//!         Info::new("plain")
//!     }
//!
//!     fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
//!         let has_starts = problem.queries().iter().all(|query| query.start() != Start::Any);
//!         match problem.question() {
//!             Question::Tours if has_starts => Ok(()),
//!             _ => Err(Unsupported("it counts only tours from a square".into())),
//!         }
//!     }
//!
//!     fn prepare<'p>(&'p self, problem: &'p Problem, _: &Budget) -> Result<Box<dyn Prepared + 'p>, Stop> {
//!         Ok(Box::new(Search(problem)))
//!     }
//! }
//!
//! impl Search<'_> {
//!     fn tours(&self, walk: &mut Vec<Square>, budget: &Budget) -> Result<u64, Stop> {
//!         budget.check()?;
//!         if walk.len() == self.0.grid().open_squares().count() {
//!             return Ok(1);
//!         }
//!         let mut tours = 0;
//!         for next in self.0.moves_from(walk[walk.len() - 1]) {
//!             if !walk.contains(&next) {
//!                 walk.push(next);
//!                 tours += self.tours(walk, budget)?;
//!                 walk.pop();
//!             }
//!         }
//!         Ok(tours)
//!     }
//! }
//!
//! impl Prepared for Search<'_> {
//!     fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
//!         let start = query.start().square().expect("`supports` turned `any` away");
//!         Ok(Answer::count(self.tours(&mut vec![start], budget)?))
//!     }
//! }
//!
//! // A unit test: one problem, and the answer of a built-in solver to hold it to.
//! let mut problem = Problem::new(Grid::new(3, 4, |_| true)?, Moves::KNIGHT, Question::Tours);
//! problem.add_query(Start::At(Square::new(1, 1)), &[])?;
//! let budget = Budget::unlimited();
//! assert_eq!(problem.solve_with(&Plain, &budget)?, problem.solve(&budget)?);
//!
//! // A sweep: every start, timed and checked.
//! let folder = tempfile::tempdir()?;
//! let sweep = Request::new().board(3, 4).question(Question::Tours).solver(Plain);
//! let results = sweep.out(&folder).run()?;
//! assert!(results.agreed("plain"));
//! for row in results.rows().filter(|row| row.solver == "plain") {
//!     println!("{:?}: {:?} in {:?} s", row.start, row.value, row.time_s);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For the whole command line with your solver in it, return [`main`]`(vec![Box::new(Plain)])` from your own `main`.

#![warn(missing_docs)]

// docs/architecture.md is the guide to the code.
mod api;
mod cli;

pub use api::{
    Answer, Budget, Case, Cases, Distances, Error, ErrorKind, Generator, Grid, Info, LazyGrid,
    Lease, Maze, MazeFormat, MazeKind, Merged, Monitor, Prepared, Problem, Request, Results, Route,
    Router, Solver, StressFailure, StressResults, TestFolder, TestFormat, Trace, Walks,
    built_in_solver, init, init_with,
};
pub use cli::{main, run_command};
pub use gridsweep_base::{Change, Count, InvalidValue, LengthCounts, Remedy, Stop};
pub use gridsweep_plan::{Percent, Purpose};
pub use gridsweep_report::{CompareOptions, Comparison, Format, ReportOptions};
pub use gridsweep_run::results::{Check, CsvFile, Row, Status};
pub use gridsweep_solve::{
    Query, Question, Start, Unsupported, Value,
    grid::{CostRule, Moves, Pieces, Square, Wrap},
};

//! Counts and times searches on boards and mazes, from every start at once.
//!
//! Most people want the `gridsweep` command. The library is for adding a [`Solver`] of your own to a sweep, where it is
//! timed beside the built-in ones and checked against them. This one counts a knight's tours:
//!
//! ```
//! use gridsweep::{Answer, Budget, Info, Prepared, Problem, Query, Question, Solver, Square, Start, Stop, Sweep, Unsupported};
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
//!         let mut tours = u64::from(walk.len() == self.0.grid().open_squares().count());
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
//!         self.tours(&mut Vec::from_iter(query.start().square()), budget).map(Answer::count)
//!     }
//! }
//!
//! let folder = tempfile::tempdir()?;
//! let results = Sweep::new(["--board", "3x4", "--question", "tours"]).solver(Plain).out(&folder).run()?;
//! assert!(results.agreed("plain"));
//! println!("{}", results.summary());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For the whole command line with your solver in it, return [`main`]`(vec![Box::new(Plain)])` from your own `main`.

// Each of these uses only those below it.
mod cli;

mod api;

mod report;

mod sweep;

mod programs;

mod results;

mod plan;

mod input;

mod solve;

mod grid;

mod sys;

mod text_form;

pub use api::{Error, Results, Sweep, SweepBuilder};
pub use cli::main;
pub use grid::{Grid, Moves, Square};
pub use results::{Check, Row, Status};
pub use solve::{
    Answer, Budget, Count, Info, Lease, Prepared, Problem, Query, Question, Solver, Start, Stop,
    Trace, Unsupported, Value,
};

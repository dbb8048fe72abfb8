//! Every default that depends on the command, the machine or another setting. They are filled in once.
//!
//! More defaults depend on the instance: a Moving AI map has 8 moves, and a bundled maze or a DIMACS file has its own
//! question.

use std::{collections::HashSet, num::NonZeroUsize};

use gridsweep_base::sys::host;
use gridsweep_solve::{
    Question, QuestionExt, Start,
    grid::{Moves, MovesExt},
};

use super::{
    choices::{SolverChoice, StartChoice},
    entries::{Plan, Source},
    limits::{Memory, Positive, Timeout},
    options::Options,
    setting::Field,
    settings::Settings,
};

const SWEEP_TIMEOUT: Timeout = Timeout::seconds(60);
const PROGRAM_TIMEOUT: Timeout = Timeout::seconds(10);
const DEFAULT_SEED: u64 = 1;
const MIB: u64 = 1 << 20;

/// The purpose of a request. Each purpose has the defaults of the command that it is named after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Timing every solver that fits, within 60 seconds a pass. A board is asked for round trips from every square,
    /// and a maze for its route.
    Sweep,
    /// The questions of a sweep, answered by the fastest solver with no time limit.
    Count,
    /// The walks from one start: round trips from a board's first square, or the routes through a maze.
    List,
    /// One walk: a tour from a board's first square, or a route if there is a goal or it is a maze.
    Solve,
}

impl Plan {
    pub fn with_defaults(mut self, purpose: Purpose) -> Plan {
        self.options.fill_defaults(purpose);
        for entry in &mut self.entries {
            entry.settings.fill_defaults(&entry.source, purpose);
        }
        for program in &mut self.programs {
            let call = &mut program.call;
            call.timeout.default_to(*self.options.program_timeout);
            call.no_route = call.no_route.take().or(self.options.no_route.clone());
        }
        self
    }
}

impl Options {
    pub fn fill_defaults(&mut self, purpose: Purpose) {
        if purpose == Purpose::Sweep {
            self.timeout.default_to(SWEEP_TIMEOUT);
        }
        self.program_timeout.default_to(PROGRAM_TIMEOUT);
        let cores_per_job = NonZeroUsize::new(host::cores() / self.jobs.get());
        self.threads
            .default_to([cores_per_job.map(Positive).unwrap_or_default()]);
        // The last fifth of the free memory is for the grid, the results and the machine's other work.
        self.memory
            .default_to(Memory(host::free_memory() / 5 * 4 / MIB * MIB));
    }
}

impl Settings {
    pub(super) fn fill_defaults(&mut self, source: &Source, purpose: Purpose) {
        self.moves.default_to(match source {
            Source::Boards(_) => Moves::KNIGHT,
            Source::Graphs { .. } | Source::Graph(_) => Moves::Edges,
            _ => Moves::Four,
        });
        // A file with a piece's moves is a board with holes, unless it has costs.
        let is_board =
            source.is_boards() || source.is_graphs() || self.moves.leaps() && self.costs.is_none();
        self.questions
            .default_to([self.default_question(is_board, purpose)]);
        if self.distinct && self.questions.iter().any(|question| question.has_total()) {
            self.default_start
                .get_or_insert(StartChoice::One(Start::Any));
        } else if is_board {
            self.default_start.get_or_insert(match purpose {
                Purpose::Sweep | Purpose::Count if self.undirected => StartChoice::One(Start::Any),
                Purpose::Sweep | Purpose::Count => StartChoice::All,
                Purpose::List | Purpose::Solve => StartChoice::First,
            });
        }
        let mut seen = HashSet::new();
        self.questions
            .items_mut()
            .retain(|&question| seen.insert(question));
        self.seed.default_to(DEFAULT_SEED);
        self.solvers.default_to([match purpose {
            Purpose::Sweep => SolverChoice::All,
            _ => SolverChoice::Auto,
        }]);
        if let Some(written) = &mut self.known_for {
            written.fill_defaults(source, purpose);
        }
    }

    fn default_question(&self, is_board: bool, purpose: Purpose) -> Question {
        let has_goal = !is_board || self.goal.is_given();
        let narrows_routes = self.length.is_given() || self.via.is_given();
        match purpose {
            _ if self.pairs.is_some() => Question::Route,
            Purpose::Solve if narrows_routes && has_goal => Question::Routes,
            Purpose::Solve if self.length.is_given() => Question::Paths,
            Purpose::Solve if has_goal => Question::Route,
            Purpose::Solve => Question::Tours,
            _ if self.undirected => Question::Paths,
            _ if is_board => Question::RoundTrips,
            Purpose::List => Question::Routes,
            Purpose::Sweep | Purpose::Count => Question::Route,
        }
    }
}

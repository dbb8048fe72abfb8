//! The flags that are settings. Each goes to [`Request::set`] under its own name, so a flag is just its line here.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::api::Request;

/// A flag that takes one value.
pub fn flag(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

/// A flag that may be repeated.
pub fn list(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    flag(name, value, help).action(ArgAction::Append)
}

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    let flag = Arg::new(name).long(name).help(help).action(ArgAction::Set);
    flag.num_args(0).default_missing_value("true")
}

/// Leaves a flag out of `-h`, and keeps it in `--help`.
pub fn rare(flag: Arg) -> Arg {
    flag.hide_short_help(true)
}

pub fn under(heading: &'static str, flags: Vec<Arg>) -> Vec<Arg> {
    flags
        .into_iter()
        .map(|flag| flag.help_heading(heading))
        .collect()
}

#[rustfmt::skip]
pub fn problem_flags() -> Vec<Arg> {
    under("The problem", vec![
        flag("moves", "M", "How a walk moves: knight (default on boards), king, camel, zebra, a leap A:B, rook, bishop, queen, a sum such as knight+king, 4 (default in mazes), 8 or 8-cut"),
        flag("wrap", "rows|cols|both", "Join the last row or column to the first, which makes a cylinder or a torus"),
        list("question", "Q", "What to count or find: round-trips (default on boards), cycles, tours, closed-tours, paths, routes, full-routes, shortest-routes or route (default in mazes)"),
        list("start", "all|any|R,C", "Where walks start: a square such as 2,3 or last,last, a vertex, all (each square, the default on boards) or any (one total); may be repeated"),
        list("goal", "R,C|last-row|border", "Where routes end: a square such as 4,5 or last,last, or a vertex; may be repeated, for the nearest of several [default: the maze's mark, or its way out]"),
        flag("length", "K|A..B", "Count only walks of this many moves. Going out and straight back is 2 moves"),
        switch("by-length", "Give a separate count for each length"),
        rare(switch("undirected", "In a total of paths or tours, count a walk and its reverse as one")),
        flag("costs", "numbers|SYMBOL=COST,...", "Give cells a cost. `numbers` reads each number of a matrix as a cost, and .=1,S=3 gives each symbol one").allow_hyphen_values(true),
        rare(flag("cost-rule", "enter|mean|sum", "A move costs the cell that it enters (default), or the mean of its two cells; or a route costs the sum of all its cells")),
        list("wall", "SYMBOL,...", "The symbols that are walls; all others are open. For an image: light, dark or darkest").allow_hyphen_values(true),
        rare(list("start-mark", "SYMBOL,...", "The symbols that mark starts, in place of S, A and P")).allow_hyphen_values(true),
        rare(list("goal-mark", "SYMBOL,...", "The symbols that mark goals, in place of E, G, F and B")).allow_hyphen_values(true),
        rare(flag("cell", "N|HxW", "The pixels from one cell of an image to the next; 1 reads each pixel as a cell [default: found]")),
        rare(flag("read-as", "FORMAT", "The file's format, so that none is guessed: picture, matrix, drawing, hex, num, pyamaze, moving-ai, edges, adjacency-list, adjacency-matrix, dimacs, matrix-market, tsplib or graph6")),
        rare(flag("skip", "N", "Exactly N lines at the top of the file are not data, so nothing is guessed about titles, headings or sizes")),
        rare(list("columns", "NAME|N,...", "The columns of a table to read, by heading or from 1; 2.. is all but the first. For edges: the two ends, and then the weight if there is one")),
        rare(flag("queries", "N", "Run only N of a scenario's queries, spread evenly over its buckets")),
        rare(switch("zero-based", "Typed squares count from 0. Files that are written still count from 1")),
    ])
}

#[rustfmt::skip]
pub fn pair_flags() -> Vec<Arg> {
    under("The problem", vec![
        rare(flag("pairs", "N|all|FILE", "Find routes between N random pairs of squares, between all pairs, or between the pairs in a file of ROW COL ROW COL lines")),
        rare(flag("seed", "S", "The seed of random pairs [default: 1]")),
    ])
}

#[rustfmt::skip]
pub fn solving_flags() -> Vec<Arg> {
    under("Solving", vec![
        list("solver", "S", "Which solvers run: all (default in a sweep), auto, none, backtrack, bitboard, frontier, frontier-recount, memoized, stack, bfs, astar, weighted, jps, junction, subgoal, dijkstra, landmarks"),
        list("threads", "N", "The number of threads for a parallel solver. With a list such as 1,2,4, a sweep times each [default: all cores]"),
        flag("timeout", "TIME", "How long a solver may take on one board or maze, such as 5min; 0 for no limit [default: 60s in a sweep, else none]"),
        flag("memory", "SIZE", "The limit on a solver's memory, such as 8G [default: 80% of what is free]"),
        rare(flag("spill", "DIR", "Use this folder for a count that does not fit in memory. If the count is interrupted, the same command resumes it")),
    ])
}

/// The settings that a command takes.
pub trait FlagSet {
    fn flags() -> Vec<Arg>;
}

/// The settings of the commands that time nothing.
pub struct Untimed;

impl FlagSet for Untimed {
    fn flags() -> Vec<Arg> {
        [problem_flags(), solving_flags()].concat()
    }
}

/// The settings of the commands that time nothing, and answer any number of queries.
pub struct ManyQueries;

impl FlagSet for ManyQueries {
    fn flags() -> Vec<Arg> {
        [Untimed::flags(), pair_flags()].concat()
    }
}

/// The name and the value of each flag of a [`FlagSet`] that was given.
pub struct SettingFlags<Set> {
    given: Vec<(String, String)>,
    set: PhantomData<Set>,
}

impl<Set> SettingFlags<Set> {
    pub fn apply(&self, mut request: Request) -> Request {
        for (name, value) in &self.given {
            request = request.set(name, value);
        }
        request
    }

    pub fn values_of(&self, name: &str) -> Vec<&str> {
        let named = self.given.iter().filter(|(given, _)| given == name);
        named.map(|(_, value)| value.as_str()).collect()
    }

    pub fn remove(&mut self, name: &str) {
        self.given.retain(|(given, _)| given != name);
    }
}

impl<Set: FlagSet> clap::Args for SettingFlags<Set> {
    fn augment_args(command: Command) -> Command {
        command.args(Set::flags())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Set: FlagSet> clap::FromArgMatches for SettingFlags<Set> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for flag in Set::flags() {
            let name = flag.get_id().as_str();
            for value in matches.get_many::<String>(name).into_iter().flatten() {
                given.push((name.into(), value.clone()));
            }
        }
        Ok(Self {
            given,
            set: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

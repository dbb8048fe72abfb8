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
        flag("moves", "M", "knight (default on boards), king, camel, zebra, a leap A:B, rook, bishop, queen, a sum such as knight+king, 4 (default in mazes), 8 or 8-cut"),
        flag("wrap", "rows|cols|both", "The last row or column adjoins the first: a cylinder or a torus"),
        list("question", "Q", "round-trips (default on boards), cycles, tours, closed-tours, paths, routes, full-routes, shortest-routes or route (default in mazes)"),
        list("start", "all|any|R,C", "all (default on boards), any (the whole grid's total), or a square such as 2,3 or last,last, or a vertex; may be repeated"),
        flag("goal", "R,C|last-row|border", "Where routes end: a square or a vertex [default: the maze's mark, or its last row]"),
        flag("length", "K|A..B", "Only walks of this many moves; out and straight back is 2"),
        switch("by-length", "A count for each length"),
        rare(switch("undirected", "A total of paths or tours has each walk once, not once from each end")),
        flag("costs", "numbers|SYMBOL=COST,...", "Routes pay for their cells: each number of a matrix is a cost, or each symbol has one, as in .=1,S=3").allow_hyphen_values(true),
        rare(flag("cost-rule", "enter|mean|sum", "A move costs the cell that it enters (default), or the mean of its two cells; or a route costs the sum of all its cells")),
        list("wall", "SYMBOL,...", "The symbols that are walls; all others are open. For an image: light, dark or darkest").allow_hyphen_values(true),
        rare(list("start-mark", "SYMBOL,...", "The symbols that mark starts, in place of S, A and P")).allow_hyphen_values(true),
        rare(list("goal-mark", "SYMBOL,...", "The symbols that mark goals, in place of E, G, F and B")).allow_hyphen_values(true),
        rare(flag("cell", "N|HxW", "The pixels from one cell of an image to the next; 1 reads each pixel as a cell [default: found]")),
        rare(flag("queries", "N", "Only N of a scenario's queries, spread evenly over its buckets")),
        rare(switch("zero-based", "Typed squares count from 0. Files that are written still count from 1")),
    ])
}

#[rustfmt::skip]
pub fn pair_flags() -> Vec<Arg> {
    under("The problem", vec![
        rare(flag("pairs", "N|all|FILE", "The queries: N random pairs of squares that have a route, every pair, or a file of ROW COL ROW COL lines")),
        rare(flag("seed", "S", "The seed of random pairs [default: 1]")),
    ])
}

#[rustfmt::skip]
pub fn solving_flags() -> Vec<Arg> {
    under("Solving", vec![
        list("solver", "S", "all (default in a sweep), auto, none, backtrack, bitboard, frontier, frontier-recount, memoized, stack, bfs, astar, weighted, jps, junction, subgoal, dijkstra, landmarks"),
        list("threads", "N", "Workers for a parallel solver; a sweep times each number in a list [default: all cores]"),
        flag("timeout", "TIME", "The limit on one pass, or 0 for none [default: 60s in a sweep, else none]"),
        flag("memory", "SIZE", "The limit on a solver's memory, such as 8G [default: 80% of what is free]"),
        rare(flag("spill", "DIR", "Let frontier keep in this folder what does not fit in memory. If a count is interrupted, the same command goes on from there")),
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
        // Scripts may still pass --symmetry, and get a warning that it does nothing here.
        let symmetry = switch("symmetry", "").hide(true);
        [problem_flags(), solving_flags(), vec![symmetry]].concat()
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

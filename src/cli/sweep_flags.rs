//! The settings that only `sweep` takes.

use clap::Arg;

use super::flags::{
    FlagSet, flag, list, pair_flags, problem_flags, rare, solving_flags, switch, under,
};

pub struct Timed;

impl FlagSet for Timed {
    fn flags() -> Vec<Arg> {
        [
            problem_flags(),
            pair_flags(),
            solving_flags(),
            timing_flags(),
            program_flags(),
            folder_flags(),
        ]
        .concat()
    }
}

#[rustfmt::skip]
fn timing_flags() -> Vec<Arg> {
    under("Solving", vec![
        flag("samples", "N", "Take exactly N samples of each pass [default: as many as fit half a second, up to 20]"),
        rare(switch("symmetry", "Solve one start of each class that the grid's symmetries make equal")),
        rare(flag("jobs", "N", "Run N units side by side: sooner answers, worse timings")),
        rare(list("param", "NAME=V,...", "Run each solver that has the parameter, and each program that uses {NAME}, once for each value")),
        rare(list("suboptimal", "NAME[=BOUND]", "That solver's routes may be longer than the shortest, by a factor of BOUND at most")),
        rare(switch("with-routes", "Every solver must give each route within its time, and every route is walked")),
    ])
}

const PROGRAM_HELP: &str = "\
A program to start once a query, such as 'mine=./solve {file} {row} {col}'

Placeholders: {rows} {cols} {row} {col} {row0} {col0} {goal_row} {goal_col} {goal_row0} {goal_col0} {file} {map} \
{edges} {vertex} {goal_vertex} {threads}, and in its input {contents}";

#[rustfmt::skip]
fn program_flags() -> Vec<Arg> {
    under("Outside programs", vec![
        list("program", "NAME=COMMAND", "A program to start once a query, such as 'mine=./solve {file} {row} {col}'").long_help(PROGRAM_HELP),
        list("pipe", "NAME=COMMAND", "A program that prints `ready` and then answers a line a query, such as 'mine=./search {map}'"),
        rare(list("batch", "NAME", "Give that program all queries in one input. Here and below, the name `all` is every program")),
        rare(list("program-stdin", "NAME=TEXT", "What to type into that program for each query; \\n starts a new line")),
        rare(list("program-header", "NAME=TEXT", "What to type before the queries of its batch, such as {cases}")),
        rare(list("program-answer", "NAME=KIND", "What it prints: number (default), squares, squares0, letters, numbered or marks")),
        rare(list("program-output", "NAME=TEMPLATE", "The whole form of its answer, such as 'YES\\n{length}\\n{route}'. Its output is compared with that word by word")),
        rare(list("program-pattern", "NAME=REGEX", "A regular expression that captures its answer [default: the last number printed]")),
        rare(flag("no-route", "TEXT", "What programs print if there is no route, beside -1")).allow_hyphen_values(true),
        rare(flag("programs-args", "TEMPLATE", "The arguments for all of --programs [default: {rows} {cols} {row} {col}, or none if they get an input]")).allow_hyphen_values(true),
        rare(flag("programs-stdin", "TEXT", "What to type into all of --programs")),
        rare(flag("programs-pattern", "REGEX", "The pattern for all of --programs")),
        rare(flag("programs-files", "PATTERN", "The files in --programs that count, such as '*.cpp'")),
        rare(flag("programs-build", "COMMAND", "How to build each, such as 'g++ -O2 {source} -o {program}'")),
        rare(flag("programs-run", "COMMAND", "How to run each, such as 'python3 {source}' [default: {program}]")),
        rare(flag("program-timeout", "TIME", "The limit on each call, on getting ready and on each piped query [default: 10s]")),
    ])
}

#[rustfmt::skip]
fn folder_flags() -> Vec<Arg> {
    under("The run folder", vec![
        switch("resume", "Run only what --out lacks. With no board, maze or plan, it goes on with the folder's own plan"),
        rare(flag("shard", "K/N", "Run part K of N, for `gridsweep merge`")),
        rare(flag("block", "N", "Cut each unit into blocks of N starts, which can go to different shards")),
    ])
}

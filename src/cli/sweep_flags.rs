//! The settings that only `sweep` takes.

use clap::Arg;

use super::flags::{
    FlagSet, flag, list, pair_flags, problem_flags, rare, solving_flags, switch, under,
};

/// The flags that `sweep -h` shows. `--help` shows them all.
const COMMON_FLAGS: [&str; 14] = [
    "board", "mazes", "graphs", "plan", "moves", "question", "start", "solver", "threads",
    "timeout", "program", "pipe", "out", "resume",
];

pub fn hide_unless_common(flag: Arg) -> Arg {
    if COMMON_FLAGS.contains(&flag.get_id().as_str()) {
        flag
    } else {
        rare(flag)
    }
}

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
        flag("samples", "N", "Time each solver exactly N times [default: as often as fits in half a second, up to 20]"),
        switch("symmetry", "Where starts are mirror images or rotations of each other, solve one and copy its answer"),
        flag("jobs", "N", "Work on N boards or mazes at once. Answers come sooner, and timings are less reliable"),
        list("param", "NAME=V,...", "Try several values, as in w=1,1.5,2. Each solver with that parameter, and each program that uses {NAME}, runs once for each"),
        list("suboptimal", "NAME[=BOUND]", "Let that solver's routes be longer than the shortest: with mine=1.5, by up to 50%"),
        switch("with-routes", "Make every solver give the route as well as its length. Giving it is timed, and each route is checked"),
    ])
}

const PROGRAM_HELP: &str = "\
Your program, started once for each query, such as 'mine=./solve {file} {row} {col}'

Placeholders: {rows} {cols} {row} {col} {row0} {col0} {goal_row} {goal_col} {goal_row0} {goal_col0} {file} {map} \
{costs} {edges} {vertex} {goal_vertex} {min_length} {max_length} {wrap_sides} {cases} {threads}, and in its input {contents}";

#[rustfmt::skip]
fn program_flags() -> Vec<Arg> {
    under("Outside programs", vec![
        list("program", "NAME=COMMAND", "Your program, started once for each query, such as 'mine=./solve {file} {row} {col}'").long_help(PROGRAM_HELP),
        list("pipe", "NAME=COMMAND", "Your program, which prints `ready` and then answers one query per line, such as 'mine=./search {map}'"),
        list("batch", "NAME", "Give that program all queries in one input. Here and below, the name `all` is every program"),
        list("program-stdin", "NAME=TEXT", "That program's standard input for each query; \\n starts a new line"),
        list("program-header", "NAME=TEXT", "The input that comes before the queries of its batch, such as {cases}"),
        list("program-answer", "NAME=KIND", "What it prints: number (default), squares, squares0, letters, numbered or marks"),
        list("program-output", "NAME=TEMPLATE", "The whole form of its answer, such as 'YES\\n{length}\\n{route}'. Its output is compared with that word by word"),
        list("program-pattern", "NAME=REGEX", "A regular expression that captures its answer [default: the last number printed]"),
        flag("no-route", "TEXT", "What programs print if there is no route. Without --program-output, -1 is accepted too").allow_hyphen_values(true),
        flag("programs-args", "TEMPLATE", "The arguments for all of --programs [default: {rows} {cols} {row} {col}, or none if they get an input]").allow_hyphen_values(true),
        flag("programs-stdin", "TEXT", "The standard input for all of --programs"),
        flag("programs-pattern", "REGEX", "The pattern for all of --programs"),
        flag("programs-files", "PATTERN", "Which files in --programs to take, such as '*.cpp'"),
        flag("programs-build", "COMMAND", "How to build each, such as 'g++ -O2 -DONLINE_JUDGE {source} -o {program}'"),
        flag("programs-run", "COMMAND", "How to run each, such as 'python3 {source}' [default: {program}]"),
        list("allow", "PATH", "One more file or folder that all of --programs may read. They are confined to their own files, their input and the system's"),
        switch("unconfined", "Run all of --programs with your own rights. It is needed wherever Linux's Landlock is missing"),
        flag("program-timeout", "TIME", "The time limit for each call of a program. A piped program has this long to get ready, and for each query [default: 10s]"),
    ])
}

#[rustfmt::skip]
fn folder_flags() -> Vec<Arg> {
    under("The run folder", vec![
        switch("resume", "Go on with the run in --out, and skip what it has finished"),
        flag("shard", "K/N", "Run part K of N of the work. `gridsweep merge` joins the parts"),
        flag("block", "N", "Cut the starts of each board or maze into blocks of N, which can go to different shards"),
    ])
}

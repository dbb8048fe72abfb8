//! Piped programs. The maze's shortest route is 1,1 3,1 3,3 1,3, of length 6, and each query is from its own start.

use std::process::Command;

use crate::harness::{Desk, assert_has, distinct, pick};

const MAZE: &str = "S#G.\n.#..\n....\n";
const ONE_QUERY: &str = "sweep --mazes maze --solver bfs --samples 1 --out run";
const THREE_QUERIES: &str =
    "sweep --mazes maze --start 1,1 --start 2,1 --start 3,1 --solver bfs --samples 1 --out run";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("maze", MAZE);
    desk
}

/// A program that runs `body` for each query, with its start in `$row` and `$col`.
#[cfg(unix)]
fn piped(desk: &Desk, name: &str, body: &str) -> String {
    desk.script(
        name,
        &format!("echo ready\nwhile read row col rest; do\n{body}\ndone"),
    );
    format!(" --pipe {name}=./{name}")
}

fn note_of(desk: &Desk, solver: &str) -> String {
    let rows = desk.results("run", "solver status check note");
    let own = rows
        .into_iter()
        .filter(|row| row.starts_with(&format!("{solver} ")));
    Vec::from_iter(own).join("\n")
}

#[test]
#[cfg(unix)]
fn each_route_gets_its_own_verdict_and_taints_no_other_row() {
    let desk = desk();
    let cases = [
        ("right", "6 path=1,1;3,1;3,3;1,3", "ok agreed"),
        ("long", "8 path=1,1;3,1;3,4;1,4;1,3", "ok wrong bfs gives 6"),
        ("bare", "path=1,1;3,1;3,3;1,3 nodes=7", "ok agreed"),
        ("bare-long", "path=1,1;3,1;3,4;1,4;1,3", "ok wrong"),
        ("allowed", "8 path=1,1;3,1;3,4;1,4;1,3", "ok agreed"),
        (
            "bounded",
            "8 path=1,1;3,1;3,4;1,4;1,3",
            "its bound is 1.2 times",
        ),
        (
            "wall",
            "2 path=1,1;1,3",
            "ok wrong its route goes through the wall at 1,2",
        ),
        (
            "backwards",
            "6 path=1,3;3,3;3,1;1,1",
            "ok wrong its route runs backwards",
        ),
        (
            "boastful",
            "6 path=1,1;3,1;3,4;1,4;1,3",
            "ok wrong its route has length 8, not 6",
        ),
        (
            "garbled",
            "6 ns=soon",
            "error unchecked it printed \"ns=soon\"",
        ),
    ];
    let mut call = format!("{ONE_QUERY} --suboptimal allowed --suboptimal bounded=1.2");
    for (name, line, _) in cases {
        call += &piped(&desk, name, &format!("echo '# thinking'; echo '{line}'"));
    }
    desk.exits(1, &call);
    for (name, _, verdict) in cases {
        assert_has(&note_of(&desk, name), verdict);
    }
    assert_has(&note_of(&desk, "bfs"), "ok agreed");
    assert_has(&desk.read("run/report.html"), "allowed: 8");
}

#[test]
#[cfg(unix)]
fn a_program_that_fails_on_one_query_is_started_again_for_the_rest() {
    let desk = desk();
    let mut call = format!("{THREE_QUERIES} --program-timeout 2s");
    call += &piped(
        &desk,
        "crash",
        "[ $row = 2 ] && kill -SEGV $$; echo $((7 - row))",
    );
    call += &piped(&desk, "silent", "[ $row = 2 ] || echo $((7 - row))");
    call += &piped(&desk, "quits", "[ $row = 2 ] && exit; echo $((7 - row))");
    desk.script("slow", "sleep 600")
        .script("unready", "echo loading");
    desk.exits(
        1,
        &format!("{call} --pipe slow=./slow --pipe unready=./unready"),
    );
    for (name, second) in [
        ("crash", "SIGSEGV"),
        ("silent", "timeout"),
        ("quits", "without an answer"),
    ] {
        let notes = note_of(&desk, name);
        let notes: Vec<&str> = notes.lines().collect();
        assert_has(notes[0], "ok agreed");
        assert_has(notes[1], second);
        assert_has(notes[2], "ok agreed");
    }
    assert_has(
        &note_of(&desk, "slow"),
        "timeout unchecked it did not print `ready` within --program-timeout 2s",
    );
    assert_has(
        &note_of(&desk, "unready"),
        "it printed no `ready`: its last line is \"loading\"",
    );
}

#[test]
#[cfg(unix)]
fn no_program_blocks_the_sweep_by_what_it_reads_or_writes() {
    let desk = desk();
    desk.script("deaf", "echo ready; echo 6; echo 5; echo 4; exec sleep 600");
    desk.script("noisy", "echo ready; exec yes '#'");
    desk.script("endless", "echo ready; exec cat /dev/zero");
    let mut call = format!(
        "{THREE_QUERIES} --program-timeout 1s --pipe deaf=./deaf --pipe noisy=./noisy --pipe endless=./endless"
    );
    call += &format!(" --program-stdin deaf={}", "x".repeat(100_000));
    call += &piped(
        &desk,
        "stderr",
        "head -c 1000000 /dev/zero >&2; echo $((7 - row))",
    );
    call += &piped(
        &desk,
        "orphan",
        "sleep 600 & echo $! > pid; echo $((7 - row))",
    );
    desk.command(&call).output().unwrap();
    let rows = distinct(desk.results("run", "solver check"));
    let expected = [
        "bfs agreed",
        "deaf agreed",
        "endless unchecked",
        "noisy unchecked",
        "orphan agreed",
        "stderr agreed",
    ];
    assert_eq!(rows, expected);
    assert!(
        !std::path::Path::new("/proc")
            .join(desk.read("pid").trim())
            .exists()
    );
}

#[test]
#[cfg(unix)]
fn its_own_clock_nodes_metrics_and_preparation_are_kept() {
    let desk = desk();
    desk.script("own", "sleep 0.1; grep -q '^.@..$' $1 && echo ready\nwhile read q; do echo '6 ns=1000 nodes=7 reopened=-2 how==x'; done");
    let call = format!("{ONE_QUERY} --pipe 'own=./own {{map}}'")
        + &piped(&desk, "slow-clock", "echo 6 ns=99000000000");
    let summary = desk.run(&call);
    assert_has(&summary, "Times of own are by the program's own clock");
    assert_has(
        &summary,
        "Times of slow-clock are round trips through a pipe, by our clock, since ns= claimed more",
    );
    let row = &desk.csv("run/results.csv")[1];
    let seconds = |column: &str| row[column].parse::<f64>().unwrap();
    assert!(
        seconds("shared_s") >= 0.1 && (seconds("time_s") - seconds("shared_s") - 1e-6).abs() < 1e-8
    );
    assert_eq!(row["nodes"], "7");
    assert_eq!(
        pick(&desk.csv("run/metrics.csv"), "solver query metric value"),
        ["own 1 reopened -2", "own 1 how '=x"]
    );
    assert!(!desk.csv("run/summary.csv")[1]["peak_bytes"].is_empty());
}

#[test]
#[cfg(unix)]
fn parameters_make_variants_that_resume_and_merge() {
    let desk = desk();
    desk.script(
        "mine",
        "echo ready; while read q; do echo $((6 * $1)); done",
    );
    desk.write(
        "plan.toml",
        "mazes = 'maze'\nsolver = ['bfs', 'weighted']\nsamples = 1\nparams = { w = [1, 2] }\n\
         [[program]]\nname = 'mine'\ncommand = './mine {w}'\npipe = true\nsuboptimal = '{w}'",
    );
    desk.run("sweep --plan plan.toml --shard 1/1 --out part");
    desk.run("sweep --resume --out part --samples 2");
    desk.run("merge part --out run");
    let expected = [
        "bfs 6 agreed",
        "weighted[w=1] 6 agreed",
        "weighted[w=2] 6 agreed",
        "mine[w=1] 6 agreed",
        "mine[w=2] 12 agreed",
    ];
    assert_eq!(desk.results("run", "solver length check"), expected);
    assert_has(
        &desk
            .exits(2, "sweep --resume --out part --suboptimal mine")
            .err,
        "has changed",
    );
    assert_has(
        &desk.exits(0, "sweep --param k=1 --dry-run").err,
        "--param k=1 has no effect",
    );
    assert_has(
        &desk.exits(2, "sweep --suboptimal nobody --dry-run").err,
        "nobody",
    );
    assert_has(
        &desk.exits(2, "sweep --pipe 'p=cat {row}' --dry-run").err,
        "--program-stdin",
    );
}

#[test]
#[cfg(unix)]
fn with_routes_every_solver_must_give_one() {
    let desk = desk();
    let call = "sweep --mazes maze --moves 8 --with-routes --samples 2 --out run".to_string()
        + &piped(&desk, "bare", "echo 6");
    desk.exits(1, &format!("{call} --program 'once=echo 6'"));
    assert_has(&note_of(&desk, "bare"), "wrong it gave no route");
    assert_has(&note_of(&desk, "once"), "skipped");
    for solver in ["astar", "jps", "junction", "stack"] {
        assert_has(&note_of(&desk, solver), "ok agreed");
    }
}

#[test]
fn queries_are_spread_over_the_buckets() {
    let desk = Desk::new();
    desk.write("a.map", "type octile\nheight 1\nwidth 9\nmap\n.........\n");
    let query = |x: usize| format!("{} a.map 9 1 0 0 {x} 0 {x}\n", x / 3);
    desk.write("a.map.scen", String::from_iter((0..9).map(query)));
    desk.run("sweep --mazes a.map --queries 3 --solver astar --samples 1 --out run");
    assert_eq!(
        desk.results("run", "query bucket optimal"),
        ["1 0 0", "4 1 3", "7 2 6"]
    );
}

#[test]
#[ignore = "needs g++ and Python"]
fn the_examples_are_right() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
    let desk = Desk::new();
    for (program, sources) in [
        ("astar", &["astar.cpp"][..]),
        ("entry", &["gppc/main.cpp", "gppc/Entry.cpp"]),
    ] {
        let mut compiler = Command::new("g++");
        compiler
            .current_dir(examples)
            .args(["-O1", "-std=c++17"])
            .args(sources);
        assert!(
            compiler
                .arg("-o")
                .arg(desk.path(program))
                .status()
                .unwrap()
                .success()
        );
    }
    desk.run("generate --kind obstacles --size 12x15 --count 2 --out m");
    let sweep = "sweep --mazes m --start all --goal 1,2 --with-routes --solver astar --samples 1";
    desk.run(&format!(
        "{sweep} --out four --pipe 'py=python3 {examples}/bfs.py {{map}}'"
    ));
    desk.run(&format!(
        "{sweep} --out eight --moves 8 --pipe 'entry=./entry {{map}}' --pipe 'mine=./astar {{map}} {{w}}' --param w=1,2 --suboptimal 'mine={{w}}'"
    ));
    assert_eq!(
        distinct(desk.results("four", "solver check")),
        ["astar agreed", "py agreed"]
    );
    let expected = [
        "astar agreed",
        "entry agreed",
        "mine[w=1] agreed",
        "mine[w=2] agreed",
    ];
    assert_eq!(distinct(desk.results("eight", "solver check")), expected);

    // Entries of 2023 say that there is no route by giving the start alone.
    let entry = std::fs::read_to_string(format!("{examples}/gppc/Entry.cpp")).unwrap();
    let entry = entry.replace(
        "return true;",
        "if (path.empty()) path.push_back(start);\nreturn true;",
    );
    desk.write("Entry.cpp", entry)
        .write("walled", "S.#G\n..#.\n");
    let mut compiler = Command::new("g++");
    compiler.current_dir(desk.path("")).args([
        "-I",
        &format!("{examples}/gppc"),
        &format!("{examples}/gppc/main.cpp"),
        "Entry.cpp",
    ]);
    assert!(compiler.status().unwrap().success());
    desk.run("sweep --mazes walled --moves 8 --solver astar --pipe 'old=./a.out {map}' --samples 1 --out none");
    assert_eq!(
        desk.results("none", "count check"),
        ["0 agreed", "0 agreed"]
    );
}

//! `gridsweep stress` finds a program's fault, shrinks it, says why, and keeps a plan that repeats it.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
    sync::LazyLock,
};

use rustix::process::Signal;

use crate::harness::{Desk, assert_has, signal, wait_until};

/// The fixture's first comment says how it is called.
static FAULTY: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("faulty");
    let source = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/faulty_solver.rs"
    );
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "-Copt-level=1", source, "-o"])
        .arg(&program);
    assert!(rustc.status().unwrap().success());
    program
});

/// A desk with `./solve`, which has the fault that the file `fault` names.
fn desk_with(fault: &str) -> Desk {
    let desk = Desk::new();
    let body = format!(
        "read fault < fault; exec '{}' $fault \"$@\"",
        FAULTY.display()
    );
    desk.script("solve", &body).write("fault", fault);
    desk
}

const PIPED: &str = "--pipe 'p=./solve pipe 8 {map}' --moves 8";
const ON_COSTS: &str = "--pipe 'p=./solve pipe 8 {costs}' --moves 8";
const BATCH: &str = "--program 'p=./solve batch 4 {map}' --batch p";
const ONCE: &str = "--program 'p=./solve once 4 {map} {row} {col} {goal_row} {goal_col}'";
const KNIGHT: &str = "--program 'p=./solve knight {rows} {cols} {row} {col}'";

/// Finds the fault, and checks that its plan fails until the fault is mended. Returns what was printed.
#[track_caller]
fn assert_found(fault: &str, flags: &str, parts: &[&str]) -> String {
    let desk = desk_with(fault);
    // After this fault the search goes on to its end.
    let tries = if fault == "start-on-goal" { 15 } else { 400 };
    let said = desk
        .exits(1, &format!("stress {flags} --tries {tries} --out out"))
        .out;
    for part in parts {
        assert_has(&said, part);
    }
    assert_has(&desk.read("out/p/routes.svg"), "<svg");
    desk.exits(1, "sweep --plan out/p/plan.toml --out before");
    desk.write("fault", "none")
        .run("sweep --plan out/p/plan.toml --out after");
    said
}

#[test]
fn a_corner_that_is_cut_in_one_direction() {
    let said = assert_found(
        "one-corner",
        PIPED,
        &[
            "maze of 2x2",
            "from 2,1 to 1,2",
            "cuts the corner of the wall at",
        ],
    );
    assert!(!said.contains("8-cut"), "{said}");
}

#[test]
fn an_estimate_that_is_too_high() {
    assert_found(
        "high-estimate",
        PIPED,
        &[
            "and the shortest route has length",
            "Its first wrong move is move",
        ],
    );
}

#[test]
fn an_estimate_for_the_wrong_moves() {
    assert_found("manhattan", PIPED, &["Its first wrong move is move"]);
}

#[test]
fn nodes_that_are_closed_when_they_are_queued() {
    assert_found(
        "closed-when-queued",
        PIPED,
        &["Its first wrong move is move"],
    );
}

#[test]
fn a_search_on_costs_that_ends_when_the_goal_is_queued() {
    assert_found("ends-when-queued", ON_COSTS, &["maze of 2x2", "with costs"]);
}

#[test]
fn a_start_on_the_goal() {
    assert_found(
        "start-on-goal",
        ONCE,
        &[
            "maze of 1x1",
            "it says that there is no route, and there is one",
        ],
    );
}

#[test]
fn a_start_on_the_goal_hides_no_other_fault() {
    let desk = desk_with("none");
    desk.script(
        "both",
        "[ $4,$5 = $6,$7 ] && exit 3; grep -q @ $3 && echo 1 && exit; exec ./solve \"$@\"",
    );
    let flags = ONCE.replace("solve", "both");
    let said = desk.exits(1, &format!("stress {flags} --tries 50")).out;
    assert_has(&said, "S#G");
    assert_has(&said, "exited with status 3");
}

#[test]
fn a_crash_where_the_goal_cannot_be_reached() {
    assert_found(
        "no-route-crash",
        BATCH,
        &[
            "maze of 1x3",
            "S#G",
            "faulty_solver.rs:",
            "the queue is empty",
        ],
    );
}

#[test]
fn a_hang_where_the_goal_cannot_be_reached() {
    let flags = format!("{PIPED} --program-timeout 2s");
    assert_found(
        "no-route-hang",
        &flags,
        &["maze of 1x3", "within --program-timeout 2s"],
    );
}

#[test]
fn rows_and_columns_that_are_exchanged() {
    assert_found("transposed", ONCE, &["maze of 1x2"]);
}

#[test]
fn a_last_row_that_is_never_entered() {
    assert_found("last-row", BATCH, &["maze of 3x1"]);
}

#[test]
fn a_table_that_is_too_narrow_for_larger_mazes() {
    assert_found(
        "narrow-table",
        PIPED,
        &["maze of 1x13", "the table is too narrow"],
    );
}

#[test]
fn a_counter_that_overflows_keeps_the_queries_that_it_needs() {
    assert_found(
        "byte-counter",
        PIPED,
        &["query 256, from", "only after the 255 before it"],
    );
}

#[test]
fn a_count_that_is_wrong_only_on_oblong_boards() {
    assert_found("oblong", KNIGHT, &["board of", "round-trips, moves knight"]);
}

#[test]
fn right_programs_pass_and_are_told_how_much_was_tried() {
    let desk = desk_with("none");
    for flags in [PIPED, ON_COSTS, BATCH, ONCE] {
        assert_has(
            &desk.run(&format!("stress {flags} --tries 30")),
            "p was right on 30 mazes of up to",
        );
    }
    assert_has(
        &desk.run(&format!("stress {KNIGHT} --tries 24")),
        "p was right on 24 boards of up to 12 squares",
    );
}

#[test]
fn a_seed_gives_the_same_maze_and_the_shown_command_repeats_the_failure() {
    let desk = desk_with("manhattan");
    let stress = |out: &str| {
        desk.exits(
            1,
            &format!("stress {PIPED} --seed 7 --tries 400 --out {out}"),
        )
        .out
    };
    let said = stress("one");
    assert_eq!(said.replace("one/", "two/"), stress("two"));
    assert_eq!(desk.read("one/p/plan.toml"), desk.read("two/p/plan.toml"));

    let field = |label: &str| {
        said.split(label)
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .trim()
    };
    let output = Command::new("sh")
        .args(["-c", field("Command:")])
        .current_dir(desk.path(""))
        .output();
    let answer = field("Its answer:").split(',').next().unwrap();
    assert_has(
        &String::from_utf8(output.unwrap().stdout).unwrap(),
        &format!("ready\n{answer}"),
    );
}

#[test]
fn a_program_with_other_rules_is_told_which() {
    let desk = desk_with("all-corners");
    let hint = "all its answers would be right if the moves were 8-cut";
    assert_has(
        &desk.exits(1, &format!("stress {PIPED} --tries 100")).out,
        hint,
    );
    desk.run("generate --kind obstacles --size 15x15 --out mazes");
    let sweep = format!("sweep --mazes mazes --pairs 30 --solver astar --samples 1 {PIPED}");
    assert_has(&desk.exits(1, &format!("{sweep} --out all")).out, hint);
    desk.write("fault", "one-corner");
    assert!(
        !desk
            .exits(1, &format!("{sweep} --out one"))
            .out
            .contains("8-cut")
    );

    desk.write("fault", "none").write("hills", "1 5 2\n7 1 9\n");
    let sweep = format!(
        "sweep --mazes hills --costs numbers --cost-rule mean --pairs all --samples 1 {ON_COSTS} --out costs"
    );
    assert_has(
        &desk.exits(1, &sweep).out,
        "would be right if the cost rule were enter",
    );
}

#[test]
fn a_sweep_names_and_draws_the_failed_query_and_stress_shrinks_it() {
    let desk = desk_with("one-corner");
    desk.write("maze", "......\n..#...\n......\n......\n")
        .write("pairs", "1 1 1 6\n4 1 1 4\n4 6 4 1\n");
    desk.exits(
        1,
        &format!("sweep --mazes maze --pairs pairs --solver astar --samples 1 {PIPED} --out run"),
    );
    let page = desk.read("run/report.html");
    assert_has(&page, "p fails query 2, from 4,1 to 1,4");
    let feedback = desk.run("report run --program p");
    for part in [
        "pipe 8 grid.map",
        "..@...",
        "this is query 2:\n",
        "1 1 1 6\n",
    ] {
        assert_has(&feedback, part);
    }

    assert_has(
        &desk.exits(1, "stress run").out,
        "maze of 2x2 (route, moves 8), shrunk from 4x6",
    );
    desk.write("fault", "none");
    assert_has(&desk.run("stress run"), "passes the same queries now");
}

#[test]
fn a_sweep_keeps_the_end_of_a_crash_and_says_when_every_goal_could_be_reached() {
    let desk = desk_with("no-route-crash");
    desk.write("open", "S.G\n").write("shut", "S#G\n");
    let sweep = |maze: &str| {
        format!("sweep --mazes {maze} --solver bfs --samples 1 {ONCE} --out run-{maze}")
    };
    assert_has(&desk.run(&sweep("open")), "`gridsweep stress`");
    assert!(
        !desk
            .exits(1, &sweep("shut"))
            .out
            .contains("`gridsweep stress`")
    );
    assert_has(
        &desk.run("report run-shut --program p"),
        "faulty_solver.rs:",
    );
}

#[test]
fn a_class_gets_mazes_in_the_format_of_its_task() {
    let desk = Desk::new();
    desk.write("mazes/1", "3 5\n#####\n#A.B#\n####.\n");
    fs::copy(&*FAULTY, desk.path("faulty")).unwrap();
    desk.write("class/ada/main.txt", "none")
        .write("class/bob/main.txt", "last-row");
    desk.write("run.sh", "read fault < $1; exec ./faulty $fault judge");
    desk.write(
        "class.toml",
        "mazes = 'mazes'\nsolver = 'bfs'\nallow = ['faulty']\n[[programs]]\npath = 'class'\nfiles = '*/main.txt'\n\
         run = 'sh run.sh {source}'\nstdin = '{contents}'",
    );
    let confinement = if cfg!(target_os = "linux") {
        ""
    } else {
        "--unconfined"
    };
    let said = desk
        .exits(
            1,
            &format!("stress --plan class.toml --tries 25 --out out {confinement}"),
        )
        .out;
    assert_has(&said, "ada/main was right on");
    assert_has(&said, "bob/main fails on a maze of 3x1");
    let maze = desk.read("out/bob_main/maze.txt");
    assert!(
        maze.starts_with("3 1\n") && maze.contains('A') && maze.contains('B'),
        "{maze}"
    );
    assert_eq!(desk.read("out/bob_main/input.txt"), maze);
    desk.exits(1, "sweep --plan out/bob_main/plan.toml --out before");
    desk.write("class/bob/main.txt", "none")
        .run("sweep --plan out/bob_main/plan.toml --out after");
}

#[test]
fn a_failure_of_a_run_is_shrunk_in_the_format_of_its_own_maze() {
    let desk = desk_with("none");
    desk.write("dots", "3 5\n#####\n#A.B#\n####.\n")
        .write("spaces", "3 5\n#####\n#A B#\n#### \n")
        .script(
            "picky",
            "sed 1d $1 | grep -q ' ' && exit 3; exec ./solve judge < $1",
        );
    desk.exits(
        1,
        "sweep --mazes dots spaces --solver bfs --samples 1 --program 'p=./picky {file}' --out run",
    );
    assert_has(&desk.exits(1, "stress run").out, "shrunk from 3x5");
}

#[test]
fn a_failure_that_needs_the_very_file_is_found_and_kept() {
    let desk = desk_with("none");
    let maze = "3 5\n#####\n#A.B#\n####.";
    // It needs a line end after the last row.
    desk.write("maze", maze).script(
        "picky",
        "[ -n \"$(tail -c 1 $1)\" ] && exit 3; exec ./solve judge < $1",
    );
    let flags = "--mazes maze --program 'p=./picky {file}'";
    desk.exits(1, &format!("sweep {flags} --samples 1 --out run"));
    for source in ["run", &format!("{flags} --tries 50")] {
        let said = desk.exits(1, &format!("stress {source} --out out")).out;
        assert_has(&said, "as your file has it");
        assert_eq!(desk.read("out/p/maze.txt"), maze);
    }
    desk.exits(1, "sweep --plan out/p/plan.toml --out again");
}

#[test]
fn a_short_search_tries_the_board_that_was_named() {
    let desk = desk_with("none");
    desk.script("small", "[ $2$3 = 45 ] && exit 3; exec ./solve \"$@\"");
    let flags = KNIGHT.replace("solve", "small");
    let said = desk.exits(1, &format!("stress {flags} --board 4x5 --tries 20"));
    assert_has(&said.out, "board of 4x5");
}

#[test]
fn a_program_that_reads_no_generated_file_is_told_how_to_name_its_format() {
    let desk = desk_with("none");
    desk.write("maze", "3 5\n#####\n#A.B#\n####.\n");
    let stress = "stress --program 'p=false {file}'";
    assert_has(&desk.exits(1, stress).out, "with --mazes");
    let said = desk.exits(1, &format!("{stress} --mazes maze")).out;
    assert!(!said.contains("with --mazes"), "{said}");
}

#[test]
fn an_interrupt_names_the_programs_that_were_not_reached() {
    let desk = desk_with("none");
    desk.script("waits", "touch waiting; sleep 100");
    let mut command = desk.command("stress --pipe 'p=./waits {map}' --pipe 'q=./waits {map}'");
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| desk.path("waiting").exists());
    signal(&child, Signal::TERM);
    let said = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_has(&said, "q was not tested before the interrupt");
}

#[test]
fn a_program_that_fails_only_sometimes_is_not_shrunk() {
    let desk = desk_with("none");
    desk.script(
        "moody",
        "echo >> calls; [ $(($(wc -l < calls) % 6)) = 0 ] && exit 3; exec ./solve \"$@\"",
    );
    let said = desk
        .exits(1, "stress --pipe 'p=./moody pipe 4 {map}' --tries 50")
        .out;
    assert_has(&said, "p fails only sometimes: in 1 of");
    assert_has(&said, "on a maze of 2x2");
}

#[test]
fn an_interrupt_keeps_the_smallest_failure_so_far() {
    let desk = desk_with("none");
    // It is wrong on all mazes of five columns, and waits for ever on the first narrower one after that.
    desk.script(
        "waits",
        "[ $1 = 5 ] && { touch failed; echo 77; exit; }; [ -e failed ] && { touch waiting; sleep 100; }; shift; exec ./solve \"$@\"",
    );
    let program = "p=./waits {cols} once 4 {map} {row} {col} {goal_row} {goal_col}";
    let mut child = desk.spawn(&format!(
        "stress --program '{program}' --program-timeout 0 --timeout 0 --out out"
    ));
    wait_until(|| desk.path("waiting").exists());
    signal(&child, Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(desk.read("out/p/maze.txt"), ".....\n");
}

#[test]
fn what_cannot_be_tested_is_refused() {
    let desk = desk_with("none");
    desk.write("thin", "+-+-+\n|S G|\n+-+-+\n")
        .write("bare", "S#G\n")
        .write("edges", "a b\n");
    assert_has(&desk.exits(2, "stress").err, "no program to test");
    for (flags, cause) in [
        ("--program 'p=echo 1'", "it is given no grid"),
        (
            "--program 'p=cat {file}' --mazes thin",
            "cannot write one like thin",
        ),
        (
            "--program 'p=cat {file}' --mazes bare",
            "with a free square besides its ends",
        ),
        ("--program 'p=cat {edges} {rows}'", "no graphs"),
    ] {
        assert_has(&desk.exits(2, &format!("stress {flags}")).out, cause);
    }
}

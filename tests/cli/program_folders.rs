//! A folder of programs: its sources are built once, and its authors get feedback with a hint.

use crate::harness::{Desk, assert_has, distinct};

const BOARD: &str = "sweep --board 3x4 --solver frontier --samples 1 --out run";
/// The right answer for `$row` and `$col`.
const COUNT: &str =
    "$(case $row,$col in ([13],[23]) echo 13;; ([123],[1234]) echo 8;; (*) echo 0;; esac)";

#[test]
fn a_batch_shows_a_total_that_is_not_reset() {
    let desk = Desk::new();
    let each = |body: &str| {
        format!("read cases; total=0; for case in $(seq $cases); do read row col; {body}; done")
    };
    desk.script(
        "class/fresh",
        &each(&format!("echo \"Case #$case: {COUNT}\"")),
    );
    desk.script(
        "class/stale",
        &each(&format!("total=$((total + {COUNT})); echo $total")),
    );
    desk.script(
        "class/short",
        &each(&format!("[ $case = 3 ] && exit 3; echo {COUNT}")),
    );
    desk.script("class/wordy", &each("echo 1; echo 2"));
    let summary = desk
        .exits(
            1,
            &format!("{BOARD} --programs class --batch all --program-header all={{cases}}"),
        )
        .out;
    let expected = [
        "fresh ok agreed",
        "frontier ok agreed",
        "short error unchecked",
        "short ok agreed",
        "stale ok agreed",
        "stale ok wrong",
        "wordy error unchecked",
    ];
    assert_eq!(
        distinct(desk.results("run", "solver status check")),
        expected
    );
    for part in [
        "does not reset its total",
        "2 of 12",
        "status 3",
        "24 answers for 12 cases",
    ] {
        assert_has(&summary, part);
    }
}

#[test]
fn feedback_has_the_input_both_answers_and_a_hint() {
    let desk = Desk::new();
    let cases = [
        (
            "zero",
            format!("row=$(($3 + 1)) col=$(($4 + 1)); echo {COUNT}"),
            "from 0",
        ),
        (
            "swapped",
            format!("row=$4 col=$3; echo {COUNT}"),
            "exchanged",
        ),
        (
            "half",
            format!("row=$3 col=$4; echo $(({COUNT} * 2))"),
            "2 times",
        ),
        (
            "more",
            format!("row=$3 col=$4; echo $(({COUNT} + 1))"),
            "1 too large",
        ),
    ];
    for (name, body, _) in &cases {
        desk.script(&format!("class/{name}"), body);
    }
    desk.exits(1, &format!("{BOARD} --programs class"));
    for (name, _, hint) in cases {
        assert_has(&desk.run(&format!("report run --program {name}")), hint);
    }
    let right: u64 = desk.run("count 3x4 --start 2,3").trim().parse().unwrap();
    let feedback = desk.run("report run --program more --format markdown");
    assert_has(&feedback, &format!("| 3 4 2 3 | {right} | {} |", right + 1));
    assert_has(
        &desk.run("report run --program more --format html"),
        "1 too large",
    );
    assert_has(
        &desk.exits(2, "report run --program nobody").err,
        "half, more",
    );
}

#[test]
fn sources_are_built_and_a_failed_build_is_a_verdict() {
    let desk = Desk::new();
    desk.script(
        "cc",
        "grep -q echo \"$1\" || { echo \"$1:1: error: no echo\" >&2; exit 1; }; cp \"$1\" \"$2\"",
    );
    desk.script("class/ann.src", &format!("row=$3 col=$4; echo {COUNT}"))
        .write("class/bob; rm x.src", "oops");
    desk.write("class/cy.sh", format!("row=$1 col=$2; echo {COUNT}"));
    desk.write(
        "plan.toml",
        "[[programs]]\npath = 'class'\nfiles = '*.src'\nbuild = './cc {source} {program}'\n\
         [[programs]]\nfiles = 'class/*.sh'\nrun = 'sh {source} {row} {col}'",
    );
    let summary = desk.exits(1, &format!("{BOARD} --plan plan.toml")).out;
    let expected = [
        "ann ok agreed",
        "bob; rm x error unchecked",
        "class/cy ok agreed",
        "frontier ok agreed",
    ];
    assert_eq!(
        distinct(desk.results("run", "solver status check")),
        expected
    );
    assert_has(
        &summary,
        "it did not build: class/bob; rm x.src:1: error: no echo",
    );
}

#[test]
fn a_source_is_built_once_for_all_boards() {
    let desk = Desk::new();
    let log = desk.path("builds").display().to_string();
    desk.script("cc", &format!("echo built >> '{log}'; cp \"$1\" \"$2\""))
        .script("class/ann.src", "echo 1");
    desk.run("sweep --board 3..4 --start 1,1 --solver none --samples 2 --out run --unconfined --programs class --programs-files *.src --programs-build './cc {source} {program}'");
    assert_eq!(desk.read("builds"), "built\n");
}

#[test]
fn a_build_that_runs_out_of_time_is_named_as_that() {
    let desk = Desk::new();
    desk.write("class/ann.c", "").exits(
        1,
        "sweep --board 3x3 --start 1,1 --solver none --programs class --programs-files *.c --programs-build 'sleep 20' --timeout 200ms --out run",
    );
    assert_eq!(
        desk.results("run", "status note"),
        ["timeout its build did not end within --timeout 200ms"]
    );
}

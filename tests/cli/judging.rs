//! A teacher's programs: batches, routes as answers, folders of sources, feedback and export.

mod changed_programs;
mod custom_solvers;
mod own_output;
mod tours;
mod verdicts;

use crate::desk::{Desk, assert_has, distinct};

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
fn a_route_a_marked_maze_and_a_word_are_answers() {
    let desk = Desk::new();
    desk.write("m/open", "1 0 1\n1 0 0\n1 1 0\n")
        .write("m/shut", "1 0 1\n1 1 1\n1 1 0\n");
    let either = |open: &str, shut: &str| {
        format!(
            "read a; read b; if [ \"$b\" = '1 0 0' ]; then printf '{open}'; else printf '{shut}'; fi"
        )
    };
    desk.script("pairs", &either("(0,1) (1,1) (1,2) (2,2)", "NO"));
    desk.script("letters", &either("YES\\nDRD", "NO"));
    desk.script(
        "marks",
        &either("1 2 1\\n1 2 2\\n1 1 2", "1 2 1\\n1 1 1\\n1 1 0"),
    );
    desk.script(
        "unmarked",
        &either("1 0 1\\n1 0 0\\n1 1 0", "1 0 1\\n1 1 1\\n1 1 0"),
    );
    let mut call = "sweep --mazes m --start 1,2 --goal 3,3 --solver bfs --samples 2 --out run --no-route NO --program-stdin all={contents}".to_string();
    for (name, kind) in [
        ("pairs", "squares0"),
        ("letters", "letters"),
        ("marks", "marks"),
        ("unmarked", "marks"),
    ] {
        call += &format!(" --program {name}=./{name} --program-answer {name}={kind}");
    }
    desk.exits(1, &call);
    let rows = desk.results("run", "solver count length check");
    assert_eq!(
        rows[..5],
        [
            "bfs 1 3 agreed",
            "pairs 1 3 agreed",
            "letters 1 3 agreed",
            "marks 1 3 agreed",
            "unmarked 0  wrong"
        ]
    );
    assert_eq!(
        rows[5..],
        [
            "bfs 0  agreed",
            "pairs 0  agreed",
            "letters 0  agreed",
            "marks 0  agreed",
            "unmarked 0  agreed"
        ]
    );
    let before = desk.answers("run");
    desk.exits(1, "sweep --resume --out run");
    assert_eq!(desk.answers("run"), before);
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
fn export_writes_numbered_cases() {
    let desk = Desk::new();
    desk.run(r"export 4x5 --stdin '{rows} {cols}\n{row} {col}' --out boards");
    assert_eq!(
        [desk.read("boards/07.in"), desk.read("boards/07.out")],
        ["4 5\n2 2\n", "4596\n"]
    );
    assert_has(
        &desk
            .exits(2, "export 4x5 --stdin '{row} {col}' --out boards")
            .err,
        "not empty",
    );
    desk.write("maze", "S#G\r\n.#.\r\n")
        .run("export maze --stdin {contents} --no-route NO --out mazes");
    assert_eq!(
        [desk.read("mazes/1.in"), desk.read("mazes/1.out")],
        ["S#G\n.#.\n", "NO\n"]
    );
    assert_has(
        &desk
            .exits(2, "export 4x5 --stdin {contents} --out none")
            .err,
        "not a file",
    );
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

#[test]
fn export_says_nothing_of_a_plain_reading() {
    let desk = Desk::new();
    let said = desk
        .write("m", "101\n101\n101\n")
        .exits(0, "export m --stdin {contents} --out tests");
    assert_eq!([said.err, desk.read("tests/1.out")], ["", "2\n"]);
}

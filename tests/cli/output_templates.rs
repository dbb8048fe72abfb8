//! Output that is held to a template, and walks as answers to counting questions.

use crate::harness::{Desk, assert_has, distinct};

const OPEN: &str = "S.#\n#.#\nG.#\n";
const SHUT: &str = "S.#\n###\nG..\n";
const FORM: &str = r"--program-output 'p=YES\n{length}\n{route}' --no-route NO";

/// The status, check and note of a program `p` that prints `output`.
fn judge(instance: &str, flags: &str, output: &str) -> String {
    let desk = Desk::new();
    desk.write("open", OPEN)
        .write("shut", SHUT)
        .write("output", output);
    let call = format!("sweep {instance} --samples 1 --out run --program 'p=cat output' {flags}");
    let said = desk.command(&call).output().unwrap();
    assert_ne!(said.status.code(), Some(2), "{said:?}");
    let rows = desk.results("run", "solver status check note");
    rows.into_iter().find(|row| row.starts_with("p ")).unwrap()
}

#[track_caller]
fn assert_verdicts(instance: &str, flags: &str, cases: &[(&str, &str)]) {
    for (output, verdict) in cases {
        let row = judge(instance, flags, output);
        assert!(
            row.starts_with(&format!("p {verdict}")),
            "{output:?}: {row}"
        );
    }
}

#[test]
fn output_is_compared_with_its_template_word_by_word() {
    assert_verdicts(
        "--mazes open --solver bfs",
        FORM,
        &[
            ("YES\n4\nRDDL\n", "ok agreed"),
            ("YES 4 R 2D L", "ok agreed"),
            ("YES\r\n4\r\nRDDL\r\n\r\n", "ok agreed"),
            (
                "YES 777 RDDL",
                "ok wrong it gives the length as 777, and its route has length 4",
            ),
            (
                "4\nRDDL",
                "ok wrong it printed \"4\" where \"YES\" should be",
            ),
            ("yes 4 RDDL", "ok wrong it printed \"yes\" where"),
            (
                "YES RDDL",
                "ok wrong it printed \"RDDL\" where the length should be",
            ),
            ("YES", "ok wrong it left out the length"),
            (
                "YES 4 RDDL bye",
                "ok wrong it printed \"bye\", which is no part",
            ),
            (
                "YES 2 DD",
                "ok wrong its route goes through the wall at 2,1 (move 1)",
            ),
            ("YES 6 RLRDDL", "ok wrong bfs gives 4"),
            ("NO", "ok wrong bfs gives 4"),
            ("", "error unchecked it printed nothing"),
        ],
    );
    assert_verdicts(
        "--mazes shut --solver bfs",
        FORM,
        &[
            ("NO\n", "ok agreed"),
            (
                "-1",
                "ok wrong it says that there is no route, for which it must print just \"NO\"",
            ),
            ("No", "ok wrong it says that there is no route"),
            ("NO 0", "ok wrong it says that there is no route"),
        ],
    );
}

#[test]
fn a_template_holds_counts_and_the_numbers_of_the_query() {
    assert_verdicts(
        "--board 4x5 --start 1,1 --solver frontier",
        "--program-output 'p=({row},{col}) ways={count}'",
        &[
            ("(1,1) ways=1508", "ok agreed"),
            ("(1,1) ways=1507", "ok wrong frontier gives 1508"),
            (
                "(0,0) ways=1508",
                "ok wrong it printed \"(0,0)\" where \"(1,1)\"",
            ),
            (
                "(1,1) ways=1508 1",
                "ok wrong it printed \"1\" after its answer",
            ),
        ],
    );
}

#[test]
fn a_template_that_cannot_work_is_refused() {
    for (flags, cause) in [
        (
            "--program-output p={lenght}",
            "{lenght} has no value in the output",
        ),
        ("--program-output p={count}/{length}", "put a space between"),
        (
            "--program-output p={length} --program-answer p=letters",
            "add {route}",
        ),
        (
            "--program-output p={count} --program-pattern p=x",
            "keep one",
        ),
    ] {
        let call = format!("sweep --board 3x3 --program p=true {flags}");
        assert_has(&Desk::new().exits(2, &call).err, cause);
    }
}

#[test]
fn without_a_template_counts_are_read_and_another_length_is_wrong() {
    let read = |kind: &str, output| {
        judge(
            "--mazes open --solver bfs",
            &format!("--program-answer p={kind}"),
            output,
        )
    };
    for output in [
        "R 2D L",
        "1R2D1L",
        "R1 D2 L1",
        "RD2L",
        "1 right, 2 down, 1 left",
        "YES 4 RDDL in 0.5 ms",
    ] {
        let row = read("letters", output);
        assert!(
            row.starts_with("p ok agreed") && !row.contains("length"),
            "{output}: {row}"
        );
    }
    for (kind, output) in [
        ("letters", "YES 777 RDDL"),
        ("squares", "777\n1,1 1,2 3,2 3,1"),
    ] {
        assert_has(
            &read(kind, output),
            "p ok wrong it gives the length as 777, and its route has length 4",
        );
    }
}

#[test]
#[cfg(unix)]
fn no_route_may_be_said_by_printing_nothing() {
    let flags = "--no-route ''";
    assert_verdicts(
        "--mazes shut --solver bfs",
        flags,
        &[("", "ok agreed"), ("\n", "ok agreed")],
    );
    assert_verdicts(
        "--mazes open --solver bfs",
        flags,
        &[("", "ok wrong"), ("4", "ok agreed")],
    );

    let desk = Desk::new();
    desk.write("shut", SHUT).script("answer", r#"while read row rest; do [ $row = 3 ] && echo ${rest%% *} | awk '{print $1 - 1}' || echo; done"#);
    desk.run("sweep --mazes shut --start all --solver bfs --no-route '' --samples 1 --out run --program b=./answer --batch b --pipe 'p=sh -c \"echo ready; exec ./answer\"'");
    assert_eq!(distinct(desk.results("run", "status check")), ["ok agreed"]);
}

#[test]
fn marks_may_not_jump_to_the_goal_and_may_be_absent_without_a_route() {
    assert_verdicts(
        "--mazes shut --solver bfs",
        "--program-answer p=marks",
        &[
            ("**#\n###\n*..\n", "ok wrong its mark at 3,1 is not joined"),
            ("S*#\n###\n*..\n", "ok wrong its mark at 3,1 is not joined"),
            ("S*#\n###\nG..\n", "ok agreed"),
            (SHUT, "ok agreed"),
        ],
    );
    assert_verdicts(
        "--mazes open --solver bfs",
        "--program-answer p=marks",
        &[(OPEN, "ok wrong")],
    );
}

#[test]
fn a_tour_is_judged_without_counting() {
    assert_verdicts(
        "--board 3x4 --start 1,1 --question tours --solver none",
        "--program-answer p=numbered",
        &[
            ("1 4 7 10\n12 9 2 5\n3 6 11 8\n", "ok agreed"),
            (
                "Found:\n[0, 3, 6, 9]\n[11, 8, 1, 4]\n[2, 5, 10, 7]\nThat is all folks\n",
                "ok agreed",
            ),
            (
                "1 4 7 10\n0 9 2 5\n3 6 11 8\n",
                "ok wrong its walk leaves out 1 of the 12 squares",
            ),
            (
                "1 4 7 10\n12 9 2 5\n3 6 8 11\n",
                "ok wrong its walk jumps from 1,3 to 3,3, and the moves are knight (move 7)",
            ),
            (
                "1 4 7 10\n11 9 2 5\n3 6 11 8\n",
                "ok wrong its board has the number 11 at both",
            ),
            (
                "12 9 6 3\n1 4 11 8\n10 7 2 5\n",
                "ok wrong its walk begins at 2,1, and the start is 1,1",
            ),
            ("-1", "ok wrong there is such a walk"),
        ],
    );
}

#[test]
fn none_holds_only_if_the_count_is_zero() {
    let tours = |start| format!("--board 5x5 --start {start} --question tours --solver frontier");
    assert_verdicts(
        &tours("1,1"),
        "--program-answer p=squares",
        &[("-1", "ok wrong frontier gives 304")],
    );
    assert_verdicts(
        &tours("1,2"),
        "--program-answer p=squares",
        &[("-1", "ok agreed")],
    );
}

#[test]
fn a_walk_must_be_one_that_the_question_counts() {
    let board = |question| {
        format!("--board 3x3 --moves 4 --start 1,1 --solver backtrack --question {question}")
    };
    for (question, right, wrong, fault) in [
        (
            "cycles",
            "RDLU",
            "RL",
            "walk has 2 moves, and must have 3 or more",
        ),
        (
            "paths --length 3",
            "RRD",
            "RDLU",
            "walk comes to 1,1 a second time (move 4)",
        ),
        (
            "round-trips",
            "RDL",
            "RRD",
            "walk ends at 2,3, from where no move leads back",
        ),
        (
            "shortest-routes --goal 1,3",
            "RR",
            "DRRU",
            "route has 4 moves, and the shortest has 2",
        ),
        (
            "routes --goal 1,3",
            "DRRU",
            "RRDU",
            "route passes the goal at 1,3",
        ),
        (
            "full-routes --goal 3,3",
            "RRDLLDRR",
            "RRDD",
            "route leaves out 4 of the 9",
        ),
    ] {
        let fault = format!("ok wrong its {fault}");
        assert_verdicts(
            &board(question),
            "--program-answer p=letters",
            &[(right, "ok agreed"), (wrong, &fault)],
        );
    }
}

/// The program looks its input up among the `.in` files, and prints the `.out` file beside it.
#[test]
#[cfg(unix)]
fn exported_answers_get_full_marks_under_the_same_template() {
    let mazes = "--mazes mazes --start all";
    for (instances, form, kind) in [
        (mazes, r"YES\n{length}\n{route}", "letters"),
        (mazes, r"{row} {col}: [{route}] {length}", "squares0"),
        (mazes, r"{length}\n{route}", "marks"),
        (mazes, r"YES", "number"),
        (
            "--mazes mazes --start all --moves 8",
            r"{length} {route}",
            "squares",
        ),
        (
            "--mazes mazes --question shortest-routes",
            r"{count} {length} {route}",
            "letters",
        ),
        (
            "--board 3x4 --question tours",
            r"Tour:\n{route}",
            "numbered",
        ),
        (
            "--board 3x4 --question cycles --length 6",
            r"{count}\n{length}\n{route}",
            "squares",
        ),
    ] {
        let desk = Desk::new();
        desk.write("mazes/open", OPEN).write("mazes/shut", SHUT);
        let stdin = if instances.contains("mazes") {
            "'{file} {row} {col}'"
        } else {
            "'{row} {col}'"
        };
        desk.run(&format!("export {instances} --stdin {stdin} --output '{form}' --answer {kind} --no-route NO --out tests"));
        desk.script(
            "replay",
            r#"while read query; do cat "$(grep -lFx "$query" tests/*.in | sed s/in$/out/)"; done"#,
        );
        desk.run(&format!(
            "sweep {instances} --solver auto --program each=./replay --program batch=./replay --batch batch --program-stdin all={stdin} \
             --program-output 'all={form}' --program-answer all={kind} --no-route NO --samples 1 --out run"
        ));
        let mut rows = desk.results("run", "solver status check");
        rows.retain(|row| row.starts_with("each") || row.starts_with("batch"));
        assert_eq!(
            distinct(rows),
            ["batch ok agreed", "each ok agreed"],
            "{form}"
        );
    }
}

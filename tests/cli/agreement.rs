//! The `check` column. Built-in solvers never differ by themselves, so these tests change an answer in a journal.

use crate::harness::{Desk, assert_has, distinct};

const CORNER: &str = "sweep --board 4x5 --start 1,1 --samples 1 --threads 1";

/// Makes `solver` give `count` in a copy of the folder `run`, and derives the folder `judged` from that.
fn tamper(desk: &Desk, solver: &str, count: &str) -> String {
    desk.copy_journal("run", "tampered", |record| {
        if record["answers"]["lane"]["solver"] == solver {
            record["answers"]["outcomes"][0][1]["solved"]["count"] = count.into();
        }
    });
    desk.exits(1, "merge tampered --out judged").out
}

#[test]
fn built_in_solvers_that_differ_are_in_conflict_and_judge_nobody() {
    let desk = Desk::new();
    desk.run(&format!(
        "{CORNER} --solver bitboard,frontier --program 'p=echo 1508' --out run"
    ));
    let summary = tamper(&desk, "frontier", "1509");
    let expected = [
        "bitboard conflict frontier gives 1509",
        "frontier conflict bitboard gives 1508",
        "p unchecked the built-in solvers conflict; it printed \"1508\"",
    ];
    assert_eq!(desk.results("judged", "solver check note"), expected);
    assert_has(&summary, "2 in conflict");
    assert_has(&summary, "4x5    1,1       conflict");
}

#[test]
fn a_known_answer_says_which_side_of_a_conflict_is_wrong() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        "[[board]]\nsize = '4x5'\nstart = '1,1'\nknown = 1508\n",
    );
    desk.run("sweep --plan plan.toml --solver bitboard,frontier --samples 1 --threads 1 --out run");
    tamper(&desk, "frontier", "1509");
    let expected = [
        "bitboard agreed ",
        "frontier wrong the known answer is 1508",
    ];
    assert_eq!(desk.results("judged", "solver check note"), expected);
}

#[test]
fn each_kind_of_witness_gives_its_check() {
    let cases = [
        ("--solver frontier", vec!["unchecked"]),
        ("--solver frontier,bitboard", vec!["agreed", "agreed"]),
        (
            "--solver frontier --program 'a=echo 1508'",
            vec!["agreed", "agreed"],
        ),
        (
            "--solver frontier --program 'a=echo 7' --program 'b=echo 7'",
            vec!["unchecked", "wrong", "wrong"],
        ),
        ("--solver none --program 'a=echo 7'", vec!["unchecked"]),
        (
            "--solver none --program 'a=echo 7' --program 'b=echo 7'",
            vec!["agreed", "agreed"],
        ),
    ];
    for (solvers, checks) in cases {
        let desk = Desk::new();
        desk.exits(
            i32::from(checks.contains(&"wrong")),
            &format!("{CORNER} {solvers} --out run"),
        );
        assert_eq!(desk.results("run", "check"), checks, "{solvers}");
    }
}

#[test]
fn a_length_is_judged_by_how_exact_and_how_short_it_claims_to_be() {
    let diagonal =
        "sweep --board 2x2 --moves 8 --question route --start 1,1 --goal 2,2 --samples 1 --out run";
    let cases = [
        ("astar,stack", "1.41", vec!["agreed", "agreed", "agreed"]),
        ("astar", "1.43", vec!["unchecked", "wrong"]),
        ("astar", "-1", vec!["unchecked", "wrong"]),
        // A route that need not be the shortest only bounds the others.
        ("stack", "1.41", vec!["unchecked", "unchecked"]),
        ("stack", "3", vec!["unchecked", "wrong"]),
    ];
    for (solvers, printed, checks) in cases {
        let desk = Desk::new();
        let status = i32::from(checks.contains(&"wrong"));
        desk.exits(
            status,
            &format!("{diagonal} --solver {solvers} --program 'p=echo {printed}'"),
        );
        assert_eq!(
            desk.results("run", "check"),
            checks,
            "{solvers} and {printed}"
        );
    }
}

#[test]
fn two_edge_orders_say_when_they_are_the_only_check() {
    let desk = Desk::new();
    desk.run(&format!(
        "{CORNER} --solver frontier,frontier-recount --out alone"
    ));
    let caveat = "agreed checked only by another edge order of the same engine";
    assert_eq!(desk.results("alone", "check note"), [caveat; 2]);

    desk.run(&format!(
        "{CORNER} --solver frontier,frontier-recount,bitboard --out rival"
    ));
    desk.run(&format!(
        "{CORNER} --solver frontier,frontier-recount --program 'p=echo 1508' --out program"
    ));
    for run in ["rival", "program"] {
        assert_eq!(distinct(desk.results(run, "check note")), ["agreed "]);
    }
}

#[test]
fn solvers_with_one_search_on_costs_say_when_they_are_the_only_check() {
    let desk = Desk::new();
    desk.write("hill.txt", "3 9\n1 2\n");
    let sweep = "sweep --mazes hill.txt --costs numbers --samples 1";
    desk.run(&format!(
        "{sweep} --solver astar,dijkstra,landmarks,weighted --out shared"
    ));
    let rows = desk.results("shared", "check note");
    assert_eq!(rows.len(), 4);
    for row in rows {
        assert_has(&row, "agreed checked only by a solver with the same search");
    }
    // The journal does not name engines, so they are found again when it is read.
    desk.run("merge shared --out merged");
    assert_has(&desk.results("merged", "note")[0], "the same search");

    desk.run(&format!("{sweep} --out usual"));
    assert_eq!(
        desk.results("usual", "solver check"),
        ["astar agreed", "dijkstra agreed", "plain-dijkstra agreed"]
    );
    // Without costs, astar has a search of its own.
    desk.run("sweep --board 3x3 --moves 4 --question route --start 1,1 --goal 3,3 --solver astar,dijkstra --samples 1 --out flat");
    for run in ["usual", "flat"] {
        assert!(
            !desk.results(run, "note").concat().contains("checked only"),
            "{run}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_program_does_not_confirm_itself_with_another_parameter() {
    let desk = Desk::new();
    desk.run(&format!(
        r#"{CORNER} --solver none --program "p=sh -c 'echo 7' {{w}}" --param w=1,2 --out run"#
    ));
    assert_eq!(
        desk.results("run", "solver check"),
        ["p[w=1] unchecked", "p[w=2] unchecked"]
    );
}

#[test]
fn a_longer_route_does_not_confirm_the_shortest() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --moves 4 --question route --start 3,1 --goal 3,3 --solver bfs,stack --out run");
    assert_eq!(
        desk.results("run", "solver length check"),
        ["bfs 2 unchecked", "stack 6 agreed"]
    );
}

//! Wrong programs fail and right ones pass, and the sheet of marks hides nothing.

use crate::harness::{Desk, assert_has};

/// Its shortest route is RRDDLL.
const CORRIDOR: &str = "S..#\n##.#\nG..#\n";
const BLOCKED: &str = "S.#\n###\nG..\n";

/// Checks how the status, check and note begin, for a program that prints each output.
#[track_caller]
fn assert_verdicts(maze: &str, flags: &str, cases: &[(&str, &str)]) {
    let desk = Desk::new();
    let mut call = format!("sweep --mazes maze --samples 1 --out run {flags}");
    for (index, (output, _)) in cases.iter().enumerate() {
        desk.write(&format!("{index}.out"), output);
        call += &format!(" --program 'p{index}=cat {index}.out'");
    }
    desk.write("maze", maze).exits(1, &call);
    let rows = desk.results("run", "status check note");
    assert_eq!(rows.len(), 1 + cases.len());
    for (row, (output, verdict)) in rows[1..].iter().zip(cases) {
        assert!(row.starts_with(verdict), "{output:?}: {row}");
    }
}

#[test]
fn a_whole_length_must_be_exact() {
    let cases = [
        ("6", "ok agreed"),
        ("6.0", "ok agreed"),
        ("6.004", "ok wrong"),
    ];
    assert_verdicts(CORRIDOR, "--solver bfs", &cases);
}

#[test]
fn another_length_may_be_rounded_or_cut() {
    assert_verdicts(
        "S....\n.....\n.....\n....G\n",
        "--solver astar --moves 8",
        &[
            ("5.242641", "ok agreed"),
            ("5.24", "ok agreed"),
            ("5.242", "ok agreed"),
            ("5.2426405", "ok agreed"),
            ("5.25", "ok wrong"),
            ("5.2", "ok wrong"),
        ],
    );
}

const SMALL_COSTS: &str = "0.001 0.001 0.001 0.001 0.001\n0.001 0.001 0.001 0.001 0.001\n";
const ON_COSTS: &str =
    "--solver dijkstra --costs numbers --start 1,1 --goal 1,5 --program-stdin all={contents}";

#[test]
fn small_costs_hide_no_wrong_length() {
    let cases = [
        ("0.004", "ok agreed"),
        ("0", "ok wrong"),
        ("0.006", "ok wrong"),
    ];
    assert_verdicts(SMALL_COSTS, ON_COSTS, &cases);
    assert_verdicts(
        SMALL_COSTS,
        &format!("{ON_COSTS} --program-answer all=letters"),
        &[
            ("RRRR", "ok agreed"),
            ("DRRRRU", "ok wrong dijkstra gives 0.004"),
        ],
    );
}

#[test]
#[cfg(unix)]
fn a_route_is_judged_by_its_exact_length_and_not_by_the_rounded_one() {
    let desk = Desk::new();
    desk.write("costs", "1 1.001\n1.003 1.5\n");
    for (name, corner) in [("best", "1,2"), ("near", "2,1")] {
        let answer = format!("echo '2.50 path=1,1;{corner};2,2'");
        desk.script(
            name,
            &format!("echo ready; while read query; do {answer}; done"),
        );
    }
    desk.exits(1, "sweep --mazes costs --costs numbers --start 1,1 --goal 2,2 --solver dijkstra --samples 3 --out run --pipe 'best=./best {costs}' --pipe 'near=./near {costs}'");
    let expected = [
        "dijkstra 2.501 agreed",
        "best 2.501 agreed",
        "near 2.503 wrong",
    ];
    assert_eq!(desk.results("run", "solver length check"), expected);
    desk.exits(1, "merge run --out opened");
    assert_eq!(desk.results("opened", "solver length check"), expected);
}

#[test]
fn a_time_is_not_the_answer_and_rival_numbers_are_an_error() {
    assert_verdicts(
        CORRIDOR,
        "--solver bfs",
        &[
            ("Length: 99\nTime: 6 ms", "ok wrong bfs gives 6"),
            ("Length: 6\nTime: 3 ms", "ok agreed"),
            ("3x4, from (1,1) to (3,1): 6", "ok agreed"),
            (
                "Length: 99\nExpanded: 6",
                "error unchecked it printed both 99 and 6, and either could be its answer (give --program-pattern",
            ),
        ],
    );
}

#[test]
#[cfg(unix)]
fn a_batch_may_repeat_each_query_and_end_with_its_time() {
    let desk = Desk::new();
    desk.write("maze", "S....G\n").script(
        "batch",
        r#"while read row col rest; do echo "from $row,$col: $((6 - col))"; done; echo 'took 3 ms'"#,
    );
    desk.run("sweep --mazes maze --start 1,1 --start 1,4 --solver bfs --samples 1 --out run --program b=./batch --batch b");
    assert_eq!(desk.results("run", "check"), ["agreed"; 4]);
}

#[test]
fn a_route_stands_beside_no_other_length_and_no_denial() {
    let flags = "--solver bfs --program-answer all=letters --no-route NO";
    assert_verdicts(
        CORRIDOR,
        flags,
        &[
            ("YES 6 RRDDLL", "ok agreed"),
            ("RRDDLL\nvisited: 7\n3 ms", "ok agreed"),
            ("YES 777 RRDDLL", "ok wrong it gives the length as 777"),
            ("YES 4 RRDDLL", "ok wrong it gives the length as 4"),
        ],
    );
    assert_verdicts(
        BLOCKED,
        flags,
        &[
            ("NO route from S to G", "ok agreed"),
            ("RRDDLL\nNO", "ok wrong it printed both \"NO\" and a route"),
        ],
    );
}

#[test]
fn marks_show_a_shortest_route_unless_any_search_is_allowed() {
    let ring = "S....\n.###.\nG....\n";
    let flags = "--solver bfs --program-answer all=marks";
    let [short, long, all] = [
        "S....\n*###.\nG....",
        "S****\n.###*\nG****",
        "*****\n*###*\n*****",
    ];
    assert_verdicts(
        ring,
        flags,
        &[
            (short, "ok agreed"),
            (long, "ok wrong bfs gives 2"),
            (all, "ok wrong its marks branch at 1,1"),
        ],
    );
    assert_verdicts(
        ring,
        &format!("{flags} --suboptimal p0 --suboptimal p1"),
        &[(all, "ok agreed"), (ring, "ok wrong")],
    );
}

#[test]
fn a_program_with_a_limit_a_query_has_no_default_limit_on_its_pass() {
    let limits = |flags: &str| {
        let desk = Desk::new();
        desk.write("maze", CORRIDOR).run(&format!(
            "sweep --mazes maze --solver bfs --samples 1 --program 'p=echo 6' --out run {flags}"
        ));
        let mut limits = Vec::new();
        for line in desk.read("run/journal").lines() {
            let record: serde_json::Value = serde_json::from_str(&line[9..]).unwrap();
            limits.extend(
                record["end"]["end"]["limits"]["timeout"]
                    .as_str()
                    .map(String::from),
            );
        }
        limits
    };
    assert_eq!(limits(""), ["1m", "0s"]);
    assert_eq!(limits("--timeout 5s"), ["5s", "5s"]);
    assert_eq!(limits("--program-timeout 0"), ["1m", "1m"]);
}

#[test]
fn a_program_that_answered_nothing_fails_the_sweep() {
    for flags in ["'p=sleep 20' --program-timeout 100ms", "'p=cat {file}'"] {
        let call = format!("sweep --board 3x3 --start 1,1 --samples 1 --out run --program {flags}");
        let summary = Desk::new().exits(1, &call).out;
        assert_has(&summary, "p answered nothing. The other answers agreed");
    }
}

const CLASS: &str = "mazes = 'mazes'\nsamples = 1\n[[programs]]\npath = 'class'\nfiles = '*.sh'\nrun = 'sh {source}'\n";

fn class() -> Desk {
    let desk = Desk::new();
    desk.write("plan.toml", CLASS)
        .write("mazes/a.txt", CORRIDOR)
        .write("class/ann.sh", "echo 6")
        .write("class/bob.sh", "echo 6");
    desk
}

#[test]
#[cfg(target_os = "linux")]
fn the_sheet_shows_an_unread_maze_and_a_submission_that_was_left_out() {
    let desk = class();
    desk.write("mazes/b.txt", "0 1 0\n0 1\n0 0 0\n")
        .write("class/cy.SH", "echo 6");
    desk.exits(1, "sweep --plan plan.toml --solver bfs --out run");
    assert_eq!(
        desk.run("report run --table marks --format csv"),
        "program,a.txt,total,b.txt,note\n\
         ann,1,1,,b.txt could not be read\n\
         bob,1,1,,b.txt could not be read\n\
         class/cy.SH,,,,\"it does not match *.sh, and was left out\"\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn classmates_do_not_confirm_each_other() {
    let desk = class();
    desk.run("sweep --plan plan.toml --solver none --out run");
    assert_eq!(desk.results("run", "check optimal"), ["unchecked "; 2]);
    assert_has(
        &desk.run("report run --table marks --format csv"),
        "\nann,,,\"0 passed, 0 failed, and 1 could not be judged\"\n",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_marking_run_prints_marks_and_no_race() {
    let desk = class();
    let said = desk.exits(0, "sweep --plan plan.toml --solver bfs --out run");
    assert_eq!(said.err, "");
    for report in [
        said.out,
        desk.run("report run"),
        desk.read("run/report.html"),
    ] {
        assert_has(&report, "Marks: queries passed, of 1 in all");
        for word in ["wins", "ranking by", "--samples"] {
            assert!(!report.contains(word), "{word:?} is in:\n{report}");
        }
    }
    assert_has(&desk.run("report run --measure pass"), "ranking by");
}

#[test]
fn an_answer_that_nothing_checked_wins_nothing_and_fills_no_table() {
    let desk = Desk::new();
    let summary = desk
        .exits(1, "sweep --board 3x3 --solver none --samples 1 --out run --program 'quick=echo 777' --program 'broken=false'")
        .out;
    assert!(!summary.contains("wins"), "{summary}");
    let board = desk.run("report run --table boards");
    assert_eq!(board.matches("unchecked").count(), 9, "{board}");
}

#[test]
#[cfg(unix)]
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

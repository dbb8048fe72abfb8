//! `--distinct` and `--via`, in every command that takes them.

use crate::harness::{Desk, assert_has, distinct, pick};

fn terms(desk: &Desk, line: &str) -> String {
    let b_file = desk.run(&format!("count {line} --b-file"));
    let terms = b_file.lines().map(|line| line.split_once(' ').unwrap().1);
    Vec::from_iter(terms).join(" ")
}

#[test]
fn the_published_sequences_hold() {
    let desk = Desk::new();
    for (source, line, expected) in [
        (
            "A169769",
            "3x10..16/2 --question closed-tours --distinct",
            "6 44 396 3868",
        ),
        (
            "A169777",
            "3x4..9 --question tours --distinct",
            "3 0 0 14 104 146",
        ),
        (
            "A209077",
            "2..8/2 --moves 4 --question closed-tours --distinct",
            "1 2 149 580717",
        ),
        (
            "A265914",
            "2..6 --moves 4 --question tours --distinct",
            "1 3 38 549 28728",
        ),
        (
            "A333323",
            "2..6 --moves 4 --question cycles --start 1,1 --via last,last",
            "1 3 42 1799 232094",
        ),
    ] {
        assert_eq!(terms(&desk, line), expected, "{source}");
    }
    assert_eq!(
        desk.run("count 6x6 --question closed-tours --distinct"),
        "1245\n"
    );
}

#[test]
fn a_strip_gives_the_counts_of_its_boards_alone() {
    let desk = Desk::new();
    for flags in [
        "--question cycles --distinct",
        "--moves 4 --question paths --distinct",
        "--moves 4 --question cycles --distinct --via 2,2",
        "--moves 4 --question cycles --start any --via 1,1 --via 2,last",
        "--moves 4 --question routes --start 1,1 --goal last,last --via 2,3",
    ] {
        // The boards are long enough to have a middle that is far from both ends.
        let alone = (4..=84)
            .step_by(16)
            .map(|cols| desk.run(&format!("count 3x{cols} {flags}")));
        let alone = Vec::from_iter(alone).concat().replace('\n', " ");
        assert_eq!(
            terms(&desk, &format!("3x4..84/16 {flags}")),
            alone.trim(),
            "{flags}"
        );
    }
}

#[test]
fn list_prints_one_walk_of_each_class() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("list 3x3 --moves 4 --question cycles --distinct"),
        "1,1 1,2 1,3 2,3 2,2 2,1 1,1\n\
         1,1 1,2 1,3 2,3 2,2 3,2 3,1 2,1 1,1\n\
         1,1 1,2 1,3 2,3 3,3 3,2 3,1 2,1 1,1\n\
         1,1 1,2 2,2 2,1 1,1\n"
    );
    assert_has(
        &desk
            .exits(2, "list 3x4 --question tours --distinct --random 1")
            .err,
        "leave out --distinct",
    );
}

#[test]
fn the_walks_that_are_shown_visit_the_required_square() {
    let desk = Desk::new();
    let flags = "7x7 --moves 4 --question routes --goal 1,2 --via last,last";
    for walks in [
        desk.run(&format!("list {flags} --limit 5")),
        desk.run(&format!("list {flags} --random 5 --seed 1")),
    ] {
        assert_eq!(walks.matches("7,7").count(), 5, "{walks}");
    }
    desk.write("maze", "S.E\n.#.\n...\n");
    assert_has(&desk.run("solve maze --via 3,2"), "routes via 3,2: 6 moves");
    // Only a search that sees the dead end can finish here.
    desk.write("room", "............\n".repeat(12) + "###########.\n");
    assert_has(
        &desk.run("solve room --question cycles --start 1,1 --via last,last --timeout 60"),
        "there is none",
    );
}

#[test]
fn a_sweep_records_both_and_skips_the_solvers_that_lack_them() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        "moves = '4'\nquestion = 'cycles'\nstart = 'any'\nsamples = 1\n\
         solver = ['backtrack', 'bitboard', 'frontier']\n\
         [[board]]\nsize = '3x3'\ndistinct = true\nknown = 4\n\
         [[board]]\nsize = '3x3'\nvia = ['last,last', '1,1']\nknown = 3\n\
         [[board]]\nsize = '3x3'\nvia = '2,2'\nknown = 12\n",
    );
    desk.run("sweep --plan plan.toml --out run");
    let rows = desk.results("run", "solver distinct via status count");
    assert_eq!(
        rows[..6],
        [
            "backtrack true  ok 4",
            "bitboard true  skipped ",
            "frontier true  ok 4",
            "backtrack  1,1 last,last ok 3",
            "bitboard  1,1 last,last skipped ",
            "frontier  1,1 last,last ok 3",
        ]
    );
    assert_eq!(
        distinct(pick(&desk.csv("run/summary.csv"), "distinct via")),
        [" 1,1 last,last", " 2,2", "true "]
    );
    let report = desk.run("report run");
    assert_has(&report, "distinct cycles");
    assert_has(&report, "cycles via 2,2");

    let other = desk.exits(0, "sweep --plan plan.toml --via 1,2 --out other");
    assert_has(&other.err, "set aside, as --via changes the problem");
}

#[test]
fn a_resumed_run_gains_the_units_of_either_flag() {
    let desk = Desk::new();
    let sweep = "sweep --board 3x3 --moves 4 --question cycles --start any --solver frontier --samples 1 --out run";
    desk.run(sweep);
    for flag in ["--via 1,1", "--via 2,2", "--via 2,2 --distinct"] {
        desk.run(&format!("{sweep} --resume {flag}"));
    }
    assert_eq!(desk.results("run", "count"), ["13", "7", "12", "3"]);
}

#[test]
fn a_resumed_run_refuses_the_flag_where_a_fresh_one_does() {
    let desk = Desk::new();
    desk.write("kite", "a b\nb c\nc a\n");
    let flags = "--question cycles --distinct --samples 1 --out run";
    desk.run(&format!("sweep --board 3x3 {flags}"));
    for instance in [
        "--board 3x4 --wrap cols",
        "--board 4x4 --start 1,1",
        "--graphs kite",
    ] {
        let said = desk.exits(2, &format!("sweep {instance} {flags} --resume"));
        assert_has(&said.err, "--distinct is for");
    }
}

#[test]
fn a_graph_takes_required_vertices() {
    let desk = Desk::new();
    desk.write("kite", "a b\nb c\nc a\nb d\nd c\n");
    let count = "count --graph kite --question cycles --start any";
    assert_eq!(desk.run(&format!("{count} --via a --via d")), "1\n");
    assert_has(
        &desk.exits(1, &format!("{count} --via e")).err,
        "not one of its vertices",
    );
    assert_has(
        &desk.exits(2, &format!("{count} --distinct")).err,
        "is for grids",
    );
}

#[cfg(unix)]
#[test]
fn a_program_whose_walk_misses_the_square_is_wrong() {
    let desk = Desk::new();
    desk.script("short", "echo 1,1 1,2");
    let sweep = "sweep --board 2x2 --moves 4 --question routes --start 1,1 --goal 1,2 --via 2,2";
    desk.exits(
        1,
        &format!(
            "{sweep} --program short=./short --program-answer short=squares --samples 1 --out run"
        ),
    );
    assert_has(&desk.read("run/results.csv"), "does not visit 2,2");
}

#[test]
fn the_edge_order_is_that_of_the_plain_total() {
    let desk = Desk::new();
    let order = "count 4x4 --moves 4 --question cycles --start any --edge-order";
    assert_eq!(desk.run(&format!("{order} --distinct")), desk.run(order));
}

#[test]
fn a_question_without_a_total_is_refused() {
    let refusal = Desk::new().exits(2, "count 5x5 --distinct").err;
    assert_has(&refusal, "--question cycles");
}

#[test]
fn count_with_symmetry_names_distinct() {
    assert_has(
        &Desk::new().exits(2, "count 3x4 --symmetry").err,
        "--distinct",
    );
}

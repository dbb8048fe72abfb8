use crate::harness::{Desk, assert_has, distinct, pick};

const GRID_CYCLES: &str = "--moves 4 --question cycles --start any";

#[test]
fn every_counter_gives_the_published_counts_of_paths_and_lengths() {
    let desk = Desk::new();
    for (flags, count) in [
        // Twice OEIS A289204, and A302337.
        ("4x4 --question paths --start any", "29960"),
        (
            "5x5 --moves 4 --question cycles --start any --length 18",
            "2436",
        ),
        ("4x5 --start 2,2 --length 2", "4"),
        ("4x5 --start 2,2 --length 3", "0"),
        ("5x5 --question tours --start 1,1 --length 24..", "304"),
        ("5x5 --question tours --start 1,1 --length ..23", "0"),
    ] {
        for solver in ["backtrack", "bitboard", "frontier"] {
            assert_eq!(
                desk.run(&format!("count {flags} --solver {solver}")).trim(),
                count,
                "{flags} {solver}"
            );
        }
    }
}

#[test]
fn short_walks_on_a_large_board_are_listed() {
    // OEIS A289181. No frontier across this board would fit.
    let count = Desk::new().run("count 40x40 --question cycles --start any --length 6");
    assert_eq!(count, "178096\n");
}

#[test]
fn count_prints_a_line_for_each_length() {
    let desk = Desk::new();
    assert_eq!(
        desk.run(&format!("count 3x3 {GRID_CYCLES} --by-length")),
        "4 4\n6 4\n8 5\n"
    );
    assert_eq!(
        desk.run("count 1x2 --moves 4 --by-length"),
        "1,1 2 1\n1,2 2 1\n"
    );
    let typed = desk.feed("count 3x3 --start - --by-length", "2 2\n1 2\n", 0);
    assert_eq!(typed.out, "1,2 2 2\n1,2 8 2\n");
    assert_has(
        &desk.exits(2, "count 4x4 --length 5..3").err,
        "run backwards",
    );
    assert_has(
        &desk
            .exits(2, "count 4x4 --question route --goal 4,4 --length 2")
            .err,
        "--question routes",
    );
}

#[test]
fn a_sweep_by_length_is_checked_written_charted_and_resumed() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        "moves = 4\nquestion = 'cycles'\nstart = 'any'\nby-length = true\nsamples = 1\n\
         [[board]]\nsize = '3x3'\nknown = '4:4 6:4 8:5'\n[[board]]\nsize = '3x3'\nlength = 6\nknown = 4\n",
    );
    assert_has(
        &desk.run("sweep --plan plan.toml --out run"),
        "count of each length",
    );
    assert_eq!(
        distinct(desk.results("run", "count lengths check")),
        ["13  agreed", "4 6 agreed"]
    );
    let lengths = desk.read("run/lengths.csv");
    let rows = pick(&desk.csv("run/lengths.csv"), "length count lengths");
    assert_eq!(distinct(rows), ["4 4 ", "6 4 ", "6 4 6", "8 5 "]);
    assert_has(&desk.read("run/report.html"), "The walks of each length");

    desk.run("sweep --out run --resume");
    assert_eq!(desk.read("run/lengths.csv"), lengths);
    for shard in 1..=2 {
        desk.run(&format!(
            "sweep --plan plan.toml --shard {shard}/2 --out part{shard}"
        ));
    }
    desk.run("merge part1 part2 --out whole");
    assert_eq!(desk.read("whole/lengths.csv"), lengths);

    let said = desk.exits(0, "sweep --plan plan.toml --length 4 --out other");
    assert_has(&said.err, "set aside, as --length changes the problem");
}

#[test]
#[cfg(unix)]
fn a_program_is_judged_length_by_length() {
    let desk = Desk::new();
    desk.script("lines", "printf '4 4\\n6 4\\n8 5\\n'")
        .script("words", "echo 4:4 6:4 8:5")
        .script("shifted", "echo 4:5 6:4 8:4")
        .script("range", "echo $(($1 + $2))");
    let sweep = format!("sweep --board 3x3 {GRID_CYCLES} --solver frontier --samples 1");
    desk.exits(1, &format!("{sweep} --by-length --program a=./lines --program b=./words --program c=./shifted --out run"));
    assert_eq!(
        desk.results("run", "solver check"),
        ["frontier agreed", "a agreed", "b agreed", "c wrong"]
    );
    assert_has(&desk.read("run/results.csv"), "frontier gives 4:4 6:4 8:5");

    // The eight cycles of 2 to 6 moves.
    desk.run(&format!(
        "{sweep} --length 2..6 --program 'r=./range {{min_length}} {{max_length}}' --out ranged"
    ));
    assert_eq!(
        desk.results("ranged", "count check"),
        ["8 agreed", "8 agreed"]
    );
}

#[test]
fn last_and_steps_serve_a_range_of_boards() {
    let desk = Desk::new();
    let routes = "--moves 4 --question routes --start 1,1 --goal last,last";
    assert_eq!(
        desk.run(&format!("count 2..6/2 {routes} --b-file")),
        "2 2\n4 184\n6 1262816\n"
    );
    assert_eq!(
        desk.run(&format!("count 2..4/2 {routes} --b-file --offset 0")),
        "0 2\n1 184\n"
    );
    assert_eq!(desk.run("count 4x5 --start last,1 --zero-based"), "3457\n");
    let summary = desk.run(&format!(
        "sweep --board 2..4 {routes} --samples 1 --out run"
    ));
    assert_has(&summary, "from 1,1 to last,last, by board size");
    assert_has(&desk.exits(2, "count 2..6/0").err, "bad step");
}

#[test]
fn a_length_that_no_walk_can_have_is_answered_without_counting() {
    let desk = Desk::new();
    for solver in ["backtrack", "bitboard", "frontier"] {
        for question in ["tours --length 10", "paths --length 100"] {
            let call = format!("count 10x10 --start 1,1 --solver {solver} --question {question}");
            assert_eq!(desk.run(&call), "0\n");
        }
    }
}

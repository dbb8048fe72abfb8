//! The manual's recipe for knight's tours, where nothing counts and a program may say that there is none.

use crate::harness::{Desk, assert_has};

const RECIPE: &str =
    "--question tours --solver none --programs class --program-answer all=numbered --samples 1";

/// Writes a right program for a square board. It prints the tour that `solve` shows, with labels, or else -1.
fn write_right_program(desk: &Desk, side: u32) {
    let mut cases = String::new();
    for row in 1..=side {
        for col in 1..=side {
            let tour = desk.run(&format!("solve {side}x{side} --start {row},{col}"));
            if tour.contains("there is none") {
                continue;
            }
            let mut board = String::from_iter((1..=side).map(|label| format!(" {label}")));
            for (label, line) in (1..=side).zip(tour.lines()) {
                board += &format!("\n{label} | {line}");
            }
            cases += &format!("{row},{col}) echo '{board}';;\n");
        }
    }
    desk.script(
        "class/right",
        &format!("case $3,$4 in\n{cases}*) echo -1;;\nesac"),
    );
}

/// Returns the summary of the run with `echo -1` in the class.
fn assert_marks(side: u32, without_tour: u32) -> String {
    let (desk, all) = (Desk::new(), side * side);
    let marks = |run| desk.run(&format!("report {run} --table marks --format csv"));
    let header = format!("program,{side}x{side},total");
    write_right_program(&desk, side);
    desk.run(&format!("sweep --board {side}x{side} {RECIPE} --out alone"));
    assert_eq!(marks("alone"), format!("{header}\nright,{all},{all}\n"));

    desk.script("class/lazy", "echo -1");
    let summary = desk
        .exits(
            1,
            &format!("sweep --board {side}x{side} {RECIPE} --out both"),
        )
        .out;
    assert_eq!(
        marks("both"),
        format!("{header}\nlazy,{without_tour},{without_tour}\nright,{all},{all}\n")
    );
    assert_eq!(
        desk.run("report alone --table boards"),
        desk.run("report both --table boards")
    );
    assert!(
        !summary.contains("wins") && !summary.contains("disputed"),
        "{summary}"
    );
    summary
}

#[test]
fn on_5x5_only_the_squares_of_one_colour_have_a_tour() {
    let summary = assert_marks(5, 12);
    let words = Vec::from_iter(summary.split_whitespace()).join(" ");
    assert_has(&words, "1 some 0 some 0 some 2 0 some 0 some 0");
}

#[test]
fn on_8x8_every_square_has_a_tour() {
    assert_marks(8, 0);
}

#[test]
fn a_denial_that_no_search_can_settle_gets_an_empty_mark() {
    let desk = Desk::new();
    desk.script("class/lazy", "echo -1");
    desk.run(&format!(
        "sweep --board 900x900 --start 1,1 {RECIPE} --memory 30M --out run"
    ));
    assert_has(
        &desk.run("report run --table marks --format csv"),
        "\nlazy,,,\"0 passed, 0 failed, and 1 could not be judged\"\n",
    );
}

#[test]
fn a_timeout_on_a_small_board_costs_no_mark_on_a_larger_one() {
    let desk = Desk::new();
    desk.script("class/slow", "[ $2 = 2 ] && sleep 20; echo -1");
    desk.run(&format!(
        "sweep --board 3x2..3 --start 1,1 {RECIPE} --program-timeout 2s --out run"
    ));
    assert_eq!(
        desk.run("report run --table marks --format csv"),
        "program,3x2,3x3,total\nslow,0,1,1\n"
    );
}

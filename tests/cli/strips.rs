//! A range of boards in which one side varies. Its boards share their work, and must get the answers that they get alone.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::harness::Desk;

/// `boards` has `N` for the side that varies.
fn assert_same_as_alone(boards: &str, first: u32, last: u32, flags: &str) {
    let desk = Desk::new();
    let mut expected = String::new();
    for side in first..=last {
        let board = boards.replace('N', &side.to_string());
        expected += &format!("{side} {}", desk.run(&format!("count {board} {flags}")));
    }
    let range = boards.replace('N', &format!("{first}..{last}"));
    assert_eq!(
        desk.run(&format!("count {range} {flags} --b-file")),
        expected,
        "{range} {flags}"
    );
}

#[test]
fn totals_of_any_leaper_are_those_of_each_board_alone() {
    for (boards, moves) in [
        ("3xN", "knight"),
        ("Nx4", "knight"),
        ("3xN", "king"),
        ("4xN", "camel"),
        ("5xN", "4"),
    ] {
        for question in ["cycles", "closed-tours", "tours", "paths"] {
            assert_same_as_alone(
                boards,
                2,
                13,
                &format!("--moves {moves} --question {question} --start any"),
            );
        }
    }
}

#[test]
fn routes_from_end_to_end_are_those_of_each_board_alone() {
    for (boards, moves) in [("4xN", "4"), ("Nx3", "knight"), ("3xN", "8")] {
        for question in ["routes", "full-routes"] {
            for ends in [
                "--start 1,1 --goal last,last",
                "--start last,last --goal 2,1",
                "--start 1,1 --goal last-row",
            ] {
                assert_same_as_alone(
                    boards,
                    3,
                    12,
                    &format!("--moves {moves} --question {question} {ends}"),
                );
            }
        }
    }
}

/// Only the ends of these boards are built.
#[test]
fn the_terms_of_a_long_strip_are_those_of_each_board_alone() {
    for (boards, flags) in [
        (
            "2xN",
            "--moves 4 --question routes --start 1,1 --goal last,last",
        ),
        (
            "Nx3",
            "--moves 4 --question routes --start last,2 --goal 2,1",
        ),
        (
            "Nx3",
            "--moves 4 --question full-routes --start 1,1 --goal last-row",
        ),
        ("3xN", "--moves 4 --question routes --start 1,50 --goal 1,1"),
        ("3xN", "--moves 4 --question tours --start any"),
        ("4xN", "--moves 4 --question tours --start 1,1"),
        ("2xN", "--moves king --question round-trips --start 1,1"),
        ("2xN", "--moves king --question paths --start any"),
        ("3xN", "--question closed-tours"),
        ("3xN", "--question cycles --start 1,last"),
        ("2xN", "--question paths --start any"),
        ("4xN", "--moves 0:3 --question paths --start 1,last"),
    ] {
        let desk = Desk::new();
        let range = boards.replace('N', "60..130");
        let terms = desk.run(&format!("count {range} {flags} --b-file"));
        let terms = Vec::from_iter(terms.lines());
        for side in [101, 104, 129, 130] {
            let board = boards.replace('N', &side.to_string());
            let alone = desk.run(&format!("count {board} {flags}"));
            let alone = alone.split_whitespace().next().unwrap();
            assert_eq!(
                terms[side - 60],
                format!("{side} {alone}"),
                "{range} {flags}"
            );
        }
    }
}

#[test]
fn other_settings_hold_on_a_strip() {
    for flags in [
        "--wrap rows",
        "--wrap cols",
        "--length 4..12",
        "--solver frontier-recount",
        "--memory 400K",
    ] {
        assert_same_as_alone(
            "4xN",
            3,
            12,
            &format!("--moves 4 --question cycles --start any {flags}"),
        );
    }
    assert_same_as_alone("3xN", 3, 12, "--question paths --undirected");
}

#[test]
fn terms_are_printed_before_the_last_board_is_counted() {
    let desk = Desk::new();
    let mut command = desk.command("count 6x5..2000 --question closed-tours --b-file");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let first = Vec::from_iter(lines.take(4).map(Result::unwrap));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    // OEIS A175881.
    assert_eq!(first, ["5 8", "6 9862", "7 1067638", "8 55488142"]);
}

#[test]
fn the_portable_instructions_give_the_same_counts() {
    let desk = Desk::new();
    for line in [
        "count 6x7",
        "count 5x60 --question closed-tours",
        "count 12x12 --moves 4 --question cycles --start any",
    ] {
        let portable = desk
            .command(line)
            .env("GRIDSWEEP_PORTABLE", "1")
            .output()
            .unwrap();
        assert_eq!(String::from_utf8(portable.stdout).unwrap(), desk.run(line));
    }
}

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::harness::{Desk, assert_has};

#[test]
fn list_prints_as_many_lines_as_count_says() {
    let desk = Desk::new();
    desk.write("maze.txt", "S...\n.#..\n...G\n");
    for flags in [
        "4x5 --start 2,2",
        "5x5 --start 1,1 --question tours",
        "4x4 --start 1,1 --question paths --length 3..5",
        "3x3 --start 1,1 --question cycles --moves king --wrap rows",
        "maze.txt --question routes",
        "maze.txt --question shortest-routes",
    ] {
        let lines = desk.run(&format!("list {flags}")).lines().count();
        assert_eq!(
            format!("{lines}\n"),
            desk.run(&format!("count {flags}")),
            "{flags}"
        );
    }
    assert_eq!(
        desk.run("list 2x2 --moves 4 --limit 3"),
        "1,1 1,2 1,1\n1,1 1,2 2,2 2,1 1,1\n1,1 2,1 1,1\n"
    );
    assert_has(&desk.exits(2, "list 4x5 --start all").err, "one start");
}

#[test]
fn list_ends_quietly_when_its_reader_does() {
    let desk = Desk::new();
    let mut command = desk.command("list 12x12");
    let mut list = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(list.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "1,1 2,3 1,1");
    let ended = list.wait_with_output().unwrap();
    assert!(
        ended.status.success() && ended.stderr.is_empty(),
        "{ended:?}"
    );
}

#[test]
fn a_seed_draws_the_same_walks_on_any_number_of_threads() {
    let desk = Desk::new();
    let draw = |flags: &str| desk.run(&format!("list 6x6 --question tours --random 50 {flags}"));
    let tours = draw("--seed 7 --threads 1");
    assert_eq!(tours, draw("--seed 7 --threads 3"));
    assert_ne!(tours, draw("--seed 8"));
    assert_eq!(tours.split_whitespace().count(), 50 * 36);

    let none = desk.exits(0, "list 4x4 --question tours --random 1");
    assert_eq!(none.out, "");
    assert_has(&none.err, "no walk from 1,1");
}

#[test]
fn solve_numbers_the_squares_of_one_walk() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("solve 3x3 --question cycles"),
        "1 4 7\n6 . 2\n3 8 5\n3x3 cycles: 8 moves from 1,1 and back\n"
    );
    assert_has(&desk.run("solve 3x3 --goal 3,3"), "length 4");
    assert_has(&desk.run("solve 100x100"), "9999 moves from 1,1");
    // The colours rule out the first, and only counting the second.
    assert_has(&desk.run("solve 7x7 --start 1,2"), "there is none");
    assert_has(
        &desk.run("solve 4x16 --question closed-tours"),
        "there is none",
    );

    desk.run("solve 8x8 --question closed-tours --image tour.svg");
    assert_eq!(desk.read("tour.svg").matches("</text>").count(), 64);
    desk.run("solve 5x5 --wrap both --image tour.png");
    assert_eq!(image::open(desk.path("tour.png")).unwrap().width(), 240);
}

#[test]
fn short_walks_are_drawn_on_a_board_that_no_frontier_could_cross() {
    let desk = Desk::new();
    for flags in [
        "30x30 --start 15,15 --length 6",
        "40x40 --moves 4 --question routes --start 20,20 --goal 21,21 --length ..4",
    ] {
        let all = desk.run(&format!("list {flags}"));
        let drawn = desk.run(&format!("list {flags} --random 3000 --memory 1M"));
        assert_eq!(drawn.lines().count(), 3000);
        assert!(
            drawn
                .lines()
                .all(|walk| all.lines().any(|line| line == walk))
        );
    }
}

#[test]
fn a_length_that_implies_a_tour_is_searched_as_one() {
    let desk = Desk::new();
    assert_has(
        &desk.run("solve 8x8 --question cycles --length 64"),
        "64 moves",
    );
    assert_has(&desk.run("solve 10x10 --length 99"), "99 moves");
    assert_eq!(
        desk.run("list 8x8 --length 64 --limit 1")
            .split(' ')
            .count(),
        65
    );
    let said = desk.exits(
        0,
        "count 4x4 --moves 4 --question tours --start 1,1 --length 16",
    );
    assert_has(&said.err, "15 moves");
}

#[test]
fn list_and_solve_take_the_same_instance_and_start() {
    let desk = Desk::new();
    desk.write("holes", "1000\n0000\n0000\n")
        .write("3x3", "101\n101\n101\n");
    assert!(
        desk.run("list holes --moves knight --limit 1")
            .starts_with("1,2 ")
    );
    assert_has(&desk.run("solve holes --moves knight"), "holes tours: ");
    assert_has(&desk.run("solve holes --moves knight"), " from 1,2");

    for (command, of_board, of_file) in [
        ("list", "1,1 2,3", "1,2 2,2 3,2"),
        ("solve", "3x3 tours", "length 2"),
    ] {
        let said = desk.exits(2, &format!("{command} 3x3")).err;
        assert_has(&said, "./3x3 for the file, or 03x3 for the board");
        assert_has(&desk.run(&format!("{command} 03x3")), of_board);
        assert_has(&desk.run(&format!("{command} ./3x3")), of_file);
    }
}

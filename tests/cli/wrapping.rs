use crate::harness::{Desk, assert_has, distinct};

#[test]
fn every_counter_gives_the_published_counts_of_cylinders_and_tori() {
    let desk = Desk::new();
    // OEIS A222197, A222199 and A296527. On two rows, up and down are one move.
    for (flags, count) in [
        ("4x4 --question closed-tours --wrap cols", "82"),
        ("4x4 --question closed-tours --wrap both", "1344"),
        ("3x3 --question cycles --wrap both", "312"),
        ("2x5 --question cycles --wrap both", "52"),
    ] {
        for solver in ["backtrack", "bitboard", "frontier"] {
            let line = format!("count {flags} --moves 4 --start any --solver {solver}");
            assert_eq!(desk.run(&line).trim(), count, "{line}");
        }
    }
}

#[test]
fn a_route_crosses_the_seam_and_solvers_that_cannot_are_skipped() {
    let desk = Desk::new();
    desk.write("maze.txt", "S.#.G\n..#..\n..#..\n");
    desk.run("sweep --mazes maze.txt --wrap cols --with-routes --solver bfs,astar,stack,junction --samples 1 --out run");
    let rows = desk.results("run", "solver status count wrap");
    assert_eq!(
        rows,
        [
            "bfs ok 1 cols",
            "astar ok 1 cols",
            "stack ok 1 cols",
            "junction skipped  cols"
        ]
    );
    assert_eq!(desk.run("count maze.txt --wrap cols"), "1\n");
    assert_eq!(desk.run("count maze.txt --wrap rows"), "-1\n");
}

#[test]
fn a_wrapped_board_is_another_problem_than_the_flat_one() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        "start = '1,1'\nsamples = 1\n[[board]]\nsize = '4x5'\nknown = 1508\n",
    );
    desk.run("sweep --plan plan.toml --out run");
    let said = desk.exits(
        0,
        "sweep --plan plan.toml --wrap rows --solver frontier --out run --resume",
    );
    assert_has(&said.err, "set aside, as --wrap changes the problem");
    assert_has(&said.out, "round-trips wrapping rows");
    assert_eq!(distinct(desk.results("run", "wrap")), ["", "rows"]);
}

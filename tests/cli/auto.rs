//! `--solver auto` finishes the counts that only one of the counters can.

use crate::harness::{Desk, assert_has};

fn edge_list(edges: impl IntoIterator<Item = [usize; 2]>) -> String {
    let lines = edges
        .into_iter()
        .map(|[one, other]| format!("v{one} v{other}\n"));
    lines.collect()
}

#[test]
fn leaves_do_not_hide_that_a_grid_is_narrow() {
    let across = (0..64)
        .filter(|cell| cell % 8 < 7)
        .map(|cell| [cell, cell + 1]);
    let down = (0..56).map(|cell| [cell, cell + 8]);
    let leaves = (64..94).map(|leaf| [0, leaf]);
    let desk = Desk::new();
    desk.write("g.txt", edge_list(across.chain(down).chain(leaves)));
    let routes = "--question routes --length ..60";
    let ends = "--start v0 --goal v63";
    assert_eq!(
        desk.run(&format!("count --graph g.txt {routes} {ends}")),
        desk.run(&format!(
            "count 8x8 --moves 4 {routes} --start 1,1 --goal 8,8 --solver frontier"
        ))
    );
    let listing = desk.run(&format!(
        "sweep --graphs g.txt {routes} {ends} --solver auto --dry-run"
    ));
    assert_has(&listing, ": frontier");
}

#[test]
fn a_tree_is_narrow_and_has_a_path_between_any_two_vertices() {
    let mut random = fastrand::Rng::with_seed(1);
    let desk = Desk::new();
    desk.write(
        "tree.txt",
        edge_list((1..3000).map(|child| [random.usize(..child), child])),
    );
    let line =
        "count --graph tree.txt --question paths --start any --solver frontier --memory 100M";
    assert_eq!(desk.run(line), format!("{}\n", 3000 * 2999));
}

#[test]
fn short_cycles_are_counted_on_a_wide_board() {
    // OEIS A002931 has 15,268 polygons of 18 steps, and each passes the start in 18 ways.
    for solver in ["auto", "memoized", "backtrack"] {
        let cycles = "--moves 4 --question cycles --start 25,25 --length 18";
        let count = Desk::new().run(&format!("count 50x50 {cycles} --solver {solver}"));
        assert_eq!(count, format!("{}\n", 15_268 * 18));
    }
}

#[test]
fn twins_make_a_complete_graph_easy() {
    let desk = Desk::new();
    desk.write(
        "k20.txt",
        edge_list((0..20).flat_map(|one| (0..one).map(move |other| [one, other]))),
    );
    // OEIS A000522.
    let routes = desk.run("count --graph k20.txt --question routes --start v0 --goal v1");
    assert_eq!(routes, "17403456103284421\n");
}

#[test]
fn a_search_steps_in_where_frontier_lacks_the_memory() {
    let desk = Desk::new();
    let line = "count 5x5 --question paths --start 1,1 --length ..13 --threads 1";
    let tight = format!("{line} --memory 20K");
    assert_has(
        &desk.exits(1, &format!("{tight} --solver frontier")).err,
        "memory",
    );
    assert_eq!(desk.run(&tight), desk.run(line));
}

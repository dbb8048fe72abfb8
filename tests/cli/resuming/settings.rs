//! What a resumed sweep takes from its run: the settings of new entries, and the ends that an earlier release assumed.

use std::fs;

use walkdir::WalkDir;

use crate::harness::{Desk, RELEASE_0_2, assert_has, distinct};

#[test]
fn a_new_board_takes_the_settings_of_the_run() {
    let desk = Desk::new();
    let quick = "--solver frontier --samples 1 --out run";
    desk.run(&format!(
        "sweep --board 3x3 --moves king --question cycles --start any {quick}"
    ));
    desk.run(&format!("sweep --board 2x2 --resume {quick}"));
    desk.run(&format!("sweep --board 2x3 --moves 4 --resume {quick}"));
    assert_eq!(
        desk.results("run", "instance moves question count"),
        ["3x3 king cycles 348", "2x2 king cycles 7", "2x3 4 cycles 3"]
    );
    let said = desk
        .exits(2, &format!("sweep --board 2x4 --resume {quick}"))
        .err;
    assert_has(
        &said,
        "give --moves king; to follow one of them, give --moves 4",
    );
}

fn released() -> Desk {
    let desk = Desk::new();
    for entry in WalkDir::new(RELEASE_0_2).min_depth(1) {
        let original = entry.unwrap().into_path();
        let copy = desk
            .path("")
            .join(original.strip_prefix(RELEASE_0_2).unwrap());
        if original.is_dir() {
            fs::create_dir(copy).unwrap();
        } else {
            fs::copy(original, copy).unwrap();
        }
    }
    desk
}

fn answers(desk: &Desk) -> Vec<String> {
    distinct(desk.results(
        "run",
        "instance question start_row start_col goal status count length",
    ))
}

#[test]
fn a_run_of_release_0_2_resumes_with_the_ends_that_it_recorded() {
    assert_has(
        &released().exits(2, "sweep --plan plan.toml --dry-run").err,
        "--goal",
    );
    for flags in [
        "",
        "--plan plan.toml",
        "--mazes mazes --solver bfs",
        "--mazes ./mazes/ --solver astar,bfs",
        "--solver auto",
    ] {
        let desk = released();
        let before = answers(&desk);
        desk.run(&format!("sweep {flags} --out run --resume"));
        desk.run("sweep --out run --resume");
        assert_eq!(answers(&desk), before, "{flags}");
        desk.run(&format!("compare '{RELEASE_0_2}/run' run"));
    }
}

#[test]
fn a_run_of_release_0_2_that_was_cut_short_goes_on() {
    let desk = released();
    let before = answers(&desk);
    let journal = desk.read("run/journal");
    let unit = journal.find(r#""instance":"numbered.txt""#).unwrap();
    desk.write(
        "run/journal",
        &journal[..unit + journal[unit..].find('\n').unwrap() + 20],
    );
    desk.run("sweep --out run --resume");
    assert_eq!(answers(&desk), before);
}

#[test]
fn a_maze_of_release_0_2_that_has_changed_is_not_resumed() {
    let desk = released();
    desk.write("mazes/open-field.txt", "0 0 0\n0 0 0\n0 0 0\n");
    assert_has(
        &desk.exits(2, "sweep --out run --resume").err,
        "cannot resume",
    );
}

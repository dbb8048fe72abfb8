//! A small maze of each kind that is hard to read. The lengths are from a separate breadth-first search.

use std::{fs, path::Path};

use image::{Rgb, RgbImage};

use crate::{
    harness::{Desk, assert_has},
    reading::{count, follow},
};

fn desk_with_cases() -> Desk {
    let desk = Desk::new();
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/cases");
    for file in fs::read_dir(cases).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), desk.path("").join(file.file_name())).unwrap();
    }
    desk
}

/// An image with a square of `side` pixels for each character: `#` is black, `S` green and `G` red.
fn painted(rows: &str, side: u32) -> RgbImage {
    let rows = Vec::from_iter(rows.lines().map(str::as_bytes));
    RgbImage::from_fn(
        rows[0].len() as u32 * side,
        rows.len() as u32 * side,
        |x, y| {
            Rgb(match rows[(y / side) as usize][(x / side) as usize] {
                b'#' => [0; 3],
                b'S' => [0, 160, 0],
                b'G' => [255, 0, 0],
                _ => [255; 3],
            })
        },
    )
}

#[test]
fn each_kind_gives_its_length() {
    let desk = desk_with_cases();
    for (call, length) in [
        ("corridor.png", 8),
        ("sparse.png", 18),
        ("oblong.png", 22),
        ("oblong.png --cell 20x10", 22),
        ("gradient.png", 10),
        ("emptyroom.png", 10),
        ("plainbits.pbm", 34),
        ("tabheader.pgm", 30),
        ("labels.png", 22),
        ("solvedline.png", 18),
        ("arrows.png", 10),
        ("letters.png", 14),
        ("outerlane.png", 30),
        ("chequer.png", 28),
        ("twocells.in", 1),
        ("doublewide.txt", 24),
        ("onesandspaces.txt", 22),
        ("noposts.txt", 10),
        ("hexwalls.txt --start 1,1 --goal 5,7", 24),
        ("letterrows.txt --wall x", 44),
    ] {
        let said = count(&desk, call);
        assert_eq!(said.out, format!("{length}\n"), "{call}: {}", said.err);
    }
}

#[test]
fn advice_leads_to_the_right_length() {
    let desk = desk_with_cases();
    assert_has(&count(&desk, "hollow.png").err, "--cell 36");
    assert_eq!(desk.run("count hollow.png --cell 36"), "12\n");
    let call = "minusone.txt --wall -1 --start-mark 1";
    assert_eq!(follow(&desk, call, &["--goal-mark"]).out, "32\n");
    assert_has(&count(&desk, "bigspots.png").err, "--start");
    assert_ne!(desk.run("count doublewide.txt --cell 1"), "24\n");
}

#[test]
fn a_field_with_one_obstacle_is_read() {
    let desk = Desk::new();
    painted("S....\n..#..\n.....\n....G", 20)
        .save(desk.path("a.png"))
        .unwrap();
    assert_eq!(desk.run("count a.png"), "7\n");
    painted(".....\n..#..\n.....\n.....", 20)
        .save(desk.path("b.png"))
        .unwrap();
    assert_eq!(
        desk.run("count b.png --cell 20 --start 30,10 --goal 30,90"),
        "6\n"
    );
}

#[test]
fn a_drawing_of_21_pixels_is_read_in_cells() {
    let desk = Desk::new();
    let is_wall = |x: u32, y: u32| match (x, y) {
        (1..4, 0) | (17..20, 20) => false,
        (0 | 20, _) | (_, 0 | 20) | (..=16, 4 | 12) | (4.., 8 | 16) => true,
        _ => false,
    };
    let drawing = RgbImage::from_fn(21, 21, |x, y| Rgb([if is_wall(x, y) { 0 } else { 255 }; 3]));
    drawing.save(desk.path("a.png")).unwrap();
    assert_eq!(desk.run("count a.png --cell 4"), "24\n");
}

#[test]
fn what_is_beside_a_grid_is_named_for_what_it_is() {
    let desk = Desk::new();
    for (text, flags, cause) in [
        ("0 1\n1 2\n2 3\n3 0\n", "", "list of a graph's edges"),
        (
            "a,b\nb,c\nc,d\nd,e\n",
            "--wall a",
            "list of a graph's edges",
        ),
        (
            "#=1 .=0\n#S#...#\n#...#G#\n#######\n",
            "--wall '#'",
            "line 1: \"#=1 .=0\" could be a legend or a row",
        ),
        (
            "3 3\n0 1 0\n0 0 0\n1 1 0\n0 0\n2 2\n",
            "",
            "give --start 1,1 --goal last,last",
        ),
        ("D391\n96AA\nC3E1\n", "", "neighbours disagree"),
    ] {
        assert_has(
            &count(desk.write("m", text), &format!("m {flags}")).err,
            cause,
        );
    }
    desk.write("m", "3 3\n0 1 0\n0 0 0\n1 1 0\n0 0\n2 2\n");
    assert_eq!(desk.run("count m --start 1,1 --goal 3,3"), "4\n");
}

#[test]
fn the_bits_of_a_hexadecimal_cell_may_be_openings_in_any_order() {
    // N, S, E, W are 1, 2, 4, 8.
    let desk = Desk::new();
    desk.write("m", "4 12 10\n6 12 9\n5 12 8\n");
    assert_eq!(desk.run("count m --start 1,1 --goal 3,3"), "8\n");
}

#[test]
fn resuming_a_run_that_was_read_in_pixels_names_the_flag() {
    let desk = desk_with_cases();
    let sweep = "sweep --mazes oblong.png --solver bfs --samples 1 --out run";
    desk.run(&format!("{sweep} --cell 1"));
    desk.copy_journal("run", "run", |record| {
        if let Some(settings) = record
            .pointer_mut("/session/plan/setup")
            .and_then(|value| value.as_object_mut())
        {
            settings.remove("cell");
        }
        if let Some(settings) = record
            .pointer_mut("/session/plan/entries/0/setup")
            .and_then(|value| value.as_object_mut())
        {
            settings.remove("cell");
        }
    });
    assert_has(
        &desk.exits(2, &format!("{sweep} --resume")).err,
        "add --cell 1",
    );
    desk.run(&format!("{sweep} --resume --cell 1"));
}

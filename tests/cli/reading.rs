//! Mazes as people keep them, and the advice that they are given.

use image::{Rgb, RgbImage, imageops};

use crate::harness::{Desk, Said, assert_has, distinct};

/// 30 moves from 2,2 to 8,10.
const CLOSED: &str = "\
###########
#.#.......#
#.#.#####.#
#.#...#.#.#
#.###.#.#.#
#.....#...#
#######.###
#.........#
###########
";
const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n";

/// With these symbols on 2,2 and 8,10.
fn marked(start: char, goal: char) -> String {
    let mut symbols: Vec<char> = CLOSED.chars().collect();
    symbols[12 + 1] = start;
    symbols[7 * 12 + 9] = goal;
    String::from_iter(symbols)
}

/// Blocks of `pitch` pixels in a margin of 7. Doors make the route 32 moves long.
fn blocks(pitch: u32, has_doors: bool) -> RgbImage {
    let rows: Vec<&[u8]> = CLOSED.lines().map(str::as_bytes).collect();
    let maze = RgbImage::from_fn(11 * pitch, 9 * pitch, |x, y| {
        let (row, col) = (y / pitch, x / pitch);
        let is_door = has_doors && matches!((row, col), (0, 1) | (8, 9));
        let is_wall = rows[row as usize][col as usize] == b'#' && !is_door;
        Rgb(if is_wall { [20; 3] } else { [250; 3] })
    });
    let mut page = RgbImage::from_pixel(maze.width() + 14, maze.height() + 14, Rgb([250; 3]));
    imageops::replace(&mut page, &maze, 7, 7);
    page
}

fn paint(image: &mut RgbImage, left: i64, top: i64, side: u32, colour: [u8; 3]) {
    imageops::replace(
        image,
        &RgbImage::from_pixel(side, side, Rgb(colour)),
        left,
        top,
    );
}

pub fn count(desk: &Desk, call: &str) -> Said {
    let output = desk.command(&format!("count {call}")).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Said { out, err }
}

/// Adds each of `flags` to the call, with the first value that the call's refusal gives it, and runs the result.
#[track_caller]
pub fn follow(desk: &Desk, call: &str, flags: &[&str]) -> Said {
    let mut advice = String::new();
    let mut call = call.to_string();
    for flag in flags {
        if !advice.contains(&format!("{flag} ")) {
            advice = count(desk, &call).err;
        }
        let mut words = advice.split_whitespace().skip_while(|word| word != flag);
        let value = words
            .nth(1)
            .unwrap_or_else(|| panic!("no {flag} in: {advice}"));
        call += &format!(" {flag} {}", value.trim_end_matches([',', ';']));
    }
    count(desk, &call)
}

#[test]
fn advice_on_text_leads_to_the_right_answer_and_settles_the_doubt() {
    let ones_are_open = "1 0 0\n1 1 0\n0 1 0\n0 1 1\n".to_string();
    let cases: [(String, &str, &[&str], &str); 8] = [
        ("0 1 0\n0 0 0\n1 0 0\n".into(), "", &["--goal"], "4"),
        (ones_are_open, "--start 1,1 --goal 4,3", &["--wall"], "5"),
        ("S***\n*BB*\n***F\n".into(), "", &["--wall"], "5"),
        (
            marked('S', 'T'),
            "--wall '#' --start-mark S",
            &["--goal-mark"],
            "30",
        ),
        (
            marked('b', 'c'),
            "--wall '#' --start 2,2 --start-mark b",
            &["--goal-mark"],
            "30",
        ),
        (CLOSED.into(), "", &["--start", "--goal"], "30"),
        (
            "┌─┬───┐\n│ ╵ ╶─┤\n└─────┘\n".into(),
            "",
            &["--start", "--goal"],
            "3",
        ),
        (
            "+-+-+-+\n|     |\n+ +-+ +\n| |   |\n+ +-+ +\n|   | |\n+-+-+-+\n".into(),
            "",
            &["--start", "--goal"],
            "4",
        ),
    ];
    for (text, flags, advised, length) in cases {
        let desk = Desk::new();
        let said = follow(desk.write("maze", &text), &format!("maze {flags}"), advised);
        assert_eq!(said.out.trim(), length, "{text}{}", said.err);
        assert_eq!(said.err, "", "{text}");
    }
    let said = count(
        Desk::new().write("maze", marked('b', 'c')),
        "maze --wall '#' --start 2,2",
    );
    assert_has(&said.err, "if it marks the start, give --start-mark b");
}

#[test]
fn a_mark_on_much_of_the_grid_is_doubted_until_the_true_one_is_named() {
    let desk = Desk::new();
    desk.write("lake", "SFFH\nHHFF\nFFFH\nFHFG\n");
    assert_has(&count(&desk, "lake --wall H").err, "--goal-mark");
    assert_eq!(desk.run("count lake --wall H --goal-mark G"), "6\n");
    desk.write(
        "plan.toml",
        "[[maze]]\npath = 'lake'\nwall = 'H'\ngoal-mark = 'G'\nknown = 6",
    );
    desk.run("sweep --plan plan.toml --solver bfs --samples 1 --out run");
    desk.run("sweep --resume --out run");
    assert_eq!(desk.results("run", "length check"), ["6 agreed"]);
}

#[test]
fn a_doubt_is_in_the_note_and_a_sound_maze_has_none() {
    let desk = Desk::new();
    desk.write("m/costs.csv", "1,1,1,3\n2,1,1,1\n1,2,1,1\n");
    desk.command("sweep --mazes m --samples 1 --out run")
        .output()
        .unwrap();
    assert_has(&desk.results("run", "note")[0], "costs");
    assert!(!desk.exits(0, "sweep --dry-run").err.contains("warning"));
}

#[test]
fn judges_files_are_read_and_their_answers_passed_over() {
    let desk = Desk::new();
    let maze = marked('S', 'E');
    desk.write("m/a.in", format!("1\n9 11\n{maze}"))
        .write("m/a.out", "30\n");
    desk.write("m/b.in", format!("9 11\n{maze}0 0\n"))
        .write("m/b.ans", "30\n");
    desk.write(
        "m/c.lay",
        marked('P', ',')
            .replace('.', " ")
            .replace(',', ".")
            .replace('#', "%")
            .replacen("    ", " G  ", 1),
    );
    desk.run("sweep --mazes m --solver bfs --samples 1 --out run");
    assert_eq!(
        desk.results("run", "instance length"),
        ["m/a.in 30", "m/b.in 30", "m/c.lay 30"]
    );
}

#[test]
fn what_is_not_one_maze_is_refused_by_name() {
    let maze = marked('S', 'E');
    let posts = "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n";
    let cases = [
        (format!("{maze}\n{maze}"), "mazes"),
        (format!("2\n9 11\n{maze}9 11\n{maze}"), "mazes"),
        (format!("{posts}\n{posts}"), "mazes"),
        (format!("{posts}{posts}"), "mazes"),
        (
            "2 4\n1 0 1 1\n1 0 1 1\n2 4\n1 0 1 1\n1 0 1 1\n".into(),
            "mazes",
        ),
        ("PK\x03\x04\0\0".into(), "CSV"),
        (r#"{"cells": [[{"north": true, "row": 0}]]}"#.into(), "JSON"),
        ("#DIV/0!,0,1\n1,0,1\n1,0,1\n".into(), "#DIV/0!"),
        ("[[1,0,1],\n [1,0,1],\n [1,0,null]]".into(), "null"),
    ];
    for (text, said) in cases {
        assert_has(&Desk::new().write("m", text).exits(1, "count m").err, said);
    }
}

#[test]
fn a_closed_micromouse_maze_of_any_size_runs_to_its_centre() {
    let maze = "o-o-o-o\n|     |\no o-o o\n| |   |\no o-o o\n|   | |\no-o-o-o\n";
    assert_eq!(Desk::new().write("m", maze).run("count m"), "6\n");
}

#[test]
fn a_drawing_is_answered_in_cells_and_typed_in_pixels() {
    let desk = Desk::new();
    blocks(10, true).save(desk.path("a.png")).unwrap();
    let said = desk.exits(0, "count a.png");
    assert_eq!((said.out.as_str(), said.err.as_str()), ("32\n", ""));
    assert_has(
        &desk.exits(0, "solve a.png").err,
        "9x11 tiles, 10 pixels apart",
    );
    assert_eq!(desk.run("count a.png --start 20,25 --goal 80,100"), "30\n");
    assert_eq!(desk.run("count a.png --cell 10"), "32\n");
    assert_has(
        &desk.exits(0, "solve a.png --cell 5").err,
        "tiles, 5 pixels apart",
    );
    assert_has(
        &desk.exits(0, "solve a.png --cell 1").err,
        "a pixel is a cell",
    );
    assert_has(&count(&desk, "a.png --goal 8,10").err, "--goal 82,102");
    assert_eq!(desk.run("count a.png --goal 82,102"), "31\n");

    blocks(10, false).save(desk.path("closed.png")).unwrap();
    assert_eq!(
        follow(&desk, "closed.png", &["--start", "--goal"]).out,
        "30\n"
    );
}

#[test]
fn spots_are_ends_and_a_caption_is_left_out() {
    let desk = Desk::new();
    let mut page = RgbImage::from_pixel(160, 150, Rgb([250; 3]));
    imageops::replace(&mut page, &blocks(10, false), 0, 0);
    paint(&mut page, 19, 19, 6, [0, 200, 40]);
    paint(&mut page, 99, 79, 6, [230, 20, 20]);
    for letter in 0..12 {
        paint(&mut page, 5 + 12 * letter, 120, 9, [0; 3]);
    }
    page.save(desk.path("a.jpg")).unwrap();
    let mut with_more = std::fs::read(desk.path("a.jpg")).unwrap();
    with_more.extend([0xff; 5000]);
    assert_eq!(desk.write("b.jpg", with_more).run("count b.jpg"), "30\n");
}

#[test]
fn light_walls_are_advised_and_read() {
    let desk = Desk::new();
    for pitch in [1, 6] {
        let mut image =
            imageops::crop_imm(&blocks(pitch, true), 7, 7, 11 * pitch, 9 * pitch).to_image();
        imageops::invert(&mut image);
        image.save(desk.path("a.png")).unwrap();
        assert_eq!(follow(&desk, "a.png", &["--wall"]).out, "32\n");
    }
}

#[test]
fn a_route_is_drawn_over_the_users_own_picture() {
    let desk = Desk::new();
    let maze = blocks(10, true);
    maze.save(desk.path("a.png")).unwrap();
    desk.run("solve a.png --image route.png");
    let drawn = image::open(desk.path("route.png")).unwrap().into_rgb8();
    assert_eq!(drawn.dimensions(), maze.dimensions());
    assert_eq!(drawn.get_pixel(21, 41).0, [0xd5, 0x5e, 0]);
    assert_eq!(drawn.get_pixel(10, 42).0, [20; 3]);
    desk.run("solve a.png --image route.svg");
    assert_has(&desk.read("route.svg"), "<image");
}

#[test]
fn a_scenario_finds_the_nearest_map_of_its_name() {
    let desk = Desk::new();
    desk.write("maps/one/a.map", MAP)
        .write("maps/two/a.map", MAP.replace("....\n.@", ".@..\n.@"));
    desk.write("scenarios/one/a.scen", "version 1\n0 a.map 4 3 0 0 3 0 3\n");
    desk.write("scenarios/two/a.scen", "0 old/a.map 0 0 3 0 6.41421356\n");
    for (run, mazes) in ["maps scenarios", "."].into_iter().enumerate() {
        desk.run(&format!(
            "sweep --mazes {mazes} --solver astar --samples 1 --out run{run}"
        ));
        assert_eq!(
            desk.results(&format!("run{run}"), "length check"),
            ["3 agreed", "6.414214 agreed"]
        );
    }
}

#[test]
fn a_scenario_for_another_size_is_refused() {
    let desk = Desk::new();
    desk.write("m/a.map", MAP.replace('@', "W"));
    desk.write(
        "m/a.scen",
        "version 1\n0 a.map 8 6 0 0 3 0 7\n0 a.map 8 6 7 5 0 0 9\n",
    );
    let said = desk.exits(1, "sweep --mazes m --solver astar --samples 1 --out run");
    assert_has(&said.err, "made for a map of 6x8");
    assert_eq!(distinct(desk.results("run", "status")), ["error"]);
    desk.run("sweep --mazes m --pairs 1 --solver astar --samples 1 --out paired");
    assert_has(&desk.results("paired", "note")[0], "water");
}

#[test]
fn a_side_that_was_cropped_off_is_no_way_out() {
    let rows = ["..#.#", "#...#"].map(|row| format!("{row}\n")).concat();
    let corridors = ["....#\n", "....#\n", "###.#\n"].concat().repeat(8);
    let desk = Desk::new();
    desk.write("cropped", format!("###.#\n{corridors}###.#\n"));
    assert_eq!(desk.run("count cropped"), "25\n");
    desk.write("doors", format!("###.#\n{rows}###.#\n"));
    assert_has(&desk.exits(1, "count doors").err, "3 openings");
}

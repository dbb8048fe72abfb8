//! The ends of a route: those that are assumed, those that are refused, and those that are typed.

use crate::harness::{Desk, assert_has};

fn desk_with(rows: &str) -> Desk {
    let desk = Desk::new();
    desk.write("m", rows.replace('/', "\n") + "\n");
    desk
}

#[test]
fn clear_ends_are_assumed_in_silence() {
    for (rows, flags, length) in [
        ("1111/0000/1111", "", "3"),
        ("#.###/#...#/#.#.#", "", "2"),
        (".##/..#/#..", "--goal last,last", "4"),
        ("000/010/000", "--goal last,last", "4"),
        ("000/010/000", "--goal last-row", "2"),
        ("#.#/#.#/#.#", "--goal 1,2", "2"),
        ("#.#/#.#/#.#/#.#", "--start 2,2", "2"),
        ("#####/#S.../#####", "", "3"),
        ("#.#/#.#/###/#.#", "", "-1"),
    ] {
        let said = desk_with(rows).exits(0, &format!("count m {flags}"));
        assert_eq!(
            (said.out.trim(), said.err.as_str()),
            (length, ""),
            "{rows} {flags}"
        );
    }
}

#[test]
fn unclear_ends_are_refused_with_their_readings() {
    for (rows, flags, remedy) in [
        ("000/010/000", "", "--start 1,1 --goal last,last"),
        (
            "000/010/000",
            "--zero-based",
            "--start 0,0 --goal last,last",
        ),
        ("010/000/100", "--start 1,1", "give --goal last,last"),
        ("#.###/...../#####", "", "--goal border"),
        ("##.##/..S../##.##", "", "give --goal last-row"),
        ("101/101/111", "", "--start 1,2 --goal 2,2"),
        (
            "+-+-+/|   |/+-+ +/|   |/+-+-+",
            "",
            "to the centre, give --start 2,1",
        ),
        (
            "0 0 1/1 0 1/1 0 0",
            "--start 2,1 --goal 3,1",
            "give --wall 0",
        ),
        ("#S#/#.#/#G#", "--start 3,2", "--start-mark G"),
        ("#S#/E.G/###", "", "--goal-mark E"),
        ("#S##/#.T#/####", "--wall '#'", "--goal-mark T"),
        ("1 2 1/2 1 2", "", "--costs numbers"),
    ] {
        let said = desk_with(rows).exits(1, &format!("count m {flags}"));
        assert_has(&said.err, remedy);
        assert_eq!(said.out, "");
    }
}

#[test]
fn walls_are_doubted_whatever_the_size() {
    for side in [4, 520] {
        // The 1s fill the first two rows and the last column.
        let (ones, zeros) = ("1".repeat(side - 1), "0".repeat(side - 1));
        let middle = format!("{zeros}1/").repeat(side - 3);
        let desk = desk_with(&format!("2{ones}/1{ones}/{middle}{zeros}3"));
        assert_has(&desk.exits(1, "count m").err, "--wall 0");
        assert_eq!(desk.run("count m --wall 0"), format!("{}\n", 2 * side - 2));
        assert_eq!(desk.run("count m --wall 1"), "-1\n");
    }
}

#[test]
fn a_route_goes_to_the_nearest_of_several_goals() {
    let desk = desk_with("a,b/b,c/c,d/d,e");
    assert_eq!(
        desk.run("count 4x4 --moves 4 --question route --start 1,1 --goal 4,4 --goal 1,3"),
        "2\n"
    );
    desk.write(
        "plan.toml",
        "[[graph]]\npath = 'm'\nquestion = 'route'\nstart = 'b'\ngoal = ['e', 'a']\n",
    );
    desk.run("sweep --plan plan.toml --solver bfs --samples 1 --out run");
    desk.run("sweep --out run --resume");
    assert_eq!(desk.results("run", "goal length"), ["a e 1"]);
}

#[test]
fn a_vertex_is_named_as_its_file_names_it() {
    let desk = Desk::new();
    desk.write(
        "g",
        "\"0,1\",\"1,2\"\n\"1,2\",\"01,02\"\n\"01,02\",last-row\nlast-row,all\nall,caf\u{e9}\n",
    );
    let route = "count --graph g --question route";
    for (ends, length) in [
        ("--start 0,1 --goal all --zero-based", "4"),
        ("--start 01,02 --goal last-row", "1"),
        ("--start vertex:all --goal 0,1", "4"),
        ("--start last-row --goal cafe\u{301}", "2"),
    ] {
        assert_eq!(
            desk.run(&format!("{route} {ends}")).trim(),
            length,
            "{ends}"
        );
    }
    let said = desk
        .exits(1, &format!("{route} --start all --goal 0,1"))
        .err;
    assert_has(
        &said,
        "--start vertex:all; for the keyword, give --start keyword:all",
    );
    assert_eq!(
        desk.run(&format!("{route} --start keyword:all --goal 0,1"))
            .lines()
            .count(),
        6
    );
}

#[test]
fn squares_that_were_typed_from_0_are_stored_from_1() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --moves 4 --question route --start 0,0 --goal last,1 --zero-based --solver bfs --samples 1 --out run");
    assert_has(
        &desk.read("run/journal"),
        r#""starts":["1,1"],"goal":"last,2""#,
    );
    desk.run("sweep --out run --resume --board 3x4 --zero-based --solver bfs");
    assert_eq!(
        desk.results("run", "instance goal length"),
        ["3x3 r3c2 3", "3x4 r3c2 3"]
    );
}

#[test]
fn list_needs_to_be_told_which_of_several_starts() {
    let desk = desk_with("#S#S#/#...#/##G##");
    assert_has(&desk.exits(2, "list m").err, "--start 1,4");
    assert_eq!(desk.run("solve m").matches("route from").count(), 2);
}

#[test]
fn export_writes_no_test_that_no_program_could_pass() {
    let desk = desk_with("1 9/1 1");
    for (flags, remedy) in [
        ("3x4 --stdin '{rows} {cols}'", "{row} {col}"),
        ("3x4 4x4 --start 1,1 --stdin '{row} {col}'", "{rows} {cols}"),
        ("m --costs numbers --stdin '{rows}'", "{contents}"),
        ("3x3 --pairs 2 --scen --moves 4", "leave out --moves"),
    ] {
        assert_has(
            &desk.exits(2, &format!("export {flags} --out tests")).err,
            remedy,
        );
        assert!(!desk.path("tests").exists(), "{flags}");
    }
    // Every start has the same closed tours.
    let said = desk.exits(
        0,
        "export 2x2 --moves 4 --question closed-tours --stdin '{rows}' --out tests",
    );
    assert_eq!(
        (said.err.as_str(), desk.read("tests/4.out").as_str()),
        ("", "1\n")
    );
}

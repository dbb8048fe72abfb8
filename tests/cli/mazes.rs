mod ends;

use crate::harness::{Desk, assert_has, distinct};

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n";

#[test]
fn the_stack_walk_keeps_the_cell_that_it_resumes_from() {
    let cases = [
        (
            "101/100/101",
            "1,2",
            "#S#\n#*.\n#G#\nroute from 1,2 to 3,2: length 2",
        ),
        (
            "1011/0001/1011",
            "2,1",
            "#.##\nS*.#\n#G##\nroute from 2,1 to 3,2: length 2",
        ),
        (
            "100/101/101",
            "1,2",
            "#S.\n#*#\n#G#\nroute from 1,2 to 3,2: length 2",
        ),
        ("101/111/111", "1,2", "#S#\n###\n###\nno route"),
    ];
    for (rows, start, expected) in cases {
        assert_has(
            &Desk::new()
                .write("maze", rows.replace('/', "\n"))
                .run(&format!(
                    "solve maze --solver stack --start {start} --goal last-row"
                )),
            expected,
        );
    }
}

#[test]
fn marks_are_twos() {
    assert_eq!(
        Desk::new()
            .write("maze", "1011\n0001\n1011\n")
            .run("solve maze --marks --goal last-row"),
        "1 2 1 1\n0 2 2 1\n1 2 1 1\n"
    );
}

#[test]
fn solve_draws_images() {
    let desk = Desk::new();
    desk.write("maze", "#S#\n# #\n#G#\n")
        .run("solve maze --image route.svg");
    assert_has(&desk.read("route.svg"), r#"points="1.5,0.5 1.5,2.5 ""#);
    desk.run("solve maze --image route.png");
    assert_eq!(
        image::open(desk.path("route.png"))
            .unwrap()
            .into_rgb8()
            .get_pixel(48, 48)
            .0,
        [0xd5, 0x5e, 0]
    );
}

#[test]
fn every_start_of_a_maze_gets_its_distance() {
    assert_eq!(
        Desk::new()
            .write("maze", "1011\n1001\n1101\n")
            .run("count maze --start all"),
        "# 3 # #\n# 2 1 #\n# # 0 #\n"
    );
}

#[test]
fn a_corridor_of_a_million_cells_overflows_no_stack() {
    let row = |index: usize| match index % 4 {
        1 => "1".repeat(1999) + "0\n",
        3 => format!("0{}\n", "1".repeat(1999)),
        _ => "0".repeat(2000) + "\n",
    };
    let desk = Desk::new();
    desk.write("long", String::from_iter((0..1001).map(row)));
    desk.run("sweep --mazes long --start 1,1 --goal 1001,2000 --question route,shortest-routes,routes --samples 1 --timeout 0 --out run");
    assert_eq!(
        distinct(desk.results("run", "status count length")),
        ["ok 1 ", "ok 1 1002499"]
    );
}

#[test]
fn a_scenario_is_checked_and_its_misfits_are_named() {
    let desk = Desk::new();
    let queries = "version 1\n0\told/path/a.map\t4\t3\t2\t0\t3\t2\t2.41421356\n0 a.map 4 3 0 0 3 0 7\n0 a.map 4 3 1 1 0 0 2\n";
    desk.write("m/a.map", MAP)
        .write("m/any name.scen", queries)
        .exits(
            1,
            "sweep --mazes m --samples 1 --solver astar,jps --out run",
        );
    let expected = [
        "1 1 r1c4 ok 3 wrong",
        "1 3 r3c4 ok 2.414214 agreed",
        "2 2 r1c1 error  unchecked",
    ];
    assert_eq!(
        distinct(desk.results("run", "start_row start_col goal status length check")),
        expected
    );
    assert_has(
        &desk.read("run/results.csv"),
        "the known answer is 7, but our solvers agree on 3",
    );
    assert_eq!(
        desk.run("count m/a.map --moves 4 --start 1,1 --goal 3,4"),
        "5\n"
    );
}

#[test]
fn generate_is_reproducible() {
    let desk = Desk::new();
    desk.run("generate --kind perfect,braided --size 21,41 --out a");
    assert_eq!(
        desk.read("a/perfect-41x41-seed1.txt"),
        include_str!("../../data/mazes/perfect-41x41-seed1.txt")
    );
    assert_eq!(
        desk.read("a/braided-21x21-seed1.txt"),
        include_str!("../../data/mazes/braided-21x21-seed1.txt")
    );
    assert_eq!(
        desk.run("count a/perfect-21x21-seed1.txt --question routes"),
        "1\n"
    );
}

#[test]
fn what_generate_writes_reads_back_the_same_in_every_format() {
    let desk = Desk::new();
    let mut drawings = Vec::new();
    for format in ["picture", "matrix", "png"] {
        let mazes = "--kind perfect,braided,rooms,obstacles --size 3,4x9,23x16 --count 3";
        desk.run(&format!(
            "generate {mazes} --format {format} --out {format}"
        ));
        let distances = desk.run(&format!("count {format} --start all --goal 1,2"));
        let rows = distances.lines().filter(|line| !line.starts_with(format));
        drawings.push(rows.collect::<Vec<_>>().join("\n"));
    }
    assert!(drawings[0].len() > 10_000);
    assert_eq!(distinct(drawings).len(), 1);
}

#[test]
fn the_goal_of_a_start_does_not_depend_on_the_other_starts() {
    let desk = Desk::new();
    desk.write("m", "#.###\n#...#\n#.#..\n#####\n");
    let count = |starts: &str| desk.run(&format!("count m --goal border {starts}"));
    assert_eq!(["--start 2,2", "--start 1,2"].map(count), ["1\n", "5\n"]);
    assert_eq!(count("--start 2,2 --start 1,2"), "1\n5\n");
    let distances = "# 5 # # #\n# 1 2 2 #\n# 2 # 1 5\n# # # # #\n";
    for solver in ["bfs", "junction", "astar"] {
        assert_eq!(
            desk.run(&format!(
                "count m --goal border --start all --solver {solver}"
            )),
            distances
        );
    }
    desk.run("sweep --mazes m --goal border --start all --block 3 --samples 1 --out run");
    assert_eq!(
        distinct(desk.results("run", "goal check")),
        ["border agreed"]
    );
}

#[test]
fn a_matrix_whose_ones_lead_from_corner_to_corner_is_not_said_to_have_no_route() {
    let desk = Desk::new();
    desk.write("rat", "1 0 0\n1 1 0\n0 1 1\n");
    let remedy = "--wall 0 --start 1,1 --goal last,last";
    assert_has(&desk.exits(1, "count rat").err, remedy);
    assert_eq!(desk.run(&format!("count rat {remedy}")), "4\n");
}

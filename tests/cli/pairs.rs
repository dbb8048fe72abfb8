//! `--pairs`, and `export --scen`.

use crate::harness::{Desk, assert_has, distinct};

/// Two squares on the left and three on the right, with no route between the sides.
const TWO_ROOMS: &str = "type octile\nheight 2\nwidth 6\nmap\n..@...\n@@@@@@\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.map", TWO_ROOMS);
    desk
}

#[test]
fn random_pairs_have_a_route_and_are_equally_likely() {
    let said = desk().run("count a.map --pairs 8000");
    let lines = Vec::from_iter(said.lines().map(String::from));
    let different = distinct(lines.clone());
    assert_eq!(different.len(), 2 + 6);
    for pair in different {
        let times = lines.iter().filter(|line| **line == pair).count();
        assert!(
            (880..1120).contains(&times) && !pair.ends_with("-1"),
            "{pair}: {times}"
        );
    }
}

#[test]
fn all_pairs_include_those_without_a_route() {
    let desk = desk();
    desk.run("sweep --mazes a.map --pairs all --samples 1 --out run");
    let rows = distinct(desk.results("run", "query count check"));
    assert_eq!(
        (
            rows.len(),
            rows.iter().filter(|row| row.ends_with(" 0 agreed")).count()
        ),
        (20, 12)
    );
    assert_has(
        &desk.exits(2, "count 300x300 --pairs all").err,
        "over the limit",
    );
}

#[test]
fn a_file_of_pairs_is_read_as_people_save_it() {
    let desk = desk();
    let expected = "1,1 1,2 1\n1,4 1,6 2\n";
    for file in [
        "1 1 1 2\n1 4 1 6",
        "\u{feff}row,col,goal row,goal col\r\n1,1,1,2\r\n\r\n1,4,1,6 # far\r\n",
        "(1, 1)\t(1, 2)\n(1, 4)\t(1, 6)\n",
    ] {
        assert_eq!(
            desk.write("pairs", file).run("count a.map --pairs pairs"),
            expected
        );
    }
    desk.write("pairs", "0 0 0 1\n0 3 0 5\n");
    assert_eq!(desk.run("count a.map --pairs pairs --zero-based"), expected);
    assert_has(
        &desk.exits(1, "count a.map --pairs pairs").err,
        "give --zero-based",
    );
    desk.write("pairs", "1 1 1 2\n1 1 1\n");
    assert_has(&desk.exits(1, "count a.map --pairs pairs").err, "line 2");
    desk.write("pairs", "1 1 1 3\n1 1 1 2\n");
    assert_has(&desk.exits(1, "count a.map --pairs pairs").err, "wall");
}

#[test]
fn a_plan_finds_its_pairs_and_resumes_with_them() {
    let desk = Desk::new();
    desk.write("job/a.map", TWO_ROOMS)
        .write("job/pairs", "1 4 1 6\n");
    desk.write(
        "job/plan.toml",
        "mazes = 'a.map'\npairs = 'pairs'\nsolver = 'astar'\nsamples = 1\n",
    );
    desk.run("sweep --plan job/plan.toml --out run");
    desk.run("sweep --out run --resume --solver jps");
    assert_eq!(
        desk.results("run", "solver goal length"),
        ["astar r1c6 2", "jps r1c6 2"]
    );
}

#[test]
fn settings_beside_pairs_are_named() {
    let desk = desk();
    assert_has(
        &desk.exits(2, "count a.map --pairs 3 --start 1,1").err,
        "leave out --start",
    );
    assert_has(
        &desk.exits(2, "count a.map --pairs 0").err,
        "not a number of pairs",
    );
    assert_has(
        &desk.exits(0, "count 3x3 --seed 2").err,
        "--seed has no effect",
    );
    assert_has(
        &desk.exits(2, "count 3x3 --pairs 2 --question tours").err,
        "no use for --pairs",
    );
    desk.write("a.map.scen", "0 a.map 6 2 0 0 1 0 1\n");
    desk.run("sweep --mazes a.map --pairs 2 --solver astar --samples 1 --out run");
    assert_has(&desk.results("run", "note")[0], "set aside, as --pairs");
}

#[test]
fn an_exported_scenario_asks_the_same_pairs_and_its_lengths_hold() {
    let desk = Desk::new();
    desk.run("generate --kind obstacles --size 12x17 --out m");
    desk.run("export m --pairs 30 --seed 4 --scen --out maps");
    desk.run("sweep --mazes maps --solver astar --samples 1 --out scenario");
    desk.run(
        "sweep --mazes m --pairs 30 --seed 4 --moves 8 --solver astar,jps --samples 1 --out pairs",
    );
    let rows = |run| distinct(desk.results(run, "query start_row start_col goal length check"));
    assert_eq!(
        (rows("scenario").len(), rows("scenario")),
        (30, rows("pairs"))
    );
    assert_has(
        &desk.exits(2, "export m --pairs 3 --scen --out maps").err,
        "already there",
    );

    desk.write("a.map", TWO_ROOMS)
        .write("listed", "1 4 1 6\n1 1 1 4\n");
    assert_eq!(
        desk.run("export a.map --pairs listed --scen"),
        "version 1\n0\ta.map\t6\t2\t3\t0\t5\t0\t2.00000000\n0\ta.map\t6\t2\t0\t0\t3\t0\t0.00000000\n"
    );
}

#[test]
fn pairs_bring_their_own_goals_so_none_is_doubted() {
    let desk = Desk::new();
    desk.write("open.txt", "0 0 1\n1 0 0\n1 0 0\n");
    assert_has(&desk.exits(1, "count open.txt").err, "--goal last,last");
    assert_eq!(desk.exits(0, "count open.txt --pairs 3").err, "");
}

#[test]
fn count_answers_all_of_a_files_pairs_or_none() {
    let desk = desk();
    desk.write("pairs", "1 1 1 2\n1 1 1 3\n");
    let said = desk.exits(1, "count a.map --pairs pairs");
    assert_has(&said.err, "the goal 1,3 is on a wall");
    assert_eq!(said.out, "");
}

#[test]
fn skip_and_columns_describe_the_file_of_pairs() {
    let desk = desk();
    desk.write("pairs", "my queries\nid,r,c,to_r,to_c\n7,1,4,1,6\n");
    assert_eq!(
        desk.run("count a.map --pairs pairs --skip 2 --columns 2.."),
        "1,4 1,6 2\n"
    );

    // These costs cannot be read without `--skip`, so it is theirs.
    desk.write("hill", "0 1 2\n5 1 1\n1 1 1\n")
        .write("pairs", "1 1 1 3\n");
    assert_eq!(
        desk.run("count hill --costs numbers --pairs pairs --skip 1"),
        "1,1 1,3 2\n"
    );

    desk.write("hill", "10 20 30\n1 1 1\n1 9 1\n")
        .write("pairs", "1 1 1 3\n1 1 2 3\n");
    let said = desk.exits(1, "count hill --costs numbers --pairs pairs --skip 1");
    assert_has(&said.err, "--skip could be for it or for the file of pairs");
}

#[test]
fn a_heading_in_another_order_is_refused_with_the_columns_that_it_names() {
    let desk = Desk::new();
    desk.write("field", "0 0 0 0\n0 1 0 0\n0 0 0 0\n");
    for (heading, columns) in [
        ("start_row,goal_row,start_col,goal_col", "1,3,2,4"),
        ("goal_row,goal_col,start_row,start_col", "3,4,1,2"),
        ("row_goal,col_goal,row_start,col_start", "3,4,1,2"),
        ("r0,r1,c0,c1", "1,3,2,4"),
        ("x0,x1,y0,y1", "3,1,4,2"),
        ("gr,gc,sr,sc", "3,4,1,2"),
    ] {
        desk.write("pairs", format!("{heading}\n1,1,3,3\n"));
        let said = desk.exits(1, "count field --pairs pairs");
        assert_has(
            &said.err,
            &format!("as the column, give --columns {columns}"),
        );
    }
}

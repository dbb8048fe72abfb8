use crate::harness::{Desk, assert_has, distinct};
use crate::reading::follow;

const HILL: &str = "1 9 1\n1 9 1\n1 2 1\n";

#[test]
fn each_rule_adds_up_its_own_way_from_corner_to_corner() {
    let desk = Desk::new();
    desk.write("hill.txt", "3 9 1\n1 9 1\n1 2 1\n");
    for (flags, length) in [
        ("", "5"),
        ("--cost-rule sum", "8"),
        ("--cost-rule mean", "6"),
        ("--moves 8", "4.828427"),
        ("--moves 8 --cost-rule sum", "7"),
        ("--wrap both", "2"),
        ("--moves knight", "5"),
        ("--wall 2", "12"),
    ] {
        let said = desk.run(&format!("count hill.txt --costs numbers {flags}"));
        assert_eq!(said.trim(), length, "{flags}");
    }
}

#[test]
fn costs_are_read_as_people_save_them() {
    let desk = Desk::new();
    for text in [
        "191\n191\n121",
        "3 3\n191\n191\n121\n",
        "\u{feff}1,9,1\r\n1,9,1\r\n1,2,1\r\n,,\r\n",
        "\"1\",\"9\",\"1\",\n\"1\",\"9\",\"1\",\n\"1\",\"2\",\"1\",\n",
        "1;9;1\n0,5;9,5;1\n1,5;2;1\n",
        "1\t9\t1\n1\t9\t1\n1\t2\t1\n",
        "# height\n1.0e+00 inf 1.0e+00\n1.0e+00 -1 1.0e+00\n1.0e+00 2.0e+00 1.0e+00\n",
        ",0,1,2\n0,1,9,1\n1,1,9,1\n2,1,2,1\n",
        "V1,V2,V3\n1,9,1\n1,9,1\n1,2,1\n",
        "grid = [[1, 9, 1], [1, 9, 1], [1, 2, 1]]\n",
        "The north field\n1 9 1\n1 9 1\n1 2 1\n",
        "id,a,b,c\n0,1,9,1\n1,1,9,1\n2,1,2,1\n",
        "V1 V2 V3\n4 1 9 1\n7 1 9 1\n12 1 2 1\n",
        "y\\x,10,20,30\n5,1,9,1\n15,1,9,1\n25,1,2,1\n",
        "north,10,20,30\n5,1,9,1\n15,1,9,1\n25,1,2,1\n",
        "ncols 3\nnrows 3\nNODATA_value -99\n1 -99 1\n1 9 1\n1 2 1\n",
    ] {
        desk.write("hill.txt", text);
        assert_eq!(desk.run("count hill.txt --costs numbers"), "5\n", "{text}");
    }
}

#[test]
fn a_cell_that_is_no_clear_cost_is_refused_with_its_line() {
    let desk = Desk::new();
    for (text, cause) in [
        ("1,2\n1,nan\n", "cell 2 is NaN"),
        ("1,2,3\n1,,3\n", "cell 2 is empty"),
        ("1,2,3\n1,2,\n", "cell 3 is empty"),
        ("1,2,3\n1,5 2,5\n", "a separator or a decimal point"),
        ("1,5,2\n1,5,2,5\n1,5,2\n", "4 cells and others have 3"),
        ("1 -1\n1 -2\n", "a second negative number"),
        ("1,5;2\n1.000;2\n", "thousands or decimals"),
        ("1\t2\n1,200\t2\n", "thousands or decimals"),
        ("1;2\n1.200;2\n", "thousands or decimals"),
        ("1 2\n1 9007199254740993\n", "must be below"),
    ] {
        desk.write("bad.csv", text);
        let said = desk.exits(1, "count bad.csv --costs numbers");
        assert_has(&said.err, cause);
        assert_has(&said.err, "line 2");
    }
}

#[test]
fn lines_and_columns_that_may_hold_no_costs_are_settled_by_one_remedy() {
    let desk = Desk::new();
    let picture = "#####\n#S~G#\n#.#.#\n#...#\n#####\n";
    for (text, costs, flag, length) in [
        (
            "a b c\n4 1 9 1\n7 1 9 1\n12 1 2 1\n".into(),
            "numbers",
            "--columns",
            "5\n",
        ),
        (
            "8\n14\n1 9 1\n1 9 1\n1 2 1\n".into(),
            "numbers",
            "--skip",
            "5\n",
        ),
        (format!(". = 1\n~ = 3\n{picture}"), "'~=3'", "--skip", "4\n"),
        (
            format!(". 1\n~ 3\n\n{picture}"),
            "'~=3' --wall '#'",
            "--skip",
            "4\n",
        ),
        (format!("~=3 .\n{picture}"), "'~=3'", "--skip", "4\n"),
    ] {
        let said = follow(
            desk.write("map", &text),
            &format!("map --costs {costs}"),
            &[flag],
        );
        assert_eq!(said.out, length, "{text}{}", said.err);
    }
}

#[test]
fn a_list_with_a_cell_on_each_line_is_no_grid_of_costs() {
    let desk = Desk::new();
    for text in [
        "x,y,cost\n1,1,5\n2,1,3\n2,2,4\n",
        ",row,col,value\n0,1,1,5\n1,2,1,3\n2,2,2,4\n",
        "1 1 5\n1 2 3\n1 3 4\n2 1 7\n2 2 1\n2 3 9\n",
    ] {
        let said = desk
            .write("long", text)
            .exits(1, "count long --costs numbers");
        assert_has(&said.err, "pivoted into a grid");
        desk.run("count long --costs numbers --read-as matrix");
    }
}

#[test]
fn symbols_have_costs_and_keep_their_marks() {
    let desk = Desk::new();
    desk.write("map.txt", "#####\n#S~G#\n#.#.#\n#...#\n#####\n");
    assert_eq!(desk.run("count map.txt --costs '~=3'"), "4\n");
    assert_eq!(desk.run("count map.txt --costs '~=30'"), "6\n");
    assert_eq!(desk.run("count map.txt --costs '~=30,#=0.5'"), "2.5\n");
    assert_eq!(desk.exits(0, "count map.txt --costs '~=3,W=2'").err, "");
    let said = desk.exits(1, "count map.txt --costs '~=3,g=2'");
    assert_has(&said.err, "its cells have \"G\"");
}

#[test]
#[cfg(unix)]
fn a_large_whole_length_that_is_off_by_one_is_wrong() {
    let desk = Desk::new();
    desk.write("big.txt", "1 1000000000001 1000000000000\n");
    desk.script("right", "echo 2000000000001")
        .script("wrong", "echo 2000000000000");
    desk.exits(1, "sweep --mazes big.txt --costs numbers --samples 1 --out run --program 'right=./right {costs}' --program 'wrong=./wrong {costs}'");
    assert_eq!(
        desk.results("run", "solver check"),
        [
            "astar agreed",
            "dijkstra agreed",
            "plain-dijkstra agreed",
            "right agreed",
            "wrong wrong"
        ]
    );
}

#[test]
#[cfg(unix)]
fn solvers_that_are_not_told_the_costs_are_skipped() {
    let desk = Desk::new();
    desk.write("hill.txt", "1 -1\n2.5 1\n");
    desk.script("copy", "cp \"$1\" seen.txt; echo 3.5");
    desk.exits(1, "sweep --mazes hill.txt --costs numbers --samples 1 --out run --solver bfs,dijkstra --program 'old=./copy {map}' --program 'new=./copy {costs}'");
    assert_eq!(
        desk.results("run", "solver status"),
        ["bfs skipped", "dijkstra ok", "old skipped", "new ok"]
    );
    assert_has(&desk.results("run", "note")[2], "{costs}");
    assert_eq!(desk.read("seen.txt"), "1 -1\n2.5 1\n");
}

#[test]
#[cfg(unix)]
fn a_program_may_not_be_named_dijkstra_but_a_stored_run_with_one_opens() {
    let desk = Desk::new();
    desk.write("hill.txt", HILL).script("five", "echo 5");
    let sweep = "sweep --mazes hill.txt --costs numbers --solver astar --samples 1 --out run";
    for name in ["dijkstra", "landmarks", "memoized"] {
        let said = desk.exits(2, &format!("{sweep} --program '{name}=./five {{costs}}'"));
        assert_has(&said.err, "is taken");
    }
    desk.run(&format!("{sweep} --program 'mine=./five {{costs}}'"));
    desk.copy_journal("run", "stored", |record| {
        *record = record
            .to_string()
            .replace("mine", "dijkstra")
            .parse()
            .unwrap();
    });
    assert_has(
        &desk.run("report stored --program dijkstra"),
        "1 of 1 right",
    );
}

#[test]
fn a_resumed_run_keeps_the_rows_of_each_rule_apart() {
    let desk = Desk::new();
    desk.write("hill.txt", HILL);
    let sweep = "sweep --mazes hill.txt --costs numbers --samples 1 --out run";
    desk.run(sweep);
    desk.run(&format!("{sweep} --cost-rule sum --resume"));
    assert_eq!(
        distinct(desk.results("run", "costs cost_rule length optimal")),
        ["numbers enter 5 5", "numbers sum 6 6"]
    );
    assert_has(&desk.run("report run --format html"), "data:image/png");
}

#[test]
fn symmetry_does_not_copy_an_answer_across_unequal_costs() {
    let desk = Desk::new();
    desk.write("row.txt", "1 2 1 7 1\n");
    desk.run("sweep --mazes row.txt --costs numbers --start all --goal 1,3 --symmetry --solver dijkstra --samples 1 --out run");
    assert_eq!(desk.results("run", "length"), ["3", "1", "0", "1", "8"]);
}

#[test]
fn costs_that_no_question_can_use_are_refused() {
    let desk = Desk::new();
    desk.write("hill.txt", HILL);
    for call in [
        "hill.txt --costs numbers --question routes",
        "3x3 --costs numbers",
        "3x3 --cost-rule sum",
    ] {
        assert_has(&desk.exits(2, &format!("count {call}")).err, "--cost");
    }
    assert_has(&desk.exits(1, "count hill.txt").err, "--costs numbers");
}

#[test]
#[cfg(unix)]
fn a_generated_terrain_is_exported_and_its_routes_are_judged() {
    let desk = Desk::new();
    desk.run("generate --kind terrain --size 12x20 --out maps");
    desk.run("sweep --mazes maps --costs numbers --pairs 20 --moves 8 --with-routes --solver all,landmarks,weighted --samples 1 --out run");
    assert_eq!(distinct(desk.results("run", "check")), ["agreed"]);

    desk.write("hill.txt", HILL);
    desk.run("export hill.txt --costs numbers --stdin '{contents}' --output '{length}\\n{route}' --answer letters --out tests");
    assert_eq!(desk.read("tests/1.out"), "5\nDDRR\n");
    desk.script("long", "echo RRDD");
    desk.exits(1, "sweep --mazes hill.txt --costs numbers --program 'long=./long {costs}' --program-answer long=letters --samples 1 --out marked");
    assert_eq!(
        desk.results("marked", "solver length check")[3],
        "long 12 wrong"
    );
    assert_has(
        &desk.run("solve hill.txt --costs numbers"),
        "S▓ \n*▓ \n**G\n",
    );
}

#[test]
fn a_scenario_is_refused_because_its_map_would_lose_the_costs() {
    let desk = Desk::new();
    desk.write("hill.txt", "3 9\n1 2\n");
    let said = desk.exits(2, "export hill.txt --costs numbers --scen");
    assert_has(&said.err, "cannot hold costs");
}

use crate::harness::{Desk, assert_has, distinct};

/// A triangle with a tail.
const TOWNS: &str = "Aix,Bonn\nAix,Cork\nBonn,Cork\nCork,Derry\n";

fn complete_graph(vertices: u32) -> String {
    let mut text = String::new();
    for one in 1..=vertices {
        for other in one + 1..=vertices {
            text += &format!("v{one} v{other}\n");
        }
    }
    text
}

#[test]
fn every_counter_gives_the_published_counts_of_a_complete_graph() {
    let desk = Desk::new();
    desk.write("k6.txt", complete_graph(6));
    // OEIS A002807, A001710, A000142 and A000522.
    for (flags, count) in [
        ("cycles --start any", "197"),
        ("closed-tours --start any", "60"),
        ("tours --start any", "720"),
        ("tours --start any --undirected", "360"),
        ("routes --start v1 --goal v6", "65"),
    ] {
        for solver in ["auto", "backtrack", "bitboard", "frontier"] {
            let line = format!("count --graph k6.txt --question {flags} --solver {solver}");
            assert_eq!(desk.run(&line).trim(), count, "{line}");
        }
    }
}

#[test]
fn riders_give_the_published_counts() {
    let desk = Desk::new();
    // OEIS A234624 and A234626. A rook and a bishop make a queen.
    for (moves, count) in [("rook", "312"), ("queen", "8215"), ("rook+bishop", "8215")] {
        let line = format!("count 3x3 --moves {moves} --question cycles --start any");
        assert_eq!(desk.run(&line).trim(), count, "{line}");
    }
}

#[test]
fn a_wall_stops_a_rider() {
    let desk = Desk::new();
    desk.write("row.txt", "0 0 0 1 0\n");
    let line = "count row.txt --wall 1 --moves rook --question paths --start 1,1 --length 1";
    assert_eq!(desk.run(line).trim(), "2");
}

#[test]
fn a_dimacs_file_brings_its_own_question() {
    let desk = Desk::new();
    let edges = "p edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4\n";
    for (task, count) in [("l 2\nt 1 4\n", "1"), ("l 3\nt 1 4\n", "2"), ("l 2\n", "9")] {
        let said = desk.feed("count --graph -", &format!("{edges}{task}"), 0);
        assert_eq!(said.out.trim(), count, "{task}");
    }
}

#[test]
fn walks_are_listed_drawn_and_solved_by_name() {
    let desk = Desk::new();
    desk.write("towns.csv", TOWNS);
    let ends = "--graph towns.csv --start Aix --goal Derry";
    let routes = ["Aix Bonn Cork Derry", "Aix Cork Derry"];
    let lines = |text: String| distinct(text.lines().map(String::from).collect());
    assert_eq!(
        lines(desk.run(&format!("list {ends} --question routes"))),
        routes
    );
    let drawn = desk.run(&format!(
        "list {ends} --question routes --random 40 --seed 1"
    ));
    assert_eq!(lines(drawn), routes);
    assert_has(&desk.run(&format!("solve {ends}")), routes[1]);
    let by_length = desk.run(&format!("count {ends} --question routes --by-length"));
    assert_eq!(by_length, "2 1\n3 1\n");
}

#[test]
#[cfg(unix)]
fn a_route_over_weights_is_the_lightest_and_a_count_says_nothing_of_them() {
    let desk = Desk::new();
    desk.write("roads.txt", "a b 10\na c 1\nc b 1.5\n");
    let ends = "--graph roads.txt --start a --goal b";
    assert_has(&desk.run(&format!("solve {ends}")), "a c b");
    assert_eq!(desk.run(&format!("count {ends} --question route")), "2.5\n");
    let fewest = format!("count {ends} --question route --columns 1,2");
    assert_eq!(desk.run(&fewest), "1\n");
    let said = desk.exits(0, &format!("count {ends} --question routes"));
    assert_eq!((said.out.as_str(), said.err.as_str()), ("2\n", ""));

    desk.script("copy", "cp \"$1\" seen.txt; echo 2.5");
    desk.run("sweep --graphs roads.txt --question route --start a --goal b --with-routes --samples 1 --out run");
    assert_eq!(
        desk.results("run", "solver length check"),
        ["dijkstra 2.5 agreed", "plain-dijkstra 2.5 agreed"]
    );
    desk.run("sweep --graphs roads.txt --question route --start a --goal b --samples 1 --out told --program 'mine=./copy {edges} {vertex} {goal_vertex}'");
    assert_eq!(
        desk.read("seen.txt"),
        "p edge 3 3\ne 1 2 10\ne 1 3 1\ne 2 3 1.5\n"
    );
}

#[test]
fn a_number_that_may_mean_no_edge_is_named_as_a_wall() {
    let desk = Desk::new();
    desk.write("matrix", "0 4 9999\n4 0 7\n9999 7 0\n");
    let call = "count --graph matrix --question cycles --start any";
    assert_has(&desk.exits(1, call).err, "give --wall 9999");
    assert_eq!(desk.run(&format!("{call} --wall 9999")), "0\n");
    assert_eq!(
        desk.run(&format!("{call} --read-as adjacency-matrix")),
        "1\n"
    );
}

#[test]
fn the_columns_of_an_adjacency_matrix_can_be_named() {
    let desk = Desk::new();
    desk.write(
        "matrix",
        "id,town,a,b,c,sum\n1,a,0,4,0,4\n2,b,4,0,7,11\n3,c,0,7,0,7\n",
    );
    desk.write("plain", "id,town,a,b,c\n1,a,0,4,0\n2,b,4,0,7\n3,c,0,7,0\n");
    for flags in [
        "matrix --columns 2,3,4,5",
        "matrix --columns a,b,c --read-as adjacency-matrix",
        "plain --columns 2.. --read-as adjacency-matrix",
        "plain",
    ] {
        let call = format!("count --question route --start a --goal c --graph {flags}");
        assert_eq!(desk.run(&call), "11\n", "{flags}");
    }
}

#[test]
fn a_bad_weight_stops_only_the_question_that_needs_it() {
    let desk = Desk::new();
    desk.write("roads.txt", "a b 10\na c -1\nc b 1\n");
    let call = "count --graph roads.txt --start a --goal b --question";
    assert_has(&desk.exits(1, &format!("{call} route")).err, "line 2");
    assert_eq!(desk.run(&format!("{call} routes")), "2\n");
}

#[test]
fn an_unknown_vertex_is_refused_with_examples() {
    let desk = Desk::new();
    let said = desk
        .write("towns.csv", TOWNS)
        .exits(1, "count --graph towns.csv --start Paris");
    assert_has(&said.err, "\"Paris\" is not one of its vertices");
    assert_has(&said.err, "Aix or Bonn");
}

#[test]
fn a_sweep_counts_from_every_vertex_whole_resumed_or_in_shards() {
    let desk = Desk::new();
    desk.write("graphs/towns.csv", TOWNS);
    desk.write("graphs/triangle.g6", "Bw\n");
    let sweep = "sweep --graphs graphs --question cycles --solver frontier,bitboard";
    desk.run(&format!("{sweep} --samples 1 --out whole"));
    desk.run(&format!("{sweep} --samples 2 --out whole --resume"));
    desk.run(&format!("{sweep} --samples 1 --shard 1/2 --out one"));
    desk.run(&format!("{sweep} --samples 1 --shard 2/2 --out two"));
    desk.run("merge one two --out merged");
    for run in ["whole", "merged"] {
        let rows = desk.results(run, "vertices edges start_vertex count check");
        assert_eq!(
            distinct(rows),
            [
                "3 3 0 1 agreed",
                "3 3 1 1 agreed",
                "3 3 2 1 agreed",
                "4 4 Aix 1 agreed",
                "4 4 Bonn 1 agreed",
                "4 4 Cork 1 agreed",
                "4 4 Derry 0 agreed",
            ]
        );
        let squares = desk.results(run, "rows cols start_row start_col");
        assert!(squares.iter().all(|cells| cells.trim().is_empty()));
    }
}

#[test]
#[cfg(unix)]
fn a_program_gets_the_graph_as_dimacs_and_is_checked() {
    let desk = Desk::new();
    desk.write("towns.csv", TOWNS);
    // The paths of one move from a vertex are its edges.
    desk.script("degree", "grep '^e' \"$1\" | grep -cw \"$2\"");
    desk.run("sweep --graphs towns.csv --question paths --length 1 --solver bitboard --samples 1 --program 'degree=./degree {edges} {vertex}' --out run");
    let rows = desk.results("run", "solver start_vertex count check");
    for row in [
        "degree Aix 2 agreed",
        "degree Cork 3 agreed",
        "degree Derry 1 agreed",
    ] {
        assert!(rows.contains(&row.into()), "{rows:?}");
    }
}

#[test]
fn names_stay_text_in_csv_and_on_the_page() {
    let desk = Desk::new();
    desk.write("names.tsv", "=1+1\t<b>x</b>\n");
    desk.run("sweep --graphs names.tsv --samples 1 --out run");
    assert_eq!(
        distinct(desk.results("run", "start_vertex")),
        ["'=1+1", "<b>x</b>"]
    );
    let page = desk.read("run/report.html");
    assert!(!page.contains("<b>x</b>"));
    assert_has(&page, "=1+1");
}

#[test]
fn a_graph_that_is_too_wide_is_refused_with_an_estimate() {
    let desk = Desk::new();
    desk.write("k40.txt", complete_graph(40));
    let said = desk.exits(1, "count --graph k40.txt --question cycles --start any");
    assert_has(&said.err, "memory");
}

#[test]
#[ignore = "needs nauty"]
fn the_hamiltonian_graphs_on_six_vertices_are_found() {
    let graphs = std::process::Command::new("nauty-geng")
        .args(["-c", "6"])
        .output()
        .unwrap();
    let line = "count --graph - --question closed-tours --start any";
    let counts = Desk::new()
        .feed(line, str::from_utf8(&graphs.stdout).unwrap(), 0)
        .out;
    // OEIS A001349 and A003216.
    assert_eq!(counts.lines().count(), 112);
    assert_eq!(counts.lines().filter(|&count| count != "0").count(), 48);
}

#[test]
fn a_flag_that_reads_a_graph_differently_sets_its_known_answer_aside() {
    let desk = Desk::new();
    let plan =
        "[[graph]]\npath = 'roads'\nquestion = 'route'\nstart = 'a'\ngoal = 'b'\nknown = 2\n";
    desk.write("roads", "a b 10\na c 1\nc b 1\n")
        .write("plan.toml", plan);
    let said = desk.exits(
        0,
        "sweep --plan plan.toml --columns 1,2 --samples 1 --solver dijkstra --out run",
    );
    assert_has(&said.err, "set aside");
    assert_eq!(desk.results("run", "length"), ["1"]);
}

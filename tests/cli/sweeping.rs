use crate::harness::{Desk, assert_has, distinct, pick};

#[test]
fn the_main_job_runs_in_an_empty_folder() {
    let desk = Desk::new();
    let said = desk.exits(0, "sweep");
    assert!(
        said.out.lines().count() + said.err.lines().count() <= 45,
        "{}",
        said.out
    );
    for part in [
        "1508  3457  4772  3457  1508",
        "ranking by time for all 20 starts",
        "3284562976650",
    ] {
        assert_has(&said.out, part);
    }
    let verdict = said.out.lines().nth_back(1);
    assert_eq!(verdict, Some("All answers agreed (151 checked)."));
    let run = std::fs::read_dir(desk.path("results"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path()
        .display()
        .to_string();
    assert_eq!(distinct(desk.results(&run, "status")), ["ok"]);
    assert_eq!(distinct(desk.results(&run, "instance")).len(), 12);
    assert_has(&desk.run("report"), "no-route.txt");
}

#[test]
fn the_columns_are_the_promised_ones() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --samples 1 --out run");
    let header = |name: &str| {
        desk.read(name)
            .lines()
            .next()
            .unwrap()
            .replace("instance,rows,cols,moves,question,", "")
    };
    assert_eq!(
        header("run/results.csv"),
        "start_row,start_col,goal,solver,threads,status,count,length,nodes,time_s,shared_s,check,note,query,bucket,optimal,wrap,lengths,by_length,vertices,edges,undirected,costs,cost_rule,start_vertex,distinct,via"
    );
    assert_eq!(
        header("run/summary.csv"),
        "solver,threads,starts,solved,samples,median_s,min_s,mad_s,prepare_s,cpu_s,peak_bytes,check,wrap,lengths,by_length,query_s,vertices,edges,undirected,costs,cost_rule,distinct,via"
    );
    assert_eq!(
        header("run/samples.csv"),
        "block,solver,threads,sample,batch,time_s,prepare_s,cpu_s,peak_bytes,resumed,host,wrap,lengths,by_length,vertices,edges,undirected,costs,cost_rule,distinct,via"
    );
}

#[test]
fn parallel_solvers_run_at_each_thread_count_and_others_once() {
    let desk = Desk::new();
    desk.run("sweep --board 3x4 --question routes,route --goal 3,4 --solver bitboard,bfs --threads 1,2 --samples 3 --out run");
    let expected = [
        "routes bitboard 1 3",
        "routes bitboard 2 3",
        "routes bfs 1 0",
        "route bitboard 1 0",
        "route bitboard 2 0",
        "route bfs 1 3",
    ];
    assert_eq!(
        pick(
            &desk.csv("run/summary.csv"),
            "question solver threads samples"
        ),
        expected
    );
    // One solver at two thread counts is no agreement.
    assert_eq!(
        distinct(desk.results("run", "status check")),
        ["ok unchecked", "skipped unchecked"]
    );
}

#[test]
fn the_times_of_the_starts_add_up_to_the_pass() {
    let desk = Desk::new();
    desk.run("sweep --board 4x4 --solver frontier --samples 1 --out run");
    let sum: f64 = desk
        .results("run", "time_s")
        .iter()
        .map(|time| time.parse::<f64>().unwrap())
        .sum();
    assert!(
        (sum - desk.csv("run/summary.csv")[0]["median_s"]
            .parse::<f64>()
            .unwrap())
        .abs()
            < 1e-7
    );
}

#[test]
fn symmetry_and_jobs_change_no_answer() {
    let desk = Desk::new();
    desk.run("sweep --board 3..4x4..5 --samples 1 --out plain");
    desk.run("sweep --board 3..4x4..5 --samples 1 --symmetry --jobs 2 --out quick");
    let columns = "instance start_row start_col solver count check";
    assert_eq!(
        desk.results("quick", columns),
        desk.results("plain", columns)
    );
    assert_eq!(
        desk.results("quick", "nodes time_s note").last().unwrap(),
        "  copied by symmetry from 1,1"
    );
    assert_eq!(
        distinct(pick(&desk.csv("quick/summary.csv"), "cpu_s")),
        [""]
    );
}

#[test]
fn a_timeout_is_a_result_and_skips_the_larger_boards() {
    let desk = Desk::new();
    desk.run("sweep --board 8..9 --start 1,1 --solver backtrack --timeout 50ms --out run");
    let expected = [
        "8x8 timeout  no answer within --timeout 50ms",
        "9x9 skipped  it timed out on 8x8",
    ];
    assert_eq!(desk.results("run", "instance status time_s note"), expected);
}

#[test]
fn a_hopeless_solver_is_left_out_unless_it_is_named_and_a_recount_takes_its_place() {
    let desk = Desk::new();
    let sweep = "sweep --board 2x60 --moves 8 --start 1,1 --samples 1";
    desk.run(&format!("{sweep} --out run"));
    assert_eq!(
        desk.results("run", "solver status check"),
        [
            "backtrack skipped unchecked",
            "bitboard skipped unchecked",
            "frontier ok agreed",
            "frontier-recount ok agreed"
        ]
    );
    assert_has(
        &desk.results("run", "note")[0],
        "it would need over a thousand years",
    );

    desk.run(&format!(
        "{sweep} --solver all,bitboard --timeout 200ms --out named"
    ));
    assert_eq!(
        desk.results("named", "solver status")[..2],
        ["backtrack skipped", "bitboard timeout"]
    );
    desk.run("sweep --board 3x4 --samples 1 --out small");
    assert_eq!(
        distinct(desk.results("small", "solver status")),
        ["backtrack ok", "bitboard ok", "frontier ok"]
    );
}

#[test]
fn shortest_routes_are_counted_twice_with_any_moves_and_goals() {
    let desk = Desk::new();
    desk.run("generate --kind obstacles,braided --size 13 --out m");
    for (index, flags) in [
        "--moves 8 --wrap both",
        "--moves knight --goal last-row",
        "--goal last-row",
    ]
    .iter()
    .enumerate()
    {
        desk.run(&format!("sweep --mazes m --question shortest-routes --start all --samples 1 {flags} --out {index}"));
        let checks = distinct(desk.results(&index.to_string(), "solver check"));
        assert_eq!(checks, ["bfs agreed", "plain-bfs agreed"]);
    }
}

#[test]
fn no_run_is_overwritten() {
    let desk = Desk::new();
    desk.write("other/thesis.txt", "mine")
        .run("sweep --board 3x3 --out run");
    assert_has(
        &desk.exits(2, "sweep --board 3x3 --out run").err,
        "--resume",
    );
    assert_has(
        &desk.exits(2, "sweep --board 3x3 --out other --resume").err,
        "not empty",
    );
}

#[test]
fn every_command_has_examples_and_is_in_the_manual() {
    let desk = Desk::new();
    let (manual, completions) = (desk.run("man"), desk.run("completions bash"));
    for command in [
        "sweep",
        "count",
        "solve",
        "report",
        "compare",
        "merge",
        "slurm",
        "generate",
        "completions",
        "man",
    ] {
        assert_has(
            &desk.run(&format!("{command} --help")),
            &format!("Examples:\n  gridsweep {command}"),
        );
        assert_has(&manual, &format!("\n.TH gridsweep-{command} 1"));
        assert_has(&completions, command);
    }
}

#[test]
fn the_least_memory_still_gives_a_run_that_opens() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3,3x4 --memory 1B --jobs 2 --out run");
    assert_has(&desk.run("report run"), "63 memory");
}

#[test]
fn auto_picks_the_solver_that_suits() {
    let desk = Desk::new();
    let open_map = format!(
        "type octile\nheight 9\nwidth 9\nmap\n{}",
        ".........\n".repeat(9)
    );
    let corridor_map = format!("type octile\nheight 1\nwidth 20\nmap\n{}\n", ".".repeat(20));
    let scenario = |map: &str, size: &str, queries: usize| -> String {
        (0..queries)
            .map(|query| format!("0 {map} {size} 0 0 {} 0 1\n", query % 8 + 1))
            .collect()
    };
    desk.write("open.map", open_map)
        .write("open.scen", scenario("open.map", "9 9", 16));
    desk.write("many.map", &corridor_map)
        .write("many.scen", scenario("many.map", "20 1", 16));
    desk.write("few.map", &corridor_map)
        .write("few.scen", scenario("few.map", "20 1", 15));
    let cases = [
        ("--board 3x4", "bitboard"),
        ("--board 6x6", "frontier"),
        (
            "--board 5x5 --moves 8 --question shortest-routes --goal 1,1",
            "bfs",
        ),
        ("--board 5x5 --moves 4 --question route --goal 1,1", "bfs"),
        (
            "--board 5x5 --moves 8 --question route --goal 1,1",
            "junction",
        ),
        (
            "--board 5x5 --moves 8 --question route --goal 1,1 --start 5,5",
            "jps",
        ),
        (
            "--board 5x5 --moves 8-cut --question route --goal 1,1 --start 5,5",
            "astar",
        ),
        ("--mazes open.map", "jps"),
        ("--mazes open.map --moves 4", "subgoal"),
        ("--mazes open.map --moves 8-cut", "astar"),
        ("--board 9x9 --length 6", "bitboard"),
        ("--board 40x40 --length 6", "backtrack"),
        ("--board 6x7 --length 40", "frontier"),
        ("--mazes many.map", "junction"),
        ("--mazes few.map", "jps"),
    ];
    for (problem, solver) in cases {
        let listing = desk.run(&format!("sweep {problem} --solver auto --dry-run"));
        assert!(
            listing.ends_with(&format!(": {solver}\n")),
            "{problem}: {listing}"
        );
    }
}

#[test]
fn the_short_help_of_a_sweep_has_few_flags_and_the_long_one_has_the_rest() {
    let desk = Desk::new();
    let short = desk.run("sweep -h");
    let flags = short
        .lines()
        .filter(|line| line.trim_start().starts_with('-'));
    assert_eq!(flags.count(), 15, "{short}");
    assert_has(&desk.run("sweep --help"), "--samples");
}

#[test]
fn a_graph_with_weights_is_the_plain_graph_to_every_question_but_route() {
    let desk = Desk::new();
    desk.write("g/plain", "a b\na c\nc b\n")
        .write("g/weighted", "a b 10\na c 1\nc b 1\n");
    desk.run("sweep --graphs g --question route,routes --start a --goal b --solver auto --samples 1 --out run");
    assert_eq!(
        desk.results("run", "count length"),
        ["1 1", "2 ", "1 2", "2 "]
    );
    let journal = desk.read("run/journal");
    assert_eq!(journal.matches(r#""costs":"weights""#).count(), 1);
    // Only a copy of an earlier unit has a key that ends in 2.
    assert_eq!(journal.matches(r#"-2","position""#).count(), 1);
}

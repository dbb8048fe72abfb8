//! Findings, tables, charts and the gate, by each measure. Times are set in the journal, so no test depends on the clock.

use regex::Regex;

use crate::desk::{Desk, assert_has, distinct, pick};

const QUERIES: f64 = 4.0;

/// A run of two maps of four queries, with `astar`, `jps` and a piped program `mine` that gives nodes and a metric.
fn swept(samples: usize) -> Desk {
    let desk = Desk::new();
    for name in ["maps/arena1.map", "maps/32room.map"] {
        desk.write(name, "type octile\nheight 1\nwidth 3\nmap\n...\n");
    }
    desk.write("pairs", "1 1 1 2\n1 2 1 3\n1 3 1 2\n1 2 1 1\n")
        .script(
            "mine",
            "echo ready; while read query; do echo 1 nodes=${NODES:-50} opened=7 how=fast; done",
        );
    desk.run(&format!("{SWEEP} --samples {samples} --out run"));
    desk
}

const SWEEP: &str = "sweep --mazes maps --pairs pairs --solver astar,jps --pipe mine=./mine";

/// Copies the run, with the microseconds that `times` gives for each solver: to prepare, and for each query.
fn retime(desk: &Desk, to: &str, times: impl Fn(&str) -> (f64, f64)) {
    desk.copy_journal("run", to, |record| {
        if let Some(sample) = record.get_mut("sample") {
            let (prepare, query) = times(sample["lane"]["solver"].as_str().unwrap());
            sample["sample"]["prepare_s"] = (prepare * 1e-6).into();
            sample["sample"]["time_s"] = ((prepare + QUERIES * query) * 1e-6).into();
        }
    });
}

fn mine_prepares(solver: &str) -> (f64, f64) {
    match solver {
        "mine" => (100_990.0, 100.0),
        "jps" => (1_000.0, 400.0),
        _ => (1.0, 2_000.0),
    }
}

/// The output, with single spaces between cells.
fn squeezed(text: &str) -> String {
    Regex::new(" +").unwrap().replace_all(text, " ").into()
}

#[test]
fn the_findings_name_both_winners_and_the_break_even() {
    let desk = swept(3);
    retime(&desk, "timed", mine_prepares);
    let text = desk.run("report timed");
    assert_has(&text, "by time a query, mine wins, 4.00× as fast as jps");
    assert_has(
        &text,
        "In all, with preparation, jps wins, 3.08× as fast as astar",
    );
    assert_has(
        &text,
        "Against jps, the preparation of mine pays from about 334 queries a map",
    );
    assert_has(
        &desk.run("report timed --measure prepare"),
        "by time to prepare, astar wins",
    );

    desk.run("merge timed --out derived");
    let summary = pick(&desk.csv("derived/summary.csv"), "solver query_s");
    assert_eq!(
        distinct(summary),
        ["astar 0.002", "jps 0.0004", "mine 0.0001"]
    );
}

#[test]
fn the_matrix_has_the_chosen_solvers_names_and_measure() {
    let desk = swept(3);
    retime(&desk, "timed", mine_prepares);
    let matrix =
        "report timed --table matrix --solvers astar,mine --rename mine=Ours --format markdown";
    assert_eq!(
        desk.run(&format!("{matrix} --measure query")),
        "### route, 8 neighbours: time a query (µs)\n\n\
         | instance | queries | astar | Ours |\n| :-- | --: | --: | --: |\n\
         | 32room.map | 4 | 2000 | **100** |\n| arena1.map | 4 | 2000 | **100** |\n"
    );
    assert_has(
        &desk.run(&format!("{matrix} --measure pass")),
        "| **8.00 ms** | 101 ms |",
    );
    assert_has(&desk.run(&format!("{matrix} --measure nodes")), "| 50.0 |");
    assert_has(
        &desk.run(&format!("{matrix} --measure opened")),
        "| - | **7.00** |",
    );
    assert_has(&desk.run(&format!("{matrix} --measure memory")), "iB");
    assert_has(
        &squeezed(&desk.run("report timed --table list")),
        "\n growth no ",
    );

    let page = desk.run("report timed --solvers jps,mine --rename mine=Ours --format html");
    let charts = &page[page.find("<section").unwrap()..];
    assert!(charts.contains("Ours") && !charts.contains("mine") && !charts.contains("astar"));
    assert!(page.find("ranking by time a query").unwrap() < page.find("<svg").unwrap());
}

#[test]
fn a_choice_that_fits_nothing_is_refused() {
    let desk = swept(1);
    for (flags, cause) in [
        (
            "--measure how",
            "use pass, query, prepare, nodes, memory, opened",
        ),
        ("--table grid", "use programs, marks, faults"),
        ("--table growth", "nothing for the table growth"),
        ("--solvers astar,bfs", "--solvers names \"bfs\""),
        (
            "--solvers astar --baseline jps",
            "which --solvers leaves out",
        ),
        ("--rename mine", "is not OLD=NEW"),
        ("--rename yours=Ours", "--rename names \"yours\""),
        ("--rename mine=jps", "two solvers the name"),
    ] {
        assert_has(&desk.exits(2, &format!("report run {flags}")).err, cause);
    }
}

#[test]
fn each_figure_has_its_numbers_beside_it() {
    let desk = swept(3);
    retime(&desk, "timed", mine_prepares);
    assert_eq!(
        desk.run("report timed --figures figures --rename mine==1+1"),
        ""
    );
    let families = desk.csv("figures/families-route-8-neighbours-time-a-query.csv");
    assert_eq!(
        pick(&families, "family solver")[..3],
        ["room '=1+1", "room jps", "room astar"]
    );
    let mean: f64 = families[1]["geometric mean time a query (s)"]
        .parse()
        .unwrap();
    assert!((mean - 400e-6).abs() < 1e-9);

    let figures = desk.read("run/report.html").matches("<figure>").count();
    assert!(desk.path("figures/.gridsweep-files").exists());
    assert_eq!(
        std::fs::read_dir(desk.path("figures")).unwrap().count(),
        2 * figures + 1
    );
}

#[test]
fn one_sample_is_named_and_wins_only_by_a_wide_margin() {
    let desk = swept(1);
    retime(&desk, "close", |solver| {
        (0.0, if solver == "jps" { 100.0 } else { 150.0 })
    });
    let text = desk.run("report close");
    assert!(!text.contains(" wins"), "{text}");
    assert_has(&text, "by 1.50×, which noise could explain");
    assert_has(&text, "6 timings rest on one sample each");
    assert_has(
        &desk.run("report close --table matrix"),
        "Each time rests on one sample",
    );
}

#[test]
fn a_slow_start_gets_as_many_samples_as_its_rival() {
    let desk = swept(1);
    desk.script("sleepy", "sleep 0.6; exec ./mine");
    desk.run("sweep --mazes maps/arena1.map --pairs pairs --solver none --pipe quick=./mine --pipe sleepy=./sleepy --out both");
    assert_eq!(pick(&desk.csv("both/summary.csv"), "samples"), ["5", "5"]);
}

#[test]
fn preparation_does_not_hide_slower_queries_from_the_gate() {
    let desk = swept(5);
    retime(&desk, "old", mine_prepares);
    retime(&desk, "new", |solver| {
        if solver == "mine" {
            (100_990.0, 250.0)
        } else {
            mine_prepares(solver)
        }
    });
    let gate = "compare old new --fail-slower 10%";
    assert_has(
        &desk.exits(1, gate).out,
        "Failed: over 10% slower by time a query: 2 timings.",
    );
    desk.run(&format!("{gate} --measure pass"));

    assert!(
        desk.exits(1, &format!("{gate} --format markdown"))
            .out
            .starts_with("Failed: over")
    );
    desk.write(
        "gate.csv",
        desk.exits(1, &format!("{gate} --format csv")).out,
    );
    let cells = pick(&desk.csv("gate.csv"), "table row column shown");
    assert!(
        cells.contains(&"Time a query arena1.map route mine new/old 2.50×".into()),
        "{cells:?}"
    );
}

#[test]
fn the_gate_takes_nodes_from_one_sample() {
    let desk = swept(1);
    let mut more = desk.command(&format!("{SWEEP} --samples 1 --out more"));
    assert!(more.env("NODES", "51").output().unwrap().status.success());
    desk.run("compare run more --measure nodes --fail-slower 5%");
    assert_has(
        &desk
            .exits(1, "compare run more --measure nodes --fail-slower 1%")
            .out,
        "over 1% more by nodes a query: 2 cases",
    );
}

#[test]
fn a_shorter_route_is_no_regression_and_a_longer_one_is_named() {
    let desk = Desk::new();
    desk.write("maze", "S..\n...\n..G\n");
    for length in [6, 8] {
        desk.run(&format!("sweep --mazes maze --solver bfs --program 'p=echo {length}' --suboptimal p --samples 1 --out {length}"));
    }
    assert_has(
        &squeezed(&desk.run("compare 8 6")),
        "p shorter 1 from 1,1: 8 is now 6",
    );
    assert_has(
        &squeezed(&desk.exits(1, "compare 6 8").out),
        "p longer 1 from 1,1: 6 is now 8",
    );
}

#[test]
fn a_comparison_names_the_settings_and_clocks_that_differ() {
    let desk = Desk::new();
    desk.write("maze", "S.G\n");
    for (run, line, flag) in [
        ("old", "2", ""),
        ("new", "2 ns=1000 path=1,1\\;1,3", "--with-routes"),
    ] {
        desk.script(
            "mine",
            &format!("echo ready; while read query; do echo {line}; done"),
        );
        desk.run(&format!(
            "sweep --mazes maze --solver bfs --pipe mine=./mine --samples 1 {flag} --out {run}"
        ));
    }
    let said = desk.run("compare old new");
    assert_has(&said, "The runs differ in --with-routes.");
    assert_has(
        &said,
        "The clocks differ for mine. Old times are round trips",
    );
}

#[test]
fn an_own_time_in_the_wrong_unit_is_named() {
    let desk = Desk::new();
    desk.write("maze", "S.G\n").script(
        "timed",
        "echo ready; while read query; do sleep 0.02; echo 2 ns=$1; done",
    );
    let programs = "--pipe 'micro=./timed 20000' --pipe 'nano=./timed 20000000' --pipe 'pico=./timed 20000000000'";
    let said = desk
        .exits(
            0,
            &format!("sweep --mazes maze --solver bfs {programs} --samples 1 --out run"),
        )
        .err;
    assert_has(&said, "the ns= of micro is only 1/");
    assert_has(
        &said,
        "times as long as its round trips, so its unit is likely wrong",
    );
    assert!(!said.contains("of nano"), "{said}");
}

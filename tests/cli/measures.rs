//! Findings, tables, charts and the gate, by each measure. Times are set in the journal, so no test depends on the clock.

use regex::Regex;

use crate::harness::{Desk, assert_has, distinct, pick, squeezed};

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

#[test]
fn the_winner_is_by_time_per_query_with_its_preparation_beside_it() {
    let desk = swept(3);
    retime(&desk, "timed", mine_prepares);
    let text = desk.run("report timed");
    assert_has(&text, "by time per query, mine wins, 4.00× as fast as jps");
    assert_has(&text, "Each right answer counts with its median time");
    assert_has(
        &text,
        "Its longer preparation pays from about 334 queries a map",
    );
    assert_has(&squeezed(&text), "\n mine 2 of 2 0.100 ms 1.00× 101 ms 2\n");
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
fn a_preparation_that_is_barely_longer_is_not_weighed_against_queries() {
    let desk = swept(3);
    retime(&desk, "timed", |solver| match solver {
        "mine" => (101_000.0, 100.0),
        _ => (100_000.0, 400.0),
    });
    let text = desk.run("report timed");
    assert_has(&text, "mine wins");
    assert!(!text.contains("longer preparation"), "{text}");
}

#[test]
fn the_matrix_has_the_chosen_solvers_names_and_measure() {
    let desk = swept(3);
    retime(&desk, "timed", mine_prepares);
    let matrix =
        "report timed --table matrix --solvers astar,mine --rename mine=Ours --format markdown";
    assert_eq!(
        desk.run(&format!("{matrix} --measure query")),
        "### route, 8 neighbours: time per query (µs)\n\n\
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
    let charts = &page[..page.find("<footer").unwrap()];
    assert!(charts.contains("Ours") && !charts.contains("mine") && !charts.contains("astar"));
    assert_eq!(page.matches("ranking by time per query").count(), 1);
    assert!(page.find("<svg").unwrap() < page.find("ranking by time per query").unwrap());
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
        (
            "--solvers jps --measure opened --format json",
            "no figures for --format json",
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
    let bars = desk.csv("figures/ranking-route-8-neighbours.csv");
    assert_eq!(pick(&bars, "solver"), ["'=1+1", "jps", "astar"]);
    let time: f64 = bars[1]["time per query (s)"].parse().unwrap();
    assert!((time - 400e-6).abs() < 1e-9);

    let files = || std::fs::read_dir(desk.path("figures")).unwrap().count();
    assert!(desk.path("figures/.gridsweep-files").exists());
    let without_mazes = files();
    desk.run("report timed --figures figures --with-mazes");
    // Each built-in solver has a route through each map.
    assert_eq!(files(), without_mazes + 2 * 4);
    // The page shows its first maze twice.
    let figures = desk.read("run/report.html").matches("<figure>").count() - 1;
    assert_eq!(files(), 2 * figures + 1);
}

#[test]
fn json_has_an_entry_for_each_solver_and_map_in_fixed_units() {
    let desk = swept(3);
    retime(&desk, "timed", mine_prepares);
    let entries = |flags: &str| -> Vec<serde_json::Value> {
        serde_json::from_str(&desk.run(&format!(
            "report timed --format json --solvers mine {flags}"
        )))
        .unwrap()
    };
    let times = entries("");
    assert_eq!(times.len(), 5);
    for (entry, name, unit, value) in [
        (&times[0], "time per query", "µs", 100.0),
        (&times[1], "time to prepare", "ms", 100.99),
    ] {
        assert_eq!(
            entry["name"],
            format!("mine: maps/32room.map: route, 8 neighbours: {name}")
        );
        assert_eq!([&entry["unit"], &entry["range"]], [unit, "± 0"]);
        assert!((entry["value"].as_f64().unwrap() - value).abs() < 1e-6);
    }
    let nodes = &entries("--measure nodes")[0];
    assert!(nodes["value"] == 50.0 && nodes.get("range").is_none());
    for command in [
        "report run --table matrix",
        "report run --feedback f",
        "compare run run",
    ] {
        assert_has(
            &desk.exits(2, &format!("{command} --format json")).err,
            "json",
        );
    }
}

#[test]
fn few_samples_win_only_by_a_wide_margin() {
    let desk = swept(2);
    retime(&desk, "close", |solver| {
        (0.0, if solver == "jps" { 100.0 } else { 150.0 })
    });
    let text = desk.run("report close");
    assert!(!text.contains(" wins"), "{text}");
    assert_has(&text, "by 1.50×, which noise could explain");
    retime(&desk, "wide", mine_prepares);
    assert_has(&desk.run("report wide"), "mine wins");
}

#[test]
fn a_warm_up_decides_no_winner() {
    let desk = swept(1);
    retime(&desk, "timed", mine_prepares);
    let text = desk.run("report timed");
    assert_has(
        &text,
        "mine leads jps by 4.00×, which a cold start could explain",
    );
    assert_has(&text, "Each time is from one sample");

    // This program is slow, by its own clock, only on the first query that it is ever asked.
    desk.script(
        "cold",
        "echo ready; while read query; do if [ -e warm ]; then echo 1 ns=1000; else touch warm; sleep 0.7; echo 1 ns=700000000; fi; done",
    );
    desk.run("sweep --mazes maps/arena1.map --pairs pairs --solver none --pipe cold=./cold --out cold-run");
    assert_eq!(
        distinct(pick(&desk.csv("cold-run/summary.csv"), "query_s")),
        ["0.000001"]
    );
}

#[test]
fn routes_that_are_too_long_stay_wrong_and_keep_their_times() {
    let desk = swept(1);
    desk.script("long", "echo ready; while read row col rest; do if [ $col = 1 ]; then echo 3; else echo 1; fi; done");
    let said = desk.exits(1, "sweep --mazes maps --pairs pairs --solver astar --pipe long=./long --samples 3 --out long-run").out;
    assert_has(
        &said,
        "its routes are 1.500× the shortest, and 3.000× at worst",
    );
    assert_has(&said, "Answers: 2 wrong");
    assert_has(&said, "neighbours: only astar always finds the shortest");
    let row = Regex::new(r"\n long [\d.]+ \w+ \(wrong\) .* 6 of 8 1.500× 3.000×\n").unwrap();
    assert!(
        row.is_match(&squeezed(&said)) && !said.contains("long wins"),
        "{said}"
    );
    assert_has(
        &desk
            .exits(1, "compare long-run --solvers astar,long --fail-slower 5%")
            .out,
        "cannot be judged",
    );
}

/// `./logs NAME NS` logs its name for each query, and claims that time. NS may use `asked`, the length of the log.
fn desk_of_logging_programs() -> Desk {
    let desk = swept(1);
    let body = "echo ready; while read query; do echo $1 >> log; asked=$(wc -l < log); sleep 0.004; echo 1 ns=$(($2)); done";
    desk.script("logs", body);
    desk
}

const PRECISE: &str = "sweep --mazes maps/arena1.map --pairs pairs --solver none --pipe 'a=./logs a 2000000' --out precise";

#[test]
fn precision_ends_the_rounds_and_solvers_take_turns_of_a_query() {
    let desk = desk_of_logging_programs();
    let said = desk.run(&format!(
        "{PRECISE} --pipe 'b=./logs b 3000000' --precision 2% --timeout 0"
    ));
    assert_has(&said, "Precision reached: ±0.0%.");
    assert_has(&said, "a wins, 1.50× as fast as b");
    assert_eq!(
        pick(&desk.csv("precise/summary.csv"), "samples"),
        ["10", "10"]
    );
    // The warm-up and the first round have whole passes.
    let log = desk.read("log");
    let turns = Vec::from_iter(log.lines().skip(16));
    assert_eq!(turns.len(), 9 * 8);
    assert!(turns.chunks(2).all(|pair| pair[0] != pair[1]), "{turns:?}");
    assert_eq!(
        distinct(turns.iter().step_by(2).map(|&name| name.into()).collect()),
        ["a", "b"]
    );

    desk.run("sweep --out precise --resume");
    assert_eq!(
        pick(&desk.csv("precise/summary.csv"), "samples"),
        ["10", "10"]
    );
    // A solver that comes later gets rounds beside the others.
    let said = desk.run("sweep --out precise --resume --pipe 'c=./logs c 1000000'");
    assert_has(&said, "Precision reached: ±0.0%.");
    assert_has(
        &squeezed(&desk.run("compare precise --solvers c,a --measure query")),
        "2.00× 2.000 2.000",
    );
}

#[test]
fn the_timeout_ends_rounds_that_never_get_precise() {
    let desk = desk_of_logging_programs();
    let said = desk.run(&format!(
        "{PRECISE} --pipe 'b=./logs b 1000000+asked%97*20000' --precision 0.01% --timeout 3s"
    ));
    assert_has(&said, "short of --precision 0.01%: raise --timeout");
    assert_has(
        &desk.exits(2, "sweep --precision 2").err,
        "not a percentage",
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
        "Failed: over 10% slower by time per query: mine on 2 of 2.",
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
        cells.contains(&"Time per query arena1.map route mine new/old 2.50×".into()),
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
        "over 1% more by nodes per query: mine on 2 of 2",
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

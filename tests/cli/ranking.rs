//! What a report makes of times. They are set in the journal, so that no test depends on the clock.

use regex::Regex;

use crate::harness::{Desk, assert_has};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n....\n....\n";

/// Copies a run with each solver's samples set to what `seconds` gives for its name.
fn retime(desk: &Desk, to: &str, seconds: impl Fn(&str) -> f64) {
    desk.copy_journal("run", to, |record| {
        if let Some(sample) = record.get_mut("sample") {
            let time = seconds(sample["lane"]["solver"].as_str().unwrap());
            sample["sample"]["time_s"] = time.into();
            sample["sample"]["prepare_s"] = 0.0.into();
        }
    });
}

/// With single spaces between cells.
fn report(desk: &Desk, flags: &str) -> String {
    Regex::new(" +")
        .unwrap()
        .replace_all(&desk.run(&format!("report {flags}")), " ")
        .into()
}

#[test]
fn a_weak_solver_narrows_nobody_and_a_suboptimal_one_stands_apart() {
    let desk = Desk::new();
    desk.write("m/a/9", "S..\n...\nG..\n")
        .write("m/a/10", "S.G\n")
        .write("m/b/1", "S..G\n");
    desk.exits(
        1,
        "sweep --mazes m --solver bfs,astar,stack --program 'two=echo 2' --samples 3 --out run",
    );
    retime(&desk, "timed", |solver| match solver {
        "bfs" => 0.002,
        "astar" => 0.006,
        _ => 0.001,
    });
    let text = report(&desk, "timed");
    assert_has(&text, "bfs wins, 3.00× as fast as astar");
    assert_has(
        &text,
        "\n bfs 3 of 3 2.00 ms 1.00× 1\n astar 3 of 3 6.00 ms 3.00× 3.00 to 3.00 0\n two 2 of 3 1.00 ms 0.500× 0.500 to 0.500 2\n",
    );
    assert_has(
        &text,
        "\n stack 3 of 3 1.00 ms 0.500× 0.500 to 0.500 2 of 3 2.000× 4.000×\n",
    );
    assert!(text.find("\n a/9 ").unwrap() < text.find("\n a/10 ").unwrap());

    let text = report(&desk, "timed --baseline astar --group-by folder");
    assert_has(&text, "\n a 2 4.00 ms 12.0 ms");
    assert_has(&text, "\n b 1 2.00 ms 6.00 ms 0 of 1");
    assert_has(&text, "\n a 2 0.333× 1.00× 0.167× 0.167×");
    assert_has(
        &desk.exits(2, "report timed --baseline jps").err,
        "astar, bfs",
    );
}

#[test]
fn disputed_lengths_erase_no_time_and_scenarios_go_by_query() {
    let desk = Desk::new();
    desk.write("a.map", MAP).write(
        "a.map.scen",
        "0 a.map 4 2 0 0 3 0 3\n1 a.map 4 2 0 1 3 1 7\n",
    );
    desk.exits(
        1,
        "sweep --mazes a.map --solver astar,jps,weighted --param w=1.5,2 --samples 1 --out run",
    );
    retime(&desk, "timed", |_| 0.002);
    let text = report(&desk, "timed");
    for part in [
        "4 disputed",
        " astar 1.00 ms* ",
        "99th percentile",
        "a.map jps 2 (some disputed)",
    ] {
        assert_has(&text, part);
    }
    let page = desk.read("run/report.html");
    for chart in [
        "queries solved",
        "shortest length",
        "equal times",
        "mean length over the shortest",
    ] {
        assert_has(&page, chart);
    }
    assert_eq!(
        page.matches("<figure>").count(),
        page.matches("Save&nbsp;SVG").count()
    );
}

#[test]
fn a_series_of_sizes_has_a_slope_in_every_format() {
    let desk = Desk::new();
    desk.run("generate --size 5,9,11 --out m");
    desk.run("sweep --mazes m --solver bfs --samples 1 --out run");
    retime(&desk, "timed", |_| 1.0);
    assert_has(&report(&desk, "timed"), "perfect-NxN-seedN.txt 0.00");
    for format in ["markdown", "latex", "csv", "html"] {
        assert_has(
            &report(&desk, &format!("timed --format {format}")),
            "growth of the time to solve with the cells",
        );
    }
}

#[test]
fn no_two_solvers_share_a_colour_and_each_keeps_its_own() {
    let desk = Desk::new();
    desk.write("m/a", "S.G\n").write("m/b", "S\n.\nG\n");
    let programs = String::from_iter((1..=6).map(|index| format!(" --program p{index}='echo 2'")));
    desk.run(&format!("sweep --mazes m --samples 1 --out all{programs}"));
    desk.run("sweep --mazes m --samples 1 --solver junction,astar --out two");
    let legend = Regex::new(r##"fill="(#\w+)"/>\s*<text[^>]*>\s*(\w+) \(2 of 2\)"##).unwrap();
    let colours = |run: &str| -> Vec<[String; 2]> {
        let page = desk.read(&format!("{run}/report.html"));
        legend
            .captures_iter(&page)
            .map(|found| found.extract().1.map(String::from))
            .collect()
    };
    let all = colours("all");
    assert_eq!(
        crate::harness::distinct(all.iter().map(|pair| pair[0].clone()).collect()).len(),
        10
    );
    assert_eq!(
        colours("two")
            .iter()
            .filter(|pair| all.contains(pair))
            .count(),
        2
    );
}

#[test]
fn a_gate_fails_on_a_timing_that_it_cannot_judge() {
    let desk = Desk::new();
    desk.exits(1, "sweep --board 3x3 --start 1,1 --solver bitboard --program 'bad=echo 5' --samples 3 --out run");
    let said = desk.exits(1, "compare run run --fail-slower 10%").out;
    assert_has(&said, "1 timing cannot be judged");
    assert_has(&said, "wrong  wrong");
}

#[test]
fn two_solvers_of_one_run_are_compared_without_drift() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --solver backtrack,bitboard --threads 1 --samples 5 --out run");
    retime(&desk, "timed", |solver| {
        if solver == "bitboard" { 1.07 } else { 1.0 }
    });
    let slower = "compare timed --solvers backtrack,bitboard --fail-slower 5%";
    assert_has(&desk.exits(1, slower).out, "1.070  1.070");
    desk.run("compare timed --solvers bitboard/1,backtrack --fail-slower 5%");
    assert_has(
        &desk.exits(2, "compare timed --solvers bitboard,nobody").err,
        "nobody",
    );
}

#[test]
fn closed_tours_of_a_range_are_one_table() {
    let table = Desk::new().run("count 5x5..6 --question closed-tours");
    assert_eq!(table, "5x5 closed-tours 0\n5x6 closed-tours 8\n");
}

/// Sweeps mazes of 1, 2 and 3 rows. Each program has a word for each: its nanoseconds, `crash`, or `long` for a long route.
#[cfg(unix)]
fn race(programs: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for rows in 1..=3 {
        desk.write(&format!("m/{rows}"), "...\n".repeat(rows));
    }
    desk.write("pairs", "1 1 1 2\n1 2 1 3\n").script(
        "mock",
        "shift $1; case $1 in crash) exit 3;; long) said='9 ns=10';; *) said=\"1 ns=$1\";; esac
        echo ready; while read query; do echo $said; done",
    );
    let mut sweep =
        String::from("sweep --mazes m --moves 4 --pairs pairs --solver bfs --samples 3 --out run");
    for (name, words) in programs {
        sweep += &format!(" --pipe '{name}=./mock {{rows}} {words}'");
    }
    desk.exits(1, &sweep);
    desk
}

#[test]
#[cfg(unix)]
fn a_baseline_changes_the_ratios_and_not_the_winner() {
    let desk = race(&[
        ("a", "1000 9000 9000"),
        ("b", "3000 1000 1000"),
        ("old", "9000 crash crash"),
    ]);
    let text = report(&desk, "run --solvers a,b,old --baseline old");
    assert_has(&text, "b wins, 3.00× as fast as a");
    assert_has(&text, "\n b 3 of 3 1.44 µs 0.333×");
    assert_has(&text, "is scaled from its ratio");
}

#[test]
#[cfg(unix)]
fn a_winner_beats_every_rival_that_solved_as_many() {
    let desk = race(&[
        ("a", "1000 9000 crash"),
        ("b", "crash 100 3000"),
        ("c", "3000 crash 300"),
        ("first", "10 crash crash"),
        ("last", "crash crash 20"),
    ]);
    for solvers in ["a,b,c", "first,last"] {
        let text = report(&desk, &format!("run --solvers {solvers}"));
        assert_has(&text, "no solver wins");
    }
}

#[test]
#[cfg(unix)]
fn a_verdict_says_where_the_winner_falls_short() {
    let desk = race(&[
        ("even", "1000 1000 1000"),
        ("uneven", "10 2000 2000"),
        ("quick", "100 100 crash"),
        ("slow", "900 900 crash"),
        ("long", "long long long"),
    ]);
    let verdict = |solvers| report(&desk, &format!("run --solvers {solvers}"));
    assert_has(
        &verdict("even,uneven"),
        "uneven wins, 2.92× as fast as even on average, but is fastest on only 1 of 3 mazes",
    );
    assert_has(
        &verdict("quick,slow"),
        "quick wins, 9.00× as fast as slow, but solved only 2 of 3 mazes",
    );
    assert!(!verdict("quick,long").contains("always finds"));
    assert!(!verdict("even,long").contains("as fast"));
}

#[test]
#[cfg(unix)]
fn json_counts_what_each_solver_left_unsolved() {
    let desk = race(&[("good", "10 10 10"), ("dead", "crash crash crash")]);
    let json = desk.run("report run --solvers good,dead --format json");
    let entries: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    for (solver, unsolved) in [("good", 0), ("dead", 3)] {
        let name = format!("{solver}: route, 4 neighbours: unsolved");
        let entry = entries.iter().find(|entry| entry["name"] == name);
        assert_eq!(entry.expect(&json)["value"], unsolved);
    }
}

#[test]
fn tied_samples_do_not_hide_the_others() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --solver backtrack,bitboard --threads 1 --samples 5 --out run");
    let taken = std::cell::Cell::new(0);
    retime(&desk, "timed", |solver| {
        if solver == "backtrack" {
            return 1.0;
        }
        taken.set(taken.get() + 1);
        if taken.get() <= 3 { 1.1 } else { 0.5 }
    });
    desk.run("compare timed --solvers backtrack,bitboard --fail-slower 2%");
}

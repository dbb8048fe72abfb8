use crate::harness::{Desk, assert_has, squeezed};

/// Copies a run with every sample set to `seconds`, so that no test depends on the clock.
fn retime(desk: &Desk, from: &str, to: &str, seconds: f64, host: &str) {
    desk.copy_journal(from, to, |record| {
        if let Some(time) = record.pointer_mut("/sample/sample/time_s") {
            *time = seconds.into();
        }
        if let Some(name) = record.pointer_mut("/session/machine/host") {
            *name = host.into();
        }
    });
}

#[test]
fn only_a_sure_slow_down_fails() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --threads 1 --samples 5 --out run");
    for (name, seconds, host) in [
        ("old", 1.0, "a"),
        ("drifted", 1.12, "a"),
        ("slow", 1.3, "b"),
    ] {
        retime(&desk, "run", name, seconds, host);
    }
    let said = squeezed(&desk.run("compare old drifted --fail-slower 10%"));
    assert_has(&said, "frontier/1 total time 1.12× 1.018 1.233");
    assert_has(
        &said,
        "It could have missed a slow-down of up to 24% in total time.",
    );
    assert_has(
        &desk.exits(1, "compare old slow --fail-slower 10%").out,
        "over 10% slower by total time: backtrack/1 on 1 of 1, bitboard/1 on 1 of 1, frontier/1 on 1 of 1",
    );
    assert_has(&desk.run("compare old slow"), "The machines differ");
}

#[test]
fn too_few_samples_do_not_pass_in_silence() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --samples 1 --out run");
    assert_has(
        &desk.exits(1, "compare run run --fail-slower 10%").out,
        "too few samples",
    );
}

#[test]
fn changed_and_lost_answers_come_first() {
    let desk = Desk::new();
    let sweep = "sweep --board 3x3 --start 1,1 --solver none --samples 1";
    desk.run(&format!(
        "{sweep} --program 'a=echo 4' --program 'b=echo 4' --out old"
    ));
    desk.exits(
        1,
        &format!(
            "{sweep} --program 'a=echo 5' --program 'b=sleep 600' --program-timeout 1s --out new"
        ),
    );
    let said = desk.exits(1, "compare old new").out;
    assert!(said.starts_with("Changed and lost answers"), "{said}");
    assert_has(&said, "4 is now 5");
    assert_has(&said, "4 is now timeout");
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
#[cfg(unix)]
fn answers_are_compared_across_thread_counts() {
    let desk = Desk::new();
    desk.script("second", "echo $2");
    let sweep = "sweep --board 3x3 --start 1,1 --solver none --samples 1";
    for (run, threads, answer) in [
        ("old", "1,2", "4"),
        ("same", "3", "4"),
        ("new", "1,3", "{threads}"),
    ] {
        let program = format!("--program 'a=./second {{threads}} {answer}' --threads {threads}");
        desk.command(&format!("{sweep} {program} --out {run}"))
            .output()
            .unwrap();
    }
    assert_has(&desk.run("compare old same"), "None of the answers");
    assert_has(&desk.exits(1, "compare same new").out, "4 is now 1");
    assert_has(&desk.exits(1, "compare old new").out, "4 is now 3");
}

/// A run of `bfs` and of two piped programs on one maze, with a sample in each of `rounds`.
#[cfg(unix)]
fn run_of_programs(rounds: usize) -> Desk {
    let desk = Desk::new();
    desk.write("maze", "S.G\n")
        .script("mine", "echo ready; while read query; do echo 2 $1; done");
    desk.run(&format!(
        "sweep --mazes maze --solver bfs --pipe 'counts=./mine nodes=10' --pipe silent=./mine --samples {rounds} --out run"
    ));
    desk
}

fn retime_solvers(desk: &Desk, to: &str, seconds: impl Fn(&str) -> f64) {
    desk.copy_journal("run", to, |record| {
        if let Some(sample) = record.get_mut("sample") {
            sample["sample"]["time_s"] = seconds(sample["lane"]["solver"].as_str().unwrap()).into();
            sample["sample"]["prepare_s"] = 0.0.into();
        }
    });
}

#[test]
#[cfg(unix)]
fn the_gate_judges_each_program_alone_and_the_built_in_solvers_only_show_the_machine() {
    let desk = run_of_programs(3);
    retime_solvers(&desk, "old", |_| 1.0);
    retime_solvers(
        &desk,
        "ours",
        |solver| if solver == "bfs" { 2.0 } else { 1.0 },
    );
    retime_solvers(
        &desk,
        "theirs",
        |solver| if solver == "counts" { 6.0 } else { 1.0 },
    );

    let said = squeezed(&desk.run("compare old ours --fail-slower 10%"));
    let (_, machine) = said.split_once("How far the machine itself moved").unwrap();
    assert_has(machine, "bfs total time 2.00×");
    let said = squeezed(&desk.exits(1, "compare old theirs --fail-slower 10%").out);
    assert_has(&said, "counts total time 6.00×");
    assert_has(&said, "silent total time 1.00×");
    assert_has(
        &said,
        "Failed: over 10% slower by total time: counts on 1 of 1.",
    );
}

#[test]
#[cfg(unix)]
fn a_solver_that_lacks_the_measure_fails_the_gate_and_exact_figures_have_no_interval() {
    let desk = run_of_programs(1);
    let said = desk
        .exits(1, "compare run run --measure nodes --fail-slower 0%")
        .out;
    assert_has(
        &said,
        "Failed: nodes per query is missing or not above 0 for silent.",
    );
    assert_has(&squeezed(&said), "counts 10.0 10.0 1.00×\n");
    assert!(!said.contains("95%"), "{said}");
}

#[test]
#[cfg(unix)]
fn the_ratio_of_a_row_is_its_new_time_over_its_old() {
    let desk = run_of_programs(11);
    // The machine drifts. The second program is slower in most rounds, and yet has the lower median.
    let rounds = std::cell::RefCell::new(std::collections::HashMap::new());
    retime_solvers(&desk, "timed", |solver| {
        let mut rounds = rounds.borrow_mut();
        let round = rounds.entry(solver.to_string()).or_insert(0);
        *round += 1;
        let factor = match (solver, *round) {
            ("silent", 6) => 0.9,
            ("silent", _) => 1.1,
            _ => 1.0,
        };
        factor * 2_f64.powi(*round)
    });
    desk.write(
        "cells.csv",
        desk.run("compare timed --solvers counts,silent --format csv"),
    );
    let cells = desk.csv("cells.csv");
    let value = |column: &str| -> f64 {
        let cell = cells.iter().find(|cell| cell["column"] == column);
        cell.unwrap()["value"].parse().unwrap()
    };
    assert!((value("new/old") - 1.1).abs() < 1e-6);
    assert!((value("new") / value("old") - 1.1).abs() < 1e-6);
}

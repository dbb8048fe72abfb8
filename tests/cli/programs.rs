//! Programs that are started once a query: how they are called, limited and ended.

#[cfg(unix)]
use rustix::process::{Pid, Signal, test_kill_process};

#[cfg(unix)]
use crate::harness::signal;
use crate::harness::{BINARY, Desk, assert_has, distinct, pick, wait_until};

#[cfg(unix)]
fn has_ended(desk: &Desk, pid_file: &str) -> bool {
    test_kill_process(Pid::from_raw(desk.read(pid_file).trim().parse().unwrap()).unwrap()).is_err()
}

#[test]
#[cfg(target_os = "linux")]
fn a_class_of_programs_is_told_apart() {
    let desk = Desk::new();
    desk.script(
        "class/right",
        &format!(r#"echo "from $3,$4 there are $("{BINARY}" count "$1x$2" --start "$3,$4") ways""#),
    );
    desk.script(
        "class/off-by-one",
        &format!(r#"echo "total $(($("{BINARY}" count "$1x$2" --start "$3,$4") + 1))""#),
    );
    desk.script("class/crash", "kill -SEGV $$")
        .script("class/mute", "echo done")
        .write("class/notes.txt", "");
    desk.write(
        "plan.toml",
        "[[programs]]\npath = 'class'\n[[program]]\nname = 'endless'\ncommand = 'sleep 600'\ntimeout = '100ms'\n",
    );
    let summary = desk
        .exits(1, &format!("sweep --plan plan.toml --board 4x5 --start 1,1 --start 2,2 --solver frontier --samples 1 --allow '{BINARY}' --out run"))
        .out;
    let expected = [
        "crash error unchecked",
        "endless timeout unchecked",
        "frontier ok agreed",
        "mute error unchecked",
        "off-by-one ok wrong",
        "right ok agreed",
    ];
    assert_eq!(
        distinct(desk.results("run", "solver status check")),
        expected
    );
    for part in [
        "SIGSEGV",
        r#"frontier gives 1508; it printed "total 1509""#,
        "right     2 of 2",
        "no number",
    ] {
        assert_has(&summary, part);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_submission_that_cannot_run_is_named() {
    let desk = Desk::new();
    desk.script("class/ann", "echo 4")
        .write("class/ann.c", "")
        .write("class/bob.py", "");
    let said = desk
        .exits(0, "sweep --board 3x3 --programs class --dry-run")
        .err;
    assert!(
        said.contains("class/bob.py is not an executable") && !said.contains("ann"),
        "{said}"
    );
}

#[test]
fn programs_that_differ_with_no_judge_are_disputed() {
    let desk = Desk::new();
    desk.exits(
        1,
        "sweep --board 3x3 --start 1,1 --solver none --program 'a=echo 4' --program 'b=echo 5' --samples 1 --out run",
    );
    assert_eq!(desk.results("run", "check"), ["unchecked"; 2]);
    assert_has(&desk.read("run/results.csv"), "disputed: b gives 5");
}

#[test]
#[cfg(unix)]
fn a_program_can_read_the_keyboard_and_have_a_pattern() {
    let desk = Desk::new();
    desk.script(
        "ask",
        r#"read -r row col; echo "n=$("$GRIDSWEEP" count 3x4 --zero-based --start "$row,$col") in 5 ms""#,
    );
    let flags =
        r"--program a=./ask --program-stdin 'a={row0} {col0}' --program-pattern 'a=n=(\d+)'";
    desk.run(&format!(
        "sweep --board 3x4 --solver auto --samples 1 --out run {flags}"
    ));
    assert_eq!(distinct(desk.results("run", "check")), ["agreed"]);
}

#[test]
#[cfg(unix)]
fn a_file_name_is_never_code() {
    let desk = Desk::new();
    desk.write("m/a b; touch {row} $(touch pwned)", "101\n101\n101\n")
        .script("route", r#"test -f "$1" && echo "$(($2 - $3))""#);
    desk.run("sweep --mazes m --program 'p=./route {file} {goal_row} {row}' --samples 1 --out run");
    assert!(
        desk.results("run", "solver length check")
            .contains(&"p 2 agreed".into())
            && !desk.path("pwned").exists()
    );
}

#[test]
#[cfg(unix)]
fn endless_output_and_a_changing_answer_are_caught() {
    let desk = Desk::new();
    desk.script("fickle", "test -e seen && echo 5 || echo 4; touch seen");
    desk.exits(1, "sweep --board 3x3 --start 1,1 --solver none --program flood=yes --program fickle=./fickle --program-timeout 0 --samples 2 --out run");
    let expected = [
        "error unchecked endless output: it printed over 256.0 MiB",
        "ok wrong it gave 5 when it was asked again; it printed \"4\"",
    ];
    assert_eq!(desk.results("run", "status check note"), expected);
}

#[test]
#[cfg(unix)]
fn memory_is_the_programs_own_and_is_bounded() {
    let desk = Desk::new();
    desk.script(
        "hog",
        "head -c 400000000 /dev/zero | tail -c 300000000 | wc -c",
    );
    let said = desk.exits(1, "sweep --board 6x7 --start 1,1 --solver frontier --samples 1 --program 'small=echo 96706096216' --program hog=./hog --memory 100M --out run");
    assert_has(&said.out, "whole-process");
    assert_eq!(
        desk.results("run", "solver status"),
        ["frontier ok", "small ok", "hog memory"]
    );
    assert!(
        pick(&desk.csv("run/summary.csv"), "peak_bytes")[1]
            .parse::<u64>()
            .unwrap()
            < 4 << 20
    );
}

#[test]
#[cfg(unix)]
fn nothing_outlives_a_call_or_a_killed_sweep() {
    let desk = Desk::new();
    desk.script("leaver", "sleep 600 &\necho $! > left; echo 4");
    desk.run("sweep --board 3x3 --start 1,1 --samples 1 --program p=./leaver --out a");
    assert!(has_ended(&desk, "left"));

    desk.script("stayer", "sleep 600 &\necho $! > stayed; wait");
    let mut sweep =
        desk.spawn("sweep --board 3x3 --program p=./stayer --program-timeout 0 --out b");
    wait_until(|| desk.read("stayed").ends_with('\n'));
    signal(&sweep, Signal::KILL);
    sweep.wait().unwrap();
    wait_until(|| has_ended(&desk, "stayed"));
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_forks_share_counts_once_and_their_own_adds_up() {
    let desk = Desk::new();
    let fill = "held=$(head -c 20000000 /dev/zero | tr '\\0' a)";
    desk.script(
        "sharing",
        &format!("{fill}\nfor _ in 1 2 3 4 5 6 7 8; do (sleep 1; :) & done; wait; echo 4"),
    );
    // Each `tail` holds what it has read until its input ends.
    let hold = "(head -c 30000000 /dev/zero; until test -e done; do sleep 0.05; done) | tail -c 30000000 > /dev/null";
    desk.script(
        "apart",
        &format!("for _ in 1 2 3; do {hold} & done; sleep 3; touch done; wait; echo 4"),
    );
    desk.run("sweep --board 3x3 --start 1,1 --solver none --samples 1 --memory 150M --program sharing=./sharing --program apart=./apart --out run");
    assert_eq!(desk.results("run", "status"), ["ok", "ok"]);
    let peaks = pick(&desk.csv("run/summary.csv"), "peak_bytes");
    assert!(peaks[1].parse::<u64>().unwrap() > 90_000_000, "{peaks:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_script_that_cannot_start_says_why() {
    let desk = Desk::new();
    let scripts = [
        ("bom", "\u{feff}#!/bin/sh\nexit 1\n", "byte-order mark"),
        ("crlf", "#!/bin/sh\r\necho 4\r\n", "Unix line ends"),
        (
            "crlf-env",
            "#!/usr/bin/env sh\r\necho 4\r\n",
            "Unix line ends",
        ),
        ("gone", "#!/opt/gone/python\n", "names /opt/gone/python"),
    ];
    for (name, text, _) in scripts {
        let path = format!("class/{name}");
        desk.script(&path, "").write(&path, text);
    }
    desk.exits(
        1,
        "sweep --board 3x3 --start 1,1 --solver none --programs class --out run",
    );
    let notes = desk.results("run", "note");
    assert_eq!(notes.len(), scripts.len());
    for (note, (_, _, cause)) in notes.iter().zip(scripts) {
        assert_has(note, cause);
    }
}

#[test]
fn a_summary_does_not_say_that_all_agreed_when_a_program_crashed() {
    let desk = Desk::new();
    let said = desk.exits(
        1,
        "sweep --board 3x3 --start 1,1 --samples 1 --program p=false --out run",
    );
    assert_has(
        &said.out,
        "Some queries failed, and the other answers agreed",
    );
}

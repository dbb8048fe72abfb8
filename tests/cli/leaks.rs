//! All that grows with a program's output or with an answer stays within `--memory`, and nothing is left behind.

use std::{fs, mem};

use crate::harness::{Desk, assert_has, distinct, wait_until};

/// The memory that the process may take beyond `--memory`.
const SLACK_MB: u64 = 100;

/// Runs gridsweep, checks its peak memory and that of its children, and returns its exit status.
#[allow(unsafe_code, clippy::zombie_processes)]
#[track_caller]
fn run_within(desk: &Desk, memory_mb: u64, line: &str) -> i32 {
    let mut command = desk.command(&format!("{line} --memory {memory_mb}M"));
    let log = fs::File::create(desk.path("log")).unwrap();
    let child = command
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let mut status = 0;
    // SAFETY: zero is a valid `rusage`, and both pointers are to live locals. No safe wrapper gives a child's usage.
    let usage = unsafe {
        let mut usage = mem::zeroed::<libc::rusage>();
        libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    let bytes_per_unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let peak_mb = (usage.ru_maxrss as u64 * bytes_per_unit) >> 20;
    assert!(peak_mb <= memory_mb + SLACK_MB, "{peak_mb} MB for {line}");
    assert!(libc::WIFEXITED(status));
    libc::WEXITSTATUS(status)
}

#[test]
fn endless_output_is_an_error_within_the_limit() {
    for flags in [
        "--program 'p=yes 16' --batch p",
        "--program 'p=yes 1' --program-answer p=squares",
        "--program 'p=yes' --program-answer p=numbered",
        "--program 'p=cat /dev/zero' --batch p",
        "--pipe 'p=sh -c \"echo ready; cat /dev/zero\"'",
    ] {
        let desk = Desk::new();
        assert_eq!(
            run_within(
                &desk,
                30,
                &format!("sweep --board 4x5 --start 1,1 --solver none --out run {flags}")
            ),
            1
        );
        assert_has(
            &desk.results("run", "status note")[0],
            "error endless output",
        );
    }
}

#[test]
fn a_long_route_is_walked_without_being_unfolded() {
    let desk = Desk::new();
    let corners = "1,1;1,900;".repeat(400_000);
    desk.write("line", format!("1 path={corners}1,1000\n"));
    let sweep = "sweep --board 1x1000 --moves 4 --question route --start 1,1 --goal 1,1000 --solver bfs --samples 1";
    let piped = "--pipe 'p=sh -c \"echo ready; cat line\"'";
    assert_eq!(
        run_within(&desk, 100, &format!("{sweep} --out run {piped}")),
        1
    );
    assert_has(
        &desk.results("run", "check note")[1],
        "wrong its route has 719199201 moves, which is too many",
    );

    desk.write("letters", "900R900L".repeat(100_000));
    assert_eq!(
        run_within(
            &desk,
            30,
            &format!(
                "{sweep} --out letters-run --program 'p=cat letters' --program-answer p=letters"
            )
        ),
        1
    );
    assert_has(
        &desk.results("letters-run", "check note")[1],
        "too many moves",
    );
}

#[test]
fn large_answers_count_against_the_limit() {
    let desk = Desk::new();
    let paths = "1x3000 --moves 4 --question paths --by-length --solver backtrack";
    assert_eq!(run_within(&desk, 30, &format!("count {paths}")), 1);
    assert_has(
        &desk.read("log"),
        "needs more than the 30.0 MiB of memory that it may use",
    );

    assert_eq!(
        run_within(&desk, 30, &format!("sweep --board {paths} --out run")),
        0
    );
    assert_eq!(distinct(desk.results("run", "status")), ["memory", "ok"]);
}

#[test]
#[cfg(target_os = "linux")]
fn maps_and_builds_are_removed_after_kill_9() {
    let desk = Desk::new();
    desk.write("temporary/.keep", "").write("class/ann.src", "");
    let mut command = desk.command(
        "sweep --board 4x5 --solver none --out run --programs class --programs-files *.src --programs-build 'cp {source} {program}' \
         --programs-run 'sh -c \"touch started; sleep 100\" sh {map}'",
    );
    let mut sweep = command
        .env("TMPDIR", desk.path("temporary"))
        .spawn()
        .unwrap();
    let entries = || fs::read_dir(desk.path("temporary")).unwrap().count();
    let started = desk.path("temporary/*/*/sandbox/files/started");
    wait_until(|| {
        glob::glob(started.to_str().unwrap())
            .unwrap()
            .flatten()
            .count()
            > 0
    });
    assert!(entries() > 1);
    sweep.kill().unwrap();
    sweep.wait().unwrap();
    wait_until(|| entries() == 1);
}

//! Input that would take all the memory or time is refused first. Each call here runs under a cap that proves it.

use std::{
    fs::File,
    process::{Command, Output},
};

use rustix::process::Signal;

use crate::harness::{BINARY, Desk, assert_has, distinct, signal, wait_until};

/// Runs a line of bash, in which `g` is the binary, with 2 GB of address space.
fn capped(desk: &Desk, line: &str) -> Output {
    let script = format!(r#"ulimit -v 2000000; g() {{ "$0" "$@"; }}; {line}"#);
    let mut bash = Command::new("bash");
    bash.args(["-c", &script, BINARY])
        .current_dir(desk.path(""));
    bash.output().unwrap()
}

#[track_caller]
fn assert_refused(desk: &Desk, line: &str, cause: &str) {
    let output = capped(desk, line);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "{line}: {output:?}"
    );
    assert_has(&said, cause);
}

#[test]
fn what_is_too_large_is_refused_before_it_is_read() {
    let desk = Desk::new();
    desk.write("newlines", "\n".repeat(10_000_000))
        .write("returns", "\r".repeat(2_000_000));
    desk.write("padded", "#".repeat(20_000) + &"\n# #".repeat(19_999));
    desk.write("large", ("01".repeat(5000) + "\n").repeat(2000));
    File::create(desk.path("film"))
        .unwrap()
        .set_len(5 << 30)
        .unwrap();
    let cases = [
        ("g count newlines", "over 1000000 lines"),
        ("g count returns", "over 1000000 lines"),
        ("g count <(yes)", "over 1000000 lines"),
        ("g count /dev/zero", "NUL bytes"),
        ("g count film", "NUL bytes"),
        ("g sweep --plan /dev/zero", "NUL bytes"),
        (
            "g count <(tr '\\0' 1 < /dev/zero) --memory 10M",
            "raise --memory",
        ),
        ("g count large --memory 10M", "raise --memory"),
        ("g count padded --memory 100M", "20000x20000 grid needs"),
        (
            "g count 20000x20000 --start 1,1 --memory 100M",
            "the board needs",
        ),
        ("g count 3000x3000 --memory 100M", "give --start 1,1"),
    ];
    for (line, cause) in cases {
        assert_refused(&desk, line, cause);
    }
}

#[test]
fn an_image_that_claims_gigabytes_is_an_error_row() {
    let desk = Desk::new();
    desk.write("m/frame.gif", include_bytes!("../fixtures/mazes/frame.gif"));
    desk.write(
        "m/cut.png",
        include_bytes!("../fixtures/mazes/cut20000.png"),
    );
    desk.write("m/good", "#S#\n#G#\n");
    assert_refused(
        &desk,
        "g sweep --mazes m --samples 1 --out run",
        "save it again",
    );
    let expected = ["m/cut.png error", "m/frame.gif error", "m/good ok"];
    assert_eq!(distinct(desk.results("run", "instance status")), expected);
}

#[test]
fn a_maze_a_plan_and_a_scenario_can_be_pipes() {
    let desk = Desk::new();
    desk.write("maze", "101\n101\n101\n")
        .write("a.map", "height 1\nwidth 3\nmap\n...\n");
    let cases = [
        ("g count <(sleep 1.2; cat maze)", "2\n"),
        ("cat maze | g count /dev/stdin", "2\n"),
        (
            "printf '1 2\\n2 2\\n' | g count <(cat maze) --start -",
            "2\n1\n",
        ),
        (
            "mkfifo a.scen other.scen; echo '0 a.map 3 1 0 0 2 0 2' > a.scen & g count a.map",
            "2\n",
        ),
        (
            "g sweep --plan <(echo 'mazes = \"maze\"') --solver bfs --dry-run",
            "maze: route with 4 moves, 1 start: bfs\n",
        ),
    ];
    for (line, printed) in cases {
        let output = capped(&desk, line);
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            printed,
            "{line}: {output:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_pipe_that_says_nothing_holds_up_no_command() {
    let desk = Desk::new();
    capped(&desk, "mkfifo idle idle.scen");
    for line in ["g count idle", "g count idle.scen", "g sweep --plan idle"] {
        assert_refused(&desk, line, "nothing writes to");
    }

    // With this end open, the pipe has a writer for as long as the test likes.
    let _writer = File::options()
        .read(true)
        .write(true)
        .open(desk.path("idle"))
        .unwrap();
    assert_refused(
        &desk,
        "g sweep --mazes idle --timeout 100ms",
        "raise --timeout",
    );
    for line in ["count idle", "sweep --mazes idle", "sweep --plan idle"] {
        let mut child = desk.spawn(line);
        let files = format!("/proc/{}/fd", child.id());
        let is_the_pipe = |file: std::fs::DirEntry| {
            file.path()
                .read_link()
                .is_ok_and(|target| target.ends_with("idle"))
        };
        wait_until(|| {
            std::fs::read_dir(&files)
                .unwrap()
                .flatten()
                .any(is_the_pipe)
        });
        signal(&child, Signal::TERM);
        assert_eq!(child.wait().unwrap().code(), Some(130), "{line}");
    }
}

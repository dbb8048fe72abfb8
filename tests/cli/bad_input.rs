mod remedies;

use std::process::{Command, Stdio};

use crate::harness::{BINARY, Desk, assert_has, distinct};

#[test]
fn a_mistake_gets_one_line_that_names_it() {
    let desk = Desk::new();
    desk.write("ragged", "101\n10\n101\n")
        .write("maze", "101\n101\n")
        .write("empty/.hidden", "");
    let cases = [
        (2, "count 4x5 --start 5,1", "5,1 is off the 4x5 grid"),
        (2, "count 4x5 --start 0,0", "from 1"),
        (2, "count 0x5", "each side must be at least 1"),
        (2, "sweep --board 0x5", "--board: 0x5 has no squares"),
        (2, "sweep --board 100000x100000", "at most 20000"),
        (2, "sweep --board 4x5 --start any", "--start any is for"),
        (2, "sweep --board 4x5 --question routes", "needs a goal"),
        (2, "sweep --solver fast", "no solver named \"fast\""),
        (2, "sweep --threads 0", "1 or more"),
        (2, "sweep --memory 8", "a number and a unit"),
        (2, "sweep --shard 0/4", "from 1"),
        (2, "sweep --resume", "--out"),
        (2, "sweep --program 'a=./gone'", "./gone is missing"),
        (
            2,
            "sweep --program 'a=echo {rowz}'",
            "{rowz} is not a placeholder",
        ),
        (2, "solve maze --image out.jpg", ".png or .svg"),
        (1, "count maze --start 1,1", "1,1 is on a wall"),
        (1, "solve ragged", "ragged: line 2: this row has 2 cells"),
        (1, "sweep --mazes empty", "holds no maze files"),
        (1, "sweep --mazes gone", "cannot open gone"),
        (1, "report", "no run in ./results"),
        (1, "report empty", "no journal"),
    ];
    for (status, line, cause) in cases {
        let said = desk.exits(status, line).err;
        assert_has(&said, cause);
        assert_eq!(said.lines().count(), 1, "{said}");
    }
    assert!(!desk.path("results").exists());
}

#[test]
#[cfg(unix)]
fn bad_files_are_error_rows_and_the_sweep_goes_on() {
    use std::os::unix::fs::symlink;

    let desk = Desk::new();
    desk.write("m/good", "101\n101\n101\n")
        .write("m/binary", [0, 200, 0, 0, 7])
        .write("m/lost.scen", "0 lost.map 1 1 0 0 0 0 0\n");
    desk.write("m/README.md", "words")
        .write("m/solver.py", "pass")
        .write("m/.hidden", "words");
    symlink(".", desk.path("m/loop")).unwrap();
    symlink("gone", desk.path("m/dangling")).unwrap();
    desk.exits(1, "sweep --mazes m --samples 1 --out run");
    let expected = [
        "m/binary error",
        "m/dangling error",
        "m/good ok",
        "m/loop error",
        "m/lost.scen error",
    ];
    assert_eq!(distinct(desk.results("run", "instance status")), expected);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_is_an_error_row() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::new();
    desk.write("m/good", "101\n101\n");
    std::fs::write(
        desk.path("m").join(std::ffi::OsStr::from_bytes(b"caf\xe9")),
        "101\n101\n",
    )
    .unwrap();
    assert_has(&desk.exits(1, "sweep --mazes m --out run").err, "not UTF-8");
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_after_which_the_sweep_resumes() {
    let desk = Desk::new();
    let script = r#"ulimit -f 8; exec "$0" sweep --board 4x5 --out run"#;
    let output = Command::new("sh")
        .args(["-c", script, BINARY])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        "cannot write run/journal",
    );
    assert_has(
        &desk.run("sweep --resume --out run"),
        "All answers agreed (60 checked)",
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    for line in ["count 4x5", "sweep --board 3x3 --dry-run", "man"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk
            .command(line)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("rror"),
            "{line}: {output:?}"
        );
    }
}

#[test]
fn a_bad_row_of_an_array_has_its_line_with_any_line_ends() {
    let desk = Desk::new();
    for end in ["\n", "\r\n", "\r"] {
        let rows = ["[[1, 0, 1],", "[1, 0, 1],", "[1, 0],", "[1, 0, 1]]"];
        desk.write("maze.txt", rows.join(end));
        assert_has(&desk.exits(1, "count maze.txt").err, "line 3");
    }
}

#[test]
fn a_damaged_scenario_is_not_blamed_on_a_map_with_a_shorter_name() {
    let desk = Desk::new();
    desk.write("arena.map", "type octile\nheight 1\nwidth 3\nmap\n...\n")
        .write("arena2.map.scen", "version 1\nnonsense\n");
    desk.run("sweep --mazes arena.map --start 1,1 --goal 1,3 --solver astar --samples 1 --out run");
    assert_eq!(desk.results("run", "instance status"), ["arena.map ok"]);
}

#[test]
fn an_export_with_two_goals_is_told_to_name_just_one() {
    let desk = Desk::new();
    desk.write("maze", "#S###\n#...#\n#G#G#\n");
    let export = "export maze --stdin '{goal_row} {goal_col}' --out tests";
    let said = desk.exits(2, &format!("{export} --goal 3,2 --goal 3,4"));
    assert_has(&said.err, "name just one with --goal");
    desk.run(&format!("{export} --goal 3,4"));
    assert_eq!(desk.read("tests/1.out"), "4\n");
}

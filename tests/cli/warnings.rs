//! A setting that nothing uses is refused if it would change the question, and else gets a warning.

use crate::harness::{Desk, assert_has, distinct};

const MAP: &str = "type octile\nheight 3\nwidth 3\nmap\n...\n.T.\n...\n";

fn desk_with_mazes() -> Desk {
    let desk = Desk::new();
    desk.write("maze", "101\n101\n101\n")
        .write("drawing", "+--+--+\n|S   G|\n+--+--+\n");
    desk.write("open", "000\n000\n");
    desk.write("a.map", MAP)
        .write("a.scen", "0 a.map 3 3 0 0 2 2 4\n");
    desk
}

#[test]
fn a_setting_without_effect_is_named_on_stderr_and_in_the_note() {
    let cases = [
        ("--board 3x3 --zero-based", "--zero-based has no effect"),
        (
            "--board 3x3 --program-timeout 1s",
            "--program-timeout has no effect",
        ),
        ("--board 3x3 --block 9", "--block has no effect"),
        (
            "--board 3x3 --solver none,frontier",
            "--solver none has no effect",
        ),
        (
            "--mazes maze --program 'p=echo {w} 2'",
            "{w} is not a placeholder",
        ),
        (
            "--mazes maze --program 'p=echo 2' --program-stdin 'p={maze}'",
            "{maze} is not a placeholder",
        ),
        ("--resume", "--resume found no run in run"),
    ];
    for (flags, warning) in cases {
        let desk = desk_with_mazes();
        let said = desk
            .exits(0, &format!("sweep {flags} --samples 1 --out run"))
            .err;
        assert_eq!(said.matches(warning).count(), 1, "{flags}: {said}");
        for note in desk.results("run", "note") {
            assert_has(&note, warning);
        }
    }
}

#[test]
fn a_setting_that_no_unit_can_use_is_refused_before_anything_is_written() {
    let desk = desk_with_mazes();
    desk.write("edges", "a b\nb c\n");
    for (flags, said) in [
        (
            "--board 3..5 --question tours --goal 3,3",
            "--question full-routes",
        ),
        ("--board 3x3 --goal 3,3", "--question routes"),
        ("--board 3x3 --wall 1", "leave out --wall"),
        (
            "--board 3x3 --question tours --start 1,1 --undirected",
            "--start any",
        ),
        ("--mazes drawing --wall 1", "lines between cells"),
        ("--mazes open --wall 7", "names no symbol"),
        ("--mazes maze --by-length", "--question routes"),
        ("--mazes maze --start-mark Z", "leave out --start-mark"),
        ("--mazes maze --queries 3", "leave out --queries"),
        ("--graphs edges --moves king", "leave out --moves"),
        ("--graphs edges --costs numbers", "leave out --costs"),
    ] {
        assert_has(
            &desk.exits(2, &format!("sweep {flags} --out run")).err,
            said,
        );
        assert!(!desk.path("run").exists(), "{flags}");
    }
}

#[test]
fn a_scenario_that_a_flag_sets_aside_gets_only_a_note() {
    for (flags, note) in [
        ("--costs T=1", "lengths are set aside, as --costs"),
        ("--moves 4", "lengths are set aside, as --moves"),
        ("--goal 1,3", "lengths are set aside, as --goal"),
        ("--start 1,1 --goal 3,3", "set aside, as --start"),
    ] {
        let desk = desk_with_mazes();
        assert_eq!(desk.exits(0, &format!("count a.map {flags}")).err, "");
        desk.run(&format!(
            "sweep --mazes a.map {flags} --solver auto --samples 1 --out run"
        ));
        assert_has(&desk.results("run", "note")[0], note);
    }
}

#[test]
fn a_scenario_for_another_size_of_map_is_refused() {
    let desk = desk_with_mazes();
    desk.write("a.scen", "0 a.map 9 9 0 0 2 2 4\n");
    assert_has(&desk.exits(1, "count a.map").err, "made for a map of 9x9");
}

#[test]
fn every_command_names_its_idle_flags() {
    let desk = desk_with_mazes();
    desk.write("plan.toml", "boards = '3x3'\nout = 'elsewhere'\n");
    let cases = [
        ("count 3x3 --threads 1,2", "only the most of --threads"),
        ("count maze --threads 2", "--threads has no effect on bfs"),
        (
            "count 3x3 --edge-order --solver bitboard",
            "--solver has no effect",
        ),
        ("count maze --edge-order", "give --question routes"),
        ("generate --walls 10 --out made", "--walls has no effect"),
        (
            "slurm --plan plan.toml --shards 1 --out job",
            "`out` and `shard` have no effect",
        ),
        (
            "sweep --mazes maze --solver bfs --threads 1,2 --samples 1",
            "--threads had no effect",
        ),
        (
            "sweep --mazes maze --symmetry --samples 1",
            "--symmetry had no effect",
        ),
    ];
    for (line, warning) in cases {
        assert_has(&desk.exits(0, line).err, warning);
    }
}

#[test]
#[cfg(unix)]
fn settings_that_take_effect_get_no_warning() {
    let desk = desk_with_mazes();
    let lines = [
        "count 3x3 --question routes --goal 2,2 --start 0,0 --zero-based --threads 2",
        "sweep --board 3x3 --mazes maze --wall 1 --block 4 --dry-run",
        "count 4x4 --moves 4 --question cycles --start any --undirected",
        "count 3x3 --question tours,routes --start 1,1 --goal 3,3",
        "count open --wall 1 --cell 1 --start 1,1 --goal 2,3",
        "sweep --mazes a.map --moves 8 --wall T --dry-run",
        "sweep --board 3x3 --program 'p=sh -c \"echo ${HOME} {row} a{2}\"' --dry-run",
    ];
    for line in lines {
        let said = desk.exits(0, line).err;
        assert!(!said.contains("warning"), "{line}: {said}");
    }
}

#[test]
fn known_answers_hold_as_long_as_the_problem_is_the_same() {
    // Each known answer is wrong, so that a run shows whether it was checked.
    let board = "[[board]]\nsize = '3x3'\nknown = 7\n";
    let maze = "[[maze]]\npath = 'maze'\nknown = 7\n";
    let cases = [
        (board, "--moves knight", None),
        (board, "--question round-trips,tours", None),
        (board, "--moves king", Some("--moves")),
        (board, "--question tours", Some("--question")),
        (maze, "--moves 4 --question route --wall 1 --goal 3,2", None),
        (board, "--start 1,2", None),
        (maze, "--start 1,2", None),
        (maze, "--start 2,2 --goal 3,2", Some("--start")),
        (maze, "--goal 2,2", Some("--goal")),
        (maze, "--wall 0 --start 1,1 --goal 3,1", Some("--wall")),
        ("[[maze]]\npath = 'a.map'\nknown = 7\n", "", None),
    ];
    for (plan, flags, changed) in cases {
        let desk = desk_with_mazes();
        desk.write("plan.toml", plan);
        let status = i32::from(changed.is_none());
        let said = desk
            .exits(
                status,
                &format!("sweep --plan plan.toml {flags} --samples 1 --out run"),
            )
            .err;
        let notes = desk.results("run", "note").concat();
        match changed {
            Some(flag) => assert_has(&said, &format!("set aside, as {flag} changes")),
            None => assert!(
                notes.contains("known answer is 7") && !said.contains("set aside"),
                "{flags}"
            ),
        }
        desk.exits(status, "sweep --out run --resume");
        assert_eq!(desk.results("run", "note").concat(), notes, "{flags}");
    }
}

#[test]
fn a_known_answer_for_a_start_that_is_not_asked_is_refused() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        "[[board]]\nsize = '3x3'\nstart = '1,1'\nknown = { '1,2' = 4 }\n",
    );
    assert_has(
        &desk.exits(2, "sweep --plan plan.toml --dry-run").err,
        r#"`start = ["1,1", "1,2"]`"#,
    );
}

#[test]
fn a_bare_resume_gives_no_session_the_settings_of_another() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --samples 1 --out run");
    desk.run("sweep --board 2x2 --moves king --samples 1 --out run --resume");
    desk.run("sweep --out run --resume");
    assert_eq!(
        distinct(desk.results("run", "instance moves")),
        ["2x2 king", "3x3 knight"]
    );
}

#[test]
fn what_can_give_no_right_answer_is_refused() {
    let desk = desk_with_mazes();
    desk.write("b.map", MAP)
        .write("b.scen", "0 b.map 3 3 1 1 2 2 4\n");
    let cases = [
        (2, "sweep --solver none,none", "leaves nothing to run"),
        (2, "count 3x3 --solver none", "takes one --solver"),
        (
            2,
            "count 3..5 --question cycles,tours --start any --b-file",
            "one --question",
        ),
        (
            2,
            "count 3..5 --moves 8 --question route --start 1,1 --goal 3,3 --b-file",
            "whole numbers",
        ),
        (
            1,
            "count b.map --question routes --edge-order",
            "1 of its queries cannot be asked",
        ),
        (
            2,
            "count 4x5 --start 4,0 --zero-based",
            "the start 4,0 is off the 4x5 grid (squares are ROW,COL, from 0)",
        ),
        (
            1,
            "count maze --goal 0,0 --zero-based",
            "the goal 0,0 is on a wall (squares are ROW,COL, from 0)",
        ),
    ];
    for (status, line, cause) in cases {
        assert_has(&desk.exits(status, line).err, cause);
    }
}

#[test]
fn a_bare_resume_knows_the_programs_of_every_sweep() {
    let desk = Desk::new();
    desk.run("sweep --board 1x1 --program 'p=echo 0' --solver p --samples 1 --out run");
    desk.run("sweep --board 2x2 --samples 1 --out run --resume");
    desk.run("sweep --out run --resume");
    assert!(
        desk.results("run", "instance solver")
            .contains(&"1x1 p".into())
    );
}

#[test]
fn only_a_sweep_offers_symmetry() {
    let desk = Desk::new();
    for command in ["sweep", "count", "list", "solve", "export"] {
        let help = desk.run(&format!("{command} --help"));
        assert_eq!(help.contains("--symmetry"), command == "sweep", "{command}");
    }
}

//! One run never mixes the answers of two versions of a program.

use crate::harness::{Desk, assert_has};

const SWEEP: &str = "sweep --mazes mazes --solver bfs --samples 1 --program 'p=sh main.sh {file}' --program-answer p=letters";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("mazes/1-shut", "S#.\n##.\n..G\n")
        .write("mazes/2-open", "S..\n.#.\n#.G\n")
        .write("main.sh", "grep -q '##' \"$1\" && echo -1 || . ./module")
        .write("module", "echo RRDD");
    desk
}

#[test]
fn resuming_refuses_a_program_whose_module_has_changed() {
    let desk = desk();
    desk.run(&format!("{SWEEP} --out run"));
    let [journal, rows] = ["run/journal", "run/results.csv"].map(|file| desk.read(file));
    for (module, difference) in [
        ("echo RLRRDD", "it gave 4, and now gives 6"),
        ("echo DRRD", "now its route goes through the wall at 2,2"),
        (
            "exit 3",
            "it gave 4, and now fails: it exited with status 3",
        ),
    ] {
        let said = desk
            .write("module", module)
            .exits(2, "sweep --resume --out run")
            .err;
        assert_has(&said, "the program p has changed, or a file that it loads");
        assert_has(&said, difference);
        assert_eq!(desk.read("run/journal"), journal);
    }
    desk.write("module", "echo R R D D")
        .run("sweep --resume --out run");
    assert_eq!(desk.read("run/results.csv"), rows);
}

#[test]
#[cfg(target_os = "linux")]
fn resuming_refuses_a_submission_that_now_builds() {
    let desk = desk();
    desk.write("class/ann.sh", "echo 4")
        .write("header", "exit 1");
    let sweep = "sweep --mazes mazes --solver bfs --samples 1 --programs class --programs-files *.sh \
        --programs-build 'sh header' --programs-run 'sh {source}' --out run";
    desk.exits(1, sweep);
    let said = desk
        .write("header", "")
        .exits(2, "sweep --resume --out run")
        .err;
    assert_has(&said, "it failed, and now gives 4");
}

#[test]
fn a_program_that_never_answers_the_same_twice_does_not_prevent_resuming() {
    let desk = desk();
    desk.write("main.sh", "echo >> calls; wc -l < calls");
    desk.exits(
        1,
        "sweep --mazes mazes --solver bfs --samples 1 --program 'p=sh main.sh {file}' --out run",
    );
    desk.exits(1, "sweep --resume --out run");
}

#[test]
fn merging_refuses_shards_whose_programs_differ() {
    let desk = desk();
    desk.run(&format!("{SWEEP} --shard 1/2 --out one"));
    desk.run(&format!("{SWEEP} --shard 2/2 --out two"));
    desk.run("merge one two --out whole");
    desk.write("main.sh", desk.read("main.sh") + "\n# edited");
    desk.run(&format!("{SWEEP} --shard 2/2 --out edited"));
    let said = desk.exits(2, "merge one edited --out mixed").err;
    assert_has(&said, "the program p differs between one and edited");
    assert!(!desk.path("mixed").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn every_file_in_a_students_folder_is_part_of_the_program() {
    let desk = desk();
    let sweep = "sweep --mazes mazes --solver none --samples 1 --programs class --programs-files */main.sh --programs-run 'sh {source}'";
    desk.write("class/ann/main.sh", "echo 4")
        .write("class/ann/helper.sh", "");
    desk.run(&format!("{sweep} --shard 1/2 --out one"));
    desk.write("class/ann/helper.sh", "# edited")
        .run(&format!("{sweep} --shard 2/2 --out two"));
    for call in ["merge one two --out mixed", "sweep --resume --out one"] {
        assert_has(
            &desk.exits(2, call).err,
            "ann/main (or another in its folder)",
        );
    }
}

//! `--spill`: counts that are larger than memory, and what becomes of their files.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

use crate::harness::{BINARY, Desk, assert_has, native, wait_until};

/// The cycles through every square, by forks.
const COUNT: &str = "count 6x7 --memory 3M --spill layers";
/// The same by a backward pass.
const RECOUNT: &str = "count 6x7 --solver frontier-recount --memory 3M --spill layers";
/// A total by halves, and their join.
const TOTAL: &str = "count 6x8 --question cycles --start any --memory 3M --spill layers";
const OTHER_COUNT: &str = "count 11x11 --moves 4 --question routes --start 1,1 --goal last,last";
/// OEIS A007764.
const OTHER_ANSWER: &str = "1568758030464750013214100\n";

fn answer_in_memory(desk: &Desk) -> String {
    desk.run("count 6x7")
}

fn files(desk: &Desk) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(desk.path("layers"))
        .into_iter()
        .flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect()
}

fn checkpoint_path(desk: &Desk) -> Option<PathBuf> {
    files(desk)
        .into_iter()
        .find(|file| file.ends_with("checkpoint"))
}

/// The last checkpoint, after its checksum, or null.
fn checkpoint(desk: &Desk) -> Value {
    let bytes = checkpoint_path(desk).and_then(|path| fs::read(path).ok());
    let json = bytes.as_ref().and_then(|bytes| bytes.get(8..));
    json.and_then(|json| serde_json::from_slice(json).ok())
        .unwrap_or_default()
}

fn phases_done(desk: &Desk) -> u64 {
    let state = &checkpoint(desk)["state"];
    state["advanced"].as_u64().unwrap_or(0) + state["rewound"].as_u64().unwrap_or(0)
}

/// Starts `line`, and kills it as soon as `is_time`. Returns false if the count ended first.
fn kill_when(desk: &Desk, line: &str, is_time: impl Fn() -> bool) -> bool {
    let mut child = desk.spawn(line);
    while !is_time() {
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success());
            return false;
        }
    }
    child.kill().unwrap();
    !child.wait().unwrap().success()
}

fn stop_halfway(desk: &Desk) {
    assert!(kill_when(desk, COUNT, || phases_done(desk) >= 5));
}

/// Stops `line` at each of its checkpoints, and starts it again. It must still give the answer that it
/// gives in memory. Returns the checkpoints that it went on from.
fn stop_again_and_again(line: &str) -> Vec<Value> {
    let desk = Desk::on_disk();
    let mut stops: Vec<Value> = Vec::new();
    loop {
        let is_time = || {
            let now = checkpoint(&desk);
            !now.is_null() && stops.last() != Some(&now)
        };
        let mut child = desk
            .command(line)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        while child.try_wait().unwrap().is_none() {
            if is_time() {
                match stops.len() % 3 {
                    #[cfg(unix)]
                    2 => crate::harness::signal(&child, rustix::process::Signal::INT),
                    _ => child.kill().unwrap(),
                }
                break;
            }
        }
        let output = child.wait_with_output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(!err.contains("damaged"), "{err}");
        if output.status.success() {
            let in_memory = desk.run(line.split(" --memory").next().unwrap());
            assert_eq!(
                (String::from_utf8(output.stdout).unwrap(), err),
                (in_memory, String::new())
            );
            assert_eq!(files(&desk), [] as [PathBuf; 0]);
            return stops;
        }
        stops.push(checkpoint(&desk));
        assert!(stops.len() < 500, "{err}");
    }
}

/// Whether the checkpoint lies within a phase, with some of the input deleted and the next layer unfinished.
fn is_within_a_phase(checkpoint: &Value) -> bool {
    checkpoint["unfinished"]["output"]
        .as_array()
        .is_some_and(|parts| !parts.is_empty())
}

fn is_within_the_join(checkpoint: &Value) -> bool {
    checkpoint["unfinished"]["counts"]["joined"]
        .as_str()
        .is_some_and(|joined| joined != "0")
}

/// Runs `line` with the C function `definition` in place of the system's.
#[cfg(target_os = "linux")]
fn run_with_function(desk: &Desk, definition: &str, line: &str) -> std::process::Output {
    desk.write("shim.c", format!("#include <errno.h>\n{definition}\n"));
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o", "shim.so", "shim.c"]);
    assert!(
        compiler
            .current_dir(desk.path(""))
            .status()
            .unwrap()
            .success()
    );
    desk.command(line)
        .env("LD_PRELOAD", desk.path("shim.so"))
        .output()
        .unwrap()
}

#[test]
fn a_count_that_lacks_memory_names_the_flag_and_the_disk() {
    let desk = Desk::on_disk();
    let said = desk.exits(1, "count 8x8 --question closed-tours --memory 100M");
    assert_has(&said.err, "add --spill DIR, which takes about");
}

#[test]
fn a_total_that_is_killed_anywhere_gives_the_same_answer() {
    let stops = stop_again_and_again(TOTAL);
    assert!(stops.iter().filter(|stop| is_within_a_phase(stop)).count() >= 2);
    assert!(stops.iter().any(is_within_the_join));
}

#[test]
fn forks_that_are_killed_anywhere_give_the_same_answers() {
    let stops = stop_again_and_again(COUNT);
    assert!(stops.iter().any(is_within_a_phase));
    assert!(stops.iter().any(|stop| stop["state"]["fork"].is_object()));
}

#[test]
fn a_backward_pass_that_is_killed_anywhere_gives_the_same_answers() {
    let stops = stop_again_and_again(RECOUNT);
    assert!(stops.iter().any(is_within_a_phase));
    assert!(
        stops
            .iter()
            .any(|stop| stop["state"]["rewound"].as_u64() > Some(0))
    );
}

#[test]
fn input_is_deleted_as_it_is_used_up() {
    let desk = Desk::on_disk();
    let has_lost_a_part = || {
        let now = checkpoint(&desk);
        let Some(first_left) = now["state"]["layer"][0]["number"]
            .as_u64()
            .filter(|_| is_within_a_phase(&now))
        else {
            return false;
        };
        let used_up = format!("{}.part", first_left - 1);
        !files(&desk).iter().any(|file| file.ends_with(&used_up)) && checkpoint(&desk) == now
    };
    assert!(kill_when(&desk, TOTAL, has_lost_a_part));
}

#[test]
fn a_count_that_fails_names_its_files_and_a_later_one_removes_them() {
    let desk = Desk::on_disk();
    let said = desk.exits(1, &TOTAL.replace("3M", "600K"));
    assert_has(&said.err, "raise --memory");
    assert_has(&said.err, &native("of files stay in layers/gridsweep-"));
    assert_eq!(
        desk.run(&TOTAL.replace("3M", "1G")),
        desk.run("count 6x8 --question cycles --start any")
    );
    assert_eq!(files(&desk), [] as [PathBuf; 0]);
}

#[test]
fn a_recount_keeps_to_the_method_of_its_files_when_it_has_more_room() {
    let desk = Desk::on_disk();
    let recount = format!("{TOTAL} --solver frontier-recount");
    let said = desk.exits(1, &recount.replace("3M", "400K"));
    assert_has(&said.err, "of files stay in");
    desk.run(&recount.replace("3M", "1G"));
    assert_eq!(files(&desk), [] as [PathBuf; 0]);
}

#[test]
fn a_checkpoint_of_another_release_is_named_and_left_alone() {
    let desk = Desk::on_disk();
    let old = native("layers/gridsweep-8c1f0a7b52d3e694-1");
    desk.write(&format!("{old}/checkpoint"), "12345678{}");
    let said = desk.exits(0, COUNT);
    assert_eq!(said.out, answer_in_memory(&desk));
    assert_has(
        &said.err,
        &format!("{old} has a checkpoint of another release"),
    );
    assert_eq!(files(&desk).len(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_system_without_locks_can_be_used() {
    let desk = Desk::on_disk();
    let flock = "int flock(int file, int how) { errno = ENOSYS; return -1; }";
    let output = run_with_function(&desk, flock, COUNT);
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        answer_in_memory(&desk)
    );
    assert_has(&String::from_utf8_lossy(&output.stderr), "has no locks");
}

/// A network file system may accept every write, and report a full disk only when the file is synced or closed.
#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_is_found_full_late_loses_no_layer() {
    let desk = Desk::on_disk();
    stop_halfway(&desk);
    let before = checkpoint(&desk);
    let fdatasync = "int fdatasync(int file) { errno = ENOSPC; return -1; }";
    let output = run_with_function(&desk, fdatasync, COUNT);
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        "make room, and run the same command again",
    );
    assert_eq!(checkpoint(&desk), before);
    assert_eq!(desk.run(COUNT), answer_in_memory(&desk));
}

#[test]
#[cfg(target_os = "linux")]
fn files_in_memory_count_as_memory() {
    let folder = tempfile::tempdir_in("/dev/shm").unwrap();
    let line = TOTAL.replace("layers", folder.path().to_str().unwrap());
    assert_has(
        &Desk::on_disk().exits(1, &line).err,
        "keeps its files in memory",
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_count_goes_on_from_its_last_layer() {
    let desk = Desk::on_disk();
    stop_halfway(&desk);
    let done = phases_done(&desk);
    assert!(kill_when(&desk, COUNT, || phases_done(&desk) != done));
    assert!(phases_done(&desk) > done);
    assert_eq!(desk.run(COUNT), answer_in_memory(&desk));
}

#[test]
fn a_damaged_file_is_never_counted() {
    let desk = Desk::on_disk();
    let expected = answer_in_memory(&desk);
    for kind in ["part", "checkpoint"] {
        for is_cut_short in [false, true] {
            stop_halfway(&desk);
            for file in files(&desk)
                .iter()
                .filter(|file| file.to_str().unwrap().ends_with(kind))
            {
                let mut bytes = fs::read(file).unwrap();
                let middle = bytes.len() / 2;
                if is_cut_short {
                    bytes.truncate(middle);
                } else if let Some(byte) = bytes.get_mut(middle) {
                    *byte ^= 1;
                }
                fs::write(file, bytes).unwrap();
            }
            let said = desk.exits(0, COUNT);
            assert_eq!(said.out, expected);
            assert_has(&said.err, "is damaged or is of another count");
        }
    }
}

#[test]
fn the_files_of_another_problem_are_never_counted() {
    let (desk, other) = (Desk::on_disk(), Desk::on_disk());
    stop_halfway(&desk);
    let mut child = other.spawn("count 6x8 --memory 3M --spill layers");
    wait_until(|| phases_done(&other) >= 2);
    child.kill().unwrap();
    child.wait().unwrap();
    let folder = checkpoint_path(&desk).unwrap().with_file_name("");
    for file in files(&other) {
        fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();
    }

    let said = desk.exits(0, COUNT);
    assert_eq!(said.out, answer_in_memory(&desk));
    assert_has(&said.err, "is damaged or is of another count");
}

#[test]
fn counts_share_a_folder_and_remove_only_their_own_files() {
    let desk = Desk::on_disk();
    desk.write("layers/notes.txt", "mine")
        .write("layers/0.counts", "mine too");
    let start =
        |line: &str| -> Child { desk.command(line).stdout(Stdio::piped()).spawn().unwrap() };
    let children = [
        COUNT,
        COUNT,
        &format!("{OTHER_COUNT} --memory 1M --spill layers"),
    ]
    .map(start);
    let answers =
        children.map(|child| String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap());

    let expected = answer_in_memory(&desk);
    assert_eq!(answers, [expected.as_str(), &expected, OTHER_ANSWER]);
    assert_eq!(fs::read_dir(desk.path("layers")).unwrap().count(), 2);
    assert_eq!(desk.read("layers/0.counts"), "mine too");
}

#[test]
#[cfg(unix)]
fn a_count_goes_on_after_the_disk_was_full() {
    let desk = Desk::on_disk();
    let output = Command::new("sh")
        .args([
            "-c",
            &format!("ulimit -f 200 && exec \"$0\" {COUNT}"),
            BINARY,
        ])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        "make room, and run the same command again",
    );
    assert!(phases_done(&desk) > 0);
    assert_eq!(desk.run(COUNT), answer_in_memory(&desk));
}

#[test]
fn too_little_disk_is_refused_before_the_work() {
    let desk = Desk::on_disk();
    let said = desk.exits(
        1,
        "count 10x10 --question cycles --start any --memory 1T --spill layers",
    );
    assert_has(&said.err, "of disk, and layers has");
    assert_eq!(files(&desk), [] as [PathBuf; 0]);
}

#[test]
fn a_plan_can_spill() {
    let desk = Desk::on_disk();
    let plan = "boards = '7x7'\nquestion = 'tours'\nstart = 'any'\nsolver = 'frontier'\nsamples = 1\nmemory = '8M'\n";
    desk.write("lacking.toml", plan)
        .write("plans/spilling.toml", format!("{plan}spill = 'layers'"));
    desk.run("sweep --plan lacking.toml --out lacking");
    assert_eq!(desk.results("lacking", "status"), ["memory"]);
    assert_has(&desk.results("lacking", "note")[0], "--spill");

    desk.run("sweep --plan plans/spilling.toml --out spilled");
    assert_eq!(desk.results("spilled", "status count"), ["ok 165575218320"]);
    assert_eq!(fs::read_dir(desk.path("plans/layers")).unwrap().count(), 0);
}

#[test]
fn a_spill_that_cannot_apply_is_named() {
    let desk = Desk::on_disk();
    desk.write("file", "");
    assert_has(
        &desk.exits(2, "count 4x5 --spill file").err,
        "is not a folder",
    );
    for line in [
        "count 4x5 --solver backtrack",
        "list 3x4",
        "count 5x5 --question route --goal 5,5",
    ] {
        assert_has(
            &desk.exits(0, &format!("{line} --spill layers")).err,
            "--spill has no effect",
        );
    }
}

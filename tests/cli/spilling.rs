//! `--spill`: counts that are larger than memory, and what becomes of their files.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use rustix::process::Signal;

use crate::harness::{BINARY, Desk, assert_has, signal, wait_until};

/// Both passes of this count go through the disk.
const COUNT: &str = "count 6x7 --memory 6M --spill layers";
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

/// The state that the last checkpoint holds, after its checksum.
fn checkpoint(desk: &Desk) -> Option<serde_json::Value> {
    let bytes = fs::read(checkpoint_path(desk)?).ok()?;
    serde_json::from_slice(bytes.get(8..)?).ok()
}

fn phases_done(desk: &Desk) -> u64 {
    checkpoint(desk).map_or(0, |state| {
        state["advanced"].as_u64().unwrap() + state["rewound"].as_u64().unwrap()
    })
}

/// Whether some counts are on disk that belong to a later layer than the checkpoint's.
fn has_unfinished_layer(desk: &Desk) -> bool {
    let Some(state) = checkpoint(desk) else {
        return false;
    };
    let last = state["layer"]["number"].as_u64().unwrap();
    files(desk).iter().any(|file| {
        let number = file
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .strip_suffix(".counts");
        number.is_some_and(|number| number.parse::<u64>().unwrap() > last)
            && fs::metadata(file).is_ok_and(|file| file.len() > 0)
    })
}

/// Starts the count, and sends it `sent` as soon as `is_time`. Returns false if the count ended first.
fn stop_when(desk: &Desk, sent: Signal, is_time: impl Fn() -> bool) -> bool {
    let mut child = desk.spawn(COUNT);
    while !is_time() {
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success());
            return false;
        }
    }
    signal(&child, sent);
    !child.wait().unwrap().success()
}

fn stop_halfway(desk: &Desk) {
    assert!(stop_when(desk, Signal::KILL, || phases_done(desk) >= 3));
}

#[test]
fn a_count_that_lacks_memory_names_the_flag_and_the_disk() {
    let desk = Desk::new();
    let said = desk.exits(1, "count 8x8 --question closed-tours --memory 100M");
    assert_has(&said.err, "add --spill DIR, which takes about");
}

#[test]
fn a_count_that_is_killed_anywhere_gives_the_same_answer() {
    let desk = Desk::new();
    let expected = answer_in_memory(&desk);
    let (mut kills_in_mid_write, mut kills_in_backward_pass) = (0, 0);
    for phases in 1.. {
        let sent = if phases % 3 == 0 {
            Signal::INT
        } else {
            Signal::KILL
        };
        let is_time =
            || phases_done(&desk) >= phases && (phases % 2 == 0 || has_unfinished_layer(&desk));
        if !stop_when(&desk, sent, is_time) {
            break;
        }
        kills_in_mid_write += u32::from(has_unfinished_layer(&desk));
        kills_in_backward_pass +=
            u32::from(checkpoint(&desk).is_some_and(|state| state["rewound"] != 0));

        let said = desk.exits(0, COUNT);
        assert_eq!(
            (said.out.as_str(), said.err.as_str()),
            (expected.as_str(), ""),
            "after {phases} phases"
        );
        assert_eq!(files(&desk), [] as [PathBuf; 0]);
    }
    assert!(
        kills_in_mid_write >= 2 && kills_in_backward_pass >= 1,
        "{kills_in_mid_write} {kills_in_backward_pass}"
    );
}

#[test]
fn a_count_goes_on_from_its_last_layer() {
    let desk = Desk::new();
    stop_halfway(&desk);
    let done = phases_done(&desk);
    assert!(stop_when(&desk, Signal::KILL, || phases_done(&desk) != done));
    assert!(phases_done(&desk) > done);
    assert_eq!(desk.run(COUNT), answer_in_memory(&desk));
}

#[test]
fn a_damaged_file_is_never_counted() {
    let desk = Desk::new();
    let expected = answer_in_memory(&desk);
    for kind in ["counts", "index", "checkpoint"] {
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
    let (desk, other) = (Desk::new(), Desk::new());
    stop_halfway(&desk);
    let mut child = other.spawn("count 6x8 --memory 8M --spill layers");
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
    let desk = Desk::new();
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
fn a_count_goes_on_after_the_disk_was_full() {
    let desk = Desk::new();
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
    let desk = Desk::new();
    let said = desk.exits(
        1,
        "count 10x10 --question closed-tours --memory 1T --spill layers",
    );
    assert_has(&said.err, "of disk, and layers has");
    assert_eq!(files(&desk), [] as [PathBuf; 0]);
}

#[test]
fn a_plan_can_spill() {
    let desk = Desk::new();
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
    let desk = Desk::new();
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

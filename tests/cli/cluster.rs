use std::process::Command;

use crate::desk::{Desk, assert_has};

pub const PLAN: &str =
    "samples = 1\nthreads = 1\nblock = 7\nboards = '3..4x4..5'\nbundled = true\n";

fn shards(desk: &Desk) {
    desk.write("plan.toml", PLAN)
        .run("sweep --plan plan.toml --out local");
    (1..=3).for_each(|shard| {
        _ = desk.run(&format!(
            "sweep --plan plan.toml --shard {shard}/3 --out s{shard}"
        ))
    });
}

#[test]
fn merged_shards_equal_a_local_run() {
    let desk = Desk::new();
    shards(&desk);
    assert_has(
        &desk.exits(0, "merge s3 s1 s2 s1 --out whole").err,
        "repeats shard 1/3",
    );
    assert_eq!(desk.answers("whole"), desk.answers("local"));
    assert!(
        desk.csv("whole/samples.csv")
            .iter()
            .all(|sample| !sample["host"].is_empty())
    );
}

#[test]
fn merge_names_what_is_missing_and_refuses_strangers() {
    let desk = Desk::new();
    shards(&desk);
    let journal = desk.read("s2/journal");
    let said = desk
        .write("s2/journal", &journal[..journal.len() / 2])
        .exits(1, "merge s1 s2 --out part")
        .err;
    assert_has(&said, "shard 2/3 is unfinished");
    assert_has(&said, "shard 3/3 is missing");
    desk.run("sweep --board 3x3 --shard 2/3 --out stranger");
    assert_has(
        &desk.exits(2, "merge s1 stranger --out mixed").err,
        "different plans",
    );
}

#[test]
fn the_slurm_scripts_follow_the_allocation() {
    let desk = Desk::new();
    desk.write("my plan.toml", "boards = '3..4'\nsamples = 1\n")
        .run("slurm --plan 'my plan.toml' --shards 2 --out 'my job' -- --time=5 --array=2");
    assert_has(
        &desk.read("my job/submit.sh"),
        "--parsable '--time=5' --dependency=\"afterany:",
    );
    for task in ["1", "2"] {
        let allocation = [
            ("SLURM_ARRAY_TASK_ID", task),
            ("SLURM_CPUS_PER_TASK", "3"),
            ("SLURM_MEM_PER_CPU", "100"),
        ];
        assert!(
            Command::new("bash")
                .arg(desk.path("my job/sweep.sbatch"))
                .envs(allocation)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    assert!(
        Command::new("bash")
            .arg(desk.path("my job/merge.sbatch"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(
        desk.results("my job/merged", "threads check"),
        ["3 agreed"; 75]
    );
    assert_has(&desk.read("my job/merged/run.json"), r#""memory": "240M""#);
}

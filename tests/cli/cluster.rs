use std::process::{Command, Output};

use crate::harness::{Desk, assert_has};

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
fn merge_names_what_is_missing_and_refuses_other_plans() {
    let desk = Desk::new();
    shards(&desk);
    let journal = desk.read("s2/journal");
    let said = desk
        .write("s2/journal", &journal[..journal.len() / 2])
        .exits(1, "merge s1 s2 --out part")
        .err;
    assert_has(&said, "shard 2/3 is unfinished");
    assert_has(&said, "shard 3/3 is missing");
    desk.run("sweep --board 3x3 --shard 2/3 --out other");
    assert_has(
        &desk.exits(2, "merge s1 other --out mixed").err,
        "different plans",
    );
}

#[test]
#[cfg(unix)]
fn the_slurm_scripts_follow_the_allocation() {
    let desk = Desk::new();
    desk.write("my plan.toml", "boards = '3..4'\nsamples = 1\n")
        .run("slurm --plan 'my plan.toml' --shards 2 --out 'my job' -- --time=5 --array=2");
    for task in ["1", "2"] {
        let allocation = [
            ("SLURM_ARRAY_TASK_ID", task),
            ("SLURM_CPUS_PER_TASK", "3"),
            ("SLURM_MEM_PER_CPU", "100"),
            // As inherited from the job that submitted it.
            ("SLURM_MEM_PER_NODE", "64000"),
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

#[test]
#[cfg(unix)]
fn a_plan_keeps_its_own_memory_limit_under_slurm() {
    let desk = Desk::new();
    desk.write("plan.toml", "boards = '3x3'\nsamples = 1\nmemory = '70M'\n");
    desk.run("slurm --plan plan.toml --shards 1 --out job");
    let allocation = [("SLURM_ARRAY_TASK_ID", "1"), ("SLURM_MEM_PER_NODE", "4000")];
    let task = Command::new("bash")
        .arg(desk.path("job/sweep.sbatch"))
        .envs(allocation)
        .output();
    assert!(task.unwrap().status.success());
    assert_has(&desk.read("job/shard-1/run.json"), r#""memory": "70M""#);
}

/// Runs `job/submit.sh` with the scripts in `bin` in place of Slurm's commands.
fn submit(desk: &Desk) -> Output {
    let path = format!(
        "{}:{}",
        desk.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let mut script = Command::new("bash");
    script
        .arg(desk.path("job/submit.sh"))
        .env("PATH", path)
        .env("SLURM_MEM_PER_NODE", "64000");
    script.output().unwrap()
}

#[test]
#[cfg(unix)]
fn the_merge_is_a_small_job_on_the_cluster_of_the_array() {
    let desk = Desk::new();
    desk.script(
        "bin/sbatch",
        r#"echo "$* $SLURM_MEM_PER_NODE" >> calls; echo '7;north'"#,
    );
    let options = "--time=5 -c 16 --mem 32G --array=2 -p short --exclusive --mem-per-cpu=1G";
    desk.write("plan.toml", PLAN).run(&format!(
        "slurm --plan plan.toml --shards 2 --out job -- {options}"
    ));
    assert_has(
        &String::from_utf8(submit(&desk).stdout).unwrap(),
        "the array as job 7 on north",
    );
    let array = format!("--parsable {options} sweep.sbatch ");
    let merge =
        "--parsable --time=5 -p short --dependency=afterany:7 --clusters=north merge.sbatch ";
    assert_eq!(
        Vec::from_iter(desk.read("job/calls").lines()),
        [&array, merge]
    );
}

#[test]
#[cfg(unix)]
fn an_array_past_the_limit_is_named() {
    let desk = Desk::new();
    desk.write("plan.toml", PLAN).script("bin/sbatch", "exit 1");
    desk.script("bin/scontrol", "echo 'MaxArraySize            = 500'");
    let said = desk
        .exits(0, "slurm --plan plan.toml --shards 1001 --out job")
        .err;
    assert_has(&said, "MaxArraySize, which is 1001");
    assert_has(
        &String::from_utf8(submit(&desk).stderr).unwrap(),
        "MaxArraySize is 500",
    );
}

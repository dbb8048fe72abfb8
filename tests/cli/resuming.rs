mod settings;

use std::{
    process::{Command, Stdio},
    thread,
    time::Duration,
};

#[cfg(unix)]
use rustix::process::Signal;

#[cfg(unix)]
use crate::harness::signal;
use crate::harness::{
    BINARY, Desk, EVERY_RECORD, FIXTURE, OPTIONAL_KEYS, RELEASE_0_2, assert_has, distinct, pick,
    wait_until,
};

#[test]
fn fifty_kills_lose_no_row_and_repeat_none() {
    let (desk, mut rng) = (Desk::new(), fastrand::Rng::with_seed(1));
    let sweep = "sweep --board 3..4x3..5 --question round-trips,tours --samples 3 --timeout 0";
    desk.run(&format!("{sweep} --out calm"));
    let mut kills_in_mid_run = 0;
    // A run that gets to its end is checked, and the kills go on in a new one.
    for run in (1..=500).map(|number| format!("stormy-{number}")) {
        let resume = format!("{sweep} --out {run} --resume");
        let journal = || desk.read(&format!("{run}/journal"));
        let samples = || journal().matches(r#"{"sample""#).count();
        let is_finished = || journal().contains(r#" "finished""#);
        while kills_in_mid_run < 50 && !is_finished() {
            let before = samples();
            let mut child = desk.spawn(&resume);
            wait_until(|| samples() > before || is_finished());
            thread::sleep(Duration::from_micros(rng.u64(..3_000)));
            child.kill().unwrap();
            child.wait().unwrap();
            kills_in_mid_run += usize::from(!is_finished());
        }
        desk.run(&resume);
        assert_eq!(desk.answers(&run), desk.answers("calm"));
        assert_eq!(
            distinct(pick(&desk.csv(&format!("{run}/summary.csv")), "samples")),
            ["3"]
        );
        if kills_in_mid_run == 50 {
            return;
        }
    }
    panic!("only {kills_in_mid_run} kills came between a new sample and the end of the run");
}

#[test]
fn a_journal_that_is_torn_anywhere_resumes() {
    let desk = Desk::new();
    desk.run("sweep --board 3x4 --samples 2 --symmetry --out whole");
    let journal = desk.read("whole/journal");
    for length in (0..journal.len()).step_by(journal.len() / 25) {
        desk.write("torn/journal", &journal[..length])
            .run("sweep --board 3x4 --samples 2 --symmetry --out torn --resume");
        assert_eq!(desk.answers("torn"), desk.answers("whole"));
    }
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_valid_files_and_a_second_sweep_is_kept_out() {
    for interrupt in [Signal::INT, Signal::TERM, Signal::HUP] {
        let desk = Desk::new();
        let mut sweep =
            desk.spawn("sweep --board 3x3 --board 8x8 --solver backtrack --timeout 0 --out run");
        wait_until(|| desk.read("run/journal").contains(r#""instance":"8x8""#));
        assert_has(
            &desk.exits(2, "sweep --out run --resume").err,
            "another sweep is writing",
        );
        signal(&sweep, interrupt);
        assert_eq!(sweep.wait().unwrap().code(), Some(130));
        assert_eq!(desk.results("run", "instance status"), ["3x3 ok"; 9]);
        assert_has(&desk.read("run/report.html"), "unfinished");
    }
}

#[test]
#[cfg(unix)]
fn a_table_can_be_extended_and_higher_limits_retry() {
    let desk = Desk::new();
    desk.script("slow", "echo >> calls; sleep 0.2; echo 4");
    let sweep = "sweep --board 3x3 --start 1,1 --samples 1 --program p=./slow --out run --resume";
    desk.exits(
        1,
        &format!("{sweep} --solver bitboard --program-timeout 20ms"),
    );
    let first = desk.results("run", "solver status time_s");
    assert_eq!(first[1], "p timeout ");
    desk.run(&format!("{sweep} --solver bitboard,frontier"));
    let calls = desk.read("calls");
    desk.run("sweep --board 4x4 --start 1,1 --solver frontier --out run --resume");
    desk.run(
        sweep
            .replace("--samples 1", "--samples 1 --solver none")
            .as_str(),
    );
    assert_eq!(
        desk.results("run", "instance solver status"),
        [
            "3x3 bitboard ok",
            "3x3 p ok",
            "3x3 frontier ok",
            "4x4 frontier ok"
        ]
    );
    assert_eq!(
        (
            &desk.results("run", "solver status time_s")[0],
            desk.read("calls")
        ),
        // The one new call checks that the program is still the same.
        (&first[0], calls + "\n")
    );
}

#[test]
#[cfg(unix)]
fn a_change_that_makes_old_rows_untrue_is_refused() {
    let desk = Desk::new();
    let sweep = "sweep --mazes maze --program p=./p --samples 1 --out run --resume";
    desk.write("maze", "101\n101\n101\n")
        .script("p", "echo 2")
        .run(sweep);
    assert_has(
        &desk.exits(2, &format!("{sweep} --symmetry")).err,
        "--symmetry has changed",
    );
    assert_has(
        &desk.exits(2, &format!("{sweep} --goal 1,2")).err,
        "starts or goal of maze",
    );
    assert_has(
        &desk.script("p", "echo 3").exits(2, sweep).err,
        "the program p",
    );
    desk.script("p", "echo 2")
        .run(&sweep.replace("--mazes maze", "--mazes ./maze"));
    assert_eq!(distinct(desk.results("run", "instance")), ["maze"]);
    assert_has(
        &desk
            .write("maze", "101\n101\n101\n101\n")
            .exits(2, sweep)
            .err,
        "grid, starts or goal of maze",
    );
}

/// A file as format 1 had it: without the columns that have been added at its end.
fn as_released(desk: &Desk, name: &str) -> String {
    let text = desk.read(name);
    let added = match name.rsplit('/').next() {
        Some("results.csv") => {
            ",query,bucket,optimal,wrap,lengths,by_length,vertices,edges,undirected,costs,cost_rule,start_vertex,distinct,via"
        }
        Some("summary.csv") => {
            ",wrap,lengths,by_length,query_s,vertices,edges,undirected,costs,cost_rule,distinct,via"
        }
        Some("samples.csv") => {
            ",wrap,lengths,by_length,vertices,edges,undirected,costs,cost_rule,distinct,via"
        }
        _ => return text,
    };
    assert!(text.lines().next().unwrap().ends_with(added));
    let parts = added.split(',').count();
    let without_added = |line: &str| line.rsplitn(parts, ',').last().unwrap().to_string() + "\n";
    text.lines().map(without_added).collect()
}

#[test]
fn a_run_of_format_1_opens_whole_and_resumes() {
    let desk = Desk::new();
    let fixture = |name: &str| std::fs::read_to_string(format!("{FIXTURE}/{name}")).unwrap();
    desk.exits(1, &format!("merge '{FIXTURE}' --out copy"));
    for name in ["results.csv", "summary.csv", "samples.csv"] {
        assert_eq!(as_released(&desk, &format!("copy/{name}")), fixture(name));
    }
    // Its units are still known by their keys, so nothing is run again.
    desk.write("run/journal", fixture("journal")).exits(
        1,
        "sweep --board 3x4 --solver bitboard --threads 1 --out run --resume",
    );
    assert_eq!(
        as_released(&desk, "run/results.csv"),
        fixture("results.csv")
    );
}

#[test]
fn every_record_of_format_1_is_written_as_it_was_read() {
    let desk = Desk::new();
    desk.exits(1, &format!("merge '{EVERY_RECORD}' --out copy"));
    for name in [
        "journal",
        "run.json",
        "results.csv",
        "summary.csv",
        "samples.csv",
    ] {
        let released = std::fs::read_to_string(format!("{EVERY_RECORD}/{name}")).unwrap();
        assert_eq!(
            as_released(&desk, &format!("copy/{name}")),
            released,
            "{name}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_run_with_the_optional_keys_of_format_1_opens_whole_and_resumes() {
    let desk = Desk::new();
    let released = |name: &str| std::fs::read_to_string(format!("{OPTIONAL_KEYS}/{name}")).unwrap();
    desk.run(&format!("merge '{OPTIONAL_KEYS}/run' --out copy"));
    for name in [
        "results.csv",
        "summary.csv",
        "samples.csv",
        "metrics.csv",
        "lengths.csv",
    ] {
        assert_extends(
            &desk.read(&format!("copy/{name}")),
            &released(&format!("run/{name}")),
        );
    }
    assert_eq!(desk.read("copy/run.json"), released("run/run.json"));

    // Neither its plan file nor its own plan finds anything to run again.
    for name in ["plan.toml", "maze.txt", "run/journal"] {
        desk.write(name, released(name));
    }
    std::fs::copy(format!("{OPTIONAL_KEYS}/mine"), desk.path("mine")).unwrap();
    for plan in ["--plan plan.toml", ""] {
        desk.run(&format!("sweep {plan} --out run --resume"));
        assert_extends(&desk.read("run/samples.csv"), &released("run/samples.csv"));
    }
    let sessions: serde_json::Value = serde_json::from_str(&desk.read("run/run.json")).unwrap();
    for key in ["plan", "plan_id"] {
        assert_eq!(sessions["sessions"][1][key], sessions["sessions"][0][key]);
    }
}

#[test]
fn the_runs_of_release_0_2_open_whole() {
    let desk = Desk::new();
    for (run, status) in [("run", 0), ("class-run", 1)] {
        desk.exits(status, &format!("merge '{RELEASE_0_2}/{run}' --out {run}"));
        for name in ["results.csv", "summary.csv", "samples.csv"] {
            let released = std::fs::read_to_string(format!("{RELEASE_0_2}/{run}/{name}")).unwrap();
            assert_extends(&desk.read(&format!("{run}/{name}")), &released);
        }
    }
}

/// Fails unless each line of a CSV file is that of the released file, or that with more columns at its end.
#[track_caller]
fn assert_extends(csv: &str, released: &str) {
    assert_eq!(csv.lines().count(), released.lines().count());
    for (line, released) in csv.lines().zip(released.lines()) {
        let is_extended = line.starts_with(&format!("{released},"));
        assert!(line == released || is_extended, "{line}\n{released}");
    }
}

#[test]
fn a_plan_keeps_the_identity_that_format_1_gave_it() {
    let desk = Desk::new();
    desk.run("sweep --board 2x3 --moves 4 --question tours --solver bitboard --symmetry --out run");
    let released = std::fs::read_to_string(format!("{EVERY_RECORD}/run.json")).unwrap();
    let session = |json: &str, index: usize| {
        serde_json::from_str::<serde_json::Value>(json).unwrap()["sessions"][index].take()
    };
    assert_eq!(
        session(&desk.read("run/run.json"), 0)["plan_id"],
        session(&released, 1)["plan_id"]
    );
}

#[test]
#[cfg(unix)]
fn a_resume_runs_only_what_is_missing() {
    let desk = Desk::new();
    desk.script("p", r#"echo "$1" >> calls; test "$1" != 2 && echo 0"#);
    let sweep =
        "sweep --board 1x3 --solver none --samples 1 --program 'p=./p {col}' --out run --resume";
    desk.exits(1, sweep);
    assert_eq!(desk.read("calls"), "1\n3\n2\n");

    // The answers are there and the end is not. An error is a result, so it is not asked again.
    let journal = desk.read("run/journal");
    let lines: Vec<&str> = journal.split_inclusive('\n').collect();
    let kept = lines
        .iter()
        .position(|line| line.contains(r#"{"answers""#))
        .unwrap();
    desk.write("run/journal", lines[..=kept].concat())
        .write("calls", "")
        .exits(1, sweep);
    desk.exits(1, &format!("{sweep} --timeout 1h --memory 100G"));
    // Each resume asks only the first query again, to see that the program is the same.
    assert_eq!(desk.read("calls"), "1\n1\n");
    assert_eq!(
        desk.results("run", "start_col status"),
        ["1 ok", "2 error", "3 ok"]
    );
}

#[test]
fn more_memory_retries_and_more_samples_are_added_to_the_old() {
    let desk = Desk::new();
    let sweep = "sweep --board 4x4 --start 1,1 --solver frontier --threads 1 --out run --resume";
    desk.run(&format!("{sweep} --samples 2 --memory 1K"));
    assert_eq!(desk.results("run", "status"), ["memory"]);
    desk.run(&format!("{sweep} --samples 2 --memory 1G"));
    let first = pick(&desk.csv("run/samples.csv"), "sample time_s");
    desk.run(&format!("{sweep} --samples 5 --memory 1G"));
    let all = pick(&desk.csv("run/samples.csv"), "sample time_s");
    assert_eq!((first.len(), all.len(), &all[..2]), (2, 5, &first[..]));
    assert_eq!(desk.results("run", "status"), ["ok"]);
}

#[test]
#[cfg(unix)]
fn a_bare_resume_takes_up_the_plans_of_all_sessions() {
    let desk = Desk::new();
    desk.script("slow", "sleep 0.2; echo 4");
    let flags = "--start 1,1 --samples 1 --solver frontier --program p=./slow --program-timeout 20ms --out run --resume";
    desk.exits(1, &format!("sweep --board 3x3 {flags}"));
    desk.exits(1, &format!("sweep --board 2x2 {flags}"));
    desk.exits(1, "sweep --out run --resume --program-timeout 0");
    assert_eq!(distinct(desk.results("run", "status")), ["ok"]);
}

#[test]
fn a_copy_of_a_maze_gets_its_own_rows() {
    let desk = Desk::new();
    for name in ["m/b", "m/a"] {
        desk.write(name, "101\n101\n101\n")
            .run("sweep --mazes m --solver bfs --samples 1 --out run --resume");
    }
    assert_eq!(desk.results("run", "instance"), ["m/b", "m/a"]);
}

#[test]
fn a_resume_forgets_no_known_answer_and_no_standing_error() {
    let desk = Desk::new();
    let plan = "samples = 1\n[[board]]\nsize = '3x3'\nknown = 7\n[[maze]]\npath = 'm'\nstart = '1,1'\n[[maze]]\npath = 'm'\n";
    desk.write("plan.toml", plan)
        .write("m", "101\n101\n101\n")
        .exits(1, "sweep --plan plan.toml --out run");
    let before = desk.answers("run");
    assert_eq!(
        distinct(desk.results("run", "instance status check")),
        ["3x3 ok wrong", "m error unchecked", "m ok agreed"]
    );
    desk.exits(1, "sweep --out run --resume");
    desk.exits(1, "sweep --board 3x3 --out run --resume");
    assert_eq!(desk.answers("run"), before);
}

#[test]
#[cfg(unix)]
fn under_nohup_a_hangup_is_still_ignored() {
    let desk = Desk::new();
    desk.script(
        "p",
        "touch asked; until test -e hung-up; do sleep 0.01; done; echo 4",
    );
    let sweep =
        "sweep --board 3x3 --start 1,1 --samples 1 --program p=./p --program-timeout 0 --out run";
    let mut nohup = Command::new("nohup");
    nohup
        .arg(BINARY)
        .args(sweep.split(' '))
        .current_dir(desk.path(""));
    let mut sweep = nohup
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| desk.path("asked").exists());
    signal(&sweep, Signal::HUP);
    desk.write("hung-up", "");
    assert_eq!(sweep.wait().unwrap().code(), Some(0));
}

#[test]
#[cfg(unix)]
fn a_folder_is_the_same_however_its_path_is_spelt() {
    let desk = Desk::new();
    desk.write("m/a", "101\n101\n101\n")
        .write("m/b", "101\n101\n101\n")
        .write("m/bad", "101\n10\n101\n");
    std::os::unix::fs::symlink("m", desk.path("link")).unwrap();
    let sweep = |mazes: &str| format!("sweep --solver bfs --samples 1 --out run --resume {mazes}");
    let absolute = format!("--mazes '{}'", desk.path("m").display());
    for mazes in ["--mazes m", &absolute, "", "--mazes link m/../m/a", ""] {
        desk.exits(1, &sweep(mazes));
        assert_eq!(
            desk.results("run", "instance length"),
            ["m/a 2", "m/b 2", "m/bad "],
            "{mazes}"
        );
    }

    // The copy that is left must not pass for the edited file under a new name.
    desk.write("m/a", "101\n100\n110\n");
    for mazes in ["--mazes ./m", &absolute, "--mazes link/a"] {
        assert_has(
            &desk.exits(2, &sweep(mazes)).err,
            "goal of m/a have changed",
        );
    }
}

#[test]
fn answers_that_the_journal_lost_are_found_again() {
    let desk = Desk::new();
    desk.run("sweep --board 3x4 --samples 1 --threads 1 --out run");
    let whole = desk.answers("run");
    let journal = desk.read("run/journal");
    let answers = journal
        .lines()
        .find(|line| line.contains(r#"{"answers""#))
        .unwrap();
    desk.write("run/journal", journal.replace(&format!("{answers}\n"), ""));

    assert_has(&desk.run("report run"), "The run is unfinished");
    assert_has(
        &desk.exits(1, "merge run --out merged").err,
        "is unfinished",
    );
    desk.run("sweep --out run --resume");
    assert_eq!(desk.answers("run"), whole);
    assert_eq!(pick(&desk.csv("run/summary.csv"), "samples"), ["1"; 3]);
}

#[test]
fn the_text_for_no_route_is_part_of_what_makes_a_run() {
    let desk = Desk::new();
    desk.write("m/a", "101\n111\n101\n")
        .write("m/b", "101\n101\n111\n101\n");
    let sweep = "sweep --mazes m --solver bfs --program 'p=echo NO' --samples 1";
    desk.run(&format!("{sweep} --no-route NO --out run"));
    for again in [sweep, "sweep"] {
        let said = desk
            .exits(2, &format!("{again} --no-route NONE --out run --resume"))
            .err;
        assert_has(&said, "--no-route of the program p has changed");
    }
    // A session without the program does not make the run forget its text.
    desk.run(
        "sweep --board 2x2 --question route --start 1,1 --goal 2,2 --samples 1 --out run --resume",
    );
    desk.run("sweep --out run --resume");

    desk.run(&format!("{sweep} --no-route NO --shard 1/2 --out one"));
    desk.exits(1, &format!("{sweep} --no-route NONE --shard 2/2 --out two"));
    assert_has(
        &desk.exits(2, "merge one two --out whole").err,
        "--no-route of the program p differs",
    );
}

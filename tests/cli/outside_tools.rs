//! What only another tool can show.

use std::process::Command;

use regex::Regex;

use crate::{
    cluster::PLAN,
    harness::{Desk, FIXTURE, assert_has, wait_until},
    reports::hostile_run,
};

/// Runs a tool that must succeed, and gives what it printed on both streams.
fn tool(desk: &Desk, line: &str) -> String {
    let words = shlex::split(line).unwrap();
    let output = Command::new(&words[0])
        .args(&words[1..])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{line}\n{said}");
    said
}

/// The page as the browser built it. It fails on any message in the console, or any request that the page made.
fn browse(desk: &Desk, page: &str) -> String {
    let sandbox = if rustix::process::getuid().is_root() {
        "--no-sandbox"
    } else {
        ""
    };
    let quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let logs =
        "--enable-logging=stderr --log-net-log=net.json '--host-resolver-rules=MAP * ~NOTFOUND'";
    let said = tool(
        desk,
        &format!(
            "chromium --headless {sandbox} {quiet} {logs} --user-data-dir=profile --dump-dom 'file://{}'",
            desk.path(page).display()
        ),
    );
    assert!(!said.contains(":CONSOLE"), "{said}");
    let log: serde_json::Value = serde_json::from_str(&desk.read("net.json")).unwrap();
    let events = log["events"].as_array().expect("the browser wrote no log");
    // The browser's own requests have no initiator, and a file's have an opaque one.
    let initiators = events
        .iter()
        .filter_map(|event| event["params"]["initiator"].as_str());
    for initiator in initiators {
        assert!(
            !initiator.starts_with("null") && !initiator.starts_with("file"),
            "the page made a request"
        );
    }
    said
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_opens_cleanly_with_the_right_counts() {
    let desk = Desk::new();
    desk.run("sweep --threads 1,2 --out run");
    let page = browse(&desk, "run/report.html");
    // The chart of the ranking comes first.
    let first_map = page.split("<figure>").nth(2).unwrap();
    let counts: Vec<&str> = Regex::new(r"(?s)data-square.*?<text[^>]*>\s*(\d+)")
        .unwrap()
        .captures_iter(first_map)
        .map(|found| found.extract::<1>().1[0])
        .collect();
    assert_eq!(
        counts.join(" "),
        desk.run("count 4x5").trim().replace('\n', " ")
    );
    assert_has(
        &browse(&hostile_run(), "run/report.html"),
        "<h3>&lt;script&gt;</h3>",
    );
}

#[test]
#[ignore = "needs Chromium"]
#[should_panic(expected = "CONSOLE")]
fn the_browser_check_notices_a_faulty_page() {
    let desk = Desk::new();
    browse(
        desk.write("page.html", "<script>missing()</script>"),
        "page.html",
    );
}

#[test]
#[ignore = "needs Chromium"]
#[should_panic(expected = "the page made a request")]
fn the_browser_check_notices_a_request() {
    // The browser is told to resolve no name, so nothing is sent.
    browse(
        Desk::new().write("page.html", "<img src='http://localhost/picture.png'>"),
        "page.html",
    );
}

#[test]
#[ignore = "needs pdflatex"]
fn the_latex_compiles() {
    let desk = hostile_run();
    desk.run("sweep --board 5x40 --board 5x200 --question closed-tours --solver auto --samples 1 --out wide");
    for run in ["run", "wide", FIXTURE] {
        desk.write(
            "tables.tex",
            desk.run(&format!("report '{run}' --format latex")),
        );
        assert_has(
            &tool(
                &desk,
                "pdflatex -halt-on-error -interaction=nonstopmode tables.tex",
            ),
            "Output written",
        );
    }
}

#[test]
#[ignore = "needs rsvg-convert"]
fn every_figure_becomes_a_pdf() {
    let desk = hostile_run();
    desk.run("generate --size 61 --out large");
    desk.run("sweep --mazes large --start all --solver bfs --samples 1 --out pictures");
    // A report removes the figures of an earlier one, so each has a folder of its own.
    for (folder, run) in ["run", "pictures", FIXTURE].iter().enumerate() {
        desk.run(&format!(
            "report '{run}' --figures figures/{folder} --with-mazes"
        ));
    }
    assert_has(
        &tool(&desk, "sh -c 'cat figures/1/distances-*-answers.svg'"),
        "xlink:href=\"data:image/png",
    );
    tool(
        &desk,
        "sh -ec 'for figure in figures/*/*.svg; do rsvg-convert -f pdf -o out.pdf $figure; done'",
    );
}

#[test]
#[ignore = "needs pandas"]
fn pandas_reads_the_results_without_options() {
    let desk = hostile_run();
    let said = tool(
        &desk,
        r#"python3 -c "import pandas; t = pandas.read_csv('run/results.csv'); print(t.shape, t.time_s.dtype)""#,
    );
    assert_eq!(said, "(56, 32) float64\n");
}

#[test]
#[ignore = "needs Slurm and ShellCheck: see .ci/with-slurm"]
fn a_cancelled_slurm_task_resumes_and_merges() {
    let desk = Desk::new();
    // While `hold` exists, the one task that has 3x4 from 1,1 waits there, so it is surely cancelled in mid-work.
    let wait = r#"while test -e hold && test "$1" = 3x4@1,1; do echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" > held; sleep 0.1; done"#;
    desk.script("a folder/gate", &format!("{wait}; echo 0"));
    let program =
        "[[program]]\nname = 'gate'\ncommand = './gate {rows}x{cols}@{row},{col}'\ntimeout = 0\n";
    desk.write(
        "a folder/plan.toml",
        format!("timeout = 0\n{PLAN}{program}"),
    );
    desk.exits(1, "sweep --plan 'a folder/plan.toml' --out local");

    let submit = "slurm --plan 'a folder/plan.toml' --shards 4 --out 'a folder/the job' --submit -- --time=10";
    let queue_is_empty = || tool(&desk, "squeue --noheader").is_empty();
    desk.write("a folder/hold", "").run(submit);
    wait_until(|| desk.read("a folder/held").ends_with('\n'));
    tool(&desk, &format!("scancel {}", desk.read("a folder/held")));
    wait_until(queue_is_empty);
    std::fs::remove_file(desk.path("a folder/hold")).unwrap();
    assert_has(
        &desk.read("a folder/the job/logs/merge.log"),
        "is unfinished",
    );

    desk.run(submit);
    wait_until(queue_is_empty);
    assert_eq!(
        desk.answers("a folder/the job/merged"),
        desk.answers("local")
    );
    tool(
        &desk,
        "shellcheck 'a folder/the job/sweep.sbatch' 'a folder/the job/merge.sbatch' 'a folder/the job/submit.sh'",
    );
}

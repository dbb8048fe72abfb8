use crate::harness::{Desk, FIXTURE, assert_has};

pub const HOSTILE_NAMES: [&str; 7] = [
    "<script>",
    "=1+1",
    "a|b",
    "50%_&",
    "two\nlines",
    "\x1b[31mred",
    "[x]\\{y}^~#$迷",
];

/// A run in which each hostile name is a maze and a program.
#[cfg(target_os = "linux")]
pub fn hostile_run() -> Desk {
    let desk = Desk::new();
    let mut sweep =
        desk.command("sweep --samples 1 --solver bfs --programs programs --out run --mazes");
    for name in HOSTILE_NAMES {
        desk.write(name, "#S#\n#G#\n")
            .script(&format!("programs/{name}"), "echo '<b>&=|_ 2'");
        sweep.arg(name);
    }
    let output = sweep.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(!output.stdout.contains(&0x1b) && !output.stderr.contains(&0x1b));
    desk
}

#[test]
fn each_format_matches_its_snapshot() {
    // The charts have a snapshot of their own.
    let charts = regex::Regex::new(r"(?s)<svg.*?</svg>|base64,[^\x22]*").unwrap();
    let desk = Desk::new();
    for format in ["text", "markdown", "latex", "csv", "html"] {
        let report = desk.run(&format!("report '{FIXTURE}' --format {format}"));
        insta::assert_snapshot!(format, charts.replace_all(&report, "…"));
    }
}

#[test]
fn the_charts_match_their_snapshot() {
    let page = Desk::new().run(&format!("report '{FIXTURE}' --format html"));
    let charts = regex::Regex::new(r"(?s)<svg.*?</svg>").unwrap();
    let lines: Vec<String> = charts
        .find_iter(&page)
        .map(|chart| chart.as_str().replace('\n', ""))
        .collect();
    insta::assert_snapshot!("charts", lines.join("\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn names_stay_text() {
    let desk = hostile_run();
    let report = |format: &str| desk.run(&format!("report run --format {format}"));
    for format in ["text", "markdown", "latex", "csv", "html"] {
        assert!(
            !report(format).contains(['\x1b']) && !report(format).contains("two\nlines"),
            "{format}"
        );
    }
    assert!(
        !report("html").contains("<script")
            && !report("html").contains("<b>")
            && !report("markdown").contains('<')
    );
    assert_has(&report("markdown"), r"| a\|b |");
    assert_has(&report("latex"), r"50\%\_\&");
    desk.write("report.csv", report("csv"));
    for file in [
        "run/results.csv",
        "run/summary.csv",
        "run/samples.csv",
        "report.csv",
    ] {
        assert!(
            desk.csv(file)
                .iter()
                .flat_map(|row| row.values())
                .all(|cell| !cell.starts_with(['=', '+', '-', '@'])),
            "{file}"
        );
    }
    assert!(desk.results("run", "instance").contains(&"./=1+1".into()));
}

#[test]
fn a_large_run_is_summarised_and_says_so() {
    let desk = Desk::new();
    desk.run("generate --size 7 --count 400 --out m");
    let summary = desk.run("sweep --mazes m --samples 1 --out run");
    assert!(summary.lines().count() <= 45 && desk.read("run/report.html").len() < 1 << 20);
    assert_has(&summary, "Left out: 388 more rows");
    assert_has(&desk.read("run/report.html"), "Left out: 388 more mazes");
}

#[test]
fn a_damaged_or_newer_run_is_refused() {
    let desk = Desk::new();
    let journal = std::fs::read_to_string(format!("{FIXTURE}/journal")).unwrap();
    desk.write(
        "damaged/journal",
        journal.replacen("round-trips", "round-trap", 1),
    );
    assert_has(&desk.exits(1, "report damaged").err, "damaged at line");
    let json = r#"{"format":99}"#;
    desk.write(
        "newer/journal",
        format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())),
    );
    assert_has(&desk.exits(1, "report newer").err, "format 99");
}

#[test]
fn the_name_of_the_host_is_only_in_the_data() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --samples 1 --out run");
    desk.copy_journal("run", "named", |record| {
        if let Some(name) = record.pointer_mut("/session/machine/host") {
            *name = "private-laptop".into();
        }
    });
    desk.run("merge named --out derived");
    for file in ["run.json", "samples.csv"] {
        assert_has(&desk.read(&format!("derived/{file}")), "private-laptop");
    }
    for format in ["text", "markdown", "latex", "csv", "html", "json"] {
        assert!(
            !desk
                .run(&format!("report derived --format {format}"))
                .contains("private-laptop")
        );
    }
    assert!(!desk.run("compare run derived").contains("private-laptop"));
}

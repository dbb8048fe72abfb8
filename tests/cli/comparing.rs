use crate::desk::{Desk, assert_has};

/// Copies a run with every sample set to `seconds`, so that no test depends on the clock.
fn retime(desk: &Desk, from: &str, to: &str, seconds: f64, host: &str) {
    desk.copy_journal(from, to, |record| {
        if let Some(time) = record.pointer_mut("/sample/sample/time_s") {
            *time = seconds.into();
        }
        if let Some(name) = record.pointer_mut("/session/machine/host") {
            *name = host.into();
        }
    });
}

#[test]
fn only_a_sure_slow_down_fails() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --threads 1 --samples 5 --out run");
    for (name, seconds, host) in [
        ("old", 1.0, "a"),
        ("drifted", 1.12, "a"),
        ("slow", 1.3, "b"),
    ] {
        retime(&desk, "run", name, seconds, host);
    }
    assert_has(
        &desk.run("compare old drifted --fail-slower 10%"),
        "new over old: 1.12× (1.01 to 1.24)",
    );
    assert_has(
        &desk.exits(1, "compare old slow --fail-slower 10%").out,
        "over 10% slower: 3 timings",
    );
    assert_has(&desk.run("compare old slow"), "The machines differ");
}

#[test]
fn too_few_samples_do_not_pass_in_silence() {
    let desk = Desk::new();
    desk.run("sweep --board 3x3 --samples 1 --out run");
    assert_has(
        &desk.exits(1, "compare run run --fail-slower 10%").out,
        "too few samples",
    );
}

#[test]
fn changed_and_lost_answers_come_first() {
    let desk = Desk::new();
    let sweep = "sweep --board 3x3 --start 1,1 --solver none --samples 1";
    desk.run(&format!(
        "{sweep} --program 'a=echo 4' --program 'b=echo 4' --out old"
    ));
    desk.exits(
        1,
        &format!(
            "{sweep} --program 'a=echo 5' --program 'b=sleep 600' --program-timeout 1s --out new"
        ),
    );
    let said = desk.exits(1, "compare old new").out;
    assert!(said.starts_with("Changed and lost answers"), "{said}");
    assert_has(&said, "4 is now 5");
    assert_has(&said, "4 is now timeout");
}

#[test]
fn answers_are_compared_across_thread_counts() {
    let desk = Desk::new();
    let sweep = "sweep --board 3x3 --start 1,1 --solver none --samples 1";
    for (run, threads, answer) in [
        ("old", "1,2", "4"),
        ("same", "3", "4"),
        ("new", "1,3", "{threads}"),
    ] {
        let program = format!("--program 'a=echo {{threads}} {answer}' --threads {threads}");
        desk.command(&format!("{sweep} {program} --out {run}"))
            .output()
            .unwrap();
    }
    assert_has(&desk.run("compare old same"), "None of the answers");
    assert_has(&desk.exits(1, "compare same new").out, "4 is now 1");
    assert_has(&desk.exits(1, "compare old new").out, "4 is now 3");
}

//! A seed gives the same mazes and pairs in every release, so their checksums here must never change. Random walks
//! stay the same only within a release.

use crate::harness::{Desk, assert_has};

#[test]
fn a_seed_gives_the_mazes_that_it_always_gave() {
    for (kind, checksum) in [
        ("perfect", 0x02cc0d51),
        ("braided", 0x4c827d9a),
        ("rooms", 0xedede61a),
        ("obstacles", 0xcaf11258),
    ] {
        let desk = Desk::new();
        desk.run(&format!(
            "generate --kind {kind} --size 31x41 --seed 7 --out m"
        ));
        let maze = desk.read(&format!("m/{kind}-31x41-seed7.txt"));
        assert_eq!(crc32fast::hash(maze.as_bytes()), checksum, "{kind}");
    }
}

#[test]
fn a_seed_gives_the_pairs_that_it_always_gave() {
    let pairs = Desk::new().run("count 20x30 --pairs 3 --seed 7");
    assert_eq!(pairs, "5,14 19,25 9\n3,10 6,20 5\n2,26 5,20 3\n");
}

/// Too little memory may end in a refusal, but never in other walks.
#[test]
fn a_seed_gives_the_same_walks_at_any_memory() {
    let desk = Desk::new();
    for problem in [
        "4x5",
        "6x6 --question tours",
        "6x6 --question closed-tours",
        "9x9 --moves 4 --question routes --goal last,last",
        "9x9 --moves 4 --question shortest-routes --goal last,last",
    ] {
        let list = format!("list {problem} --random 20");
        let walks = desk.run(&format!("{list} --seed 7"));
        assert_eq!(walks.lines().count(), 20, "{problem}");
        assert_ne!(desk.run(&format!("{list} --seed 8")), walks, "{problem}");

        let mut accepted = 0;
        for limits in ["--memory 40M --threads 1", "--memory 2M", "--memory 300K"] {
            let mut command = desk.command(&format!("{list} --seed 7 {limits}"));
            let output = command.output().unwrap();
            if output.status.success() {
                assert_eq!(output.stdout, walks.as_bytes(), "{problem} {limits}");
                accepted += 1;
            } else {
                assert_has(&String::from_utf8_lossy(&output.stderr), "--memory");
            }
        }
        assert!(accepted > 0, "every limit was refused for {problem}");
    }
}

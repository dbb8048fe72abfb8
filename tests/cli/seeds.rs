//! A seed gives the same mazes, pairs and random walks in every release. The checksums here must never change.

use crate::desk::{Desk, assert_has};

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
fn a_seed_gives_the_walks_that_it_always_gave_at_any_memory() {
    let desk = Desk::new();
    for (problem, checksum) in [
        ("4x5", 0xb6ec5b29),
        ("6x6 --question tours", 0xc5283c35),
        ("6x6 --question closed-tours", 0x9abd7580),
        (
            "9x9 --moves 4 --question routes --goal last,last",
            0xd33db6c2,
        ),
        (
            "9x9 --moves 4 --question shortest-routes --goal last,last",
            0x1fe81859,
        ),
    ] {
        let list = format!("list {problem} --random 20 --seed 7");
        assert_eq!(
            crc32fast::hash(desk.run(&list).as_bytes()),
            checksum,
            "{problem}"
        );
        for limits in ["--memory 40M --threads 1", "--memory 2M", "--memory 300K"] {
            let output = desk.command(&format!("{list} {limits}")).output().unwrap();
            if output.status.success() {
                assert_eq!(
                    crc32fast::hash(&output.stdout),
                    checksum,
                    "{problem} {limits}"
                );
            } else {
                assert_has(&String::from_utf8_lossy(&output.stderr), "--memory");
            }
        }
    }
}

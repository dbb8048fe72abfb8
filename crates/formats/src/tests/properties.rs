//! What must hold for random files.

use gridsweep_solve::grid::Square;
use image::ImageFormat;
use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    samples::{DRAWING, MATRIX, PICTURE, maze},
    writers,
};
use crate::{Hints, Maze, Scenario, read};

/// A valid file with a few edits, each of which cuts up to two bytes and may put one in.
fn mutated() -> impl Strategy<Value = Vec<u8>> {
    let png = writers::image(&maze(MATRIX).grid, ImageFormat::Png);
    let texts = [
        MATRIX,
        PICTURE,
        DRAWING,
        "m = [[1,0],[0,1]]",
        "height 1\nwidth 2\nmap\n.@\n",
        "0 0 1 1 1 1\n",
        "┌─┬───┐\n│ ╵ ╶─┤\n└─────┘\n",
        " _ _ _\n|S|_  |\n|_ _ _|\n",
        "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0\n",
        "1,,1,1\n1,,,1\n1,1,,1\n",
        "P2 3 3 9 0 9 0 0 9 0 0 9 0",
        "0 a.map 2 1 0 0 1 0 1\n",
    ];
    let mut samples = Vec::from(texts.map(Vec::from));
    samples.push(png);
    let byte = prop_oneof![
        any::<u8>(),
        prop::sample::select(&b"0129 ,;\n\r\t+-|o#[]{}=\"/Sx"[..])
    ];
    let edit = (
        any::<prop::sample::Index>(),
        0..3_usize,
        prop::option::of(byte),
    );
    let edits = prop::collection::vec(edit, 0..8);
    (prop::sample::select(samples), edits).prop_map(|(mut sample, edits)| {
        for (place, cut, byte) in edits {
            let at = place.index(sample.len() + 1);
            sample.splice(at..(at + cut).min(sample.len()), byte);
        }
        sample
    })
}

/// A configuration that tries the same cases on every run.
fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The maze's default starts and goals, as far as it has any.
fn default_ends(maze: &Maze) -> Vec<Square> {
    let mut ends = maze.default_starts(&mut Vec::new()).unwrap_or_default();
    if let Ok(goal) = maze.default_goal(&ends, &mut Vec::new()) {
        ends.extend(goal.squares);
    }
    ends
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_bytes_give_a_grid_or_a_refusal(bytes in prop_oneof![mutated(), any::<Vec<u8>>()]) {
        let _ = Scenario::read(&bytes);
        match read(&bytes, &Hints::default()) {
            Ok(maze) => {
                for square in default_ends(&maze) {
                    prop_assert!(maze.grid.is_open(square));
                }
            }
            Err(refusal) => prop_assert!(!refusal.to_string().is_empty()),
        }
    }
}

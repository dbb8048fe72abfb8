//! What must hold for random files.

use image::ImageFormat;
use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    samples::{DRAWING, MATRIX, PICTURE, maze},
    writers,
};
use crate::{
    grid::{
        Size,
        generate::{Kind, generate},
    },
    input::{Hints, Scenario, read},
};

fn mutated() -> impl Strategy<Value = Vec<u8>> {
    let png = writers::image(&maze(MATRIX).grid, ImageFormat::Png);
    let texts = [
        MATRIX,
        PICTURE,
        DRAWING,
        "m = [[1,0],[0,1]]",
        "height 1\nwidth 2\nmap\n.@\n",
        "0 0 1 1 1 1\n",
        "0 a.map 2 1 0 0 1 0 1\n",
    ];
    let samples = prop::sample::select(Vec::from_iter(
        texts.map(Vec::from).into_iter().chain([png]),
    ));
    let bytes = prop_oneof![
        any::<u8>(),
        prop::sample::select(&b"0129 ,;\n\r\t+-|o#[]{}=\"/Sx"[..])
    ];
    (
        samples,
        prop::collection::vec(
            (
                any::<prop::sample::Index>(),
                0..3_usize,
                prop::option::of(bytes),
            ),
            0..8,
        ),
    )
        .prop_map(|(mut sample, edits)| {
            for (place, cut, byte) in edits {
                let at = place.index(sample.len() + 1);
                sample.splice(at..(at + cut).min(sample.len()), byte);
            }
            sample
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_a_grid_or_a_refusal(bytes in prop_oneof![mutated(), any::<Vec<u8>>()]) {
        let _ = Scenario::read(&bytes);
        match read(&bytes, &Hints::default()) {
            Ok(maze) => {
                let starts = maze.default_starts(&mut Vec::new()).unwrap_or_default();
                let goal = maze.default_goal(&starts, &mut Vec::new()).map_or(Vec::new(), |goal| goal.squares);
                prop_assert!(starts.iter().chain(&goal).all(|&square| maze.grid.is_open(square)));
            }
            Err(refusal) => prop_assert!(!refusal.to_string().is_empty()),
        }
    }

    #[test]
    fn generated_mazes_read_back_the_same(
        kind in prop::sample::select(&[Kind::Perfect, Kind::Braided, Kind::Rooms, Kind::Obstacles][..]),
        (rows, cols, seed) in (3..24_usize, 3..24_usize, any::<u64>()),
    ) {
        let grid = generate(kind, Size::new(rows, cols).unwrap(), seed, 0.3);
        let files = [writers::picture(&grid).into(), writers::matrix(&grid).into(), writers::image(&grid, ImageFormat::Png)];
        for file in files {
            prop_assert_eq!(&maze(file).grid, &grid);
        }
    }
}

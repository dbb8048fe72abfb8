//! A generated maze reads back the same from every format.

use gridsweep_solve::grid::{
    Grid, Size,
    generate::{Kind, generate},
};
use image::{ImageFormat, imageops::FilterType};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{
    painter::{PaintStyle, Treatment, save},
    samples::maze,
    writers,
};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

fn any_maze() -> impl Strategy<Value = Grid> {
    let kinds = select(&[Kind::Perfect, Kind::Braided, Kind::Rooms, Kind::Obstacles][..]);
    (kinds, 3..24_usize, 3..24_usize, any::<u64>()).prop_map(|(kind, rows, cols, seed)| {
        generate(kind, Size::new(rows, cols).unwrap(), seed, 0.3)
    })
}

/// A maze with a wall or a corridor in every second row and column.
fn lattice_maze() -> impl Strategy<Value = Grid> {
    let kinds = select(&[Kind::Perfect, Kind::Braided][..]);
    (kinds, 5..13_usize, 5..13_usize, any::<u64>()).prop_map(|(kind, rows, cols, seed)| {
        generate(
            kind,
            Size::new(2 * rows + 1, 2 * cols + 1).unwrap(),
            seed,
            0.3,
        )
    })
}

/// Blocks of one size, or walls at most half as wide as the corridors.
fn style() -> impl Strategy<Value = PaintStyle> {
    let widths = prop_oneof![
        (3..12_u32).prop_map(|block| (block, block)),
        (6..20_u32).prop_flat_map(|corridor| (Just(corridor), 1..=corridor / 2)),
    ];
    let margins = [(); 4].map(|()| prop_oneof![Just(0), 0..25_u32]);
    let light = [200..=255_u8, 200..=255, 200..=255];
    let dark = [0..130_u8, 0..110, 0..200];
    (widths, margins, light, dark).prop_map(
        |((corridor, wall), margins, floor_colour, wall_colour)| PaintStyle {
            corridor: [corridor; 2],
            wall: [wall; 2],
            margins,
            floor_colour,
            wall_colour,
        },
    )
}

fn treatment() -> impl Strategy<Value = Treatment> {
    let smooth = select(
        &[
            FilterType::Triangle,
            FilterType::CatmullRom,
            FilterType::Lanczos3,
        ][..],
    );
    prop_oneof![
        Just(Treatment::None),
        (0.8..1.8, smooth).prop_map(|(factor, filter)| Treatment::Resized(factor, filter)),
        (1.0..1.8).prop_map(|factor| Treatment::Resized(factor, FilterType::Nearest)),
        (50..95_u8).prop_map(Treatment::Jpeg),
    ]
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn from_a_cell_a_symbol(grid in any_maze()) {
        let files = [
            writers::picture(&grid).into_bytes(),
            writers::matrix(&grid).into_bytes(),
            writers::rows_of(&grid, "False", "True", ", ").into_bytes(),
            writers::moving_ai(&grid).into_bytes(),
            writers::pgm(&grid).into_bytes(),
            writers::image(&grid, ImageFormat::Png),
        ];
        for file in files {
            let read = maze(&file);
            prop_assert!(*read.grid == grid, "{:?}\n{}", read.notes, writers::picture(&grid));
        }
    }

    #[test]
    fn from_thin_walls_as_text(blocks in lattice_maze(), width in 1..4_usize, height in 0..3_usize) {
        prop_assert_eq!(&*maze(writers::rows_of(&blocks, "", "1", ",")).grid, &blocks);
        let grid = writers::with_thin_walls(&blocks);
        let files = [
            writers::drawing(&grid),
            writers::uneven_drawing(&grid),
            writers::boxes(&grid, width - 1, height),
            writers::underscores(&grid, width),
            writers::pyamaze(&grid),
            writers::num(&grid),
        ];
        for file in files {
            prop_assert_eq!(&*maze(&file).grid, &grid, "{}", file);
        }
    }

    #[test]
    fn from_a_drawing(blocks in lattice_maze(), style in style(), treatment in treatment()) {
        let read = maze(save(&style.paint(&blocks), treatment));
        let drawn = if style.wall == style.corridor { blocks } else { writers::with_thin_walls(&blocks) };
        prop_assert!(*read.grid == drawn, "{:?} for {}: {:?} {:?}", read.notes, drawn.size(), style, treatment);
        prop_assert_eq!(read.default_starts(&mut Vec::new()).map(|starts| starts.len()), Ok(1));
    }
}

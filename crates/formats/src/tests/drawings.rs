//! Random drawings, from empty rooms to perfect mazes. A reading is right, or it is refused.

use fastrand::Rng;
use gridsweep_solve::grid::{
    Grid, Side, Size, Square, SquareExt,
    generate::{Kind, generate},
};
use image::imageops::FilterType;

use super::{
    images::follow_remedies,
    painter::{PaintStyle, Treatment, save},
    writers::with_thin_walls,
};
use crate::{Hints, Maze, MazeFormat, read};

struct RandomDrawing {
    /// The walls and corridors, as blocks.
    blocks: Grid,
    style: PaintStyle,
    treatment: Treatment,
}

impl RandomDrawing {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let has_thin_walls = rng.bool();
        Self {
            blocks: random_blocks(has_thin_walls, rng),
            style: random_style(has_thin_walls, rng),
            treatment: random_treatment(rng),
        }
    }

    fn file(&self) -> Vec<u8> {
        save(&self.style.paint(&self.blocks), self.treatment)
    }

    fn is_empty_room(&self) -> bool {
        let Size { rows, cols } = self.blocks.size();
        self.blocks.size().area() - self.blocks.open_count() <= 2 * (rows + cols) as usize - 6
    }

    fn is_read_as(&self, maze: &Maze) -> bool {
        match &maze.format {
            _ if self.style.wall == self.style.corridor => *maze.grid == self.blocks,
            MazeFormat::ThinWalls { gaps, .. } => {
                let grid = with_thin_walls(&self.blocks);
                *gaps == [Square::new(1, 1), grid.size().far_corner()] && *maze.grid == grid
            }
            _ => false,
        }
    }
}

fn random_blocks(has_thin_walls: bool, rng: &mut Rng) -> Grid {
    let size = Size {
        rows: 2 * rng.u32(3..16) + 1,
        cols: 2 * rng.u32(3..16) + 1,
    };
    // Any share of the inner walls stays. One drawing in 50 is an empty room, and as many have all their walls.
    let density = ((rng.f64() - 0.02) / 0.96).clamp(0.0, 1.0);
    let kinds = [Kind::Perfect, Kind::Braided, Kind::Rooms, Kind::Obstacles];
    let kind = kinds[rng.usize(..if has_thin_walls { 2 } else { 4 })];
    let full = generate(kind, size, rng.u64(..), 0.3);

    let is_inside = |square: Square| {
        (2..size.rows).contains(&square.row) && (2..size.cols).contains(&square.col)
    };
    let thinned = Grid::from_fn(size, |square| {
        full.is_open(square) || is_inside(square) && rng.f64() >= density
    });
    if !has_thin_walls {
        return thinned;
    }
    // A post stands wherever a wall ends.
    Grid::from_fn(size, |square| {
        match is_inside(square) && square.row % 2 == 1 && square.col % 2 == 1 {
            true => Side::ALL
                .iter()
                .all(|side| thinned.is_open(square.shifted(side.shift()))),
            false => thinned.is_open(square),
        }
    })
}

fn random_style(has_thin_walls: bool, rng: &mut Rng) -> PaintStyle {
    let pitches = if has_thin_walls { 6..28 } else { 3..20 };
    let height = rng.u32(pitches.clone());
    let corridor = [height, if rng.bool() { height } else { rng.u32(pitches) }];
    PaintStyle {
        corridor,
        wall: if has_thin_walls {
            [rng.u32(1..=corridor[0].min(corridor[1]) / 2); 2]
        } else {
            corridor
        },
        margins: [(); 4].map(|()| if rng.bool() { 0 } else { rng.u32(..25) }),
        floor_colour: [(); 3].map(|()| rng.u8(200..)),
        wall_colour: [rng.u8(..130), rng.u8(..110), rng.u8(..200)],
    }
}

fn random_treatment(rng: &mut Rng) -> Treatment {
    let smooth = [
        FilterType::Triangle,
        FilterType::CatmullRom,
        FilterType::Lanczos3,
    ];
    match rng.u8(..4) {
        0 => Treatment::None,
        1 => Treatment::Resized(0.8 + rng.f64(), smooth[rng.usize(..3)]),
        2 => Treatment::Resized(1.0 + 0.8 * rng.f64(), FilterType::Nearest),
        _ => Treatment::Jpeg(rng.u8(50..95)),
    }
}

#[derive(Debug, Default)]
struct Tally {
    drawings: u64,
    right: u64,
    refused: u64,
    /// Those of the refused that a remedy reads rightly.
    remedied: u64,
}

/// `DRAWINGS=5000 cargo test --release -p gridsweep-formats drawings -- --nocapture` gives the figures in docs/images.md.
#[test]
fn a_drawing_is_read_rightly_or_refused() {
    let count = std::env::var("DRAWINGS").map_or(200, |count| count.parse().unwrap());
    let (mut furnished, mut empty) = (Tally::default(), Tally::default());
    let mut wrong = Vec::new();
    for seed in 0..count {
        let drawing = RandomDrawing::new(seed);
        let tally = if drawing.is_empty_room() {
            &mut empty
        } else {
            &mut furnished
        };
        tally.drawings += 1;
        let file = drawing.file();
        match read(&file, &Hints::default()) {
            Ok(maze) if maze.unclear_ends.is_some() => tally.refused += 1,
            Ok(maze) if drawing.is_read_as(&maze) => tally.right += 1,
            Ok(_) => wrong.push(seed),
            Err(refusal) => {
                tally.refused += 1;
                let mazes = follow_remedies(&file, &Hints::default(), &refusal);
                tally.remedied += u64::from(mazes.iter().any(|maze| drawing.is_read_as(maze)));
            }
        }
    }
    println!("with inner walls: {furnished:?}\nempty rooms: {empty:?}");
    assert_eq!(wrong, [0_u64; 0]);
    let readable = furnished.right + furnished.remedied + empty.right + empty.remedied;
    assert!(100 * readable >= 97 * count);
    // An empty room could have any number of rows, so it is often refused.
    assert!(100 * furnished.refused < 2 * furnished.drawings);
}

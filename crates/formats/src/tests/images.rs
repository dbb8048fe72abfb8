//! Images in each format.

use std::sync::Arc;

use gridsweep_base::{Change, Refusal};
use gridsweep_solve::grid::{Grid, Size, Square, SquareExt};
use image::{ImageFormat, Rgb, RgbImage, imageops};

use super::{
    painter::{PaintStyle, Treatment, save},
    samples::{MATRIX, ends, maze, refusal},
    writers,
};
use crate::{Costs, Hints, Maze, read};

/// The mazes that the remedies of `refusal` lead to, in their order. It panics at a dead end.
pub fn follow_remedies(file: &[u8], hints: &Hints, refusal: &Refusal) -> Vec<Maze> {
    assert!(!refusal.remedies().is_empty(), "{refusal}");
    let mut mazes = Vec::new();
    'remedies: for remedy in refusal.remedies() {
        let mut hints = hints.clone();
        for change in remedy.changes() {
            match change {
                Change::Give("wall", walls) => hints.walls.clone_from(walls),
                Change::Give("cell", size) => hints.cell = Some(size[0].parse().unwrap()),
                Change::Give("read-as", format) => hints.layout.format = format[0].parse().ok(),
                Change::LeaveOut("costs") => hints.costs = None,
                // That only leads back to the refusal that offered the size.
                Change::LeaveOut("cell") => continue 'remedies,
                other => panic!("{other:?} is no setting of an image"),
            }
        }
        match read(file, &hints) {
            Ok(maze) => mazes.push(maze),
            Err(further) => mazes.extend(follow_remedies(file, &hints, &further)),
        }
    }
    mazes
}

#[test]
fn images_lose_their_margin_and_are_refused_if_cut_off() {
    let inner = maze(MATRIX).grid;
    let framed = Grid::from_fn(Size::new(8, 9).unwrap(), |at| {
        !inner.size().contains(at.shifted((-2, -2))) || inner.is_open(at.shifted((-2, -2)))
    });
    for format in [
        ImageFormat::Png,
        ImageFormat::Bmp,
        ImageFormat::Gif,
        ImageFormat::Jpeg,
    ] {
        let bytes = writers::image(&framed, format);
        assert_eq!(maze(&bytes).grid, inner, "{format:?}");
        assert!(
            refusal(&bytes[..bytes.len() * 2 / 3]).contains("cut off"),
            "{format:?}"
        );
    }
}

/// An image with a square of `side` pixels for each character.
pub fn tiles(rows: &[impl AsRef<str>], side: u32, margin: u32) -> RgbImage {
    let symbol_at = |y: u32, x: u32| {
        let row = rows.get((y.checked_sub(margin)? / side) as usize)?;
        row.as_ref()
            .chars()
            .nth((x.checked_sub(margin)? / side) as usize)
    };
    let width = rows[0].as_ref().len() as u32 * side + 2 * margin;
    let height = rows.len() as u32 * side + 2 * margin;
    RgbImage::from_fn(width, height, |x, y| match symbol_at(y, x) {
        Some('#') => Rgb([0, 0, 0]),
        Some('+') => Rgb([120; 3]),
        Some('-') => Rgb([200; 3]),
        Some('S') => Rgb([0, 128, 0]),
        Some('G') => Rgb([255, 0, 0]),
        Some('b') => Rgb([30, 60, 220]),
        Some('r') => Rgb([178, 34, 34]),
        Some('y') => Rgb([255, 255, 0]),
        Some('n') => Rgb([0, 0, 255]),
        Some('t') => Rgb([181, 220, 244]),
        Some('p') => Rgb([200, 30, 200]),
        _ => Rgb([255, 255, 255]),
    })
}

pub fn painted(rows: &[impl AsRef<str>], side: u32, margin: u32) -> Vec<u8> {
    save(&tiles(rows, side, margin), Treatment::None)
}

/// A maze whose digits stand for: 1 some walls, 2 its route, 3 and 4 the first and the last cell of that, 5 its doors.
const TEMPLATE: [&str; 9] = [
    "#5#########",
    "#322#.....#",
    "###2#1111.#",
    "#..2222.1.#",
    "#.111#2##.#",
    "#.1..#222.#",
    "#.1.####2##",
    "#......#24#",
    "#########5#",
];

/// The rows of [`TEMPLATE`], with the five `symbols` in place of its digits.
fn rows_with(symbols: &str) -> [String; 9] {
    let fill = |row: &str| {
        let pairs = ('1'..='5').zip(symbols.chars());
        pairs.fold(row.to_string(), |row, (digit, symbol)| {
            row.replace(digit, &symbol.to_string())
        })
    };
    TEMPLATE.map(fill)
}

fn grid_with(symbols: &str) -> Arc<Grid> {
    maze(rows_with(symbols).join("\n")).grid
}

/// Checks that `file` is refused for this `cause`, and gives the grids that its remedies lead to.
pub fn remedied(file: &[u8], hints: &Hints, cause: &str) -> Vec<Arc<Grid>> {
    let refusal = read(file, hints).map(|maze| maze.notes).expect_err(cause);
    assert!(refusal.reason().contains(cause), "{refusal}");
    let mazes = follow_remedies(file, hints, &refusal);
    mazes.into_iter().map(|maze| maze.grid).collect()
}

fn with_wall(word: &str) -> Hints {
    Hints {
        walls: vec![word.into()],
        ..Hints::default()
    }
}

#[test]
fn silver_walls_on_a_floor_as_bright_are_not_walked_through() {
    for floor in [[210, 180, 140], [144, 238, 144], [173, 216, 230]] {
        let mut image = tiles(&rows_with("-...."), 10, 0);
        for pixel in image.pixels_mut().filter(|pixel| pixel.0 == [255; 3]) {
            pixel.0 = floor;
        }
        let file = save(&image, Treatment::None);
        let grids = remedied(&file, &Hints::default(), "neither the floor's");
        assert_eq!(grids, [grid_with("#...."), grid_with(".....")], "{floor:?}");
    }
}

#[test]
fn a_line_through_most_of_a_coloured_floor_is_no_wall() {
    let mut image = tiles(&rows_with("#...."), 30, 0);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let is_on_line = x < 8 * 30 && (13..17).contains(&(y % 30));
        if pixel.0 == [255; 3] {
            pixel.0 = if is_on_line {
                [0, 0, 255]
            } else {
                [255, 250, 205]
            };
        }
    }
    assert_eq!(maze(save(&image, Treatment::None)).grid, grid_with("#...."));
}

#[test]
fn green_and_red_rings_are_the_ends() {
    let mut image = tiles(&rows_with("#...."), 30, 0);
    let rings = [
        (Square::new(4, 2), [0, 128, 0]),
        (Square::new(8, 6), [255, 0, 0]),
    ];
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        for (square, colour) in rings {
            let [down, across] = [(y, square.row), (x, square.col)]
                .map(|(pixel, cell)| f64::from(pixel) - (f64::from(cell) - 0.5) * 30.0);
            // A gap parts each ring in two.
            if (10.0..12.0).contains(&down.hypot(across)) && down != 0.0 {
                pixel.0 = colour;
            }
        }
    }
    let read = maze(save(&image, Treatment::None));
    assert_eq!(ends(&read), (vec![rings[0].0], vec![rings[1].0]));
}

#[test]
fn a_second_maze_in_an_image_is_refused() {
    let twice = rows_with("#....").map(|row| format!("{row}..{row}"));
    let grids = remedied(&painted(&twice, 10, 10), &Hints::default(), "several mazes");
    assert_eq!(grids, [grid_with("#....")]);
}

#[test]
fn tiles_of_a_third_shade_are_walls_or_floor_as_the_user_says() {
    for symbols in ["+....", "-....", "b....", "y....", "n...."] {
        for side in [1, 10] {
            let file = painted(&rows_with(symbols), side, 0);
            let grids = remedied(
                &file,
                &Hints::default(),
                "neither the floor's nor the walls'",
            );
            assert_eq!(
                grids,
                [grid_with("#...."), grid_with(".....")],
                "{symbols} {side}"
            );
        }
    }
}

/// The `rows` with `symbol` on each of the `squares`.
fn with_tiles(rows: &[String], symbol: &str, squares: &[Square]) -> Vec<String> {
    let mut rows = rows.to_vec();
    for square in squares {
        let col = square.col as usize;
        rows[square.row as usize - 1].replace_range(col - 1..col, symbol);
    }
    rows
}

#[test]
fn a_wall_tile_in_colour_is_not_taken_for_an_end() {
    let [inner, post, corner, by_start] =
        [(2, 5), (5, 5), (1, 11), (2, 1)].map(|(row, col)| Square::new(row, col));
    let places: [&[Square]; 5] = [&[inner], &[post], &[corner], &[by_start], &[inner, post]];
    // The first maze has doors, and the others have marks.
    for (symbols, colours) in [("#....", "GSryb"), ("#.SG#", "ryb")] {
        let rows = rows_with(symbols);
        let plain = maze(painted(&rows, 10, 0));
        for (colour, squares) in colours.chars().flat_map(|it| places.map(|at| (it, at))) {
            let case = format!("{symbols} {colour} {squares:?}");
            let file = painted(&with_tiles(&rows, &colour.to_string(), squares), 10, 0);
            let refusal = read(&file, &Hints::default())
                .map(|maze| maze.notes)
                .expect_err(&case);
            assert!(
                refusal.reason().contains("neither the floor's"),
                "{case}: {refusal}"
            );
            let as_walls = &follow_remedies(&file, &Hints::default(), &refusal)[0];
            assert_eq!(
                (&as_walls.grid, ends(as_walls)),
                (&plain.grid, ends(&plain)),
                "{case}"
            );
            assert!(as_walls.unclear_ends.is_none(), "{case}");
        }
    }
}

#[test]
fn two_tiles_of_their_own_colours_are_the_ends_among_walls_in_colour() {
    let walls = [Square::new(2, 5), Square::new(5, 5)];
    let file = painted(&with_tiles(&rows_with("#.Sb#"), "G", &walls), 10, 0);
    let as_walls = read(&file, &with_wall("dark")).unwrap();
    assert_eq!(as_walls.grid, grid_with("#...#"));
    assert_eq!(
        ends(&as_walls),
        (vec![Square::new(2, 2)], vec![Square::new(8, 10)])
    );
}

#[test]
fn one_red_tile_is_the_goal_of_a_maze_with_one_door() {
    let rows = with_tiles(&rows_with("#..G#"), ".", &[Square::new(1, 2)]);
    assert_eq!(
        maze(painted(&rows, 10, 0)).marks.goals,
        [Square::new(8, 10)]
    );
}

#[test]
fn tried_cells_are_not_offered_as_walls() {
    let rows = rows_with("#pSy#").map(|row| row.replace('.', "t"));
    let grids = remedied(
        &painted(&rows, 1, 0),
        &Hints::default(),
        "neither the floor's",
    );
    assert_eq!(grids, [grid_with("#...#")]);
}

#[test]
fn lines_that_close_every_row_are_refused() {
    let style = PaintStyle {
        corridor: [9; 2],
        wall: [1; 2],
        margins: [5; 4],
        floor_colour: [255; 3],
        wall_colour: [0; 3],
    };
    let blocks = Grid::from_fn(Size::new(15, 21).unwrap(), |Square { row, col }| {
        row % 2 == 0 && (col % 2 == 0 || (2..21).contains(&col) && (row + col) % 3 == 0)
    });
    let file = save(&style.paint(&blocks), Treatment::None);
    assert_eq!(remedied(&file, &Hints::default(), "walled off").len(), 1);
}

#[test]
fn pale_lines_among_black_ones_are_not_walked_through() {
    let paint = |symbols, wall_colour| {
        let style = PaintStyle {
            corridor: [14; 2],
            wall: [2; 2],
            margins: [5; 4],
            floor_colour: [255; 3],
            wall_colour,
        };
        style.paint(&Grid::from_fn(Size::new(9, 11).unwrap(), |square| {
            let (row, col) = (square.row as usize - 1, square.col as usize - 1);
            // Lines have no room for the template's walls in the middle of a cell.
            rows_with(symbols)[row].as_bytes()[col] == b'.' || row % 2 == 1 && col % 2 == 1
        }))
    };
    let black = paint("#....", [0; 3]);
    for pale in [[205; 3], [255, 255, 0]] {
        let mut mixed = paint("#....", pale);
        for (pixel, other) in mixed.pixels_mut().zip(paint(".....", [0; 3]).pixels()) {
            pixel.0 = pixel.0.min(other.0);
        }
        let grids = remedied(
            &save(&mixed, Treatment::None),
            &Hints::default(),
            "neither the floor's",
        );
        assert_eq!(grids[0], maze(save(&black, Treatment::None)).grid);
        assert_ne!(grids[0], grids[1]);
    }
}

/// The picture of Harvard's CS50 course, which draws each cell within a black border.
fn as_cs50_paints(rows: &[String]) -> Vec<u8> {
    const SIDE: u32 = 25;
    let [height, width] = [rows.len(), rows[0].len()].map(|cells| cells as u32 * SIDE);
    let image = RgbImage::from_fn(width, height, |x, y| {
        Rgb(
            match rows[(y / SIDE) as usize].as_bytes()[(x / SIDE) as usize] {
                _ if x % SIDE < 2 || y % SIDE < 2 => [0; 3],
                b'#' => [40; 3],
                b'S' => [0, 171, 28],
                b'G' => [255, 0, 0],
                b'r' => [220, 235, 113],
                b'e' => [212, 97, 85],
                _ => [237, 240, 252],
            },
        )
    });
    save(&image, Treatment::None)
}

#[test]
fn explored_cells_in_the_hue_of_an_end_are_no_ends() {
    let corners = (vec![Square::new(2, 2)], vec![Square::new(8, 10)]);
    let plain = maze(as_cs50_paints(&rows_with("#rSG#")));
    assert_eq!(
        (&plain.grid, ends(&plain)),
        (&grid_with("#...#"), corners.clone())
    );
    for explored in [1, 3, 30] {
        let rows = rows_with("#rSG#").join("\n").replacen('.', "e", explored);
        let file = as_cs50_paints(&Vec::from_iter(rows.lines().map(String::from)));
        let refusal = read(&file, &Hints::default()).unwrap_err();
        let mazes = follow_remedies(&file, &Hints::default(), &refusal);
        let as_floor = mazes.last().unwrap();
        assert_eq!(
            (&as_floor.grid, ends(as_floor)),
            (&plain.grid, corners.clone()),
            "{explored}"
        );
    }
}

#[test]
fn a_corridor_that_runs_right_round_a_maze_is_no_light_wall() {
    let rows = [
        "#########",
        "#G#.....#",
        "#r#.###.#",
        "#r#...#.#",
        "#r###.#.#",
        "#rrr#.#.#",
        "###r###.#",
        "#..rrrrS#",
        "#########",
    ];
    let drawn = maze(rows.join("\n").replace('r', ".")).grid;
    assert_eq!(maze(as_cs50_paints(&rows.map(String::from))).grid, drawn);
}

#[test]
fn a_route_in_colour_is_floor() {
    for symbols in ["#bbbb", "#GGGG"] {
        let read = maze(painted(&rows_with(symbols), 10, 10));
        assert_eq!(read.grid, grid_with("#...."), "{symbols}");
    }
}

#[test]
fn light_walls_are_refused_until_they_are_named() {
    for (side, margin) in [(1, 0), (1, 5), (8, 0), (8, 13)] {
        for symbols in ["#....", "#.SG#"] {
            let mut image = tiles(&rows_with(symbols), side, margin);
            for pixel in image.pixels_mut().filter(|pixel| pixel[0] == pixel[1]) {
                pixel.0 = pixel.0.map(|channel| !channel);
            }
            let file = save(&image, Treatment::None);
            let drawn = grid_with(symbols);
            assert_eq!(remedied(&file, &Hints::default(), "light walls")[0], drawn);
            assert_eq!(read(&file, &with_wall("white")).unwrap().grid, drawn);
        }
    }
}

#[test]
fn settings_that_an_image_cannot_use_are_refused() {
    let file = painted(&rows_with("#...."), 10, 0);
    assert_eq!(
        read(&file, &with_wall("Black")).unwrap().grid,
        grid_with("#....")
    );
    assert_eq!(
        remedied(&file, &with_wall("#"), "--wall")[0],
        grid_with("#....")
    );
    let costs = Hints {
        costs: Some(Costs::Numbers),
        ..Hints::default()
    };
    assert_eq!(remedied(&file, &costs, "--costs"), [grid_with("#....")]);
}

#[test]
fn spots_that_name_no_start_offer_their_pixels() {
    let read = maze(painted(&rows_with("#.bp#"), 10, 0));
    let refusal = read.unclear_ends.unwrap().to_string();
    assert!(refusal.ends_with("--start 15,15 --goal 75,95"), "{refusal}");
}

#[test]
fn tilted_and_round_mazes_are_refused() {
    let upright = tiles(&rows_with("#...."), 20, 40);
    let mut images = Vec::new();
    for degrees in [4.0_f32, 10.0, 45.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        images.push(RgbImage::from_fn(300, 300, |x, y| {
            let (x, y) = (x as f32 - 150.0, y as f32 - 150.0);
            let (x, y) = (150.0 + x * cos - y * sin, 130.0 + x * sin + y * cos);
            imageops::interpolate_bilinear(&upright, x, y).unwrap_or(Rgb([255; 3]))
        }));
    }
    for line in [1.0, 4.0] {
        images.push(RgbImage::from_fn(200, 200, |x, y| {
            let radius = (x as f32 - 100.0).hypot(y as f32 - 100.0);
            let is_wall = radius < 95.0 && radius % 15.0 < line && x.abs_diff(100) > 4;
            Rgb([if is_wall { 0 } else { 255 }; 3])
        }));
    }
    for image in images {
        let file = save(&image, Treatment::None);
        assert_eq!(
            remedied(&file, &Hints::default(), "no upright grid").len(),
            1
        );
    }
}

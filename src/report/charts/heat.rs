//! A grid coloured by a value for each square, on the viridis scale, which reads the same to the colour-blind.

use anyhow::Result;
use image::{Rgb, RgbImage};
use svg::{
    Document,
    node::element::{Group, Rectangle, Title},
};

use super::{
    canvas::{canvas, hex, label, round, shortened, upright_label},
    raster::raster,
};
use crate::grid::{Size, Square};

const VIRIDIS: [[u8; 3]; 6] = [
    [68, 1, 84],
    [65, 68, 135],
    [42, 120, 142],
    [34, 168, 132],
    [122, 209, 81],
    [253, 231, 37],
];
const NO_VALUE: [u8; 3] = [200, 200, 200];
/// Larger grids are an image, with no numbers in it.
const MOST_LABELLED: usize = 900;
const MOST_PIXELS_A_SIDE: u32 = 420;
const MARGIN: f64 = 44.0;

pub struct SquareValue {
    pub square: Square,
    /// `None` if there is no answer.
    pub value: Option<f64>,
    pub text: String,
}

fn viridis(share: f64) -> [u8; 3] {
    let place = share.clamp(0.0, 1.0) * (VIRIDIS.len() - 1) as f64;
    let (below, above) = (
        VIRIDIS[place.floor() as usize],
        VIRIDIS[place.ceil() as usize],
    );
    [0, 1, 2].map(|channel| {
        (f64::from(below[channel]) * (1.0 - place.fract())
            + f64::from(above[channel]) * place.fract()) as u8
    })
}

pub fn map(size: Size, patches: &[SquareValue], measure: &str) -> Result<Document> {
    let valued = || {
        patches
            .iter()
            .filter_map(|patch| Some((patch.value?, patch.text.as_str())))
    };
    let by_value = |one: &(f64, &str), other: &(f64, &str)| one.0.total_cmp(&other.0);
    let (least, most) = (
        valued().min_by(by_value).unwrap_or_default(),
        valued().max_by(by_value).unwrap_or_default(),
    );
    let share = |patch: &SquareValue| {
        patch.value.map(|value| {
            if most.0 > least.0 {
                (value - least.0) / (most.0 - least.0)
            } else {
                0.5
            }
        })
    };

    let digits = patches
        .iter()
        .map(|patch| patch.text.chars().count())
        .max()
        .unwrap_or(1);
    // A long count is folded into lines, so that it stays exact and its square stays square.
    let fold = if digits <= 9 {
        digits
    } else {
        6.max((digits as f64 * 2.0).sqrt().ceil() as usize)
            .next_multiple_of(3)
    };
    let is_labelled = size.area() <= MOST_LABELLED && size.cols as usize * (fold + 1) <= 130;
    let side = if is_labelled {
        (fold as f64 * 8.2 + 14.0).max(34.0)
    } else {
        420.0 / f64::from(size.rows.max(size.cols))
    };
    let (width, height) = (side * f64::from(size.cols), side * f64::from(size.rows));
    let mut svg = canvas(MARGIN + width.max(260.0) + 8.0, MARGIN + height + 72.0);

    let mut squares = Group::new().set("transform", format!("translate({MARGIN} {MARGIN})"));
    if is_labelled {
        squares = patches.iter().fold(squares, |squares, patch| {
            squares.add(labelled(patch, share(patch), side, fold))
        });
    } else {
        let step = size.rows.max(size.cols).div_ceil(MOST_PIXELS_A_SIDE);
        let mut image = RgbImage::from_pixel(
            size.cols.div_ceil(step),
            size.rows.div_ceil(step),
            Rgb([24, 24, 24]),
        );
        for patch in patches.iter().filter(|patch| size.contains(patch.square)) {
            image.put_pixel(
                (patch.square.col - 1) / step,
                (patch.square.row - 1) / step,
                Rgb(share(patch).map_or(NO_VALUE, viridis)),
            );
        }
        squares = squares
            .add(raster(&image)?.set("transform", format!("scale({})", side * f64::from(step))));
    }
    svg = svg
        .add(squares)
        .add(label("column", MARGIN + width / 2.0, 10.0, "middle"))
        .add(upright_label("row", 8.0, MARGIN + height / 2.0));
    let ticks = |count: u32| {
        (1..=count)
            .step_by(if is_labelled {
                1
            } else {
                (42.0 / side).ceil() as usize
            })
            .map(|index| (index.to_string(), MARGIN + (f64::from(index) - 0.5) * side))
    };
    svg = ticks(size.cols).fold(svg, |svg, (text, x)| {
        svg.add(label(&text, x, MARGIN - 12.0, "middle"))
    });
    svg = ticks(size.rows).fold(svg, |svg, (text, y)| {
        svg.add(label(&text, MARGIN - 5.0, y, "end"))
    });

    let (top, length) = (MARGIN + height + 14.0, width.max(260.0));
    for step in 0..40 {
        let swatch = Rectangle::new()
            .set("x", round(MARGIN + length * f64::from(step) / 40.0))
            .set("y", round(top))
            .set("height", 10);
        svg = svg.add(
            swatch
                .set("width", round(length / 40.0 + 0.5))
                .set("fill", hex(viridis(f64::from(step) / 39.0))),
        );
    }
    let most_digits = (length / 17.0) as usize;
    let end = |text: &str| {
        if text.len() > most_digits {
            format!("{} digits", text.len())
        } else {
            text.into()
        }
    };
    svg = svg
        .add(label(&end(least.1), MARGIN, top + 22.0, "start"))
        .add(label(&end(most.1), MARGIN + length, top + 22.0, "end"));
    Ok(svg.add(label(
        &shortened(measure, 40),
        MARGIN + length / 2.0,
        top + 42.0,
        "middle",
    )))
}

fn labelled(patch: &SquareValue, share: Option<f64>, side: f64, fold: usize) -> Group {
    let (x, y) = (
        f64::from(patch.square.col.saturating_sub(1)) * side,
        f64::from(patch.square.row.saturating_sub(1)) * side,
    );
    let square = Rectangle::new()
        .set("x", round(x))
        .set("y", round(y))
        .set("width", round(side - 1.0))
        .set("height", round(side - 1.0));
    let mut group = Group::new()
        .set("data-square", patch.square.to_string())
        .set(
            "fill",
            if share.is_some_and(|share| share < 0.5) {
                "#fff"
            } else {
                "#000"
            },
        )
        .add(Title::new(format!("{}: {}", patch.square, patch.text)))
        .add(square.set("fill", hex(share.map_or(NO_VALUE, viridis))));
    let symbols: Vec<char> = patch.text.chars().collect();
    let lines: Vec<String> = symbols.rchunks(fold).rev().map(String::from_iter).collect();
    let (right, anchor) = if lines.len() > 1 {
        (side - 7.0, "end")
    } else {
        (side / 2.0, "middle")
    };
    for (index, line) in lines.iter().enumerate() {
        group = group.add(label(
            line,
            x + right,
            y + side / 2.0 + 15.0 * (index as f64 - (lines.len() - 1) as f64 / 2.0),
            anchor,
        ));
    }
    group
}

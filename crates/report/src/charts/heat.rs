//! A grid coloured by a value for each square, on the viridis scale, which reads the same to the colour-blind.
//!
//! A small grid has a rectangle for each square, with its text in it. A large one is an embedded image. The rows and
//! columns are numbered in the margin, and the legend stands below.

use gridsweep_base::Result;
use gridsweep_solve::grid::{Size, Square};
use image::{Rgb, RgbImage};
use svg::{
    Document, Node,
    node::element::{Group, Image, Rectangle, Title},
};

use super::canvas::{
    Anchor, Chart, Colour, canvas, hex, label, raster, round, shortened, upright_label,
};

const VIRIDIS: [Colour; 6] = [
    [68, 1, 84],
    [65, 68, 135],
    [42, 120, 142],
    [34, 168, 132],
    [122, 209, 81],
    [253, 231, 37],
];
const NO_VALUE: Colour = [200, 200, 200];
/// In an image, a square that is no start, such as a wall.
const NO_START: Colour = [24, 24, 24];

/// A grid with more squares, or more characters in a row, is an image.
const MAX_LABELLED_SQUARES: usize = 900;
const MAX_CHARACTERS_ACROSS: usize = 130;
/// The longer side of an image on the page, and the most pixels that it has.
const IMAGE_SIDE: u32 = 420;

const LONGEST_UNFOLDED_TEXT: usize = 9;
const SHORTEST_FOLDED_LINE: usize = 6;
const CHARACTER_WIDTH: f64 = 8.2;
const LINE_HEIGHT: f64 = 15.0;
/// On each side of a square's text.
const PADDING: f64 = 7.0;
const MIN_LABELLED_SIDE: f64 = 34.0;
const SQUARE_GAP: f64 = 1.0;

/// Above the grid and to its left, for the axes.
const MARGIN: f64 = 44.0;
const RIGHT_MARGIN: f64 = 8.0;
const COLUMN_TITLE_Y: f64 = 10.0;
const COLUMN_NUMBERS_Y: f64 = MARGIN - 12.0;
const ROW_TITLE_X: f64 = 8.0;
const ROW_NUMBERS_X: f64 = MARGIN - 5.0;
/// Beside an image, only some rows and columns are numbered.
const MIN_NUMBER_SPACING: f64 = 42.0;

const LEGEND_HEIGHT: f64 = 72.0;
const MIN_LEGEND_WIDTH: f64 = 260.0;
/// From the grid to the bar of colours, and from the bar's top to its labels.
const BAR_BELOW_GRID: f64 = 14.0;
const ENDS_BELOW_BAR: f64 = 22.0;
const TITLE_BELOW_BAR: f64 = 42.0;
const BAR_HEIGHT: f64 = 10.0;
const SWATCHES: u32 = 40;
/// It hides the seams between them.
const SWATCH_OVERLAP: f64 = 0.5;
/// Each end of the legend has a character for so much of its width, so that the two cannot meet.
const WIDTH_PER_END_CHARACTER: f64 = 17.0;
const TITLE_CHARACTERS: usize = 40;

pub struct SquareValue {
    pub square: Square,
    /// `None` if there is no answer.
    pub value: Option<f64>,
    pub text: String,
    /// The value in full, if `text` rounds it.
    pub exact: Option<f64>,
}

pub fn map(size: Size, squares: Vec<SquareValue>, measure: &str) -> Result<Chart<'static>> {
    let scale = ColourScale::of(&squares);
    let layout = HeatLayout::of(size, &squares);

    let mut grid = Group::new().set("transform", format!("translate({MARGIN} {MARGIN})"));
    match layout.style {
        SquareStyle::Labelled { line_length } => {
            for square in &squares {
                grid.append(labelled_square(square, &scale, layout.side, line_length));
            }
        }
        SquareStyle::Pixels => grid.append(image(&squares, &scale, &layout)?),
    }

    let width = MARGIN + layout.legend_width() + RIGHT_MARGIN;
    let height = MARGIN + layout.height() + LEGEND_HEIGHT;
    let mut svg = canvas(width, height).add(grid);
    draw_axes(&mut svg, &layout);
    draw_legend(&mut svg, &layout, &scale, measure);
    let rows = squares.into_iter().map(|cell| {
        let value = cell.exact.map_or(cell.text, |value| value.to_string());
        let Square { row, col } = cell.square;
        vec![row.to_string(), col.to_string(), value]
    });
    Ok(Chart::new(svg, &["row", "col", measure], rows))
}

/// From the least value on the map to the greatest.
struct ColourScale<'s> {
    least: ScaleEnd<'s>,
    most: ScaleEnd<'s>,
}

#[derive(Default)]
struct ScaleEnd<'s> {
    value: f64,
    text: &'s str,
}

impl<'s> ColourScale<'s> {
    fn of(squares: &'s [SquareValue]) -> Self {
        let values = squares.iter().filter_map(|square| {
            Some(ScaleEnd {
                value: square.value?,
                text: &square.text,
            })
        });
        let by_value = |one: &ScaleEnd, other: &ScaleEnd| one.value.total_cmp(&other.value);
        Self {
            least: values.clone().min_by(by_value).unwrap_or_default(),
            most: values.max_by(by_value).unwrap_or_default(),
        }
    }

    /// How far along it a value is, from 0 to 1. If all values are equal, they are in the middle.
    fn share(&self, value: f64) -> f64 {
        if self.most.value > self.least.value {
            (value - self.least.value) / (self.most.value - self.least.value)
        } else {
            0.5
        }
    }

    fn colour(&self, square: &SquareValue) -> Colour {
        match square.value {
            Some(value) => viridis(self.share(value)),
            None => NO_VALUE,
        }
    }

    /// White on the dark half of the scale.
    fn text_colour(&self, square: &SquareValue) -> &'static str {
        match square.value {
            Some(value) if self.share(value) < 0.5 => "#fff",
            _ => "#000",
        }
    }
}

/// Blends the two colours of the scale on either side of `share`.
fn viridis(share: f64) -> Colour {
    let place = share.clamp(0.0, 1.0) * (VIRIDIS.len() - 1) as f64;
    let below = VIRIDIS[place.floor() as usize].map(f64::from);
    let above = VIRIDIS[place.ceil() as usize].map(f64::from);
    let weight = place.fract();
    [0, 1, 2].map(|channel| (below[channel] * (1.0 - weight) + above[channel] * weight) as u8)
}

struct HeatLayout {
    size: Size,
    style: SquareStyle,
    /// Of one square.
    side: f64,
}

enum SquareStyle {
    /// With its text, in lines of so many characters.
    Labelled {
        line_length: usize,
    },
    Pixels,
}

impl HeatLayout {
    fn of(size: Size, squares: &[SquareValue]) -> Self {
        let lengths = squares.iter().map(|square| square.text.chars().count());
        let line_length = line_length(lengths.fold(1, usize::max));
        let characters_across = size.cols as usize * (line_length + 1);
        if size.area() <= MAX_LABELLED_SQUARES && characters_across <= MAX_CHARACTERS_ACROSS {
            let side = line_length as f64 * CHARACTER_WIDTH + 2.0 * PADDING;
            Self {
                size,
                style: SquareStyle::Labelled { line_length },
                side: side.max(MIN_LABELLED_SIDE),
            }
        } else {
            Self {
                size,
                style: SquareStyle::Pixels,
                side: f64::from(IMAGE_SIDE) / f64::from(size.rows.max(size.cols)),
            }
        }
    }

    fn width(&self) -> f64 {
        self.side * f64::from(self.size.cols)
    }

    fn height(&self) -> f64 {
        self.side * f64::from(self.size.rows)
    }

    fn legend_width(&self) -> f64 {
        self.width().max(MIN_LEGEND_WIDTH)
    }

    /// The x of a column's middle, or the y of a row's. Both count from 1.
    fn middle(&self, index: u32) -> f64 {
        MARGIN + (f64::from(index) - 0.5) * self.side
    }
}

/// A long count is folded into lines, so that it stays exact and its square stays square.
fn line_length(longest_text: usize) -> usize {
    if longest_text <= LONGEST_UNFOLDED_TEXT {
        return longest_text;
    }
    // A character is about twice as tall as it is wide.
    let square_block = (longest_text as f64 * 2.0).sqrt().ceil() as usize;
    // Lines break between thousands.
    square_block.max(SHORTEST_FOLDED_LINE).next_multiple_of(3)
}

fn labelled_square(
    square: &SquareValue,
    scale: &ColourScale,
    side: f64,
    line_length: usize,
) -> Group {
    let at = square.square;
    let left = f64::from(at.col.saturating_sub(1)) * side;
    let top = f64::from(at.row.saturating_sub(1)) * side;
    let background = Rectangle::new()
        .set("x", round(left))
        .set("y", round(top))
        .set("width", round(side - SQUARE_GAP))
        .set("height", round(side - SQUARE_GAP))
        .set("fill", hex(scale.colour(square)));
    let mut group = Group::new()
        .set("data-square", at.to_string())
        .set("fill", scale.text_colour(square))
        .add(Title::new(format!("{at}: {}", square.text)))
        .add(background);

    // A number is folded from its end and set to the right, so that its thousands line up.
    let symbols: Vec<char> = square.text.chars().collect();
    let lines: Vec<String> = symbols
        .rchunks(line_length)
        .rev()
        .map(String::from_iter)
        .collect();
    let (indent, anchor) = if lines.len() > 1 {
        (side - PADDING, Anchor::End)
    } else {
        (side / 2.0, Anchor::Middle)
    };
    for (index, line) in lines.iter().enumerate() {
        let lines_below_middle = index as f64 - (lines.len() - 1) as f64 / 2.0;
        let y = top + side / 2.0 + LINE_HEIGHT * lines_below_middle;
        group.append(label(line, left + indent, y, anchor));
    }
    group
}

/// Where several squares share a pixel, it shows the last of them.
fn image(squares: &[SquareValue], scale: &ColourScale, layout: &HeatLayout) -> Result<Image> {
    let size = layout.size;
    let squares_per_pixel = size.rows.max(size.cols).div_ceil(IMAGE_SIDE);
    let width = size.cols.div_ceil(squares_per_pixel);
    let height = size.rows.div_ceil(squares_per_pixel);
    let mut pixels = RgbImage::from_pixel(width, height, Rgb(NO_START));
    for square in squares {
        if size.contains(square.square) {
            let x = (square.square.col - 1) / squares_per_pixel;
            let y = (square.square.row - 1) / squares_per_pixel;
            pixels.put_pixel(x, y, Rgb(scale.colour(square)));
        }
    }
    let pixel_side = layout.side * f64::from(squares_per_pixel);
    Ok(raster(&pixels)?.set("transform", format!("scale({pixel_side})")))
}

fn draw_axes(svg: &mut Document, layout: &HeatLayout) {
    let middle_x = MARGIN + layout.width() / 2.0;
    let middle_y = MARGIN + layout.height() / 2.0;
    svg.append(label("column", middle_x, COLUMN_TITLE_Y, Anchor::Middle));
    svg.append(upright_label("row", ROW_TITLE_X, middle_y));

    let step = match layout.style {
        SquareStyle::Labelled { .. } => 1,
        SquareStyle::Pixels => (MIN_NUMBER_SPACING / layout.side).ceil() as usize,
    };
    for col in (1..=layout.size.cols).step_by(step) {
        let x = layout.middle(col);
        svg.append(label(&col.to_string(), x, COLUMN_NUMBERS_Y, Anchor::Middle));
    }
    for row in (1..=layout.size.rows).step_by(step) {
        let y = layout.middle(row);
        svg.append(label(&row.to_string(), ROW_NUMBERS_X, y, Anchor::End));
    }
}

fn draw_legend(svg: &mut Document, layout: &HeatLayout, scale: &ColourScale, measure: &str) {
    let top = MARGIN + layout.height() + BAR_BELOW_GRID;
    let width = layout.legend_width();
    for index in 0..SWATCHES {
        let x = MARGIN + width * f64::from(index) / f64::from(SWATCHES);
        let colour = viridis(f64::from(index) / f64::from(SWATCHES - 1));
        let swatch = Rectangle::new()
            .set("x", round(x))
            .set("y", round(top))
            .set("width", round(width / f64::from(SWATCHES) + SWATCH_OVERLAP))
            .set("height", BAR_HEIGHT)
            .set("fill", hex(colour));
        svg.append(swatch);
    }

    let most_characters = (width / WIDTH_PER_END_CHARACTER) as usize;
    let name = |end: &ScaleEnd| {
        if end.text.len() > most_characters {
            format!("{} digits", end.text.len())
        } else {
            end.text.into()
        }
    };
    let y = top + ENDS_BELOW_BAR;
    svg.append(label(&name(&scale.least), MARGIN, y, Anchor::Start));
    svg.append(label(&name(&scale.most), MARGIN + width, y, Anchor::End));

    let title = shortened(measure, TITLE_CHARACTERS);
    let middle = MARGIN + width / 2.0;
    svg.append(label(&title, middle, top + TITLE_BELOW_BAR, Anchor::Middle));
}

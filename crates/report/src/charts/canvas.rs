//! What every chart is drawn with: a blank SVG, colours and labels. Lengths are in pixels, and y runs downwards.

use svg::{Document, node::element::Text};

use crate::words::printable;

const FONT_SIZE: u32 = 13;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The part of a label that stands at its x.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn canvas(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0.0, 0.0, width.ceil(), height.ceil()))
        .set("width", width.ceil())
        .set("height", height.ceil())
        .set("font-family", "system-ui, sans-serif")
        .set("font-size", FONT_SIZE)
        .set("fill", "currentColor")
}

/// To a tenth of a pixel, which keeps the page small.
pub fn round(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// `y` is the middle of the line.
pub fn label(text: &str, x: f64, y: f64, anchor: Anchor) -> Text {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    Text::new(printable(text))
        .set("x", round(x))
        .set("y", round(y))
        .set("dy", "0.35em")
        .set("text-anchor", anchor)
}

/// A label that reads upwards.
pub fn upright_label(text: &str, x: f64, y: f64) -> Text {
    let rotation = format!("rotate(-90 {} {})", round(x), round(y));
    label(text, x, y, Anchor::Middle).set("transform", rotation)
}

/// At most `most` characters. It keeps the end of a name, where paths differ.
pub fn shortened(name: &str, most: usize) -> String {
    let excess = name.chars().count().saturating_sub(most);
    if excess == 0 {
        return name.into();
    }
    let end: String = name.chars().skip(excess + 1).collect();
    format!("…{end}")
}

//! Charts as SVG. Text and axes take the page's colour, so they suit light and dark, and are black when saved.

pub mod axis;
pub mod bars;
pub mod canvas;
pub mod heat;
pub mod palette;
pub mod plot;

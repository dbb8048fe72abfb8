//! Charts as SVG. Text and axes take the page's colour, so they suit light and dark, and are black when saved.

pub mod canvas;
pub mod heat;
mod plot;
pub mod raster;
pub mod timings;

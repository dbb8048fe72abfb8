//! Charts as SVG. Text and axes take the page's colour, so they suit light and dark, and are black when saved.

mod axis;
pub mod bars;
pub mod canvas;
pub mod heat;
pub mod lengths;
pub mod palette;
pub mod plot;
pub mod queries;
pub mod timings;

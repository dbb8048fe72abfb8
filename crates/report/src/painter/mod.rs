//! Draws a grid with its routes. `scene` decides what each square is and where the routes go. `text`, `png` and `svg`
//! only write that down.

mod png;
mod scene;
mod svg;
mod text;

pub use scene::Scene;

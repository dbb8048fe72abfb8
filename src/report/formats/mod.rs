//! Tables as text, a file a format.

pub mod csv;
pub mod latex;
pub mod markdown;
pub mod text;

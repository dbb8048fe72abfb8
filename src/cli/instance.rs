//! The board, range or maze that a command names first.

use std::path::Path;

use anyhow::Result;

use crate::plan::{Source, usage_error};

pub fn source(instance: &str) -> Result<Source> {
    let is_of_a_size = |symbol: char| symbol.is_ascii_digit() || "xX×./".contains(symbol);
    let path = Path::new(instance);
    match instance.parse() {
        Ok(boards) => Ok(Source::Boards(boards)),
        Err(cause)
            if !instance.starts_with(['/', '.'])
                && instance.chars().all(is_of_a_size)
                && !path.exists() =>
        {
            usage_error!("{cause}")
        }
        Err(_) => Ok(Source::mazes(path)),
    }
}

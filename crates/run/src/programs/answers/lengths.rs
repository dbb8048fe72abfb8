//! An answer that is a count for each length: `LENGTH COUNT` lines, or `LENGTH:COUNT` words on one line.

use std::sync::LazyLock;

use gridsweep_base::LengthCounts;
use regex::{Captures, Regex};

use super::number;

static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?mR)\b([0-9]+): ?([0-9]+)\b|^[ \t]*([0-9]+)[ \t,]+([0-9]+)[ \t]*$")
        .expect("it is a regular expression")
});

/// Reads the pairs of length and count. `None` if the output has no such pair.
pub fn read(output: &str) -> Option<LengthCounts> {
    let mut pairs = PAIR.captures_iter(output).peekable();
    pairs.peek()?;
    let pair = |found: Captures| {
        let (_, [length, count]) = found.extract();
        Some((length.parse().ok()?, number::count(count)?))
    };
    pairs.map(pair).collect()
}

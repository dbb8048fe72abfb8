//! An answer that is a count for each length: `LENGTH COUNT` lines, or `LENGTH:COUNT` words on one line.

use std::sync::LazyLock;

use regex::Regex;

use crate::solve::LengthCounts;

static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?mR)\b([0-9]+): ?([0-9]+)\b|^[ \t]*([0-9]+)[ \t,]+([0-9]+)[ \t]*$")
        .expect("it is a regular expression")
});

/// Reads the pairs of length and count. `None` if the output has no such pair.
pub fn read(output: &str) -> Option<LengthCounts> {
    let mut pairs = Vec::new();
    for found in PAIR.captures_iter(output) {
        let (_, [length, count]) = found.extract();
        pairs.push((length.parse().ok()?, count.parse().ok()?));
    }
    (!pairs.is_empty()).then(|| pairs.into_iter().collect())
}

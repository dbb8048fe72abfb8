//! Values as a reader wants to see them.

use std::borrow::Cow;

use crate::{plan::UnitHeader, results::TrialResult};

/// Spells out control characters and those that reorder text, so that a name cannot drive a terminal or break a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |symbol: char| {
        symbol.is_control()
            || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|symbol| {
            if is_unsafe(symbol) {
                symbol.escape_default().to_string()
            } else {
                symbol.into()
            }
        })
        .collect()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Three significant digits, in the unit that suits.
pub fn time(seconds: f64) -> String {
    let units = [
        (7200.0, 3600.0, "h"),
        (120.0, 60.0, "min"),
        (0.9995, 1.0, "s"),
        (0.9995e-3, 1e-3, "ms"),
        (0.9995e-6, 1e-6, "µs"),
    ];
    let (_, size, unit) = units
        .into_iter()
        .find(|&(least, ..)| seconds >= least)
        .unwrap_or((0.0, 1e-9, "ns"));
    format!("{} {unit}", three_digits(seconds / size))
}

pub fn ratio(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

fn three_digits(value: f64) -> String {
    let decimals = if value >= 99.95 {
        0
    } else if value >= 9.995 {
        1
    } else if value >= 0.1 {
        2
    } else {
        4
    };
    format!("{value:.decimals$}")
}

pub fn instance(header: &UnitHeader) -> String {
    header.block.map_or(header.instance.clone(), |block| {
        format!("{} block {block}", header.instance)
    })
}

pub fn problem(header: &UnitHeader) -> String {
    let noun = if header.moves.leaps() {
        "moves"
    } else {
        "neighbours"
    };
    format!("{}, {} {noun}", header.question, header.moves)
}

pub fn solver(trial: &TrialResult) -> String {
    if trial.info.parallel {
        format!("{}/{}", trial.info.name, trial.threads)
    } else {
        trial.info.name.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_the_unit_that_suits() {
        let shown = [4.2e-8, 0.000_999_9, 0.012_34, 1.5, 150.0, 9000.0].map(time);
        assert_eq!(
            shown,
            [
                "42.0 ns", "1.00 ms", "12.3 ms", "1.50 s", "2.50 min", "2.50 h"
            ]
        );
    }
}

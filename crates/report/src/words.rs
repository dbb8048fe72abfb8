//! Values as a reader wants to see them.

use std::{borrow::Cow, collections::BTreeSet};

use gridsweep_run::{
    results::TrialResult,
    units::{InstanceKind, UnitHeader},
};
use gridsweep_solve::grid::MovesExt;

use super::quantity::{Quantity, three_digits};

/// A longer list of names is cut short, to [`NAMES_OF_A_CUT_LIST`].
const MAX_NAMES: usize = 12;
const NAMES_OF_A_CUT_LIST: usize = 10;

/// Spells out control characters and those that reorder text, so that a name cannot drive a terminal or break a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut spelled = String::new();
    for symbol in text.chars() {
        if is_unprintable(symbol) {
            spelled.extend(symbol.escape_default());
        } else {
            spelled.push(symbol);
        }
    }
    spelled.into()
}

fn is_unprintable(symbol: char) -> bool {
    let breaks_line = matches!(symbol, '\u{2028}' | '\u{2029}');
    let reorders_text = matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_barred_from_xml = matches!(symbol, '\u{fffe}' | '\u{ffff}');
    symbol.is_control() || breaks_line || reorders_text || is_barred_from_xml
}

/// `1 maze`, `2 mazes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Three significant digits, in the unit that suits.
pub fn time(seconds: f64) -> String {
    Quantity::Seconds.show(seconds)
}

pub fn ratio(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

pub fn instance(header: &UnitHeader) -> String {
    match header.block {
        Some(block) => format!("{} block {block}", header.instance),
        None => header.instance.clone(),
    }
}

/// The question and the moves: `tours, knight moves`.
pub fn problem(header: &UnitHeader) -> String {
    if header.edges.is_some() {
        return header.asked();
    }
    let noun = if header.rules.moves.leaps() {
        "moves"
    } else {
        "neighbours"
    };
    format!("{}, {} {noun}", header.asked(), header.rules.moves)
}

/// A parallel solver is named with its threads: `frontier/2`.
pub fn solver(trial: &TrialResult) -> String {
    if trial.info.parallel {
        format!("{}/{}", trial.info.name, trial.threads)
    } else {
        trial.info.name.clone()
    }
}

/// The names in order, each once, and cut short if they are many.
pub fn listed_names(names: impl Iterator<Item = String>) -> String {
    let names = distinct(names);
    if names.len() <= MAX_NAMES {
        return names.join(", ");
    }
    let (shown, rest) = names.split_at(NAMES_OF_A_CUT_LIST);
    format!("{} and {} more", shown.join(", "), rest.len())
}

/// The names in order, each once.
pub fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let names: BTreeSet<String> = names.collect();
    names.into_iter().collect()
}

/// The noun for some instances: `maze` if all are mazes, and `instance` if they are of several kinds.
pub fn kind_of<'h>(headers: impl IntoIterator<Item = &'h UnitHeader>) -> &'static str {
    let kinds = BTreeSet::from_iter(headers.into_iter().map(UnitHeader::kind));
    match kinds.first().filter(|_| kinds.len() == 1) {
        Some(InstanceKind::Board) => "board",
        Some(InstanceKind::Maze) => "maze",
        Some(InstanceKind::Graph) => "graph",
        None => "instance",
    }
}

/// A share as a percentage, rounded up, so that a margin of error is never understated.
pub fn margin(share: f64) -> String {
    // The last term keeps the rounding of floats from adding a digit.
    let tenths = (share * 1000.0 - 1e-6).ceil().max(0.0).abs();
    match tenths {
        100.0.. => format!("{}%", (tenths / 10.0).ceil()),
        _ => format!("{:.1}%", tenths / 10.0),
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

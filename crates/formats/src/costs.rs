//! The value of `--costs`: how the cells of a file get their costs.

use std::{collections::BTreeMap, fmt, str::FromStr};

use gridsweep_base::text_form::serde_as_text;
use gridsweep_solve::grid::COST_LIMIT;

#[derive(Clone, Debug, PartialEq)]
pub enum Costs {
    /// Each cell of a matrix is its own cost.
    Numbers,
    /// These symbols are open and have these costs. Other open cells cost 1.
    Symbols(BTreeMap<String, f64>),
}

impl FromStr for Costs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "numbers" {
            return Ok(Costs::Numbers);
        }
        let misspelt = || {
            format!(
                "{text:?} gives no costs: write numbers, or a cost for each symbol such as .=1,S=3,W=7.5"
            )
        };
        let mut costs = BTreeMap::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            // The first character is part of the symbol, even if it is `=` or a comma.
            let (more, after) = rest[first.len_utf8()..]
                .split_once('=')
                .ok_or_else(misspelt)?;
            if more.contains(',') {
                return Err(misspelt());
            }
            let mut symbol = format!("{first}{more}");
            if !symbol.trim().is_empty() {
                symbol = symbol.trim().into();
            }
            let number;
            (number, rest) = after.split_once(',').unwrap_or((after, ""));
            let cost = number
                .trim()
                .parse()
                .ok()
                .filter(|cost| (0.0..COST_LIMIT).contains(cost));
            let cost = cost.ok_or_else(|| format!("{number:?} is not a cost: give {symbol:?} a number from 0 to below {COST_LIMIT}, or name it with --wall"))?;
            if costs.insert(symbol.clone(), cost).is_some() {
                return Err(format!("{symbol:?} has two costs: give it one"));
            }
        }
        if costs.is_empty() {
            Err(misspelt())
        } else {
            Ok(Costs::Symbols(costs))
        }
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Costs::Numbers => f.write_str("numbers"),
            Costs::Symbols(costs) => {
                let pairs = costs
                    .iter()
                    .map(|(symbol, cost)| format!("{symbol}={cost}"));
                f.write_str(&Vec::from_iter(pairs).join(","))
            }
        }
    }
}

serde_as_text!(Costs);

//! All that a reader is told of the user's settings, and the result that every reader gives.

use std::{collections::BTreeMap, fmt, num::NonZeroUsize, str::FromStr};

use gridsweep_base::{
    InvalidValue, Refusal, Remedy, RemedyExt, invalid_value,
    text_form::{serde_as_text, unknown_name},
};
use gridsweep_solve::grid::{COST_LIMIT, CellSize, Grid, Size};
use strum::{Display, EnumString, VariantNames};

use crate::{limits::InputLimits, maze::NamedMarks};

/// The value of `--wall` that swaps an image's walls and floor.
pub const LIGHT: &str = "light";
/// The value of `--wall` for an image's default: dark walls.
pub const DARK: &str = "dark";
/// The value of `--wall` that makes all but an image's darkest shade floor.
pub const DARKEST: &str = "darkest";

/// The user's settings for reading a maze file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The values of `--wall`: symbols in a text file, or `LIGHT`, `DARK` or `DARKEST` for an image.
    pub walls: Vec<String>,
    pub marks: NamedMarks,
    pub costs: Option<Costs>,
    /// The distance in pixels from one cell of an image to the next.
    pub cell: Option<CellSize>,
    pub layout: Layout,
    pub limits: InputLimits,
}

impl Hints {
    /// The cost that `--costs` gives to a symbol. Such a symbol is open.
    pub fn cost_of(&self, symbol: &str) -> Option<f64> {
        match &self.costs {
            Some(Costs::Symbols(costs)) => costs.get(symbol).copied(),
            _ => None,
        }
    }

    /// The grid of a text whose cells are `symbols`. `cost_of` has the cost of each symbol, and `None` for a wall.
    pub(super) fn grid_of(
        &self,
        size: Size,
        mut symbols: impl Iterator<Item = u8>,
        cost_of: &[Option<f64>; 256],
    ) -> Result<Grid, Refusal> {
        let mut next_cost = || {
            symbols
                .next()
                .and_then(|symbol| cost_of[usize::from(symbol)])
        };
        if self.costs.is_none() {
            return Ok(Grid::from_fn(size, |_| next_cost().is_some()));
        }
        Grid::from_costs(size, |_| Ok(next_cost().unwrap_or(f64::INFINITY)))
    }

    /// Refuses a cost for a letter that the file has only in the other case. Other absent symbols are for other files.
    pub(super) fn check_case_of_costs(
        &self,
        is_in_file: impl Fn(&str) -> bool,
    ) -> Result<(), Refusal> {
        let Some(Costs::Symbols(costs)) = &self.costs else {
            return Ok(());
        };
        for (symbol, &cost) in costs.iter().filter(|(symbol, _)| !is_in_file(symbol)) {
            for other in [symbol.to_lowercase(), symbol.to_uppercase()] {
                if is_in_file(&other) && !costs.contains_key(&other) {
                    let mut mended = costs.clone();
                    mended.insert(other.clone(), cost);
                    let remedy =
                        Remedy::new("for the same cost").give("costs", Costs::Symbols(mended));
                    let cause = format!("{symbol:?} has a cost, and its cells have {other:?}");
                    return Err(Refusal::from(cause).or(remedy));
                }
            }
        }
        Ok(())
    }

    /// Whether the user named the symbol as a wall or a mark, or gave it a cost.
    pub fn names(&self, symbol: &str) -> bool {
        self.names_wall(symbol)
            || self.cost_of(symbol).is_some()
            || self.marks.meaning_of(symbol, None).is_some()
    }

    pub fn names_wall(&self, symbol: &str) -> bool {
        self.walls.iter().any(|wall| wall == symbol)
    }
}

/// A reader's result: `None` if the file is not in its format, so that the next reader is tried. A refusal is final:
/// the file is in that format, and something is wrong with it.
pub type Reading<T> = Option<Result<T, Refusal>>;

/// What the user has said of a file's layout. Whatever is given here is not guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub format: Option<FileFormat>,
    /// The number of lines at the top that are not data.
    pub skip: Option<usize>,
    /// The columns to read. If it is empty, the format chooses them.
    pub columns: Vec<Column>,
}

impl Layout {
    /// Whether the file may be read in one of these formats.
    pub fn allows(&self, formats: &[FileFormat]) -> bool {
        self.format.is_none_or(|named| formats.contains(&named))
    }
}

/// The value of `--read-as`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = InvalidValue, parse_err_fn = not_a_format)]
pub enum FileFormat {
    Picture,
    Matrix,
    /// Thin walls, drawn with posts, bars or box characters.
    Drawing,
    Hex,
    Num,
    Pyamaze,
    MovingAi,
    Edges,
    AdjacencyList,
    AdjacencyMatrix,
    Dimacs,
    MatrixMarket,
    Tsplib,
    Graph6,
}

impl FileFormat {
    pub fn is_of_graphs(self) -> bool {
        use FileFormat::*;
        matches!(
            self,
            Edges | AdjacencyList | AdjacencyMatrix | Dimacs | MatrixMarket | Tsplib | Graph6
        )
    }
}

fn not_a_format(text: &str) -> InvalidValue {
    unknown_name::<FileFormat>(text, "format").into()
}

/// One value of `--columns`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// The column's place, from 1.
    Number(NonZeroUsize),
    /// The columns from this place to the last, written `2..`.
    From(NonZeroUsize),
    Heading(String),
}

impl Column {
    pub const ALL: Column = Column::From(NonZeroUsize::MIN);
}

impl FromStr for Column {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let text = text.trim();
        if text.is_empty() || text == "0" {
            return Err(invalid_value!(
                "{text:?} is not a column: give its heading, or its number from 1"
            ));
        }
        if let Some(Ok(first)) = text.strip_suffix("..").map(str::parse) {
            return Ok(Column::From(first));
        }
        Ok(text
            .parse()
            .map_or_else(|_| Column::Heading(text.into()), Column::Number))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Column::Number(number) => number.fmt(f),
            Column::From(first) => write!(f, "{first}.."),
            Column::Heading(name) => f.write_str(name),
        }
    }
}

serde_as_text!(FileFormat, Column);

#[derive(Clone, Debug, PartialEq)]
pub enum Costs {
    /// Each cell of a matrix is its own cost.
    Numbers,
    /// These symbols are open and have these costs. Other open cells cost 1.
    Symbols(BTreeMap<String, f64>),
}

impl FromStr for Costs {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        if text == "numbers" {
            return Ok(Costs::Numbers);
        }
        let misspelt = || {
            invalid_value!(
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
            let cost = cost.ok_or_else(|| invalid_value!("{number:?} is not a cost: give {symbol:?} a number from 0 to below {COST_LIMIT}, or name it with --wall"))?;
            if costs.insert(symbol.clone(), cost).is_some() {
                return Err(invalid_value!("{symbol:?} has two costs: give it one"));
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

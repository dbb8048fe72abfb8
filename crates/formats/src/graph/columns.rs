//! Which columns of an edge list hold the two ends, and which holds the weight.

use std::collections::HashSet;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::{row::Row, weight::names_weights};
use crate::table::{are_distinct, counting_start, is_missing, is_number, names_index};

/// The usual headings of the two ends, as [`plain`] spells them.
const ENDS: [[&str; 2]; 18] = [
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["source", "sink"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["from", "to"],
    ["origin", "destination"],
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["id1", "id2"],
    ["v1", "v2"],
    ["u", "v"],
];
/// With more columns than this, the ends are not looked for among all pairs of them.
const MAX_SEARCHED_COLUMNS: usize = 12;

pub struct EdgeColumns {
    pub ends: [usize; 2],
    /// The column of the weights, or why it is unclear which one that is.
    pub weight: Result<Option<usize>, Refusal>,
}

impl EdgeColumns {
    /// The columns of `--columns`.
    pub fn named(places: &[usize]) -> Result<Self, Refusal> {
        match *places {
            [from, to, ref weight @ ..] if from != to && weight.len() <= 1 => Ok(Self {
                ends: [from, to],
                weight: Ok(weight.first().copied()),
            }),
            _ => Err(
                "for edges, --columns names the two ends, and then the weight if there is one"
                    .into(),
            ),
        }
    }

    /// `heading` has a name for each of the `width` columns, or is empty.
    pub fn detect(rows: &[Row], heading: &[String], width: usize) -> Result<Self, Refusal> {
        let table = EdgeTable {
            rows,
            heading,
            width,
        };
        let ends = table.ends()?;
        Ok(Self {
            ends,
            weight: table.weight(ends),
        })
    }
}

/// The remedy that reads the `ends` alone.
pub fn without_weights(ends: [usize; 2]) -> Remedy {
    remedy("to count a route's edges, with no weights", &ends)
}

/// Whether the first column has R's row names, where the `heading` has a name fewer than the rows have fields.
///
/// Otherwise it is the last column that has no name, or the heading is only a title.
pub fn has_row_names(rows: &[Row], heading: &[String]) -> Result<bool, Refusal> {
    let table = EdgeTable {
        rows,
        heading,
        width: heading.len() + 1,
    };
    let labels = Vec::from_iter(table.values(0));
    if !are_distinct(&labels) || rows.iter().any(|row| row.fields.len() > table.width) {
        return Ok(false);
    }
    let named = named_ends(heading);
    let ends = named.unwrap_or([0, 1]);
    let shifted = ends.map(|column| column + 1);
    let is_whole = |column| {
        table
            .values(column)
            .all(|value| value.parse::<u64>().is_ok())
    };
    let could_be_ends =
        |[one, other]: [usize; 2]| is_whole(one) && is_whole(other) || table.overlap(one, other);
    let is_numbered_by_r = is_whole(0) && rows[0].line.text.starts_with('"')
        || named.is_some() && counting_start(&labels) == Some(1) && !table.is_chained(0);
    match (could_be_ends(ends), could_be_ends(shifted)) {
        (true, false) => Ok(false),
        (false, true) => Ok(true),
        _ if is_numbered_by_r
            || named.is_some() && counting_start(&labels).is_some() && !is_whole(1) =>
        {
            Ok(true)
        }
        _ => Err(table.refuse_as_unclear([shifted, ends])),
    }
}

/// The columns that a heading names as the ends, such as `source` and `target`.
pub fn named_ends(heading: &[String]) -> Option<[usize; 2]> {
    let names = Vec::from_iter(heading.iter().map(|name| plain(name)));
    let place = |word: &str| names.iter().position(|name| name == word);
    ENDS.iter()
        .find_map(|[from, to]| Some([place(from)?, place(to)?]))
}

/// A heading in lower case, without punctuation or an ending such as that of `FromNodeId`.
fn plain(name: &str) -> String {
    let mut name = name
        .to_lowercase()
        .replace(|symbol: char| !symbol.is_alphanumeric(), "");
    for ending in ["id", "node", "vertex", "name"] {
        if name.len() > ending.len() && name.ends_with(ending) {
            name.truncate(name.len() - ending.len());
        }
    }
    name
}

/// Whether a digit comes before any letter.
fn begins_with_a_digit(value: &str) -> bool {
    let first = value.chars().find(|symbol| symbol.is_alphanumeric());
    first.is_some_and(char::is_numeric)
}

fn remedy(reading: &str, places: &[usize]) -> Remedy {
    let numbers = Vec::from_iter(places.iter().map(|place| (place + 1).to_string()));
    Remedy::new(reading).give("columns", numbers.join(","))
}

struct EdgeTable<'r> {
    rows: &'r [Row<'r>],
    heading: &'r [String],
    width: usize,
}

impl EdgeTable<'_> {
    fn ends(&self) -> Result<[usize; 2], Refusal> {
        // R names columns V1, V2 and V3 whatever they hold.
        if let Some(ends) = named_ends(self.heading).filter(|_| !self.is_generic(self.width - 1)) {
            return Ok(ends);
        }
        let first = usize::from(self.has_index());
        let usual = [first, first + 1];
        match self.width - first {
            ..=2 => return Ok(usual),
            3 if self.holds_weights(first + 2) && !self.could_lead_the_ends(first) => {
                return Ok(usual);
            }
            _ => {}
        }
        // The two ends share names with each other, and with no other column.
        let pairs = self.overlapping_pairs(first);
        match pairs[..] {
            [ends] if self.width > 3 || !ends.iter().all(|&end| self.is_numeric(end)) => Ok(ends),
            _ => Err(self.refuse_as_unclear([usual, usual.map(|column| column + 1)])),
        }
    }

    /// Whether the heading shows that the first column is the index of a data frame.
    fn has_index(&self) -> bool {
        self.width > 2 && self.heading.first().is_some_and(|name| names_index(name))
    }

    /// Whether a column is a tag such as `E` or a running number, which would stand before the two ends.
    fn could_lead_the_ends(&self, column: usize) -> bool {
        let values = Vec::from_iter(self.values(column));
        let is_tag = values.first().is_some_and(|first| !is_number(first))
            && values.iter().all(|value| *value == values[0])
            && self.is_numeric(column + 1);
        let is_index = counting_start(&values).is_some()
            && !self.is_chained(column)
            && self
                .values(column + 2)
                .all(|value| value.parse::<u64>().is_ok());
        // An automaton lists a label between the two ends.
        let has_label_between = self.is_numeric(column)
            && !self.values(column + 1).any(is_number)
            && self.overlap(column, column + 2);
        let names_weight = self
            .heading
            .get(column + 2)
            .is_some_and(|name| names_weights(name));
        values.len() > 2 && !names_weight && (is_tag || is_index || has_label_between)
    }

    /// Whether most edges begin where the last one ends. The first ends of such a path count up, as an index does.
    fn is_chained(&self, column: usize) -> bool {
        let neighbours = self.rows.array_windows();
        let chained = neighbours.filter(|[row, next]| row.get(column + 1) == next.get(column));
        chained.count() * 2 >= self.rows.len()
    }

    fn overlapping_pairs(&self, first: usize) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for one in first..self.width.min(MAX_SEARCHED_COLUMNS) {
            for other in one + 1..self.width.min(MAX_SEARCHED_COLUMNS) {
                if self.overlap(one, other) {
                    pairs.push([one, other]);
                }
            }
        }
        // Small numbers meet by chance, so two columns of numbers are the ends only if they come first.
        let is_chance = |&[one, other]: &[usize; 2]| self.is_numeric(one) && self.is_numeric(other);
        if pairs.iter().any(|pair| !is_chance(pair)) {
            pairs.retain(|pair| !is_chance(pair));
        } else if pairs != [[first, first + 1]] {
            pairs.clear();
        }
        pairs
    }

    fn overlap(&self, one: usize, other: usize) -> bool {
        let names = HashSet::<&str>::from_iter(self.values(one));
        self.values(other).any(|name| names.contains(name))
    }

    /// Offers each of the `readings` as the two ends.
    fn refuse_as_unclear(&self, readings: [[usize; 2]; 2]) -> Refusal {
        let row = &self.rows[0];
        let mut refusal = row.line.refuse(format!(
            "it is unclear which of the {} columns are the ends of an edge",
            self.width
        ));
        for [from, to] in readings {
            let reading = format!("if they are {:?} and {:?}", row.get(from), row.get(to));
            let mut places = vec![from, to];
            if from.max(to) + 2 == self.width && self.holds_weights(self.width - 1) {
                places.push(self.width - 1);
            }
            refusal = refusal.or(remedy(&reading, &places));
        }
        refusal
    }

    fn weight(&self, ends: [usize; 2]) -> Result<Option<usize>, Refusal> {
        let is_index = |column: usize| {
            column == 0
                && (self.has_index() || counting_start(&Vec::from_iter(self.values(0))).is_some())
        };
        let others = Vec::from_iter(
            (0..self.width).filter(|&column| !ends.contains(&column) && !is_index(column)),
        );
        let is_named = |&column: &usize| {
            self.heading
                .get(column)
                .is_some_and(|name| names_weights(name))
        };
        let mut candidates = Vec::from_iter(others.iter().copied().filter(is_named));
        let has_name = !candidates.is_empty();
        if !has_name {
            // A column with `10 km`, `$10` or one `?` is unreadable, and must not pass for no weights.
            let has_digits = |&column: &usize| self.values(column).any(begins_with_a_digit);
            candidates.extend(
                others
                    .iter()
                    .filter(|column| self.holds_weights(**column) || has_digits(column)),
            );
        }
        match candidates[..] {
            [] => Ok(None),
            [only] if has_name || others.len() == 1 && self.is_generic(only) => Ok(Some(only)),
            _ => {
                let mut refusal =
                    Refusal::from("it is unclear whether a column holds the weights of its edges");
                for &column in &candidates {
                    let name = self
                        .heading
                        .get(column)
                        .map_or((column + 1).to_string(), |name| format!("{name:?}"));
                    refusal = refusal.or(remedy(
                        &format!("if column {name} does"),
                        &[ends[0], ends[1], column],
                    ));
                }
                Err(refusal)
            }
        }
    }

    /// Whether a column has no heading that says anything, as `2`, `V3` and `X3` do not.
    fn is_generic(&self, column: usize) -> bool {
        let name = self.heading.get(column);
        name.is_none_or(|name| {
            name.trim_start_matches(['V', 'X'])
                .chars()
                .all(char::is_numeric)
        })
    }

    fn holds_weights(&self, column: usize) -> bool {
        let is_weight = |value: &str| {
            is_number(&value.replace(',', "")) || value.starts_with('{') || is_missing(value)
        };
        self.values(column).all(is_weight)
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.values(column).all(is_number)
    }

    /// The fields of a column that are not empty.
    fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        let fields = self.rows.iter().map(move |row| row.get(column));
        fields.filter(|field| !field.is_empty())
    }
}

//! The labels that a data frame writes round its cells: a heading above them, and an index before each row.
//!
//! ```text
//! ,0,1,2      "V1" "V2" "V3"      id,a,b,c      0,1,2,3
//! 0,9,4,7     "1" 9 4 7           0,9,4,7       9,4,7,3
//! ```

use std::collections::HashSet;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::{
    fields::Delimiter,
    numbers::{is_missing, is_number, number_in},
    rows::{Table, data_or},
};
use crate::hints::FileFormat;

/// Headings of an index, in lower case. pandas calls one that it has read back `Unnamed: 0`.
const INDEX_HEADINGS: [&str; 7] = ["", "id", "index", "idx", "row", "#", "unnamed: 0"];
const COORDINATES: [[&str; 2]; 8] = [
    ["x", "y"],
    ["row", "col"],
    ["row", "column"],
    ["r", "c"],
    ["i", "j"],
    ["lat", "lon"],
    ["latitude", "longitude"],
    ["Var1", "Var2"],
];
/// Fewer numbers that count up from 1 are an everyday row or column, as in `1 2 3`.
const MIN_COUNTED_FROM_ONE: usize = 5;

/// What the cells of one kind of matrix can be.
pub struct CellRules<'r> {
    pub format: FileFormat,
    /// Whether a field that is no number is a cell, such as a mark or a wall.
    pub is_symbol: &'r dyn Fn(&str) -> bool,
    /// The highest number that is usual in a cell, if there is one. Only then can a line be told to be coordinates.
    pub highest_number: Option<usize>,
}

#[derive(PartialEq)]
enum Evidence {
    Cells,
    Unclear,
    Labels,
}

/// Moves the first row out of the data if it labels the columns, though it has numbers in it.
pub fn drop_numbered_heading(table: &mut Table, rules: &CellRules) -> Result<(), Refusal> {
    let [first, second, ..] = table.rows[..] else {
        return Ok(());
    };
    if table.delimiter() == Delimiter::Nothing {
        return Ok(());
    }
    let (fields, below) = (table.fields(&first), table.fields(&second));
    let (fields, below) = (fields.filled(), below.filled());
    let [corner, names @ ..] = &fields[..] else {
        return Ok(());
    };
    let has_corner = !is_number(corner) && !is_missing(corner) && !(rules.is_symbol)(corner);
    let names_columns = are_distinct(names)
        && (names_index(corner) || counting_start(names).is_some() || are_evenly_spaced(names))
        && are_distinct(&first_column(table, 1));
    let evidence = match judge_numbers(&fields, rules) {
        _ if has_corner && names_columns => Evidence::Labels,
        Evidence::Unclear if below.iter().all(|field| field.contains('.')) => Evidence::Labels,
        _ if fields.len() + 1 == below.len() && counting_start(&fields).is_some() => {
            Evidence::Labels
        }
        evidence => evidence,
    };
    match evidence {
        Evidence::Cells => {}
        Evidence::Unclear => return Err(data_or("the numbers of the columns", &first, "a row")),
        Evidence::Labels => table.drop_top(1),
    }
    Ok(())
}

/// Whether the first column labels the rows, which are `width` fields wide.
pub fn has_index(table: &Table, width: usize, rules: &CellRules) -> Result<bool, Refusal> {
    if width < 2 || table.delimiter() == Delimiter::Nothing {
        return Ok(false);
    }
    let column = first_column(table, 0);
    if !are_distinct(&column) {
        return Ok(false);
    }
    let is_name = |label: &String| !is_number(label) && !(rules.is_symbol)(label);
    let has_names = column.iter().filter(|label| is_name(label)).count() * 2 > column.len();
    let is_numbered = counting_start(&column).is_some();
    let mut evidence = judge_numbers(&column, rules);
    if let Some(line) = table.line_above() {
        let heading = table.fields(line);
        let heading = heading.filled();
        let is_numeric = |names: &[&str]| names.iter().all(|name| is_number(name));
        let has_corner = || !is_number(heading[0]) && is_numeric(&heading[1..]);
        let heads_index = heading.len() == width && (names_index(heading[0]) || has_corner());
        // R leaves its row names out of the heading. A title of just so many words looks the same.
        let is_one_short = heading.len() + 1 == width;
        let is_from_r = table.rows[0].text.starts_with('"')
            || heading.len() > 1 && !is_numeric(&heading) && has_one_stem(&heading, width - 1);
        let could_be_heading = line.number + 1 == table.rows[0].number
            && column.len() > 1
            && are_distinct(&heading)
            && (heading.iter().all(|name| is_identifier(name))
                || heading.len() > 2 && is_numeric(&heading));
        if heads_index || is_one_short && is_from_r {
            evidence = Evidence::Labels;
        } else if is_one_short && could_be_heading && evidence == Evidence::Cells {
            evidence = Evidence::Unclear;
        } else if is_numbered && evidence == Evidence::Cells && column.len() > 2 {
            let is_heading = (width - 1..=width).contains(&heading.len());
            if is_heading && !is_number(heading[0]) && !has_one_stem(&heading, width) {
                evidence = Evidence::Unclear;
            }
        }
    }
    if has_names && column.len() > 1 || evidence == Evidence::Labels {
        return Ok(true);
    }
    if evidence == Evidence::Cells {
        return Ok(false);
    }
    Err(Refusal::from("its first column could number the rows")
        .or(Remedy::new("if it does").give("columns", "2.."))
        .or(Remedy::new("if it holds cells").give("columns", "1..")))
}

/// Whether a column with this heading is an index. A corner such as `y\x` names both the rows and the columns.
pub fn names_index(heading: &str) -> bool {
    INDEX_HEADINGS.contains(&heading.to_lowercase().as_str()) || heading.contains(['\\', '/'])
}

/// Whether R could have given a column this name.
fn is_identifier(name: &str) -> bool {
    let is_of_name = |symbol: char| symbol.is_alphanumeric() || "._".contains(symbol);
    name.starts_with(char::is_alphabetic) && name.chars().all(is_of_name)
}

/// Whether the fields are coordinates such as `10 20 30`.
fn are_evenly_spaced(fields: &[&str]) -> bool {
    let numbers: Option<Vec<f64>> = fields.iter().map(|field| number_in(field)).collect();
    let is_midway = |[before, middle, after]: &[f64; 3]| {
        (before + after - 2.0 * middle).abs() < (after - before).abs() / 100.0
    };
    numbers.is_some_and(|numbers| numbers.len() > 2 && numbers.array_windows().all(is_midway))
}

/// Whether a heading names two coordinates, as `x,y,cost` does.
pub fn names_coordinates(heading: &[&str]) -> bool {
    let has = |word: &&str| heading.iter().any(|name| name.eq_ignore_ascii_case(word));
    COORDINATES.iter().any(|pair| pair.iter().all(has))
}

/// Whether a heading names all `width` columns alike, as `V1,V2,V3` does, so that the first is like the others.
fn has_one_stem(heading: &[&str], width: usize) -> bool {
    let stems = heading
        .iter()
        .map(|name| name.trim_end_matches(|symbol: char| symbol.is_ascii_digit()));
    heading.len() == width && HashSet::<&str>::from_iter(stems).len() == 1
}

/// Whether some fields are labels, to judge by how they count up.
fn judge_numbers(fields: &[impl AsRef<str>], rules: &CellRules) -> Evidence {
    let Some(start) = counting_start(fields) else {
        return Evidence::Cells;
    };
    let last = start + fields.len() - 1;
    match rules.highest_number {
        Some(highest) if last >= highest && fields.len() > highest => Evidence::Labels,
        _ if start == 0 && fields.len() > 2 => Evidence::Unclear,
        _ if fields.len() >= MIN_COUNTED_FROM_ONE => Evidence::Unclear,
        _ => Evidence::Cells,
    }
}

/// 0 or 1, if the fields count up from there.
pub fn counting_start(fields: &[impl AsRef<str>]) -> Option<usize> {
    let start: usize = fields.first()?.as_ref().parse().ok()?;
    let mut numbered = (start..).zip(fields);
    (start <= 1 && numbered.all(|(number, field)| field.as_ref().parse() == Ok(number)))
        .then_some(start)
}

/// The first field of each row from `first` on. It stops at a repeat, since labels differ and a maze can be large.
pub(super) fn first_column(table: &Table, first: usize) -> Vec<String> {
    let mut column = Vec::new();
    let mut seen = HashSet::new();
    for row in table.rows[first..].iter().filter(|row| !row.is_blank()) {
        let label = String::from(table.fields(row).iter().next().unwrap_or_default());
        column.push(label.clone());
        if !seen.insert(label) {
            break;
        }
    }
    column
}

/// Whether there are labels, and none is empty or repeats another.
pub fn are_distinct(labels: &[impl AsRef<str>]) -> bool {
    let mut seen = HashSet::from([""]);
    !labels.is_empty() && labels.iter().all(|label| seen.insert(label.as_ref()))
}

//! Writes a maze as the user's own files are written, since a program that reads such a file knows no other format.

use std::collections::BTreeMap;

use gridsweep_base::ColdSort;
use gridsweep_solve::grid::{Size, Square};

use super::case::{Ends, TestCase};

const SEPARATORS: [&str; 6] = ["", " ", "\t", ", ", ",", ";"];
/// The costs of generated mazes, unless a file has a symbol for each cost.
const USUAL_COSTS: [f64; 9] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0];

#[derive(Clone)]
pub struct MazeStyle {
    /// The lines above the grid.
    header: Vec<HeaderPart>,
    separator: &'static str,
    /// `None` if the user's mazes have no walls.
    wall: Option<String>,
    floor: Floor,
    pub start_mark: Option<String>,
    pub goal_mark: Option<String>,
    /// Whether nothing shows which number of the header is the rows, and which the columns.
    pub needs_square: bool,
}

#[derive(Clone)]
enum HeaderPart {
    Text(String),
    Rows,
    Cols,
}

#[derive(Clone)]
enum Floor {
    /// Each open square is written as its cost.
    Numbers,
    /// Each cost with its symbol, from the lowest.
    Symbols(Vec<(f64, String)>),
}

impl MazeStyle {
    /// A picture of `#` and `.`, or a matrix of costs with -1 for a wall.
    pub fn plain(has_costs: bool) -> Self {
        let (separator, wall, floor) = if has_costs {
            (" ", "-1", Floor::Numbers)
        } else {
            ("", "#", Floor::Symbols(vec![(1.0, ".".into())]))
        };
        Self {
            header: Vec::new(),
            separator,
            wall: Some(wall.into()),
            floor,
            start_mark: None,
            goal_mark: None,
            needs_square: false,
        }
    }

    /// The style of `text`, which was read as `sample`. `None` unless it has a line for each row and a symbol for each
    /// square, below a header whose only numbers are its size.
    pub fn of_sample(text: &str, sample: &TestCase, has_numbers: bool) -> Option<Self> {
        let Size { rows, cols } = sample.size;
        let lines = Vec::from_iter(text.trim_end_matches(['\r', '\n']).lines());
        let (header, body) = lines.split_at(lines.len().checked_sub(rows as usize)?);
        let (separator, symbols) = SEPARATORS
            .into_iter()
            .rev()
            .find_map(|separator| Some((separator, split(body, separator, cols as usize)?)))?;

        let mark_on = |end: Square| {
            let symbol = symbols[sample.index_of(end)];
            let is_cost = has_numbers && symbol.parse::<f64>().is_ok();
            let is_alone = symbols.iter().filter(|&&other| other == symbol).count() == 1;
            (is_alone && !is_cost && ![" ", ".", "0"].contains(&symbol)).then(|| symbol.to_string())
        };
        let Ends { start, goal } = sample.queries[0];
        let start_mark = mark_on(start);
        let goal_mark = mark_on(goal).filter(|_| goal != start);

        // Each symbol but the marks, with its cost and how often it occurs.
        let mut uses: BTreeMap<&str, (Option<f64>, usize)> = BTreeMap::new();
        for (&symbol, &cost) in symbols.iter().zip(&sample.squares) {
            let (meaning, count) = uses.entry(symbol).or_insert((cost, 0));
            if *meaning != cost {
                return None;
            }
            *count += 1;
        }
        for mark in start_mark.iter().chain(&goal_mark) {
            uses.remove(mark.as_str());
        }
        let commonest = |cost: Option<f64>| {
            let of_cost = uses.iter().filter(|(_, (meaning, _))| *meaning == cost);
            let (symbol, _) = of_cost.max_by_key(|(_, (_, count))| count)?;
            Some(symbol.to_string())
        };
        let mut costs = Vec::from_iter(uses.values().filter_map(|&(cost, _)| cost));
        costs.cold_sort_by(f64::total_cmp);
        costs.dedup();
        let floor = match costs[..] {
            _ if has_numbers => Floor::Numbers,
            [] => return None,
            _ => Floor::Symbols(Vec::from_iter(
                costs
                    .iter()
                    .filter_map(|&cost| Some((cost, commonest(Some(cost))?))),
            )),
        };
        let (header, needs_square) = header_parts(header, sample.size)?;
        Some(Self {
            header,
            separator,
            wall: commonest(None),
            floor,
            start_mark,
            goal_mark,
            needs_square,
        })
    }

    pub fn has_walls(&self) -> bool {
        self.wall.is_some()
    }

    /// The costs that generated squares may have, from the lowest.
    pub fn costs(&self) -> Vec<f64> {
        match &self.floor {
            Floor::Numbers => USUAL_COSTS.into(),
            Floor::Symbols(symbols) => symbols.iter().map(|&(cost, _)| cost).collect(),
        }
    }

    /// The case's maze, with the marks of these `ends`. `None` if this style cannot show it.
    pub fn write(&self, case: &TestCase, ends: Ends) -> Option<String> {
        let mut text = String::new();
        for part in &self.header {
            match part {
                HeaderPart::Text(part) => text += part,
                HeaderPart::Rows => text += &case.size.rows.to_string(),
                HeaderPart::Cols => text += &case.size.cols.to_string(),
            }
        }
        for (square, &cost) in case.size.squares().zip(&case.squares) {
            match (cost, &self.floor, &self.start_mark, &self.goal_mark) {
                (None, ..) => text += self.wall.as_ref()?,
                (_, _, Some(mark), _) if square == ends.start => text += mark,
                (_, _, _, Some(mark)) if square == ends.goal => text += mark,
                (Some(cost), Floor::Numbers, ..) => text += &cost.to_string(),
                (Some(cost), Floor::Symbols(symbols), ..) => {
                    text += &symbols.iter().find(|(other, _)| *other == cost)?.1
                }
            }
            text += if square.col == case.size.cols {
                "\n"
            } else {
                self.separator
            };
        }
        Some(text)
    }
}

/// The symbols of all lines in reading order, if each line has `cols` of them.
fn split<'t>(lines: &[&'t str], separator: &str, cols: usize) -> Option<Vec<&'t str>> {
    let mut symbols = Vec::new();
    for line in lines {
        let row = match separator {
            "" => Vec::from_iter(line.split_inclusive(|_| true)),
            _ => Vec::from_iter(line.split(separator).filter(|symbol| !symbol.is_empty())),
        };
        if row.len() != cols || !separator.is_empty() && cols == 1 {
            return None;
        }
        symbols.extend(row);
    }
    Some(symbols)
}

/// The header with its size left open, and whether only a square maze is sure to fit it.
fn header_parts(lines: &[&str], size: Size) -> Option<(Vec<HeaderPart>, bool)> {
    let mut parts = Vec::new();
    let mut needs_square = false;
    for line in lines {
        let mut rest = *line;
        while let Some(start) = rest.find(|symbol: char| symbol.is_ascii_digit()) {
            let (before, from_number) = rest.split_at(start);
            rest = from_number.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let number: u32 = from_number[..from_number.len() - rest.len()].parse().ok()?;
            let side = match (number == size.rows, number == size.cols) {
                (false, false) => return None,
                (true, false) => HeaderPart::Rows,
                (false, true) => HeaderPart::Cols,
                (true, true) if before.contains("width") => HeaderPart::Cols,
                (true, true) => {
                    needs_square |= !before.contains("height");
                    HeaderPart::Rows
                }
            };
            parts.extend([HeaderPart::Text(before.into()), side]);
        }
        parts.push(HeaderPart::Text(format!("{rest}\n")));
    }
    Some((parts, needs_square))
}

//! A file of queries, with a start and a goal on each line: `ROW COL ROW COL`.

use gridsweep_base::{ColdSort, Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{Numbering, Square};

use crate::{
    hints::Layout,
    line::{Line, Text, decode},
    table::{CommentSigns, Table, skip_through},
};

const NUMBERS_IN_A_PAIR: usize = 4;

/// Returns each line's start and goal, counted from 1.
pub fn read_pairs(
    bytes: &[u8],
    numbering: Numbering,
    layout: &Layout,
) -> Result<Vec<[Square; 2]>, Refusal> {
    let text = decode(bytes)?;
    let text = Text::new(&text, layout)?;
    let mut table = Table::new(&text, CommentSigns::USUAL, layout);
    table.keep_words_whole();
    let width = table.usual_width(|field| numbers_in(field).is_some());
    let named_columns = table.named_columns(width)?;
    if table.may_guess_top() {
        drop_titles(&mut table, width);
    }
    let columns = match named_columns {
        Some(columns) => columns,
        None => own_columns(&table, width)?,
    };

    let mut pairs = Vec::new();
    for line in table.rows.iter().filter(|line| !line.is_blank()) {
        let fields = table.fields(line);
        let fields = fields.filled();
        let mut numbers = Vec::new();
        for &column in &columns {
            numbers.extend(
                fields
                    .get(column)
                    .and_then(|field| numbers_in(field))
                    .unwrap_or_default(),
            );
        }
        let (&[row, col, goal_row, goal_col], true) = (&numbers[..], fields.len() == width) else {
            return Err(not_a_pair(line, &table, width));
        };
        let ends = square(row, col, numbering).zip(square(goal_row, goal_col, numbering));
        pairs.push(ends.ok_or_else(|| out_of_range(line, numbering))?.into());
    }
    if pairs.is_empty() {
        return Err("it has no pairs: write ROW COL ROW COL on each line".into());
    }
    Ok(pairs)
}

/// A field is one whole number, or a square such as `(2, 3)`.
fn numbers_in(text: &str) -> Option<Vec<i64>> {
    match text.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 => Some(vec![number as i64]),
        _ => Line { number: 0, text }.numbers(),
    }
}

fn drop_titles(table: &mut Table, width: usize) {
    let has_square = |line: &Line| {
        let is_square = |field| numbers_in(field).is_some_and(|numbers| numbers.len() > 1);
        table.fields(line).iter().any(is_square)
    };
    let is_title = |line: &&Line| {
        line.is_blank() || table.is_title(line, width, |_| false) && !has_square(line)
    };
    table.drop_top(table.rows.iter().take_while(is_title).count());

    // A judge's input begins with the number of its queries.
    if let [first, rest @ ..] = &table.rows[..] {
        let pairs = rest.iter().filter(|line| !line.is_blank()).count();
        if first.numbers() == Some(vec![pairs as i64]) {
            table.drop_top(1);
        }
    }
}

/// All the columns, but for a data frame's index. A heading can show that they are not rows and then columns.
fn own_columns(table: &Table, width: usize) -> Result<Vec<usize>, Refusal> {
    let Some(line) = table.line_above() else {
        return Ok(Vec::from_iter(0..width));
    };
    let heading = table.fields(line);
    let heading = heading.filled();
    let has_index = width == NUMBERS_IN_A_PAIR + 1
        && (heading.first() == Some(&"") || heading.len() == NUMBERS_IN_A_PAIR);
    let first = usize::from(has_index);
    if let Some(names) = heading.last_chunk::<NUMBERS_IN_A_PAIR>()
        && heading.len() <= width
    {
        let order = order_of(names);
        if order != [0, 1, 2, 3] {
            let numbers =
                |order: [usize; 4]| order.map(|place| (first + place + 1).to_string()).join(",");
            return Err(line
                .refuse(format!(
                    "its heading is {}, and a pair is ROW COL ROW COL",
                    line.excerpt()
                ))
                .or(Remedy::new("to go by the heading, with x as the column")
                    .give("columns", numbers(order)))
                .or(Remedy::new("to take them as they stand")
                    .give("columns", numbers([0, 1, 2, 3]))));
        }
    }
    Ok(Vec::from_iter(first..width))
}

/// The places of the start's row and column, and then of the goal's. Where no name tells, the start comes first.
fn order_of(names: &[&str; NUMBERS_IN_A_PAIR]) -> [usize; NUMBERS_IN_A_PAIR] {
    let mut order = [0, 1, 2, 3];
    order.cold_sort_by_key(|&place| names_goal(names[place]));
    let (cols, rows): (Vec<usize>, Vec<usize>) =
        order.iter().partition(|&&place| names_column(names[place]));
    match (&rows[..], &cols[..]) {
        (&[row, goal_row], &[col, goal_col]) => [row, col, goal_row, goal_col],
        _ => order,
    }
}

/// Whether a heading such as `x1`, `startX`, `c2` or `from_col` names a column or an x coordinate.
fn names_column(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '_');
    stem.starts_with('x')
        || stem.ends_with('x')
        || stem.contains("col")
        || stem.len() <= 2 && stem.ends_with(['c', 'j'])
        || stem.ends_with("_c")
}

/// Whether a heading such as `r2` or `goal_row` belongs to the goal.
fn names_goal(name: &str) -> bool {
    let name = name.to_lowercase();
    let has_word = |word: &&str| name.starts_with(word) || name.ends_with(word);
    let is_short_form = name.len() == 2 && name.starts_with(['g', 't', 'e']);
    name.ends_with('2')
        || is_short_form
        || ["goal", "target", "dest", "dst", "end", "to"]
            .iter()
            .any(has_word)
}

fn not_a_pair(line: &Line, table: &Table, width: usize) -> Refusal {
    let refusal = line.refuse(format!(
        "{} is not a pair of squares, ROW COL ROW COL, such as 1 1 4 5",
        line.excerpt()
    ));
    if width > NUMBERS_IN_A_PAIR
        && table.fields(line).width() == width
        && table.layout.columns.is_empty()
    {
        let last_four = format!("{}..", width - NUMBERS_IN_A_PAIR + 1);
        refusal
            .or(Remedy::new("for its first four columns").give("columns", "1,2,3,4"))
            .or(Remedy::new("for the last four").give("columns", last_four))
    } else if line.number == table.rows[0].number && table.rows.len() > 1 {
        let is_odd = |row: &&Line| table.fields(row).width() != width;
        let last = table.rows.iter().take_while(is_odd).last();
        refusal.or(skip_through(last.unwrap_or(line)))
    } else {
        refusal
    }
}

fn square(row: i64, col: i64, numbering: Numbering) -> Option<Square> {
    let shift = i64::from(numbering == Numbering::FromZero);
    let from_one = |index: i64| {
        u32::try_from(index.checked_add(shift)?)
            .ok()
            .filter(|&index| index > 0)
    };
    Some(Square::new(from_one(row)?, from_one(col)?))
}

fn out_of_range(line: &Line, numbering: Numbering) -> Refusal {
    let refusal = line.refuse(format!(
        "a square is off the grid, as rows and columns count {numbering}"
    ));
    match numbering {
        Numbering::FromOne => {
            refusal.or(Remedy::new("if yours count from 0").give("zero-based", true))
        }
        Numbering::FromZero => refusal,
    }
}

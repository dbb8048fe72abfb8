//! The lines at the top of an edge list that are no edges: titles, a heading, and the size of the graph.
//!
//! ```text
//! Our roads        source,target        4 3
//! Aix Bonn         Aix,Bonn             0 1
//! ```
//!
//! Each has the shape of an edge, so the evidence is in its words: they name no vertex.

use std::{collections::HashSet, ops::Range};

use gridsweep_base::Refusal;

use super::{columns::named_ends, row::Row};
use crate::{
    line::may_be_letter,
    table::{MAX_LINES_ABOVE, block_is_data_or, data_or, is_number},
};

const AN_EDGE: &str = "an edge";

#[derive(Default)]
pub struct Top {
    /// How many rows are no edges.
    pub rows: usize,
    /// The row that names the columns.
    pub heading: Option<usize>,
    /// The numbers of all the vertices, if a size gives them. Some may have no edge.
    pub vertices: Option<Range<usize>>,
}

/// What a row at the top is, to judge by its words.
#[derive(PartialEq)]
enum LineKind {
    Edge,
    Title,
    Heading,
    /// It could be a heading, or an edge that touches no other.
    Unclear,
}

/// `width` is the number of fields that most rows have.
pub fn find(rows: &[Row], width: usize) -> Result<Top, Refusal> {
    let mut top = Top::default();
    let mut unclear = None;
    for (index, row) in rows.iter().enumerate().take(MAX_LINES_ABOVE) {
        match judge_words(row, &rows[index + 1..], width) {
            LineKind::Edge => break,
            LineKind::Unclear => {
                unclear.get_or_insert(row);
            }
            LineKind::Title if unclear.is_none() => top.rows = index + 1,
            LineKind::Title => break,
            LineKind::Heading => {
                top.rows = index + 1;
                top.heading = Some(index);
                return Ok(top);
            }
        }
    }
    if let Some(row) = unclear {
        return Err(data_or("a heading", &row.line, AN_EDGE));
    }
    add_size(&mut top, rows, width)?;
    Ok(top)
}

fn judge_words(row: &Row, below: &[Row], width: usize) -> LineKind {
    // Files that were joined repeat their heading.
    let others = || below.iter().filter(|other| other.fields != row.fields);
    let recurs = |field: &String| others().any(|other| other.fields.contains(field));
    let is_word = |field: &&String| {
        field.contains(may_be_letter) && !field.starts_with('{') && !is_number(field)
    };
    if row.get(0).is_empty() && row.fields.len() > 2 {
        return LineKind::Heading;
    }
    if let Some(words) = judge_numbered_heading(row, below) {
        return words;
    }
    if let Some(ends) = named_ends(&row.fields) {
        let names = ends.map(|end| &row.fields[end]);
        // `u v` and `v1 v2` are also ordinary edges.
        let is_ordinary = names[0].len() == 1 || names[0].ends_with('1');
        match (names.into_iter().any(recurs), is_ordinary) {
            (false, _) if !names[0].ends_with('1') || !shares_stem(names[0], below) => {
                return LineKind::Heading;
            }
            (true, true) => return LineKind::Edge,
            _ => return LineKind::Unclear,
        }
    }
    let mut words = row.fields.iter().filter(is_word);
    if words.clone().next().is_none() || words.any(recurs) {
        return LineKind::Edge;
    }
    let Some(next) = below.first() else {
        return LineKind::Edge;
    };
    let is_set_off = next.line.number > row.line.number + 1
        && below
            .get(1)
            .is_some_and(|after| after.line.number == next.line.number + 1);
    let touches_an_edge = row.fields.iter().take(2).any(recurs);
    let is_above_numbers = |column: usize| {
        is_word(&&row.fields[column])
            && others()
                .take(MAX_LINES_ABOVE * 100)
                .all(|other| is_number(other.get(column)))
    };
    if row.fields.len() != width {
        return LineKind::Title;
    }
    let has_other_type = (0..width).any(is_above_numbers);
    match (touches_an_edge, has_other_type) {
        _ if is_set_off && !touches_an_edge => LineKind::Title,
        (true, true) if is_set_off => LineKind::Title,
        (true, true) => LineKind::Unclear,
        (true, false) => LineKind::Edge,
        (false, true) if judge_words(next, &below[1..], width) != LineKind::Edge => LineKind::Title,
        (false, true) => LineKind::Heading,
        (false, false) if has_own_stem(row, below) => LineKind::Heading,
        (false, false) => LineKind::Unclear,
    }
}

/// pandas heads columns that have no names `0,1` or `0,1,2`. That is also a very ordinary first edge.
fn judge_numbered_heading(row: &Row, below: &[Row]) -> Option<LineKind> {
    let mut numbered = (0_usize..).zip(&row.fields);
    let counts_up = row.fields.len() > 1 && numbered.all(|(at, field)| *field == at.to_string());
    if !counts_up || row.line.text.contains(' ') || below.is_empty() {
        return None;
    }
    let ends = || below.iter().flat_map(|other| other.fields.iter().take(2));
    if !ends().any(|end| is_number(end)) {
        return Some(LineKind::Heading);
    }
    let has_vertex = |name| ends().any(|end| end == name);
    // pandas writes nothing above its heading, and fills every column. Vertices that count from 0 include 1.
    let could_be_heading = row.line.number == 1
        && below.iter().all(|it| it.fields.len() == row.fields.len())
        && (has_vertex("1") || !has_vertex("0"));
    // If the edge is listed again, both readings give the same graph.
    let is_same_edge = |other: &Row| {
        matches!([other.get(0), other.get(1)], ["0", "1"] | ["1", "0"])
            && other.get(2) == row.get(2)
    };
    Some(if could_be_heading && !below.iter().any(is_same_edge) {
        LineKind::Unclear
    } else {
        LineKind::Edge
    })
}

/// Whether the row is like `City1,City2` or `town_a,town_b`, and no vertex is named in that way.
fn has_own_stem(row: &Row, below: &[Row]) -> bool {
    let endings = [("1", "2"), ("A", "B"), ("_a", "_b"), (" a", " b")];
    let is_pair = |(first, second)| {
        let stem = row.get(0).strip_suffix::<&str>(first);
        stem.is_some_and(|stem| {
            !stem.is_empty() && row.get(1).strip_suffix::<&str>(second) == Some(stem)
        })
    };
    endings.into_iter().any(is_pair) && !shares_stem(row.get(0), below)
}

/// Whether a vertex has a name like `name` but for its ending, as `node12` is like `node1`.
fn shares_stem(name: &str, below: &[Row]) -> bool {
    let stem = &name[..name.len() - 1];
    let mut names = below.iter().flat_map(|other| &other.fields);
    names.any(|other| other != name && other.starts_with(stem) && other.len() <= name.len() + 2)
}

/// Takes the numbers of vertices and of edges off the top, where an online judge's input has them.
fn add_size(top: &mut Top, rows: &[Row], width: usize) -> Result<(), Refusal> {
    let rows = &rows[top.rows..];
    let narrow = rows
        .iter()
        .take(2)
        .take_while(|row| row.fields.len() < width)
        .count();
    let Some((header, edges)) = rows.split_at_checked(narrow.max(1)) else {
        return Ok(());
    };
    let fields = header.iter().flat_map(|row| &row.fields);
    let Ok(numbers) = fields
        .map(|field| field.parse())
        .collect::<Result<Vec<usize>, _>>()
    else {
        return Ok(());
    };
    if edges.is_empty() || narrow == 0 && numbers.len() != 2 {
        return Ok(());
    }
    let used = UsedVertices::of(edges);
    let has_shape_of_edge = narrow == 0;
    let unclear = || {
        let lines = [&header[0].line, &header[header.len() - 1].line];
        let data = if has_shape_of_edge {
            AN_EDGE
        } else {
            "a vertex with no edge"
        };
        block_is_data_or("the size of the graph", lines, data)
    };
    let vertices = match numbers[..] {
        [count] if count == edges.len() => None,
        [vertices] if used.fit(vertices) => Some(vertices),
        [vertices, count] if count == edges.len() && used.fit(vertices) => {
            let could_be_edge = vertices != count
                && used.has(count)
                && used.has(vertices)
                && used.count() == vertices;
            if has_shape_of_edge && could_be_edge {
                return Err(unclear());
            }
            Some(vertices)
        }
        _ if !has_shape_of_edge => {
            // Otherwise the lines may be those of an adjacency list.
            let are_lone = numbers.len() == header.len();
            let is_even = edges.iter().all(|row| row.fields.len() == width);
            return if are_lone && is_even {
                Err(unclear())
            } else {
                Ok(())
            };
        }
        // A file may be cut off, or have a line of queries at its end.
        [vertices, count] => {
            let is_nearly_size =
                count.abs_diff(edges.len()) <= 1 && used.count() == vertices && count > 2;
            let is_apart = !used.has(count)
                && (count == edges.len() || count > vertices + 1 && used.count() == vertices);
            return if is_nearly_size && used.fit(vertices) || is_apart && count > 1 {
                Err(unclear())
            } else {
                Ok(())
            };
        }
        _ => return Ok(()),
    };
    top.rows += header.len();
    top.vertices = vertices.and_then(|count| used.range(count));
    Ok(())
}

/// The names in the first two columns.
struct UsedVertices<'r>(HashSet<&'r str>);

impl<'r> UsedVertices<'r> {
    fn of(edges: &'r [Row]) -> Self {
        Self(
            edges
                .iter()
                .flat_map(|row| [row.get(0), row.get(1)])
                .collect(),
        )
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn has(&self, number: usize) -> bool {
        self.0.contains(number.to_string().as_str())
    }

    /// The numbers of `count` vertices, from 0 or from 1, if every name is one of them.
    fn range(&self, count: usize) -> Option<Range<usize>> {
        let first = usize::from(!self.has(0));
        let range = first..count.checked_add(first)?;
        let is_within = |name: &&str| name.parse().is_ok_and(|number| range.contains(&number));
        self.0.iter().all(is_within).then_some(range)
    }

    /// Whether the graph could have `count` vertices.
    fn fit(&self, count: usize) -> bool {
        self.count() == count || self.range(count).is_some()
    }
}

//! Each vertex with its neighbours, on a line of its own.
//!
//! ```text
//! A: B C        A B C
//! B: A          B A
//! C: A          C A
//! ```

use std::collections::HashSet;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::{
    builder::{Directions, Graph, GraphBuilder},
    nesting::{items_of, key_and_value, unquoted},
    row::Row,
    weight::Weight,
};
use crate::{
    hints::{FileFormat, Hints, Layout, Reading},
    line::Text,
    table::{CommentSigns, Delimiter, MAX_LINES_ABOVE, Splitter, Table},
};

const FORMAT: FileFormat = FileFormat::AdjacencyList;

pub fn read_with_colons(text: &Text, hints: &Hints) -> Reading<Graph> {
    let layout = &hints.layout;
    let table = Table::new(text, CommentSigns::USUAL, layout);
    let mut entries = Vec::new();
    for (index, line) in table
        .rows
        .iter()
        .filter(|line| !line.is_blank())
        .enumerate()
    {
        match key_and_value(line.text) {
            // A name such as `GO:0042` or `10:30` would have a colon at both ends of its edge.
            Some((name, rest)) if key_and_value(rest).is_none() => {
                entries.push((*line, name, rest))
            }
            None if entries.is_empty() && index < MAX_LINES_ABOVE && table.may_guess_top() => {}
            _ => return None,
        }
    }
    // A title may end in a colon.
    if let [(_, name, ""), _, ..] = entries[..]
        && name.contains(' ')
        && table.may_guess_top()
    {
        entries.remove(0);
    }
    let has_commas = entries.iter().any(|(_, _, rest)| rest.contains(','));
    let splitter = Splitter::new(if has_commas {
        Delimiter::Symbol(b',')
    } else {
        Delimiter::Blanks
    });
    let mut rows = Vec::new();
    for (line, name, rest) in entries {
        let mut row = Row::new(line, [unquoted(name)]);
        match items_of(rest).filter(|_| !rest.starts_with('(')) {
            Some(items) => row
                .fields
                .extend(items.into_iter().map(|item| unquoted(item).into())),
            None => row.fields.extend(splitter.split(rest).to_strings()),
        }
        rows.push(row);
    }
    let builder = match builder_of(&rows) {
        Ok(builder) => builder,
        Err(refusal) => return Some(Err(refusal)),
    };
    let is_spaced = |row: &Row| {
        row.fields.len() == 1 || row.line.text.contains(": ") && !row.get(0).contains([',', '\t'])
    };
    let is_list = layout.format.is_some()
        || rows.iter().all(is_spaced)
        || matches!(builder.directions(), Directions::Both);
    (is_list && rows.len() * 2 > table.rows.len().min(MAX_LINES_ABOVE))
        .then(|| finish(builder, &rows, layout))
}

/// Reads the rows of a table, if they are an adjacency list and not a list of edges.
pub fn read_rows(rows: &[Row], layout: &Layout) -> Reading<Graph> {
    match layout.format {
        Some(FORMAT) => {
            return Some(builder_of(rows).and_then(|builder| finish(builder, rows, layout)));
        }
        Some(_) => return None,
        None => {}
    }
    let mut vertices = HashSet::new();
    let has_a_row_each = rows.iter().all(|row| vertices.insert(row.get(0)));
    if !has_a_row_each || rows.iter().all(|row| row.fields.len() == 2) {
        return None;
    }
    let builder = builder_of(rows).ok()?;
    let is_complete = rows
        .iter()
        .flat_map(|row| &row.fields)
        .all(|name| vertices.contains(name.as_str()));
    let is_even = rows
        .iter()
        .all(|row| row.fields.len() == rows[0].fields.len());
    let could_be_edges = rows.iter().all(|row| {
        (2..=3).contains(&row.fields.len()) && Weight::of(row.get(2)) != Weight::Unreadable
    });
    let is_plain = match builder.directions() {
        Directions::Both => !could_be_edges,
        // NetworkX lists each edge once, so its last vertex has no neighbours left.
        Directions::One(_) if is_complete && rows.last()?.fields.len() == 1 => true,
        _ if is_even => return None,
        Directions::One(_) => false,
        Directions::Mixed(_) if could_be_edges => return None,
        Directions::Mixed(_) => return Some(finish(builder, rows, layout)),
    };
    if is_plain {
        return Some(check_names(&builder, rows, layout).and_then(|()| builder.finish()));
    }
    let odd = rows.iter().find(|row| row.fields.len() != 2)?;
    let mut refusal = odd
        .line
        .refuse(format!(
            "{} is not just two names, so the lines could be edges or lists of neighbours",
            odd.line.excerpt()
        ))
        .or(Remedy::new("if each is a vertex and its neighbours").give("read-as", FORMAT));
    if could_be_edges {
        refusal =
            refusal
                .or(Remedy::new("if each is an edge and its weight")
                    .give("read-as", FileFormat::Edges));
    }
    Some(Err(refusal))
}

fn builder_of(rows: &[Row]) -> Result<GraphBuilder, Refusal> {
    let mut builder = GraphBuilder::default();
    for row in rows {
        let line = row.line.number;
        let vertex = builder.vertex(row.get(0), line)?;
        for name in &row.fields[1..] {
            let neighbour = builder.vertex(name, line)?;
            builder.add_edge([vertex, neighbour], "", line)?;
        }
    }
    Ok(builder)
}

fn check_names(builder: &GraphBuilder, rows: &[Row], layout: &Layout) -> Result<(), Refusal> {
    for row in rows.iter().filter(|_| layout.format.is_none()) {
        row.check_not_missing(0..row.fields.len(), FORMAT)?;
    }
    builder.check_spelling(FORMAT, layout)
}

/// Makes the graph of any form of adjacency list. `rows` is empty if the list is no table.
pub fn finish(builder: GraphBuilder, rows: &[Row], layout: &Layout) -> Result<Graph, Refusal> {
    check_names(&builder, rows, layout)?;
    builder.check_both_ways_unless_named(FORMAT, layout)?;
    builder.finish()
}

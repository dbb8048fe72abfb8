//! A square of numbers, with a row and a column for each vertex. A number other than 0 is an edge, and its weight.
//!
//! The square is at the bottom right of its table. Whatever stands above it or to its left is titles and labels.

use std::collections::HashSet;

use gridsweep_base::Refusal;

use super::{
    Reading,
    builder::{Directions, GraphBuilder},
    weights::Weight,
};
use crate::{
    layout::{FileFormat, Layout},
    table::{CommentSigns, MAX_LINES_ABOVE, Table, number_in},
    text::{
        brackets::unwrap_array,
        line::{Line, Text},
    },
};

const FORMAT: FileFormat = FileFormat::AdjacencyMatrix;
/// Rows of this many numbers or fewer are also what a list of edges has.
const WIDTH_OF_AN_EDGE: usize = 3;

pub fn read(text: &Text, layout: &Layout) -> Reading {
    let text = unwrap_array(text).unwrap_or_else(|_| text.clone());
    let mut table = Table::new(&text, CommentSigns::USUAL, layout);
    table.rows.retain(|row| !row.is_blank());
    let last = table.fields(table.rows.last()?);
    // The last cells of a row may be empty, or a delimiter may follow them.
    for width in [last.width(), last.iter().count()] {
        for label_columns in [1, 0] {
            if let Some(square) = Square::in_table(&table, width, label_columns)
                && let Some(graph) = square.read(layout)
            {
                return Some(graph);
            }
        }
    }
    None
}

struct Square<'s> {
    table: &'s Table<'s>,
    rows: &'s [Line<'s>],
    label_columns: usize,
    names: Vec<String>,
}

impl<'s> Square<'s> {
    /// The last rows of the table, if what stands above them and to their left is not more cells.
    fn in_table(table: &'s Table, width: usize, label_columns: usize) -> Option<Self> {
        let side = width.checked_sub(label_columns).filter(|&side| side > 0)?;
        let lines_above = table.rows.len().checked_sub(side)?;
        let most_above = if table.may_guess_top() {
            MAX_LINES_ABOVE
        } else {
            0
        };
        let is_too_small = side < WIDTH_OF_AN_EDGE && table.layout.format.is_none();
        if lines_above > most_above
            || is_too_small
            || !table.layout.columns.is_empty() && table.layout.format.is_none()
        {
            return None;
        }
        let (above, rows) = table.rows.split_at(lines_above);
        let is_like_a_row = |line: &Line| {
            let fields = table.fields(line);
            fields.width() == width
                && fields
                    .iter()
                    .skip(label_columns)
                    .all(|cell| weight_in(cell).is_some())
        };
        let mut heading = Vec::new();
        if let Some(line) = above.last().or(table.line_above()) {
            let fields = table.fields(line);
            let fields = fields.filled();
            if (side..=width).contains(&fields.len()) && are_names(&fields[fields.len() - side..]) {
                heading.extend(
                    fields[fields.len() - side..]
                        .iter()
                        .map(|&name| String::from(name)),
                );
            }
        }
        let titles = &above[..above.len().saturating_sub(usize::from(!heading.is_empty()))];
        if titles.iter().any(is_like_a_row) {
            return None;
        }
        let mut names = heading;
        if label_columns == 1 {
            let label = |row| String::from(table.fields(row).iter().next().unwrap_or_default());
            names = rows.iter().map(label).collect();
        } else if names.is_empty() {
            names.extend((1..=side).map(|number| number.to_string()));
        }
        are_names(&names).then_some(Self {
            table,
            rows,
            label_columns,
            names,
        })
    }

    fn read(&self, layout: &Layout) -> Reading {
        let mut builder = GraphBuilder::default();
        let mut shape = Shape::default();
        if let Err(refusal) = self.add_edges(&mut builder, &mut shape)? {
            return Some(Err(refusal));
        }
        let is_symmetric = matches!(builder.directions(), Directions::Both);
        let is_wide = self.rows.len() > WIDTH_OF_AN_EDGE;
        let is_plain = match (shape.has_loops, shape.has_weights) {
            (false, false) => true,
            (false, true) => is_symmetric && shape.has_gaps || is_wide || self.is_mirrored(),
            (true, _) => self.is_mirrored() && (is_wide || !shape.has_weights),
        };
        if !is_plain && layout.format.is_none() {
            return None;
        }
        builder.notes.push(format!(
            "it is an adjacency matrix, whose first vertex is {}",
            self.names[0]
        ));
        let graph = builder
            .check_both_ways_unless_named(FORMAT, layout)
            .and_then(|()| builder.finish());
        Some(graph.map(|mut graph| {
            if !shape.has_weights {
                graph.grid = graph.grid.without_costs();
            }
            graph
        }))
    }

    /// `None` if a row is too long or too short, or a cell is no number.
    fn add_edges(
        &self,
        builder: &mut GraphBuilder,
        shape: &mut Shape,
    ) -> Option<Result<(), Refusal>> {
        let side = self.rows.len();
        let mut edges = Vec::new();
        for (from, row) in self.rows.iter().enumerate() {
            let fields = self.table.fields(row);
            if fields.width() > self.label_columns + side
                || fields.iter().count() < self.label_columns + side
            {
                return None;
            }
            for (to, cell) in fields
                .iter()
                .skip(self.label_columns)
                .take(side)
                .enumerate()
            {
                let weight = weight_in(cell)?;
                shape.has_gaps |= weight == 0.0 && from != to;
                if weight != 0.0 {
                    shape.has_loops |= from == to;
                    shape.has_weights |= weight != 1.0;
                    edges.push([from, to]);
                    let ends = [from, to].map(|vertex| self.names[vertex].as_str());
                    if let Err(refusal) =
                        builder.add_named_edge(ends, Weight::Given(weight), row.number)
                    {
                        return Some(Err(refusal));
                    }
                }
            }
            if let Err(refusal) = builder.vertex(&self.names[from], row.number) {
                return Some(Err(refusal));
            }
        }
        Some(Ok(()))
    }

    /// Whether the first row has the numbers of the first column.
    fn is_mirrored(&self) -> bool {
        let first_row = self.table.fields(&self.rows[0]);
        let mut cells = first_row.iter().skip(self.label_columns).zip(self.rows);
        cells.all(|(cell, row)| self.table.fields(row).iter().nth(self.label_columns) == Some(cell))
    }
}

#[derive(Default)]
struct Shape {
    has_loops: bool,
    /// Whether a cell is neither 0 nor 1.
    has_weights: bool,
    /// Whether two vertices have no edge between them.
    has_gaps: bool,
}

/// The weight in a cell, where 0 is no edge.
fn weight_in(cell: &str) -> Option<f64> {
    match cell {
        "" | "0" | "-" | "." | "∞" | "-1" | "NA" | "False" | "FALSE" | "false" => Some(0.0),
        "1" | "True" | "TRUE" | "true" => Some(1.0),
        _ => number_in(cell).map(|weight| if weight.is_finite() { weight } else { 0.0 }),
    }
}

fn are_names(labels: &[impl AsRef<str>]) -> bool {
    let mut seen = HashSet::from([""]);
    labels.iter().all(|label| seen.insert(label.as_ref()))
}

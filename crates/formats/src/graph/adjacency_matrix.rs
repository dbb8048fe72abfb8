//! A square of numbers, with a row and a column for each vertex. A number other than 0 is an edge, and its weight.
//!
//! The square is at the bottom right of its table. Whatever stands above it or to its left is titles and labels.

use std::collections::HashSet;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::builder::{Directions, Graph, GraphBuilder};
use crate::{
    hints::{FileFormat, Hints, Reading},
    line::{Line, Text},
    table::{
        CommentSigns, Delimiter, MAX_LINES_ABOVE, Table, are_distinct, counting_start, data_or,
        number_in, unwrap_array,
    },
};

const FORMAT: FileFormat = FileFormat::AdjacencyMatrix;
/// Rows of this many numbers or fewer are also what a list of edges has.
const WIDTH_OF_AN_EDGE: usize = 3;
/// Nobody writes a smaller number for "no edge".
const MIN_STAND_IN: f64 = 99.0;

pub fn read(text: &Text, hints: &Hints) -> Reading<Graph> {
    let text = unwrap_array(text).unwrap_or_else(|_| text.clone());
    let mut table = Table::new(&text, CommentSigns::USUAL, &hints.layout);
    table.rows.retain(|row| !row.is_blank());
    let is_named = hints.layout.format.is_some();
    let width = table.widest();
    let columns = match table.named_columns(width) {
        Ok(columns) => columns,
        Err(refusal) => return is_named.then_some(Err(refusal)),
    };
    let mut finder = MatrixFinder {
        table: &table,
        width,
        columns,
        hints,
    };
    let could_name_an_edge = |columns: &mut Vec<usize>| columns.len() <= WIDTH_OF_AN_EDGE;
    if !is_named && finder.columns.take_if(could_name_an_edge).is_some() {
        let mut matrices = finder.candidates(&text).flatten();
        let is_matrix = matrices.any(|matrix| matrix.is_plainly_one());
        return is_matrix.then(|| Err(refuse_columns_of_edges()));
    }
    let mut doubtful = None;
    for matrix in finder.candidates(&text) {
        match matrix {
            Ok(matrix) if !matrix.is_plainly_one() => doubtful = doubtful.or(Some(matrix)),
            matrix => return Some(matrix.and_then(|matrix| matrix.finish(hints))),
        }
    }
    match doubtful {
        Some(matrix) if is_named => Some(matrix.finish(hints)),
        _ => refuse_bare_triangle(&table).map(Err),
    }
}

fn refuse_columns_of_edges() -> Refusal {
    Refusal::from("it looks like an adjacency matrix, and so few --columns like the ends of edges")
        .or(Remedy::new("for the whole matrix").leave_out("columns"))
        .or(Remedy::new("if each line is an edge").give("read-as", FileFormat::Edges))
}

struct MatrixFinder<'f> {
    table: &'f Table<'f>,
    /// The number of fields in the widest row.
    width: usize,
    /// The places of `--columns`.
    columns: Option<Vec<usize>>,
    hints: &'f Hints,
}

impl MatrixFinder<'_> {
    /// Each way in which the table could be a matrix, from the likeliest.
    fn candidates(&self, text: &Text) -> impl Iterator<Item = Result<AdjacencyMatrix, Refusal>> {
        let mut widths = Vec::new();
        match (&self.columns, self.table.rows.last()) {
            (Some(columns), _) => widths.push(columns.len()),
            // The last cells of a row may be empty, or a delimiter may follow them.
            (None, Some(last)) => {
                let last = self.table.fields(last);
                widths.extend([last.width(), last.iter().count(), self.width]);
            }
            (None, None) => {}
        }
        widths.dedup();
        let shapes = widths
            .into_iter()
            .flat_map(|width| [1, 0, 2].map(|label_columns| (width, label_columns)));
        let whole = shapes.filter_map(|(width, labels)| self.read(&self.table.rows, width, labels));

        // A triangle with no diagonal and no labels has a row of empty cells, which the table has dropped.
        let mut rows = Vec::new();
        if let Delimiter::Symbol(symbol) = self.table.delimiter() {
            let is_row = |line: &&Line| line.text.contains(char::from(symbol));
            rows.extend(text.lines.iter().filter(is_row));
        }
        let triangle = std::iter::once_with(move || {
            let width = self.table.fields(rows.last()?).iter().count();
            let matrix = self.read(&rows, width, 0)?.ok()?;
            (matrix.is_triangle() && !matrix.has_loops).then_some(Ok(matrix))
        });
        whole.chain(triangle.flatten())
    }

    /// Hands `take` the fields of a line that `--columns` selects.
    fn with_fields<T>(&self, line: &Line, take: impl FnOnce(&[&str]) -> T) -> T {
        let fields = self.table.fields(line);
        let all = Vec::from_iter(fields.iter());
        match &self.columns {
            // R leaves the column of its row names out of the heading.
            Some(columns) if all.len() >= self.width => {
                take(&Vec::from_iter(columns.iter().map(|&column| all[column])))
            }
            _ => take(&all),
        }
    }

    /// Reads the last of the `lines`, if what stands above them and to their left is not more cells.
    fn read(
        &self,
        lines: &[Line],
        width: usize,
        label_columns: usize,
    ) -> Option<Result<AdjacencyMatrix, Refusal>> {
        let side = width.checked_sub(label_columns).filter(|&side| side > 0)?;
        let (above, rows) = lines.split_at(lines.len().checked_sub(side)?);
        let is_too_low =
            above.len() > MAX_LINES_ABOVE || !self.table.may_guess_top() && !above.is_empty();
        if is_too_low || side < WIDTH_OF_AN_EDGE && self.hints.layout.format.is_none() {
            return None;
        }
        let heading = above.last().or(self.table.line_above());
        let heading = heading.and_then(|line| self.heading_in(line, side, width));
        let titles = &above[..above.len().saturating_sub(usize::from(heading.is_some()))];
        let is_like_a_row = |line: &Line| {
            self.with_fields(line, |fields| {
                let fields = without_empty_end(fields);
                let mut cells = fields.iter().skip(label_columns);
                fields.len() == width && cells.all(|cell| self.weight_in(cell).is_some())
            })
        };
        if titles.iter().any(is_like_a_row) {
            return None;
        }

        let names = self.row_names(rows, label_columns, heading.as_deref())?;
        // A symmetric matrix repeats its first row in its first column, just as a heading and labels do.
        let mut unclear_heading = None;
        if label_columns > 0
            && let Some(line) = above.last()
            && is_like_a_row(line)
            && self.with_fields(line, |fields| !fields[0].is_empty())
        {
            counting_start(&names)?;
            unclear_heading = Some(data_or("the numbers of the vertices", line, "a row"));
        }
        // The columns may be in another order than the rows.
        let column_names = heading.filter(|heading| have_same_names(heading, &names));
        let could_labels_be_cells = label_columns > 0
            && column_names.is_none()
            && names.iter().all(|name| self.weight_in(name).is_some());
        let mut matrix = AdjacencyMatrix {
            builder: GraphBuilder::for_table(self.table.delimiter()),
            column_names: column_names.unwrap_or_else(|| names.clone()),
            names,
            label_columns,
            unclear_heading,
            ..AdjacencyMatrix::default()
        };
        // Only a delimiter can show that the cells at the end of a row are empty.
        let may_be_short = matches!(self.table.delimiter(), Delimiter::Symbol(_));
        for (from, row) in rows.iter().enumerate() {
            let added = self.with_fields(row, |fields| {
                let is_short = fields.len() < width;
                if without_empty_end(fields).len() > width || is_short && !may_be_short {
                    return None;
                }
                matrix.has_short_rows |= is_short;
                let mut cells = Vec::new();
                for column in label_columns..width {
                    let text = fields.get(column).copied().unwrap_or_default();
                    cells.push((text, self.weight_in(text)?));
                }
                Some(matrix.add_row(from, &cells, row.number))
            })?;
            if let Err(refusal) = added {
                return Some(Err(refusal));
            }
        }
        // A lower triangle without its first column is still a triangle.
        if could_labels_be_cells && matrix.is_triangle() {
            return None;
        }
        Some(Ok(matrix))
    }

    /// The names of the columns, if the line has one for each.
    fn heading_in(&self, line: &Line, side: usize, width: usize) -> Option<Vec<String>> {
        self.with_fields(line, |fields| {
            let fields = without_empty_end(fields);
            let names = &fields[fields.len().checked_sub(side)?..];
            (fields.len() <= width && are_distinct(names))
                .then(|| names.iter().map(|&name| name.into()).collect())
        })
    }

    /// The names of the vertices: the labels that the heading repeats, or else the last labels, the heading, or numbers.
    fn row_names(
        &self,
        rows: &[Line],
        label_columns: usize,
        heading: Option<&[String]>,
    ) -> Option<Vec<String>> {
        let numbers = || Vec::from_iter((1..=rows.len()).map(|number| number.to_string()));
        let mut names = heading.map_or_else(numbers, <[String]>::to_vec);
        for column in 0..label_columns {
            let label = |row| self.with_fields(row, |fields| Some((*fields.get(column)?).into()));
            names = rows.iter().map(label).collect::<Option<_>>()?;
            if heading.is_some_and(|heading| have_same_names(heading, &names)) {
                break;
            }
        }
        are_distinct(&names).then_some(names)
    }

    /// The weight in a cell, where 0 is no edge. `None` if the cell is no number.
    fn weight_in(&self, cell: &str) -> Option<f64> {
        let weight = match cell {
            "" | "0" | "-" | "." | "∞" | "-1" | "NA" | "False" | "FALSE" | "false" => 0.0,
            "1" | "True" | "TRUE" | "true" => 1.0,
            _ if self.hints.names_wall(cell) => 0.0,
            // A number with two marks, such as `1,200.5`, is an edge, whose weight the builder will refuse.
            _ => number_in(cell).or_else(|| number_in(&cell.replace(',', "")))?,
        };
        let is_wall = (self.hints.walls.iter()).any(|wall| wall.parse() == Ok(weight));
        let is_edge = weight.is_finite() && !is_wall;
        Some(if is_edge { weight } else { 0.0 })
    }
}

fn without_empty_end<'f>(fields: &'f [&'f str]) -> &'f [&'f str] {
    let last = fields.iter().rposition(|field| !field.is_empty());
    &fields[..last.map_or(0, |last| last + 1)]
}

fn have_same_names(one: &[String], other: &[String]) -> bool {
    HashSet::<&String>::from_iter(one) == HashSet::from_iter(other)
}

#[derive(Default)]
struct AdjacencyMatrix {
    builder: GraphBuilder,
    names: Vec<String>,
    column_names: Vec<String>,
    label_columns: usize,
    unclear_heading: Option<Refusal>,
    first_row: Vec<f64>,
    first_column: Vec<f64>,
    has_loops: bool,
    /// Whether a cell is neither 0 nor 1.
    has_weights: bool,
    has_short_rows: bool,
    /// The cells below the diagonal, and those above it.
    halves: [Half; 2],
    /// The largest weight off the diagonal, and the next one below it.
    largest: [f64; 2],
}

#[derive(Default)]
struct Half {
    edges: usize,
    /// The number of cells that are not empty.
    filled: usize,
}

impl AdjacencyMatrix {
    /// Each cell comes as its text and its weight.
    fn add_row(&mut self, from: usize, cells: &[(&str, f64)], line: usize) -> Result<(), Refusal> {
        if from == 0 {
            self.first_row = cells.iter().map(|&(_, weight)| weight).collect();
        }
        self.first_column.push(cells[0].1);
        let vertex = self.builder.vertex(&self.names[from], line)?;
        for (to, &(text, weight)) in cells.iter().enumerate() {
            if from != to {
                let half = &mut self.halves[usize::from(to > from)];
                half.edges += usize::from(weight != 0.0);
                half.filled += usize::from(!text.is_empty());
            }
            if weight == 0.0 {
                continue;
            }
            let neighbour = self.builder.vertex(&self.column_names[to], line)?;
            let is_word = text.starts_with(char::is_alphabetic);
            let text = if is_word { "1" } else { text };
            self.builder.add_edge([vertex, neighbour], text, line)?;
            self.has_loops |= vertex == neighbour;
            self.has_weights |= weight != 1.0;
            let [largest, next] = self.largest;
            if vertex != neighbour && weight != largest {
                self.largest = [weight.max(largest), weight.min(largest).max(next)];
            }
        }
        Ok(())
    }

    /// The number of cells on each side of the diagonal.
    fn pairs(&self) -> usize {
        self.names.len() * (self.names.len() - 1) / 2
    }

    /// Whether one side of the diagonal has edges, and all cells of the other are empty.
    fn is_triangle(&self) -> bool {
        let [lower, upper] = &self.halves;
        lower.filled.min(upper.filled) == 0 && lower.edges + upper.edges > 0
    }

    /// Whether it cannot be a list of edges, or an adjacency list, that happens to be square.
    fn is_plainly_one(&self) -> bool {
        let is_symmetric = matches!(self.builder.directions(), Directions::Both);
        let is_wide = self.names.len() > WIDTH_OF_AN_EDGE;
        let is_mirrored = self.first_row == self.first_column;
        let has_gaps = self.halves.iter().any(|half| half.edges < self.pairs());
        if self.is_triangle() && !self.has_loops {
            // The rows of an adjacency list differ in length too, but they have no empty cell before a full one.
            let [lower, upper] = &self.halves;
            return self.first_row[0] == 0.0 && !self.has_short_rows
                || upper.filled == self.pairs()
                || lower.filled == self.pairs() && !self.lists_names();
        }
        if self.has_short_rows || self.label_columns > 1 && !is_mirrored {
            return false;
        }
        match (self.has_loops, self.has_weights) {
            (false, false) => true,
            (false, true) => is_symmetric && has_gaps || is_wide || is_mirrored,
            (true, _) => is_mirrored && (is_wide || !self.has_weights),
        }
    }

    /// Whether all cells of the first column are the names of vertices.
    fn lists_names(&self) -> bool {
        let is_name = |weight: &f64| self.names.contains(&weight.to_string());
        self.has_weights && self.first_column[1..].iter().all(is_name)
    }

    /// The number, such as 9999, that could stand for "no edge" in a matrix that has no other way to say so.
    fn stand_in(&self) -> Option<f64> {
        let [largest, next] = self.largest;
        let is_complete = self.halves.iter().any(|half| half.edges == self.pairs());
        let is_power_of_ten = |number: f64| number.log10().fract() == 0.0;
        let stands_out = is_power_of_ten(largest + 1.0)
            || is_power_of_ten(largest) && largest >= 2.0 * next
            || largest >= 10.0 * next;
        (is_complete && next > 0.0 && largest >= MIN_STAND_IN && stands_out).then_some(largest)
    }

    fn finish(mut self, hints: &Hints) -> Result<Graph, Refusal> {
        if let Some(refusal) = self.unclear_heading {
            return Err(refusal);
        }
        if let Some(number) = self.stand_in().filter(|_| hints.layout.format.is_none()) {
            let cause = format!("its largest number, {number}, could be a weight or mean no edge");
            return Err(Refusal::from(cause)
                .or(Remedy::new("if it means no edge").give("wall", number))
                .or(Remedy::new("if it is a weight").give("read-as", FORMAT)));
        }
        // An empty cell means no edge, unless only one triangle is written and that has no empty cell.
        let is_full = self.halves.iter().any(|half| half.filled == self.pairs());
        if !(self.is_triangle() && is_full) {
            self.builder
                .check_both_ways_unless_named(FORMAT, &hints.layout)?;
        }
        self.builder.notes.push(format!(
            "it is an adjacency matrix, whose first vertex is {}",
            self.names[0]
        ));
        let mut graph = self.builder.finish()?;
        graph.takes_walls = true;
        if !self.has_weights {
            graph.grid = graph.grid.without_costs();
        }
        Ok(graph)
    }
}

/// Refuses rows of numbers that each have one more than the last, or one fewer, unless they list the vertices' names.
fn refuse_bare_triangle(table: &Table) -> Option<Refusal> {
    let rows = table.rows.get(1..).filter(|rows| rows.len() >= 3)?;
    let mut widths = Vec::new();
    let mut numbers = HashSet::new();
    let mut labels = HashSet::new();
    for row in rows {
        let fields = table.fields(row);
        let fields = fields.filled();
        widths.push(fields.len());
        let steps_by_one = match widths[..] {
            [.., first, second, third] => first.abs_diff(third) == 2 && first + third == 2 * second,
            _ => true,
        };
        let (&label, cells) = fields.split_first()?;
        if !steps_by_one || cells.iter().any(|cell| number_in(cell).is_none()) {
            return None;
        }
        labels.insert(String::from(label));
        numbers.extend(cells.iter().map(|&cell| String::from(cell)));
    }
    labels.extend(table.fields(&table.rows[0]).iter().next().map(String::from));
    if labels.len() > rows.len() && numbers.is_subset(&labels) {
        return None;
    }
    let cause = "it looks like a triangle of an adjacency matrix, which must have its empty cells between commas, or a 0 in each";
    let as_list = Remedy::new("if each line is a vertex and its neighbours");
    Some(Refusal::from(cause).or(as_list.give("read-as", FileFormat::AdjacencyList)))
}

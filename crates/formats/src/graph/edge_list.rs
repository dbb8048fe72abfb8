//! A table with an edge on each line. One whose rows differ in length may be an adjacency list instead.

use std::collections::{BTreeMap, HashSet};

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::{
    adjacency_list,
    builder::{Directions, Graph, GraphBuilder, both_ways},
    columns::{EdgeColumns, has_row_names, named_ends, without_weights},
    row::{Link, Row, rows_of},
    top,
    top::Top,
    weight::Weight,
};
use crate::{
    hints::{FileFormat, Hints, Layout, Reading},
    line::{Line, Text},
    table::{
        CommentSigns, Table, data_or, is_number, is_spreadsheet_error, names_index, skip_through,
    },
};

/// The rows of edges, with what is known about them.
pub struct EdgeList<'t> {
    pub rows: Vec<Row<'t>>,
    /// A name for each column, or none at all.
    pub heading: Vec<String>,
    /// The places of `--columns`.
    pub named_columns: Option<Vec<usize>>,
    /// The line that calls the graph directed.
    pub says_directed: Option<Line<'t>>,
    /// The graph, with any vertices that were listed apart from its edges.
    pub builder: GraphBuilder,
}

pub fn read(text: &Text, hints: &Hints) -> Reading<Graph> {
    let layout = &hints.layout;
    Some(read_table(
        Table::new(text, CommentSigns::USUAL, layout),
        layout,
    ))
}

fn read_table(mut table: Table, layout: &Layout) -> Result<Graph, Refusal> {
    table.keep_words_whole();
    let named_heading = table.take_named_heading()?;
    let mut rows = rows_of(&table);
    drop_commented_edges(&mut rows, layout)?;
    let named_columns = named_columns(&table, &named_heading, &rows)?;
    let mut top = Top::default();
    if table.may_guess_top() && table.line_above().is_none() {
        top = top::find(&rows, usual_width(&rows))?;
    }
    let above = Vec::from_iter(rows.drain(..top.rows));
    let mut builder = GraphBuilder::for_table(table.delimiter())
        .with_numbered(top.vertices.unwrap_or_default())?;
    builder.notes.extend(
        above
            .last()
            .map(|row| format!("its edges begin below {}", row.line.excerpt())),
    );

    let width = usual_width(&rows);
    let line_above = above.last().map(|row| &row.line).or(table.line_above());
    let words_above = line_above.map_or(Vec::new(), |line| table.fields(line).to_strings());
    let mut heading = match top.heading {
        Some(index) => above[index].fields.clone(),
        None if above.is_empty() && words_above.len() == width => words_above.clone(),
        None => Vec::new(),
    };
    // Files that were joined repeat their heading.
    if top.heading.is_some() || could_only_be_a_heading(&heading, &rows) {
        rows.retain(|row| row.fields != heading);
    }
    if named_columns.is_none()
        && (heading.is_empty() || layout.format == Some(FileFormat::AdjacencyList))
        && let Some(graph) = adjacency_list::read_rows(&rows, layout)
    {
        // A word alone on its line is a vertex with no neighbours, as well as a title.
        return match above.last().filter(|row| row.fields.len() == 1) {
            Some(row) if row.get(0).contains(char::is_alphabetic) => {
                Err(data_or("a title", &row.line, "a vertex"))
            }
            _ => graph,
        };
    }
    // R leaves the column of its row names out of the heading, which then looks like a title.
    let is_just_above = line_above
        .zip(rows.first())
        .is_some_and(|(line, row)| line.number + 1 == row.line.number);
    let could_be_heading = is_just_above && !words_above.iter().any(|word| is_number(word));
    if width > 2 && words_above.len() + 1 == width && (could_be_heading || !heading.is_empty()) {
        let is_shifted = match named_columns {
            Some(_) => true,
            None => has_row_names(&rows, &words_above)?,
        };
        if is_shifted {
            heading = [vec![String::new()], words_above].concat();
        } else if named_ends(&words_above).is_some() {
            heading = words_above;
        }
    }
    let mut remarks = table
        .comments
        .iter()
        .chain(above.iter().map(|row| &row.line));
    let list = EdgeList {
        says_directed: remarks.find(|line| says_directed(line)).copied(),
        rows,
        heading,
        named_columns,
        builder,
    };
    list.into_graph(layout)
}

/// The places of `--columns`, whose names are in `heading`.
fn named_columns(
    table: &Table,
    heading: &[String],
    rows: &[Row],
) -> Result<Option<Vec<usize>>, Refusal> {
    let lacks_a_name = !heading.is_empty() && heading.len() + 1 == usual_width(rows);
    let is_shifted = lacks_a_name && has_row_names(rows, heading)?;
    let widest = rows.iter().map(|row| row.fields.len()).max();
    table.places_of_columns(heading, usize::from(is_shifted), widest.unwrap_or(0).max(2))
}

/// Whether `fields` are words that no other row has, so that they name no vertex.
fn could_only_be_a_heading(fields: &[String], rows: &[Row]) -> bool {
    let others = rows.iter().filter(|row| row.fields != fields);
    let mut names = others.flat_map(|row| &row.fields);
    !fields.iter().any(|field| is_number(field)) && !names.any(|name| fields.contains(name))
}

/// The number of fields that most rows have. A tie goes to the wider rows.
fn usual_width(rows: &[Row]) -> usize {
    let mut rows_by_width = BTreeMap::new();
    // A title or a size is in the upper half.
    for row in &rows[rows.len() / 2..] {
        *rows_by_width.entry(row.fields.len()).or_insert(0) += 1;
    }
    let usual = rows_by_width.into_iter().max_by_key(|&(_, rows)| rows);
    usual.map_or(0, |(width, _)| width)
}

/// A row such as `#1,Bonn` is an edge if some edge ends at `#1`, and a comment if `1` is a vertex or `Bonn` is none.
fn drop_commented_edges(rows: &mut Vec<Row>, layout: &Layout) -> Result<(), Refusal> {
    let is_commented = |row: &Row| {
        row.line.text.trim_start().starts_with(['#', '%']) && !is_spreadsheet_error(row.get(0))
    };
    if !rows.iter().any(is_commented) {
        return Ok(());
    }
    let plain_rows = rows.iter().filter(|row| !is_commented(row));
    let names = HashSet::<&str>::from_iter(plain_rows.flat_map(|row| [row.get(0), row.get(1)]));
    let has_such_names = rows.iter().any(|row| row.get(1).starts_with(['#', '%']));
    let mut comments = Vec::new();
    for row in rows
        .iter()
        .filter(|row| is_commented(row) && !has_such_names)
    {
        if layout.format.is_none()
            && !names.contains(&row.get(0)[1..])
            && names.contains(row.get(1))
        {
            let cause = format!(
                "{} could be a comment, or an edge whose first name needs quotes",
                row.line.excerpt()
            );
            let remedy = Remedy::new("if it is a comment").give("read-as", FileFormat::Edges);
            return Err(row.line.refuse(cause).or(remedy));
        }
        comments.push(row.line.number);
    }
    rows.retain(|row| comments.binary_search(&row.line.number).is_err());
    Ok(())
}

/// Whether a comment or a title calls the graph directed, as those of SNAP and KONECT do.
fn says_directed(line: &Line) -> bool {
    let text = line.text.to_lowercase();
    let mut words = text.split(|symbol: char| !symbol.is_alphabetic() && symbol != '-');
    words.any(|word| ["directed", "digraph", "asym"].contains(&word))
}

impl EdgeList<'_> {
    pub fn into_graph(mut self, layout: &Layout) -> Result<Graph, Refusal> {
        let columns = match &self.named_columns {
            Some(places) => EdgeColumns::named(places)?,
            None => self.detect_columns()?,
        };
        let weight_column = columns.weight.clone().unwrap_or_default();
        let has_arcs = self.rows.iter().any(|row| row.link == Link::Arc);
        for row in &self.rows {
            let weight = weight_column.map_or("", |column| row.get(column));
            let ends = columns.ends.map(|column| row.get(column));
            self.builder.add_named_edge(ends, weight, row.line.number)?;
            if has_arcs && row.link == Link::Edge {
                self.builder
                    .add_named_edge([ends[1], ends[0]], weight, row.line.number)?;
            }
        }
        if has_arcs {
            self.builder.check_both_ways()?;
        }
        if layout.format.is_none() {
            self.check_ends_are_names(columns.ends)?;
            self.check_seems_undirected(columns.ends)?;
        }
        self.builder.check_spelling(FileFormat::Edges, layout)?;

        let mut graph = self.builder.finish()?;
        let unclear = columns.weight.clone().err().or(graph.unclear_weights);
        graph.unclear_weights = unclear.map(|refusal| refusal.or(without_weights(columns.ends)));
        Ok(graph)
    }

    fn detect_columns(&self) -> Result<EdgeColumns, Refusal> {
        let usual = usual_width(&self.rows);
        // Any edge may have a weight, and where a heading names the columns, the last ones may be empty.
        let widest = usual.max(self.heading.len()).max(3);
        let narrowest = if self.heading.is_empty() && usual > 3 {
            usual
        } else {
            2
        };
        if let Some(row) = self
            .rows
            .iter()
            .find(|row| !(narrowest..=widest).contains(&row.fields.len()) || row.has_stray_sign())
        {
            return Err(self.refuse_row(row));
        }
        let width = self
            .rows
            .iter()
            .map(|row| row.fields.len())
            .max()
            .unwrap_or(2);
        let has_odd_field = |row: &&Row| {
            row.fields.len() > usual && Weight::of(row.get(usual)) == Weight::Unreadable
        };
        if let Some(row) = self
            .rows
            .iter()
            .find(has_odd_field)
            .filter(|_| self.heading.is_empty())
        {
            return Err(self.refuse_row(row));
        }
        if self.rows.is_empty() {
            return EdgeColumns::named(&[0, 1]);
        }
        EdgeColumns::detect(&self.rows, &self.heading, width)
    }

    fn refuse_row(&self, row: &Row) -> Refusal {
        let mut refusal = row.line.refuse(format!(
            "{} is not an edge like the others, which is two names and at most a weight (a name with a space needs quotes)",
            row.line.excerpt()
        ));
        if row.line.number == self.rows[0].line.number && self.rows.len() > 1 {
            let usual = usual_width(&self.rows);
            let odd = self.rows.iter().take_while(|row| row.fields.len() != usual);
            refusal = refusal.or(skip_through(&odd.last().unwrap_or(row).line));
        }
        if self.rows.iter().all(|row| row.fields.len() >= 2) {
            refusal = refusal
                .or(Remedy::new("for the first two names of each line").give("columns", "1,2"));
        }
        refusal
    }

    fn check_ends_are_names(&self, ends: [usize; 2]) -> Result<(), Refusal> {
        // NetworkX writes attributes, and has no missing ends to write. pandas numbers its rows from 0, and leaves
        // a missing value empty. From either of them, `NA` is a name.
        let is_from_python = self.rows.first().is_some_and(|row| {
            let has_index = self.heading.first().is_some_and(|name| names_index(name));
            has_index && row.get(0) == "0" || row.get(2).starts_with('{')
        });
        for row in &self.rows {
            let doubted = ends
                .into_iter()
                .filter(|&end| !is_from_python || row.get(end) != "NA");
            row.check_not_missing(doubted, FileFormat::Edges)?;
        }
        Ok(())
    }

    fn check_seems_undirected(&self, ends: [usize; 2]) -> Result<(), Refusal> {
        let one_way = self
            .rows
            .iter()
            .find(|row| row.says_one_way(ends, &self.heading));
        let says_directed = self.says_directed.or(one_way.map(|row| row.line));
        let refusal = match (self.builder.directions(), says_directed) {
            (Directions::Both, _) | (Directions::One(_), None) => return Ok(()),
            (_, Some(line)) => {
                line.refuse("it says that edges are directed, and only undirected graphs are read")
            }
            (Directions::Mixed(edge), None) => self.builder.refuse_as_directed(&edge),
        };
        Err(refusal.or(both_ways(FileFormat::Edges)))
    }
}

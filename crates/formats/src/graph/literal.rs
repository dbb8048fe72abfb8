//! A graph as a value of Python, JSON or Mathematica.
//!
//! ```text
//! edges = [(1, 2), (2, 3, 0.5)]        {"A": ["B"], "B": {"A": 2}}        Graph[{1, 2, 3}, {1 <-> 2}]
//! ```

use std::{borrow::Cow, collections::HashSet};

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::{
    adjacency_list,
    builder::{Graph, GraphBuilder},
    columns::named_ends,
    edge_list::EdgeList,
    nesting::{entries_of, items_of, key_and_value, outermost, split, unquoted},
    row::{Link, Row},
};
use crate::{
    hints::{Column, FileFormat, Hints, Layout, Reading},
    line::{Line, Text},
    table::{is_missing, is_number},
};

/// The usual keys of the edges, in a dict that wraps a graph.
const GRAPH_KEYS: [&str; 5] = ["graph", "adjacency", "adj", "edges", "links"];
const MAX_WRAPPERS: usize = 4;

/// A file's lines without their comments, joined again so that a value can span them.
struct Code<'t> {
    text: String,
    /// Each line, with its place in `text`.
    lines: Vec<(usize, Line<'t>)>,
}

pub fn read(text: &Text, hints: &Hints) -> Reading<Graph> {
    let layout = &hints.layout;
    let code = Code::of(&text.lines)?;
    let value = without_assignment(&code.text);
    let (callee, call) = value.split_at(value.find(|symbol| !is_of_name(symbol))?);
    let mut parts = GraphCode::default();
    if callee.is_empty() {
        parts.edges = items_of(value)
            .map(|_| value)
            .or_else(|| code.has_a_group_a_line().then_some(value))?;
    } else {
        parts = GraphCode::of_call(callee, items_of(call)?)?;
    }
    Some(code.read_value(parts, layout))
}

type Entries<'c> = Vec<(&'c str, &'c str)>;

fn value_of<'c>(entries: &Entries<'c>, keys: &[&str]) -> Option<&'c str> {
    let entry = entries
        .iter()
        .find(|(key, _)| keys.contains(&&*unquoted(key)));
    entry.map(|&(_, value)| value)
}

/// The list of edges in a dict such as `{"nodes": [...], "links": [...]}`.
fn listed_edges<'c>(entries: &Entries<'c>) -> Option<&'c str> {
    value_of(entries, &["edges", "links"]).filter(|list| {
        items_of(list).is_some_and(|items| items.iter().all(|item| items_of(item).is_some()))
    })
}

/// Whether some key of a dict is a neighbour of another. That never holds for a dict that only wraps a graph.
fn has_keys_as_neighbours(entries: &Entries) -> bool {
    let keys = HashSet::<_>::from_iter(entries.iter().map(|(key, _)| unquoted(key)));
    entries.iter().any(|&(key, value)| {
        let items = items_of(value).unwrap_or_default();
        items
            .iter()
            .any(|item| keys.contains(&unquoted(neighbour_in(item, key).0)))
    })
}

/// The pieces of code that describe a graph.
#[derive(Default)]
struct GraphCode<'c> {
    edges: &'c str,
    vertices: Option<&'c str>,
    weights: Option<&'c str>,
    is_directed: bool,
}

impl<'c> GraphCode<'c> {
    /// The arguments of a call such as `nx.Graph(EDGES)` or `Graph[VERTICES, EDGES, EdgeWeight -> WEIGHTS]`.
    fn of_call(callee: &str, arguments: Vec<&'c str>) -> Option<Self> {
        let option = |name: &str| {
            let value = arguments
                .iter()
                .find_map(|argument| argument.strip_prefix(name))?;
            Some(value.trim_start_matches([' ', '-', '>']))
        };
        let lists = Vec::from_iter(
            arguments
                .iter()
                .copied()
                .filter(|argument| items_of(argument).is_some()),
        );
        let is_options = |list: &str| {
            list.contains("Edge") && !list.contains("irectedEdge") || list.contains("Vertex")
        };
        let (vertices, edges) = match lists[..] {
            [vertices, edges, ..] if !is_options(edges) => (Some(vertices), edges),
            [edges, ..] => (None, edges),
            [] => return None,
        };
        let weights = arguments.iter().find_map(|argument| {
            let (_, after) = argument.split_once("EdgeWeight")?;
            split(after.trim_start_matches([' ', '-', '>']), ',')
                .first()
                .map(|list| &list[..=list.find('}').unwrap_or(list.len() - 1)])
        });
        Some(Self {
            edges,
            vertices,
            weights,
            is_directed: callee.contains("DiGraph")
                || callee.starts_with("Out")
                || option("DirectedEdges") == Some("True"),
        })
    }
}

impl<'t> Code<'t> {
    /// `None` if the first line opens no bracket.
    fn of(lines: &[Line<'t>]) -> Option<Self> {
        let mut code = Self {
            text: String::new(),
            lines: Vec::new(),
        };
        for line in lines {
            let text = without_comment(line.text).trim();
            if text.is_empty() {
                continue;
            }
            if code.lines.is_empty() && !text.contains(['(', '[', '{']) {
                return None;
            }
            code.lines.push((code.text.len(), line.with(text)));
            code.text += text;
            code.text.push('\n');
        }
        Some(code)
    }

    /// Whether the file is edges such as `(1, 2)`, one on each line.
    fn has_a_group_a_line(&self) -> bool {
        let mut lines = self.lines.iter();
        lines.all(|(_, line)| items_of(line.text.trim_end_matches([',', ';'])).is_some())
    }

    /// The line on which a piece of the code begins, cut down to the piece.
    fn line_of<'c>(&self, piece: &'c str) -> Line<'c> {
        let offset = piece.as_ptr().addr() - self.text.as_ptr().addr();
        let index = self.lines.partition_point(|&(start, _)| start <= offset);
        Line {
            number: self.lines[index - 1].1.number,
            text: piece,
        }
    }

    /// Reads a list of edges or a dict of neighbours, from within any dicts that wrap it.
    fn read_value<'c>(&self, mut parts: GraphCode<'c>, layout: &Layout) -> Result<Graph, Refusal> {
        for _ in 0..MAX_WRAPPERS {
            let Some(entries) = entries_of(parts.edges).filter(|entries| !entries.is_empty())
            else {
                return self.read_list(&parts, layout);
            };
            let edges = listed_edges(&entries);
            if edges.is_none() && has_keys_as_neighbours(&entries) {
                return self.read_dict(&entries, &parts, layout);
            }
            let is_graph = |&(key, value): &(&str, &str)| {
                entries_of(value).is_some_and(|inner| {
                    let is_named = GRAPH_KEYS.contains(&&*unquoted(key))
                        && inner.iter().any(|(_, value)| items_of(value).is_some());
                    is_named || listed_edges(&inner).is_some() || has_keys_as_neighbours(&inner)
                })
            };
            let vertices = value_of(&entries, &["nodes", "vertices"]);
            let inner = Vec::from_iter(entries.iter().copied().filter(is_graph));
            let is_wrapper = vertices.is_some() || value_of(&entries, &GRAPH_KEYS).is_some();
            parts.edges = match (edges, &inner[..]) {
                (Some(edges), _) | (None, &[(_, edges)]) => edges,
                (None, []) if !is_wrapper => return self.read_dict(&entries, &parts, layout),
                _ => break,
            };
            parts.vertices = vertices.or(parts.vertices);
            parts.is_directed |= value_of(&entries, &["directed"])
                .is_some_and(|value| value.eq_ignore_ascii_case("true"));
        }
        Err("it is a dict with no one list of edges or dict of neighbours in it: save just that part".into())
    }

    /// A builder with the vertices that are listed apart from the edges, of which some must be among the `ends`.
    fn builder_with<'e>(
        &self,
        vertices: Option<&str>,
        mut ends: impl Iterator<Item = Cow<'e, str>>,
    ) -> Result<GraphBuilder, Refusal> {
        let mut builder = GraphBuilder::default();
        let mut names = HashSet::new();
        for vertex in vertices.and_then(items_of).unwrap_or_default() {
            let entries = entries_of(vertex).unwrap_or_default();
            let id = value_of(&entries, &["id"]).or(value_of(&entries, &["name"]));
            // In a dict of vertices, each key has the attributes of one.
            let name = unquoted(
                id.or(key_and_value(vertex).map(|(key, _)| key))
                    .unwrap_or(vertex),
            );
            builder.vertex(&name, self.line_of(vertex).number)?;
            names.insert(name);
        }
        match ends.next() {
            Some(first) if !names.is_empty() && !names.contains(&first) && !ends.any(|end| names.contains(&end)) => {
                Err(format!("its edges have ends such as {first:?}, and none of its listed vertices: name them alike, or remove that list").into())
            }
            _ => Ok(builder),
        }
    }

    fn read_list(&self, parts: &GraphCode, layout: &Layout) -> Result<Graph, Refusal> {
        let is_edge = |item: &&str| {
            item.ends_with([')', ']', '}']) || Row::around_sign(self.line_of(item), item).is_some()
        };
        let items = match items_of(parts.edges) {
            Some(items) if items.iter().all(is_edge) => items,
            // One edge, or an edge on each line, with no brackets round them all.
            _ if self.has_a_group_a_line() => Vec::from_iter(
                parts
                    .edges
                    .lines()
                    .map(|line| line.trim_end_matches([',', ';'])),
            ),
            items => items.unwrap_or_default(),
        };
        let mut rows = Vec::new();
        for item in items {
            rows.push(self.row_of(item)?);
        }
        if let Some(graph) = read_numbered_lists(&rows, layout) {
            return graph;
        }
        let weights = parts.weights.and_then(items_of).unwrap_or_default();
        for (row, weight) in rows.iter_mut().zip(weights) {
            row.fields.push(weight.into());
        }
        if parts.is_directed {
            rows.iter_mut().for_each(|row| row.link = Link::Arc);
        }
        let ends = rows
            .iter()
            .flat_map(|row| [row.get(0).into(), row.get(1).into()]);
        let builder = self.builder_with(parts.vertices, ends)?;
        let list = EdgeList {
            rows,
            heading: Vec::new(),
            named_columns: numbered_columns(layout)?,
            says_directed: None,
            builder,
        };
        list.into_graph(layout)
    }

    /// An edge is `1 <-> 2`, `(1, 2)`, `UndirectedEdge[1, 2]` or `{"source": 1, "target": 2}`.
    fn row_of<'c>(&self, item: &'c str) -> Result<Row<'c>, Refusal> {
        let line = self.line_of(item);
        let not_an_edge = || {
            line.refuse(format!(
                "{} is not an edge: write its two ends, as in (1, 2)",
                line.excerpt()
            ))
        };
        if let Some(row) = Row::around_sign(line, item) {
            return Ok(row);
        }
        if let Some(entries) = entries_of(item).filter(|entries| !entries.is_empty()) {
            let keys = Vec::from_iter(entries.iter().map(|(key, _)| String::from(unquoted(key))));
            let [from, to] = named_ends(&keys)
                .ok_or_else(not_an_edge)?
                .map(|end| entries[end].1);
            return Ok(Row::new(line, [unquoted(from), unquoted(to), item.into()]));
        }
        let (group, link) = match item.strip_prefix("DirectedEdge") {
            Some(group) => (group, Link::Arc),
            None => (item.trim_start_matches("UndirectedEdge"), Link::Edge),
        };
        let row = Row::new(
            line,
            items_of(group)
                .ok_or_else(not_an_edge)?
                .into_iter()
                .map(unquoted),
        );
        Ok(Row { link, ..row })
    }

    /// Each key is a vertex, and its value has its neighbours. Or each key is an edge, and its value is its weight.
    fn read_dict(
        &self,
        entries: &Entries,
        parts: &GraphCode,
        layout: &Layout,
    ) -> Result<Graph, Refusal> {
        let keys = entries.iter().map(|(key, _)| unquoted(key));
        let mut builder = self.builder_with(parts.vertices, keys)?;
        for &(key, value) in entries {
            let line = self.line_of(key).number;
            if let Some(&[from, to]) = items_of(key).as_deref().filter(|_| is_number(value)) {
                builder.add_named_edge([&unquoted(from), &unquoted(to)], value, line)?;
                continue;
            }
            let vertex = builder.vertex(&unquoted(key), line)?;
            // Python prints an empty set as `set()`.
            let items = items_of(value.trim_start_matches("set")).unwrap_or_else(|| vec![value]);
            for item in items.into_iter().filter(|item| !is_missing(item)) {
                let (name, weight) = neighbour_in(item, key);
                let neighbour = builder.vertex(&unquoted(name), line)?;
                builder.add_edge([vertex, neighbour], weight, line)?;
            }
        }
        if parts.is_directed {
            builder.check_both_ways()?;
        }
        adjacency_list::finish(builder, &[], layout)
    }
}

/// A neighbour of `vertex` is `B`, `B: 3`, `B: {'weight': 3}` or `(B, 3)`. The last is a name if `vertex` is a tuple too.
fn neighbour_in<'c>(item: &'c str, vertex: &str) -> (&'c str, &'c str) {
    if let Some((name, weight)) = key_and_value(item) {
        return (name, weight);
    }
    match items_of(item).as_deref() {
        Some(&[name, weight]) if items_of(name).is_some() || items_of(vertex).is_none() => {
            (name, weight)
        }
        _ => (item, ""),
    }
}

/// Reads `[[1, 2], [0], [0]]`, in which the place of each list is its vertex, if that has every edge both ways.
fn read_numbered_lists(rows: &[Row], layout: &Layout) -> Reading<Graph> {
    let is_number_of_a_list =
        |name: &String| name.parse().is_ok_and(|number: usize| number < rows.len());
    if layout.format == Some(FileFormat::Edges)
        || !rows
            .iter()
            .flat_map(|row| &row.fields)
            .all(is_number_of_a_list)
    {
        return None;
    }
    let mut builder = GraphBuilder::numbered(0..rows.len()).ok()?;
    for (vertex, row) in rows.iter().enumerate() {
        for name in &row.fields {
            builder
                .add_edge([vertex, name.parse().ok()?], "", row.line.number)
                .ok()?;
        }
    }
    let has_loop = |(vertex, row): (usize, &Row)| row.fields.contains(&vertex.to_string());
    let could_be_edges = rows.iter().all(|row| (2..=3).contains(&row.fields.len()));
    if layout.format.is_none()
        && could_be_edges
        && (builder.check_both_ways().is_err() || rows.iter().enumerate().any(has_loop))
    {
        return None;
    }
    // Three such pairs are a triangle either way.
    if layout.format.is_none() && rows.len() > 3 && rows.iter().all(|row| row.fields.len() == 2) {
        return Some(Err(Refusal::from(
            "its pairs could be edges, or the neighbours of the vertices 0, 1, 2 and so on",
        )
        .or(Remedy::new("if they are edges").give("read-as", FileFormat::Edges))
        .or(
            Remedy::new("if they are neighbours").give("read-as", FileFormat::AdjacencyList)
        )));
    }
    Some(adjacency_list::finish(builder, &[], layout))
}

/// The places of `--columns` within each edge.
fn numbered_columns(layout: &Layout) -> Result<Option<Vec<usize>>, Refusal> {
    let mut places = Vec::new();
    for column in &layout.columns {
        match column {
            Column::Number(number) => places.push(number.get() - 1),
            _ => return Err("a list in brackets has no heading: give --columns as numbers".into()),
        }
    }
    Ok(Some(places).filter(|places| !places.is_empty()))
}

fn is_of_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || "_.".contains(symbol)
}

/// The value of `edges = VALUE;`
fn without_assignment(code: &str) -> &str {
    let equals = outermost(code).find(|&(_, symbol)| symbol == '=');
    let value = equals.map_or(code, |(at, _)| &code[at + 1..]);
    value.trim().trim_end_matches(';')
}

fn without_comment(line: &str) -> &str {
    let is_quoted = |before: &str| {
        ['"', '\'']
            .iter()
            .any(|&quote| before.matches(quote).count() % 2 == 1)
    };
    let starts = ["#", "//"].into_iter().filter_map(|sign| {
        let mut places = line.match_indices(sign).map(|(at, _)| at);
        places.find(|&at| !is_quoted(&line[..at]))
    });
    &line[..starts.min().unwrap_or(line.len())]
}

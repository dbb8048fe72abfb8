//! An edge on each line. The hard part is the first line, which may be a heading or give the graph's size.

use std::collections::HashSet;

use super::{
    Graph,
    builder::GraphBuilder,
    names::{add_edge, fields_of},
};
use crate::input::{refusal::Refusal, text::line::Line};

const COMMENT_MARKS: [&str; 4] = ["#", "%", "//", "sep="];
/// How the name of the first column begins, in a heading.
const HEADINGS: [&str; 9] = [
    "source", "src", "from", "node", "vertex", "start", "tail", "origin", "u",
];

struct ListedEdge<'t> {
    line: Line<'t>,
    fields: Vec<&'t str>,
}

impl ListedEdge<'_> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().take(2).copied()
    }
}

pub fn read(lines: &[Line]) -> Result<Graph, Refusal> {
    let mut edges = Vec::new();
    for &line in lines {
        let text = without_comment(line.text);
        if !text.is_empty() {
            edges.push(ListedEdge {
                line,
                fields: fields_of(text).map_err(|cause| line.refuse(cause))?,
            });
        }
    }
    let mut builder = GraphBuilder::default();
    let (mut notes, mut ambiguities) = (Vec::new(), Vec::new());
    if let [first, rest @ ..] = &edges[..]
        && !rest.is_empty()
    {
        let excerpt = first.line.excerpt();
        if let Some(numbers) = vertices_by_size(first, rest) {
            if rest.len() < numbers.end {
                ambiguities.push(format!("its first line, {excerpt}, is taken for its size: if that is an edge, move it down"));
            }
            builder = GraphBuilder::numbered(numbers).map_err(|cause| first.line.refuse(cause))?;
            notes.push("the leading numbers are its size".into());
        } else if is_heading(first, rest) {
            notes.push(format!("{excerpt} is its heading"));
        }
    }
    for edge in &edges[notes.len()..] {
        add_edge(&edge.fields, &mut builder).map_err(|cause| edge.line.refuse(cause))?;
    }
    let mut graph = builder.finish()?;
    graph.notes.extend(notes);
    graph.ambiguities = ambiguities;
    Ok(graph)
}

fn without_comment(text: &str) -> &str {
    let text = text.trim();
    if COMMENT_MARKS.iter().any(|mark| text.starts_with(mark)) {
        return "";
    }
    let starts = [" #", "\t#", " //"]
        .into_iter()
        .filter_map(|mark| text.find(mark));
    &text[..starts.min().unwrap_or(text.len())]
}

/// The numbers of the vertices, if `first` counts them and the other lines, as in an online judge's input.
fn vertices_by_size(first: &ListedEdge, rest: &[ListedEdge]) -> Option<std::ops::Range<usize>> {
    let [vertices, edges] = first.fields[..] else {
        return None;
    };
    let vertices: usize = vertices.parse().ok()?;
    if edges.parse() != Ok(rest.len()) {
        return None;
    }
    let numbers: Vec<usize> = rest
        .iter()
        .flat_map(ListedEdge::names)
        .map(|name| name.parse().ok())
        .collect::<Option<_>>()?;
    let least = usize::from(!numbers.contains(&0));
    let all = least..vertices.checked_add(least)?;
    numbers
        .iter()
        .all(|number| all.contains(number))
        .then_some(all)
}

/// A heading has words that name no vertex, and either the usual words or only numbers below it.
fn is_heading(first: &ListedEdge, rest: &[ListedEdge]) -> bool {
    let names: HashSet<&str> = rest.iter().flat_map(ListedEdge::names).collect();
    let is_word = |name: &str| name.contains(char::is_alphabetic) && !names.contains(name);
    let opening = first
        .fields
        .first()
        .map_or(String::new(), |field| field.to_lowercase());
    let is_usual =
        HEADINGS
            .contains(&opening.trim_end_matches(|symbol: char| {
                symbol.is_ascii_digit() || "_ a".contains(symbol)
            }));
    first.names().all(is_word)
        && (is_usual || names.iter().all(|name| !name.contains(char::is_alphabetic)))
}

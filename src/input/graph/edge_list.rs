//! An edge on each line. The hard part is the first line, which may be a heading or give the graph's size.

use std::collections::HashSet;

use super::{
    Graph,
    builder::GraphBuilder,
    names::{add_edge, fields_of},
};
use crate::input::text::line::Line;
use crate::refusal::Refusal;

const COMMENT_MARKS: [&str; 4] = ["#", "%", "//", "sep="];
/// How the name of the first column begins, in a heading.
const HEADINGS: [&str; 12] = [
    "source", "src", "from", "node", "vertex", "start", "tail", "origin", "u", "target", "dst",
    "to",
];
/// A heading may stand below this many lines of a title.
const MAX_TITLE_LINES: usize = 3;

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
    let mut first_edge = 0;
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
            first_edge = 1;
        } else if let Some(heading) = find_heading(&edges) {
            notes.push(format!("{} is its heading", edges[heading].line.excerpt()));
            first_edge = heading + 1;
        }
    }
    for edge in &edges[first_edge..] {
        add_edge(&edge.fields, &mut builder).map_err(|cause| edge.line.refuse(cause))?;
    }
    let mut graph = builder.finish()?;
    graph.notes.extend(notes);
    graph.notes.extend(ambiguities);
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

/// A heading, like any title above it, has words that name no vertex. It has the usual words, or only numbers below it.
fn find_heading(edges: &[ListedEdge]) -> Option<usize> {
    let has_letters = |name: &str| name.contains(char::is_alphabetic);
    for (index, edge) in edges[..edges.len() - 1]
        .iter()
        .enumerate()
        .take(MAX_TITLE_LINES + 1)
    {
        let below: HashSet<&str> = edges[index + 1..]
            .iter()
            .flat_map(ListedEdge::names)
            .collect();
        if !edge
            .names()
            .all(|name| has_letters(name) && !below.contains(name))
        {
            return None;
        }
        if has_usual_heading(edge) || !below.into_iter().any(has_letters) {
            return Some(index);
        }
    }
    None
}

fn has_usual_heading(edge: &ListedEdge) -> bool {
    let opening = edge.names().next().unwrap_or_default().to_lowercase();
    let is_suffix = |symbol: char| symbol.is_ascii_digit() || "_ a".contains(symbol);
    HEADINGS.contains(&opening.trim_end_matches(is_suffix))
}

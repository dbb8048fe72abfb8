//! Formats of graphs that are not read. Each is refused by name, with a line of NetworkX that converts it.

use gridsweep_base::Refusal;

use crate::text::line::Text;

/// How many lines of comments and declarations may stand before the one that shows the format.
const MAX_LINES_ABOVE: usize = 40;

pub fn check_format(text: &Text) -> Result<(), Refusal> {
    let lines = Vec::from_iter(
        text.lines
            .iter()
            .take(MAX_LINES_ABOVE)
            .map(|line| line.text.trim()),
    );
    for (index, line) in lines.iter().enumerate() {
        let next = lines.get(index + 1).copied().unwrap_or_default();
        if let Some((name, reader)) = format_of(line, next) {
            // A dict of dicts keeps weights, directions and vertices with no edge, which an edge list would lose.
            return Err(format!(
                "it is {name}, which is not read: convert it with python3 -c \"import json, sys, networkx as nx; \
                 print(json.dumps(nx.to_dict_of_dicts(nx.DiGraph(nx.{reader}(sys.argv[1]))), default=str))\" FILE > graph.json"
            )
            .into());
        }
    }
    Ok(())
}

/// The format that a line opens, and the function of NetworkX that reads it.
fn format_of(line: &str, next: &str) -> Option<(&'static str, &'static str)> {
    let keyword = line.trim_start_matches("strict ");
    let is_graph = |word: &str| {
        keyword
            .strip_prefix(word)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '[', '{']))
    };
    let opens = |bracket: char| {
        keyword.contains(bracket)
            && !keyword
                .split(bracket)
                .next()
                .unwrap_or_default()
                .contains('=')
            || next == bracket.to_string()
    };
    if line.contains("<graphml") {
        Some(("GraphML", "read_graphml"))
    } else if line.contains("<gexf") {
        Some(("GEXF", "read_gexf"))
    } else if line.to_lowercase().starts_with("*vertices") {
        Some(("Pajek", "read_pajek"))
    } else if (is_graph("graph") || is_graph("digraph")) && opens('{') {
        Some(("DOT", "nx_pydot.read_dot"))
    } else if is_graph("graph") && opens('[') {
        Some(("GML", "read_gml"))
    } else {
        None
    }
}

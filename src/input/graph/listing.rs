//! All edges in one pair of brackets: Python's `[(1, 2), (2, 3)]`, or Mathematica's `{1 <-> 2, 2 <-> 3}`.

use super::{
    Graph,
    builder::GraphBuilder,
    names::{add_edge, fields_of, inside_brackets, split},
};
use crate::input::text::line::Line;
use crate::refusal::Refusal;

pub fn read(text: &str, lines: &[Line]) -> Option<Result<Graph, Refusal>> {
    let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let mut code = lines
        .iter()
        .filter(|line| !line.text.trim_start().starts_with('#'));
    let first = code.next()?;
    let last = code.next_back().unwrap_or(first);
    let list = list_in(&text[offset_of(first.text)..offset_of(last.text) + last.text.len()])?;
    let items = split(list, |symbol| symbol == ',');
    // A single pair in brackets is one line of an edge list.
    if !items[0].contains(['(', '[', '{', '>', '\u{f3d4}', '\u{f3d5}']) {
        return None;
    }
    let mut builder = GraphBuilder::default();
    for item in items.into_iter().filter(|item| !item.is_empty()) {
        if let Err(cause) = fields_of(item).and_then(|fields| add_edge(&fields, &mut builder)) {
            let line = lines
                .iter()
                .rfind(|line| offset_of(line.text) <= offset_of(item));
            return Some(Err(line.unwrap_or(first).refuse(cause)));
        }
    }
    Some(builder.finish())
}

/// The items of the list, without an assignment such as `edges =` and a call such as `Graph[...]` round it.
fn list_in(code: &str) -> Option<&str> {
    let is_of_name = |symbol: char| symbol.is_alphanumeric() || "_. ".contains(symbol);
    let value = match code.split_once('=') {
        Some((name, value)) if name.chars().all(is_of_name) => value,
        _ => code,
    };
    let value = value.trim().trim_end_matches(';');
    match value.trim_start_matches(is_of_name) {
        call if call.len() < value.len() => inside_brackets(inside_brackets(call)?.trim()),
        list => inside_brackets(list),
    }
}

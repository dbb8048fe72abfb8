//! Splits the text of an edge into its names. Brackets and quotes keep a name such as `(0, 1)` or `"New York"` whole.

use super::{DIRECTED, builder::GraphBuilder};

const UNDIRECTED_SIGNS: [&str; 5] = ["<->", "\\[UndirectedEdge]", "\u{f3d4}", " -- ", " - "];
const DIRECTED_SIGNS: [&str; 5] = ["->", "DirectedEdge", "\u{f3d5}", "→", "digraph "];

/// The trimmed pieces of `text` between the separators that are outside all brackets and quotes.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    let mut quote = None;
    let mut previous = ' ';
    for (index, symbol) in text.char_indices() {
        match symbol {
            _ if quote.is_some() => quote = quote.filter(|&open| open != symbol),
            // The apostrophe of `O'Hare` begins no quotation.
            '"' | '\'' if !previous.is_alphanumeric() => quote = Some(symbol),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_separator(symbol) => {
                pieces.push(text[start..index].trim());
                start = index + symbol.len_utf8();
            }
            _ => {}
        }
        previous = symbol;
    }
    pieces.push(text[start..].trim());
    pieces
}

/// The text within the brackets that go right round it.
pub fn inside_brackets(text: &str) -> Option<&str> {
    let inside = ["()", "[]", "{}"]
        .into_iter()
        .find_map(|pair| text.strip_prefix(&pair[..1])?.strip_suffix(&pair[1..]))?;
    let is_balanced = |depth: usize, symbol| match symbol {
        '(' | '[' | '{' => Some(depth + 1),
        ')' | ']' | '}' => depth.checked_sub(1),
        _ => Some(depth),
    };
    (inside.chars().try_fold(0, is_balanced) == Some(0)).then_some(inside)
}

/// The two names of an edge, and whatever follows them.
pub fn fields_of(edge: &str) -> Result<Vec<&str>, String> {
    let edge = edge
        .trim()
        .trim_end_matches([',', ';'])
        .trim_start_matches("UndirectedEdge");
    let edge = inside_brackets(edge).unwrap_or(edge);
    let has_sign = |sign: &&str| edge.contains(sign);
    let mut fields = if let Some((one, other)) = UNDIRECTED_SIGNS
        .iter()
        .find_map(|sign| edge.split_once(sign))
    {
        vec![one.trim(), other.trim()]
    } else if DIRECTED_SIGNS.iter().any(has_sign) {
        return Err(DIRECTED.into());
    } else {
        let mut ways = ['\t', ';', ',']
            .into_iter()
            .map(|delimiter| split(edge, |symbol| symbol == delimiter));
        ways.find(|fields| fields.len() > 1).unwrap_or_else(|| {
            Vec::from_iter(
                split(edge, char::is_whitespace)
                    .into_iter()
                    .filter(|field| !field.is_empty()),
            )
        })
    };
    for field in &mut fields {
        let unquoted = ['"', '\'']
            .into_iter()
            .find_map(|quote| field.strip_prefix(quote)?.strip_suffix(quote));
        *field = unquoted.unwrap_or(field).trim();
    }
    Ok(fields)
}

/// Adds the edge with these fields. A third one is its weight, or its attributes as NetworkX writes them.
pub fn add_edge(fields: &[&str], builder: &mut GraphBuilder) -> Result<(), String> {
    let is_weight = |field: &str| {
        field.starts_with('{') || field.is_empty() || field.replace(',', ".").parse::<f64>().is_ok()
    };
    match *fields {
        [one, other, ref more @ ..]
            if !one.is_empty()
                && !other.is_empty()
                && more.len() <= 1
                && more.iter().all(|field| is_weight(field)) =>
        {
            builder.has_weights |= more.iter().any(|field| !matches!(*field, "{}" | ""));
            builder.add_named_edge([one, other])
        }
        _ => {
            let start: String = fields.join(" ").chars().take(40).collect();
            Err(format!(
                "{start:?} is not an edge: write two names, and at most a weight after them"
            ))
        }
    }
}

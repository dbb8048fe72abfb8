//! Takes apart the lists, dicts and strings of Python, JSON and Mathematica, one level at a time.

use std::borrow::Cow;

/// The places of the characters that are outside all brackets and quotes. An outermost bracket is one of them.
pub fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    let mut quote = None;
    let mut previous = ' ';
    text.char_indices().filter(move |&(_, symbol)| {
        let was_outside = depth == 0 && quote.is_none();
        let is_escaped = previous == '\\';
        match symbol {
            _ if quote.is_some() => quote = quote.filter(|&open| open != symbol || is_escaped),
            // The apostrophe of `O'Hare` begins no quotation.
            '"' | '\'' if !previous.is_alphanumeric() => quote = Some(symbol),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = if is_escaped { ' ' } else { symbol };
        was_outside || depth == 0 && quote.is_none()
    })
}

/// The trimmed pieces between the outermost separators. Empty ones are left out.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (index, _) in outermost(text).filter(|&(_, symbol)| symbol == separator) {
        pieces.push(text[start..index].trim());
        start = index + separator.len_utf8();
    }
    pieces.push(text[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The items of a list, a tuple or a set, if one pair of brackets goes right round `text`.
pub fn items_of(text: &str) -> Option<Vec<&str>> {
    let inside = ["()", "[]", "{}"]
        .into_iter()
        .find_map(|pair| text.strip_prefix(&pair[..1])?.strip_suffix(&pair[1..]))?;
    let (closing, _) = outermost(text).nth(1)?;
    (closing == text.len() - 1).then(|| split(inside, ','))
}

/// The keys and the values, if `text` is a dict.
pub fn entries_of(text: &str) -> Option<Vec<(&str, &str)>> {
    let items = items_of(text).filter(|_| text.starts_with('{'))?;
    items.into_iter().map(key_and_value).collect()
}

/// The text before and after the first outermost colon.
pub fn key_and_value(item: &str) -> Option<(&str, &str)> {
    let (colon, _) = outermost(item).find(|&(_, symbol)| symbol == ':')?;
    Some((item[..colon].trim(), item[colon + 1..].trim()))
}

/// The text of a string. Anything else stays as it is.
pub fn unquoted(text: &str) -> Cow<'_, str> {
    if text.contains('\\')
        && let Ok(unescaped) = serde_json::from_str::<String>(text)
    {
        return unescaped.into();
    }
    let mut quotes = ['"', '\''].into_iter();
    let inside = quotes.find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    inside.unwrap_or(text).into()
}

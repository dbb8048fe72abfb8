//! Comments in a table. One begins a line or follows the last field, so `"Pier #1"` and `Pier #1,Bonn` have none.

use super::numbers::is_spreadsheet_error;
use crate::text::decode::may_be_letter;

/// A Markdown code fence, and the line by which Excel names its delimiter.
const OTHER_PREFIXES: [&str; 2] = ["```", "sep="];
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The signs that begin a comment in one kind of table.
#[derive(Clone, Copy)]
pub struct CommentSigns(&'static [&'static str]);

impl CommentSigns {
    pub const USUAL: Self = Self(&["#", "//", "%"]);
    /// For a table that has `#` or `%` in its cells.
    pub const SLASHES: Self = Self(&["//"]);

    pub fn begin_line(self, line: &str) -> bool {
        let mut prefixes = self.0.iter().chain(&OTHER_PREFIXES);
        let line = line.trim_start();
        prefixes.any(|prefix| line.starts_with(prefix)) && !begins_with_error(line)
    }

    /// The line without a comment after its last field.
    pub fn strip(self, line: &str) -> &str {
        let mut end = line.len();
        for &sign in self.0.iter().filter(|&&sign| line.contains(sign)) {
            let mut places = line.match_indices(sign).map(|(at, _)| at);
            let first = places.find(|&at| {
                is_comment(&line[..at], sign, &line[at + sign.len()..])
                    && !begins_with_error(&line[at..])
            });
            end = end.min(first.unwrap_or(end));
        }
        line[..end].trim_end_matches(|symbol| end < line.len() && symbol == ' ')
    }
}

/// Whether a line that begins like a comment could as well be a row: `#1,Bonn`.
pub fn could_be_row(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix(['#', '%']);
    rest.is_some_and(|rest| !rest.starts_with([' ', '\t', '#', '%']))
}

fn begins_with_error(text: &str) -> bool {
    let mut fields = text.split(|symbol| symbol == ' ' || DELIMITERS.contains(&symbol));
    fields.next().is_some_and(is_spreadsheet_error)
}

fn is_comment(before: &str, sign: &str, after: &str) -> bool {
    let has_text = sign == "//" || after.contains(may_be_letter);
    if !has_text || !before.ends_with([' ', '\t']) || before.matches('"').count() % 2 == 1 {
        return false;
    }
    let row = before.trim().trim_end_matches(DELIMITERS);
    let last_field = row.rsplit(DELIMITERS).next().unwrap_or_default().trim();
    let is_complete =
        last_field.parse::<f64>().is_ok() || last_field.ends_with(['"', '\'', ')', ']', '}']);
    if row.contains(DELIMITERS) {
        // Such a field may hold spaces, as `Pier #A` does. A space after the sign sets it off from a name.
        !before.ends_with('\t') && is_complete || after.starts_with(' ')
    } else {
        is_complete || row.contains(' ') && (after.starts_with(' ') || !after.contains(DELIMITERS))
    }
}

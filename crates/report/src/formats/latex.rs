//! A whole document for pdflatex. Each `tabular` in it can be copied out, and needs only booktabs.

use crate::table::{ColumnRole, Table, TableCell, Tone};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\raggedright
% Shrinks a table that is wider than the page.
\newcommand{\fit}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\begin{document}";

/// A `tabular` cannot break across pages, and TeX cannot measure a box of over 5 metres.
const LINES_A_PAGE: usize = 45;
/// A wider table would have to shrink until it is hard to read.
const CHARACTERS_A_LINE: usize = 135;
const GAP_CHARACTERS: usize = 2;
const DIGITS_A_LINE: usize = 60;

pub fn render(preface: &[String], tables: &[Table]) -> String {
    let mut paragraphs = vec![PREAMBLE.to_string()];
    paragraphs.extend(preface.iter().map(|line| paragraph(line)));
    paragraphs.extend(tables.iter().map(table));
    paragraphs.push(r"\end{document}".into());
    paragraphs.join("\n\n") + "\n"
}

/// A large table is cut into several `tabular`s, each of which repeats the key columns.
fn table(table: &Table) -> String {
    let is_key = |&column: &usize| table.columns[column].role == ColumnRole::Key;
    let (keys, others): (Vec<usize>, Vec<usize>) = (0..table.columns.len()).partition(is_key);

    let mut paragraphs = vec![format!(r"\subsection*{{{}}}", escape(&table.title))];
    if let Some(lines) = table.listed_lines() {
        let lines = lines
            .iter()
            .map(|line| format!(r"\texttt{{{}}}", escape(line).replace(' ', r"\ ")));
        paragraphs.push(Vec::from_iter(lines).join("\\newline\n"));
        return paragraphs.join("\n\n");
    }
    let width_of = |&column: &usize| {
        let widths = table
            .rows
            .iter()
            .map(|row| row[column].text.chars().count());
        let widest = widths
            .max()
            .unwrap_or(0)
            .max(table.columns[column].name.len());
        widest.min(DIGITS_A_LINE) + GAP_CHARACTERS
    };
    let height_of = |row: &Vec<TableCell>| {
        row.iter()
            .map(|cell| folded(&cell.text).len())
            .max()
            .unwrap_or(1)
    };
    let room = CHARACTERS_A_LINE.saturating_sub(keys.iter().map(width_of).sum());
    for others in chunks_within(&others, room, width_of) {
        let columns = [&keys, others].concat();
        for rows in chunks_within(&table.rows, LINES_A_PAGE, height_of) {
            paragraphs.push(tabular(table, rows, &columns));
        }
    }
    paragraphs.extend(table.notes.iter().map(|note| paragraph(note)));
    paragraphs.join("\n\n")
}

/// Cuts items into runs whose sizes sum to `most` at most, but have at least one item.
fn chunks_within<T>(mut items: &[T], most: usize, size_of: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let mut chunks = Vec::new();
    while !items.is_empty() {
        let mut total = 0;
        let fits = |item: &&T| {
            total += size_of(item);
            total <= most
        };
        let (chunk, rest) = items.split_at(items.iter().take_while(fits).count().max(1));
        chunks.push(chunk);
        items = rest;
    }
    chunks
}

/// `columns` are indices into the table's.
fn tabular(table: &Table, rows: &[Vec<TableCell>], columns: &[usize]) -> String {
    let mut layout = String::new();
    let mut names = Vec::new();
    for &index in columns {
        let column = &table.columns[index];
        layout.push(if column.is_number() { 'r' } else { 'l' });
        names.push(escape(&column.name));
    }

    let mut lines = vec![
        format!(r"\fit{{\begin{{tabular}}{{{layout}}}"),
        r"\toprule".into(),
        line(names),
        r"\midrule".into(),
    ];
    for row in rows {
        let cells = columns.iter().map(|&index| cell(&row[index]));
        lines.push(line(cells.collect()));
    }
    lines.push(r"\bottomrule".into());
    lines.push(r"\end{tabular}}".into());
    lines.join("\n")
}

fn line(cells: Vec<String>) -> String {
    cells.join(" & ") + r" \\"
}

/// A long text as lines, broken at a space where there is one. So a long count keeps all its digits.
fn folded(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some((limit, _)) = text.char_indices().nth(DIGITS_A_LINE) {
        let (line, rest) = text.split_at(text[..limit].rfind(' ').map_or(limit, |space| space + 1));
        lines.push(line.trim_end());
        text = rest;
    }
    lines.push(text);
    lines
}

fn cell(cell: &TableCell) -> String {
    let lines: Vec<String> = folded(&cell.text).into_iter().map(escape).collect();
    let text = if lines.len() > 1 {
        format!(r"\shortstack[l]{{{}}}", lines.join(r"\\"))
    } else {
        lines.concat()
    };
    match cell.tone {
        Tone::Plain => text,
        Tone::Best => format!(r"\textbf{{{text}}}"),
        Tone::Bad => format!(r"\emph{{{text}}}"),
    }
}

/// Running text, in which a long path can break.
fn paragraph(text: &str) -> String {
    escape(text).replace('/', r"/\allowbreak{}")
}

fn escape(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{symbol}"),
        // After `\\`, these would be read as its options.
        '[' | ']' | '*' => format!("{{{symbol}}}"),
        '\\' | '~' | '^' | '<' | '>' | '|' | '"' | '`' => {
            format!(r"\texttt{{\char{}}}", u32::from(symbol))
        }
        '×' => r"$\times$".into(),
        '†' => r"\dag{}".into(),
        '±' => r"$\pm$".into(),
        'µ' => r"$\mu$".into(),
        ' '..='~' => symbol.into(),
        'À'..='ÿ' if !"ÐÞðþ÷".contains(symbol) => symbol.into(),
        // pdflatex stops at a character that its fonts lack.
        _ => format!("(U+{:04X})", u32::from(symbol)),
    };
    let mut latex = String::new();
    let mut previous = None;
    for symbol in text.chars() {
        // TeX would join hyphens into a dash, and apostrophes into a quotation mark.
        if previous == Some(symbol) && matches!(symbol, '-' | '\'') {
            latex += "{}";
        }
        latex += &escaped(symbol);
        previous = Some(symbol);
    }
    latex
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_symbols_stay_apart() {
        assert_eq!(escape("a-b --c ---d ''"), "a-b -{}-c -{}-{}-d '{}'");
    }
}

//! A whole document for pdflatex. Each `tabular` in it can be copied out, and needs only booktabs.

use crate::report::table::{ColumnRole, Table, TableCell, Tone};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
% Shrinks a table that is wider than the page.
\newcommand{\fit}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\begin{document}";

/// A `tabular` cannot break across pages, and TeX cannot measure a box of over 5 metres.
const ROWS_A_PAGE: usize = 45;
const COLUMNS_A_PAGE: usize = 12;
const DIGITS_A_LINE: usize = 60;

pub fn render(preface: &[String], tables: &[Table]) -> String {
    let body = preface
        .iter()
        .map(|line| escape(line))
        .chain(tables.iter().map(table));
    Vec::from_iter(
        [PREAMBLE.into()]
            .into_iter()
            .chain(body)
            .chain([r"\end{document}".into()]),
    )
    .join("\n\n")
        + "\n"
}

fn table(table: &Table) -> String {
    let (keys, others): (Vec<usize>, Vec<usize>) =
        (0..table.columns.len()).partition(|&column| table.columns[column].1 == ColumnRole::Key);
    let mut blocks = vec![format!(r"\subsection*{{{}}}", escape(&table.title))];
    for columns in others.chunks(COLUMNS_A_PAGE) {
        blocks.extend(
            table
                .rows
                .chunks(ROWS_A_PAGE)
                .map(|rows| tabular(table, rows, &[&keys, columns].concat())),
        );
    }
    blocks.extend(table.notes.iter().map(|note| escape(note)));
    blocks.join("\n\n")
}

fn tabular(table: &Table, rows: &[Vec<TableCell>], columns: &[usize]) -> String {
    let line = |text: &dyn Fn(usize) -> String| {
        Vec::from_iter(columns.iter().map(|&column| text(column))).join(" & ") + " \\\\\n"
    };
    let layout: String = columns
        .iter()
        .map(|&column| {
            if table.columns[column].1.is_number() {
                'r'
            } else {
                'l'
            }
        })
        .collect();
    let header = line(&|column| escape(&table.columns[column].0));
    let body: String = rows
        .iter()
        .map(|row| line(&|column| cell(&row[column])))
        .collect();
    format!(
        "\\fit{{\\begin{{tabular}}{{{layout}}}\n\\toprule\n{header}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}}}"
    )
}

fn cell(cell: &TableCell) -> String {
    let symbols: Vec<char> = cell.text.chars().collect();
    let lines: Vec<String> = symbols
        .chunks(DIGITS_A_LINE)
        .map(|line| escape(&String::from_iter(line)))
        .collect();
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

fn escape(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{symbol}"),
        // After `\\`, these would be read as its options.
        '[' | ']' | '*' => format!("{{{symbol}}}"),
        '\\' | '~' | '^' | '<' | '>' | '|' | '"' | '`' => {
            format!(r"\texttt{{\char{}}}", u32::from(symbol))
        }
        '×' => r"$\times$".into(),
        'µ' => r"$\mu$".into(),
        ' '..='~' => symbol.into(),
        'À'..='ÿ' if !"ÐÞðþ÷".contains(symbol) => symbol.into(),
        // pdflatex stops at a character that its fonts lack.
        _ => format!("(U+{:04X})", u32::from(symbol)),
    };
    text.chars()
        .map(escaped)
        .collect::<String>()
        .replace("--", "-{}-")
}

//! A sparse adjacency matrix in the Matrix Market format. Vertices count from 1.
//!
//! ```text
//! %%MatrixMarket matrix coordinate real symmetric
//! 3 3 2           the rows, the columns and the entries
//! 2 1 0.5         an edge, and its weight unless the header says `pattern`
//! 3 2 4
//! ```

use gridsweep_base::Refusal;

use super::builder::{Graph, GraphBuilder};
use crate::{
    hints::{FileFormat, Hints, Layout, Reading},
    line::{Line, Text},
};

pub fn read(text: &Text, hints: &Hints) -> Reading<Graph> {
    let header = text.lines.iter().find(|line| !line.is_blank())?;
    // Some collections write the header with one percent sign.
    let words = header.text.trim_start_matches(['%', ' ']).to_lowercase();
    words
        .starts_with("matrixmarket")
        .then(|| read_entries(header, &words, &text.lines, &hints.layout))
}

fn read_entries(
    header: &Line,
    words: &str,
    lines: &[Line],
    layout: &Layout,
) -> Result<Graph, Refusal> {
    if !words.contains("coordinate") {
        return Err(
            header.refuse("it is a dense matrix: save it as a sparse one, or as rows of numbers")
        );
    }
    let mut lines = lines
        .iter()
        .filter(|line| !line.is_blank() && !line.text.starts_with('%'));
    let size = lines.next().unwrap_or(header);
    let (vertices, entries) = match size.numbers().as_deref() {
        Some(&[rows @ (0..), cols, entries @ (0..)]) if rows == cols => (rows as usize, entries as usize),
        _ => return Err(size.refuse("a graph's matrix is square: this line must have its side twice, and then its number of entries")),
    };
    let mut builder = GraphBuilder::numbered(1..vertices.saturating_add(1))?;
    for line in lines {
        let [row, col, ref value @ ..] = line.words()[..] else {
            return Err(line.refuse(format!(
                "{} is not an entry: write its row and its column",
                line.excerpt()
            )));
        };
        let ends = [
            builder.numbered_vertex(row, line.number)?,
            builder.numbered_vertex(col, line.number)?,
        ];
        let weight = value.first().copied().unwrap_or_default();
        builder.add_edge(ends, weight, line.number)?;
    }
    if builder.listed_edges() != entries {
        return Err(size.refuse(format!(
            "it announces {entries} entries and has {}: mend that number, or the file if it is cut off",
            builder.listed_edges()
        )));
    }
    if !words.contains(" symmetric") {
        builder.check_both_ways_unless_named(FileFormat::MatrixMarket, layout)?;
    }
    builder.finish()
}

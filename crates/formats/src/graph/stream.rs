//! Reads a file of graph6 as it arrives, a few lines at a time, so that its length costs no memory.

use std::{path::Path, time::Instant};

use gridsweep_base::Refusal;
use memchr::{memchr, memchr_iter, memrchr};

use super::{builder::Graph, graph6};
use crate::{bytes::ChunkReader, limits::InputLimits, line::lines};

/// The lines at the top of a file that show its format, if they have come, are within this many bytes.
const TOP_BYTES: usize = 4096;

/// A file of graphs, or a part of one, that has been read already.
#[derive(Clone, Debug, PartialEq)]
pub enum GraphText {
    /// The bytes of a file in any format, or why they could not be read.
    File(Result<Vec<u8>, Refusal>),
    Graph6(Graph6Lines),
}

/// Some of the lines of a file of graph6.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph6Lines {
    bytes: Vec<u8>,
    lines_before: usize,
}

impl Graph6Lines {
    pub fn graphs(&self) -> Result<Vec<Graph>, Refusal> {
        let text = String::from_utf8_lossy(&self.bytes);
        let mut lines = lines(&text);
        for line in &mut lines {
            line.number += self.lines_before;
        }
        graph6::read_lines(&lines)
    }

    /// Each line that is not blank.
    pub fn one_by_one(&self) -> impl Iterator<Item = Self> {
        let lines = self.bytes.split_inclusive(|&byte| byte == b'\n');
        lines
            .zip(self.lines_before..)
            .filter(|(line, _)| !line.trim_ascii().is_empty())
            .map(|(line, lines_before)| Self {
                bytes: line.into(),
                lines_before,
            })
    }

    /// The lines as a file of their own.
    pub fn into_file(self) -> GraphText {
        GraphText::File(Ok(self.bytes))
    }
}

pub enum OpenedGraphs {
    /// A file of another format, which has been read to its end.
    Whole(Vec<u8>),
    Stream(Graph6Stream),
}

pub fn open_graphs(path: &Path, limits: &InputLimits) -> Result<OpenedGraphs, Refusal> {
    let mut reader = ChunkReader::open(path, limits)?;
    while !reader.has_ended && needs_more_to_tell(&reader.bytes) {
        reader.add_chunk()?;
    }
    let bytes = &reader.bytes;
    let first_end = memchr(b'\n', bytes).unwrap_or(bytes.len());
    let top = &bytes[..bytes.len().min(first_end + TOP_BYTES)];
    let is_graph6 = may_be_graph6(&bytes[..first_end])
        && graph6::is_graph6(&lines(&String::from_utf8_lossy(top)));
    if !is_graph6 {
        return reader.read_to_end().map(OpenedGraphs::Whole);
    }
    Ok(OpenedGraphs::Stream(Graph6Stream {
        reader,
        lines_taken: 0,
    }))
}

/// The first line is enough, unless it is a word: `Edge` is a graph, and could also be the title of a table.
fn needs_more_to_tell(bytes: &[u8]) -> bool {
    let Some(first_end) = memchr(b'\n', bytes) else {
        return may_be_graph6(bytes);
    };
    let first = bytes[..first_end].trim_ascii_end();
    let is_word = first.len() > 2
        && (first[1..].iter().all(u8::is_ascii_lowercase)
            || first.iter().all(u8::is_ascii_uppercase));
    is_word && memchr(b'\n', bytes[first_end..].trim_ascii_start()).is_none()
}

fn may_be_graph6(line: &[u8]) -> bool {
    let header = graph6::HEADER.as_bytes();
    let code = line.strip_prefix(header).unwrap_or(line).trim_ascii_end();
    header.starts_with(line) || code.iter().all(|byte| (graph6::ZERO..=126).contains(byte))
}

pub struct Graph6Stream {
    reader: ChunkReader,
    lines_taken: usize,
}

impl Graph6Stream {
    /// Waits until another line has begun, and returns `false` if the file ends first.
    pub fn has_more(&mut self) -> Result<bool, Refusal> {
        self.wait_until(|bytes| !bytes.trim_ascii_start().is_empty())
    }

    /// Waits for a line, and takes it with the others that have come and fit in `most_bytes`.
    pub fn next_lines(&mut self, most_bytes: usize) -> Result<Option<Graph6Lines>, Refusal> {
        self.wait_until(|bytes| memrchr(b'\n', bytes).is_some())?;
        Ok(self.next_if_ready(most_bytes))
    }

    /// As [`Graph6Stream::next_lines`], but only from the lines that have been read.
    pub fn next_if_ready(&mut self, most_bytes: usize) -> Option<Graph6Lines> {
        let ready = &mut self.reader.bytes;
        let fitting = &ready[..most_bytes.min(ready.len())];
        let end = match memrchr(b'\n', fitting).or_else(|| memchr(b'\n', ready)) {
            Some(line_end) => line_end + 1,
            None if self.reader.has_ended && !ready.is_empty() => ready.len(),
            None => return None,
        };
        let lines = Graph6Lines {
            bytes: ready.drain(..end).collect(),
            lines_before: self.lines_taken,
        };
        self.lines_taken += memchr_iter(b'\n', &lines.bytes).count();
        Some(lines)
    }

    /// Each wait may take the whole of `--timeout`.
    fn wait_until(&mut self, is_enough: impl Fn(&[u8]) -> bool) -> Result<bool, Refusal> {
        self.reader.began = Instant::now();
        while !is_enough(&self.reader.bytes) {
            if self.reader.has_ended {
                return Ok(false);
            }
            self.reader.add_chunk()?;
        }
        Ok(true)
    }
}

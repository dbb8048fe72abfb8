//! Walks as lines of text. `list` prints millions a second, so this is in a crate that is fully optimised.

use gridsweep_base::{Budget, Stop};

use super::listing::{Listed, WalkList};
use crate::grid::Square;

/// Walks are handed over in pieces of about this size.
const PIECE_BYTES: usize = 1 << 16;

/// A line for each walk. A walk mostly begins as the last one did, so the start of its line is reused.
#[derive(Default)]
pub struct WalkLines {
    /// The lines that the caller has not yet taken.
    pub text: Vec<u8>,
    /// The number of walks so far.
    pub count: usize,
    /// The word for each vertex, if the walks are on a graph.
    vertex_words: Vec<String>,
    last_walk: Vec<Square>,
    /// The text of the last walk, with a space after each square.
    last_line: Vec<u8>,
    /// The offset of each square in `last_line`.
    offsets: Vec<usize>,
}

impl WalkLines {
    pub fn new(vertex_words: Vec<String>) -> Self {
        Self {
            vertex_words,
            ..Self::default()
        }
    }

    /// Whether there is enough text to be worth printing.
    pub fn is_full(&self) -> bool {
        self.text.len() > PIECE_BYTES
    }

    /// Adds walks until the text is full or the search pauses. Returns whether more may follow, up to `limit` in all.
    pub fn fill(
        &mut self,
        walks: &mut WalkList,
        limit: usize,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        while self.count < limit && !self.is_full() {
            match walks.advance(budget)? {
                Some(Listed::Walk(walk)) => self.push(walk),
                Some(Listed::Pause) => break,
                None => return Ok(false),
            }
        }
        Ok(self.count < limit)
    }

    pub fn push(&mut self, walk: &[Square]) {
        let pairs = walk.iter().zip(&self.last_walk);
        let shared = pairs.take_while(|(new, old)| new == old).count();
        if let Some(&offset) = self.offsets.get(shared) {
            self.last_line.truncate(offset);
        }
        self.offsets.truncate(shared);
        self.last_walk.truncate(shared);
        for &square in &walk[shared..] {
            self.offsets.push(self.last_line.len());
            self.last_walk.push(square);
            if let Some(name) = self.vertex_words.get(square.col as usize - 1) {
                self.last_line.extend(name.bytes().chain([b' ']));
                continue;
            }
            for (number, then) in [(square.row, b','), (square.col, b' ')] {
                self.last_line
                    .extend(itoa::Buffer::new().format(number).bytes());
                self.last_line.push(then);
            }
        }

        self.text.extend_from_slice(self.last_line.trim_ascii_end());
        self.text.push(b'\n');
        self.count += 1;
    }
}

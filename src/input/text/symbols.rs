//! A rectangle of symbols at a byte each, before anyone has said which of them are walls.

use super::line::Line;
use crate::{grid::Size, input::refusal::Refusal};

/// An ASCII character stands for itself. Longer symbols are numbered from 128 up.
pub type Symbol = u8;

#[derive(Debug, Default)]
pub struct Symbols {
    pub cells: Vec<Symbol>,
    long: Vec<String>,
    /// The line of each row.
    lines: Vec<usize>,
}

impl Symbols {
    pub fn begin_row(&mut self, line: &Line) {
        self.lines.push(line.number);
    }

    pub fn push(&mut self, text: &str) -> Result<(), Refusal> {
        let symbol = match text.as_bytes() {
            [] => b' ',
            &[ascii] => ascii,
            _ => {
                let index = self
                    .long
                    .iter()
                    .position(|known| known == text)
                    .unwrap_or(self.long.len());
                if index == self.long.len() {
                    self.long.push(text.into());
                }
                Symbol::try_from(128 + index)
                    .map_err(|_| "it has too many different symbols to be a maze")?
            }
        };
        self.cells.push(symbol);
        Ok(())
    }

    /// Adds each character as a cell.
    pub fn push_characters(&mut self, text: &str) -> Result<(), Refusal> {
        if text.is_ascii() {
            self.cells.extend_from_slice(text.as_bytes());
            return Ok(());
        }
        text.chars()
            .try_for_each(|character| self.push(character.encode_utf8(&mut [0; 4])))
    }

    /// Each symbol that occurs with its text and its count, the commonest first.
    pub fn counts(&self) -> Vec<(Symbol, String, usize)> {
        let mut counts = [0; 256];
        self.cells
            .iter()
            .for_each(|&symbol| counts[usize::from(symbol)] += 1);
        let text = |symbol: Symbol| match symbol.checked_sub(128) {
            Some(index) => self.long[usize::from(index)].clone(),
            None => char::from(symbol).into(),
        };
        let present = (0..=Symbol::MAX)
            .zip(counts)
            .filter(|&(_, count)| count > 0);
        let mut census: Vec<_> = present
            .map(|(symbol, count)| (symbol, text(symbol), count))
            .collect();
        census.sort_by_key(|&(_, _, count)| std::cmp::Reverse(count));
        census
    }

    pub fn first_line_with(&self, symbol: Symbol, size: Size) -> usize {
        self.lines[self
            .cells
            .iter()
            .position(|&cell| cell == symbol)
            .unwrap_or(0)
            / size.cols as usize]
    }
}

//! A rectangle of symbols, before anyone has said which of them are walls.
//!
//! A cell takes one byte, whatever its text. An ASCII character stands for itself, and any longer
//! text, such as `█` or `10`, is given a number when it is first seen.

use std::cmp::Reverse;

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{Size, Square};

use super::line::Line;

pub type Symbol = u8;

/// The number of the first symbol that is not an ASCII character.
const FIRST_LONG: usize = 128;

#[derive(Debug, Default)]
pub struct Symbols {
    /// The symbol of each cell, in reading order.
    pub cells: Vec<Symbol>,
    /// The text of each symbol from [`FIRST_LONG`] up.
    long_texts: Vec<String>,
    /// The line of the file that each row came from.
    line_numbers: Vec<usize>,
}

pub struct SymbolCount {
    pub symbol: Symbol,
    pub text: String,
    pub count: usize,
}

impl Symbols {
    pub fn begin_row(&mut self, line: &Line) {
        self.line_numbers.push(line.number);
    }

    /// Adds a cell. An empty one is a space.
    pub fn push(&mut self, text: &str) -> Result<(), Refusal> {
        let symbol = match text.as_bytes() {
            [] => b' ',
            &[ascii] => ascii,
            _ => self.long_symbol(text)?,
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
        for character in text.chars() {
            self.push(character.encode_utf8(&mut [0; 4]))?;
        }
        Ok(())
    }

    fn long_symbol(&mut self, text: &str) -> Result<Symbol, Refusal> {
        let index = match self.long_texts.iter().position(|known| known == text) {
            Some(index) => index,
            None => {
                self.long_texts.push(text.into());
                self.long_texts.len() - 1
            }
        };
        Symbol::try_from(FIRST_LONG + index).map_err(|_| {
            Refusal::from("it has too many different symbols to be a maze")
                .or(Remedy::new("if they are costs").give("costs", "numbers"))
        })
    }

    fn text_of(&self, symbol: Symbol) -> String {
        match usize::from(symbol).checked_sub(FIRST_LONG) {
            Some(index) => self.long_texts[index].clone(),
            None => char::from(symbol).into(),
        }
    }

    /// Each symbol that occurs, the commonest first.
    pub fn counts(&self) -> Vec<SymbolCount> {
        let mut by_symbol = [0; 256];
        for &symbol in &self.cells {
            by_symbol[usize::from(symbol)] += 1;
        }
        let mut counts = Vec::new();
        for (symbol, count) in (0..=Symbol::MAX).zip(by_symbol) {
            if count > 0 {
                counts.push(SymbolCount {
                    symbol,
                    text: self.text_of(symbol),
                    count,
                });
            }
        }
        counts.sort_by_key(|entry| Reverse(entry.count));
        counts
    }

    pub fn first_square_with(&self, symbol: Symbol, size: Size) -> Square {
        let index = memchr::memchr(symbol, &self.cells).unwrap_or(0) as u32;
        Square::new(index / size.cols + 1, index % size.cols + 1)
    }

    pub fn first_line_with(&self, symbol: Symbol, size: Size) -> usize {
        self.line_numbers[self.first_square_with(symbol, size).row as usize - 1]
    }
}

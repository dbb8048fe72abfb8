//! Tells the titles and comments above and below a picture from its rows.
//!
//! The longest line that has no words is surely a row, and serves as the model. A title is a line
//! that has words and is unlike the model. Titles are taken only from the two ends, so words in the
//! middle of a grid stay there, and are refused as unknown symbols.

use gridsweep_base::Refusal;

use super::legend::is_known_letter;
use crate::{
    hints::Hints,
    line::{Line, check_decoded, has_undecodable_word, may_be_letter},
    margins::Margins,
};

/// A comment, a Markdown code fence, and the line by which Excel names its separator.
const TITLE_PREFIXES: [&str; 3] = ["//", "```", "sep="];

/// A letter is a cell if it is one character in this many, which is more than any letter is in prose.
const COMMON_LETTER_ONE_IN: usize = 5;
const MIN_COMMON_LETTERS: usize = 4;
const SAMPLE_LENGTH: usize = 4096;

/// The rows, and the lines of words at both ends with any short lines of numbers among them.
pub fn split_titles<'t>(
    lines: &[Line<'t>],
    hints: &Hints,
) -> Result<(Vec<Line<'t>>, Margins<'t>), Refusal> {
    let letters = &CellLetters::of(lines, hints);
    let Some(model) = model_row(lines, letters) else {
        // With walls in a legacy code page, every row can look like words.
        check_decoded(lines)?;
        return Err("there is no maze in it: no rows of 0 and 1, picture or wall drawing".into());
    };
    let finder = TitleFinder {
        model,
        caption: caption(lines, model),
        letters,
    };
    let (above, rest) = match hints.layout.skip {
        Some(_) => lines.split_at(0),
        None => lines.split_at(finder.margin_length(lines.iter())),
    };
    let (rows, below) = rest.split_at(rest.len() - finder.margin_length(rest.iter().rev()));
    let margins = Margins {
        above: above.to_vec(),
        below: below.to_vec(),
    };
    Ok((rows.to_vec(), margins))
}

struct TitleFinder<'a> {
    /// A line that is surely a row.
    model: &'a str,
    /// The number of the line whose position makes it a title, even if it has no words.
    caption: Option<usize>,
    letters: &'a CellLetters<'a>,
}

impl TitleFinder<'_> {
    /// How many lines, counted from one end of the file, reach to the innermost title. Numbers
    /// further in than that may be rows, and are left to the reader of the format.
    fn margin_length<'l>(&self, lines: impl Iterator<Item = &'l Line<'l>>) -> usize {
        let mut length = 0;
        for (index, line) in lines.enumerate() {
            if self.is_title(line) {
                length = index + 1;
            } else if !line.is_blank() && !self.is_short_numbers(line) {
                break;
            }
        }
        length
    }

    fn is_title(&self, line: &Line) -> bool {
        let is_prose = has_words(line, self.letters)
            && !resembles(line.text, self.model)
            && !self.is_undecodable_row(line);
        is_prose || self.caption == Some(line.number)
    }

    /// Whether a line whose only words are undecodable has the shape of a row. It may be a wall of
    /// `█` in a DOS code page, and to drop it as a title would change the maze.
    fn is_undecodable_row(&self, line: &Line) -> bool {
        let has_legible_word = line.text.contains(|symbol| self.letters.is_foreign(symbol));
        let width = |text: &str| text.trim_end().chars().count();
        !has_legible_word
            && has_undecodable_word(line.text)
            && width(line.text) == width(self.model)
    }

    fn is_short_numbers(&self, line: &Line) -> bool {
        line.text.len() < self.model.len() && line.numbers().is_some()
    }
}

/// The longest line without words.
fn model_row<'t>(lines: &[Line<'t>], letters: &CellLetters) -> Option<&'t str> {
    let wordless = lines
        .iter()
        .filter(|line| !line.is_blank() && !has_words(line, letters));
    Some(wordless.max_by_key(|line| line.text.len())?.text)
}

/// The first line's number, if it is short, has a letter, and a blank line sets it off: `# A`.
fn caption(lines: &[Line], model: &str) -> Option<usize> {
    let start = lines.iter().position(|line| !line.is_blank())?;
    let [first, gap, rest @ ..] = &lines[start..] else {
        return None;
    };
    // Where a blank line follows every row, it sets nothing off.
    let rows_adjoin = rest
        .array_windows()
        .any(|[row, next]| !row.is_blank() && !next.is_blank());
    let is_short = first.text.trim_end().len() < model.trim_end().len();
    let has_letter = first.text.contains(may_be_letter);
    (is_short && has_letter && gap.is_blank() && rows_adjoin).then_some(first.number)
}

fn has_words(line: &Line, letters: &CellLetters) -> bool {
    let start = line.text.trim_start();
    if TITLE_PREFIXES
        .iter()
        .any(|prefix| start.starts_with(prefix))
    {
        return true;
    }
    // A fast path for the rows of a large maze: digits and `#` come before all letters in ASCII.
    if line.text.bytes().fold(0, u8::max) < b'A' {
        return false;
    }
    let mut runs = line.text.split(|symbol: char| !may_be_letter(symbol));
    runs.any(|run| is_word(run, letters))
}

/// Whether `run` has two different letters, one of which is no cell. So `XXSX` and `WWWW` are not words.
fn is_word(run: &str, letters: &CellLetters) -> bool {
    // Undecodable letters all look the same, so two are taken to differ.
    if has_undecodable_word(run) {
        return true;
    }
    let has_foreign = run.contains(|letter| letters.is_foreign(letter));
    has_foreign && run.chars().any(|letter| !run.starts_with(letter))
}

/// The letters that can be cells: marks, walls, floors, and any that fills much of the file.
struct CellLetters<'h> {
    hints: &'h Hints,
    common: Vec<char>,
}

impl<'h> CellLetters<'h> {
    fn of(lines: &[Line], hints: &'h Hints) -> Self {
        let sample = lines
            .iter()
            .flat_map(|line| line.text.chars())
            .take(SAMPLE_LENGTH);
        let mut symbols = Vec::from_iter(sample);
        symbols.sort_unstable();
        let is_common = |run: &&[char]| {
            run.len() >= MIN_COMMON_LETTERS && run.len() * COMMON_LETTER_ONE_IN >= symbols.len()
        };
        let common = symbols
            .chunk_by(char::eq)
            .filter(is_common)
            .map(|run| run[0])
            .collect();
        Self { hints, common }
    }

    fn is_foreign(&self, symbol: char) -> bool {
        let is_named_wall = self.hints.walls.iter().any(|wall| wall.starts_with(symbol));
        symbol.is_alphabetic()
            && !is_known_letter(symbol, self.hints)
            && !is_named_wall
            && !self.common.contains(&symbol)
    }
}

/// Whether a line with words is more likely a row with stray letters in it: `NaN,0,1,1,1`.
fn resembles(text: &str, model: &str) -> bool {
    // The line is as wide as the model, and mostly of the model's characters.
    let width = text.chars().count();
    let shared = text.chars().filter(|&symbol| model.contains(symbol));
    if width == model.chars().count() && shared.count() * 2 > width {
        return true;
    }
    // Or it has two thirds of the model's number of cells, and they fill over a third of it.
    let is_cell = |symbol: char| !" \t,;\"".contains(symbol) && model.contains(symbol);
    let cells = text.chars().filter(|&symbol| is_cell(symbol)).count();
    let model_cells = model.chars().filter(|&symbol| is_cell(symbol)).count();
    cells > 2 && cells * 3 >= model_cells * 2 && cells * 3 > width
}

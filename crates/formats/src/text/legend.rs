//! What each symbol of a matrix or a picture means.
//!
//! Each symbol's meaning is chosen once, from the list of all symbols and their counts: one `2` is a start, and many
//! are visited cells. The grid is then made in one pass, by looking each cell up.

use std::cmp::Reverse;

use gridsweep_base::{ColdSort, Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{Size, Square};

use crate::{
    hints::{FileFormat, Hints},
    line::Line,
    maze::{MarkedEnds, Maze, MazeFormat, Meaning, SymbolUse, usual_meaning},
    table::is_number,
};

pub const PICTURE_WALLS: [&str; 6] = ["#", "%", "X", "x", "*", "█"];
pub const PICTURE_FLOORS: [&str; 4] = [" ", ".", "O", "0"];
const MIN_ROWS_WITH_LEGEND: u32 = 3;

/// How many symbols a refusal lists.
const MAX_LISTED: usize = 20;

/// Whether mazes use the letter, as a mark, a wall or a floor.
pub fn is_known_letter(letter: char, hints: &Hints) -> bool {
    hints.marks.is_mark(letter)
        || hints.cost_of(letter.encode_utf8(&mut [0; 4])).is_some()
        || matches!(letter, 'X' | 'x' | 'O')
}

/// Whether `--wall` names the symbol or, without that flag, it is a usual wall of pictures.
pub fn is_picture_wall(text: &str, hints: &Hints) -> bool {
    if hints.walls.is_empty() {
        PICTURE_WALLS.contains(&text) && hints.cost_of(text).is_none()
    } else {
        hints.names_wall(text)
    }
}

pub fn is_wall_character(symbol: char, hints: &Hints) -> bool {
    is_picture_wall(symbol.encode_utf8(&mut [0; 4]), hints)
}

/// Gives every symbol its meaning, or refuses with a list of them all.
pub fn interpret(
    symbols: &Symbols,
    size: Size,
    format: MazeFormat,
    hints: &Hints,
) -> Result<Maze, Refusal> {
    let legend = Legend {
        symbols,
        size,
        counts: symbols.counts(),
        format: &format,
        hints,
    };
    legend.check_edge_rows()?;
    hints.check_case_of_costs(|symbol| legend.has(symbol))?;
    let mut notes = Vec::new();
    let meanings = legend.meanings(&mut notes)?;

    let mut marks = MarkedEnds::default();
    let is_end = |meaning: Meaning| matches!(meaning, Meaning::Start | Meaning::Goal);
    if meanings.into_iter().any(is_end) {
        for (index, &symbol) in (0..).zip(&symbols.cells) {
            let meaning = meanings[usize::from(symbol)];
            if is_end(meaning) {
                marks.add(
                    meaning,
                    Square::new(index / size.cols + 1, index % size.cols + 1),
                );
            }
        }
    }
    let mut cost_of = [None; 256];
    for entry in &legend.counts {
        if meanings[usize::from(entry.symbol)] != Meaning::Wall {
            cost_of[usize::from(entry.symbol)] = hints.cost_of(&entry.text).or(Some(1.0));
        }
    }
    let grid = hints.grid_of(size, symbols.cells.iter().copied(), &cost_of)?;
    let mut uses = Vec::new();
    for entry in legend.counts {
        uses.push(SymbolUse {
            meaning: meanings[usize::from(entry.symbol)],
            square: symbols.first_square_with(entry.symbol, size),
            text: entry.text,
            count: entry.count,
        });
    }
    Ok(Maze {
        marks,
        symbols: uses,
        ..Maze::unmarked(grid, format, notes)
    })
}

/// All that the meaning of a symbol can depend on.
struct Legend<'a> {
    symbols: &'a Symbols,
    size: Size,
    /// Each symbol with its count, the commonest first.
    counts: Vec<SymbolCount>,
    format: &'a MazeFormat,
    hints: &'a Hints,
}

impl Legend<'_> {
    /// The meaning of each symbol, in a table that is indexed by [`Symbol`].
    fn meanings(&self, notes: &mut Vec<String>) -> Result<[Meaning; 256], Refusal> {
        let walls = self.walls()?;
        if walls.is_empty() {
            notes.push("no walls".into());
        } else {
            notes.push(format!("wall is {}", walls.join(" and ")));
        }

        let mut meanings = [Meaning::Floor; 256];
        let mut kinds_of_floor = 0;
        for entry in &self.counts {
            let meaning = self.meaning_of(entry, notes)?;
            meanings[usize::from(entry.symbol)] = meaning;
            if matches!(meaning, Meaning::Floor | Meaning::Unexplained) {
                kinds_of_floor += 1;
            }
        }
        // With `.` and `O` alone, say, one of them must be meant as the wall.
        if walls.is_empty() && kinds_of_floor > 1 && self.hints.costs.is_none() {
            let refusal = self.refuse(self.counts[0].symbol, "none of its symbols is a wall");
            return Err(self.offer_walls(refusal));
        }
        Ok(meanings)
    }

    /// Refuses a first or last row that has symbols of its own, as a legend or a title does.
    fn check_edge_rows(&self) -> Result<(), Refusal> {
        let cells = &self.symbols.cells;
        let width = self.size.cols as usize;
        if self.size.rows < MIN_ROWS_WITH_LEGEND || self.hints.layout.format.is_some() {
            return Ok(());
        }
        for row in [&cells[..width], &cells[cells.len() - width..]] {
            let is_own = |entry: &&SymbolCount| {
                memchr::memchr_iter(entry.symbol, row).count() == entry.count
                    && matches!(
                        self.meaning_of(entry, &mut Vec::new()),
                        Err(_) | Ok(Meaning::Unexplained)
                    )
            };
            let own = Vec::from_iter(self.counts.iter().filter(is_own));
            // Two odd symbols may be the start and the goal.
            if own.len() > 2
                || own
                    .iter()
                    .any(|entry| entry.text == "=" || entry.text == ":")
                || own
                    .iter()
                    .filter(|entry| entry.text.len() > 2 && entry.text.is_ascii())
                    .count()
                    > 1
            {
                let line = self.symbols.first_line_with(own[0].symbol, self.size);
                let mut refusal = Refusal::at(
                    line,
                    "this line is as wide as the grid, but looks like a legend or a title, which must be removed",
                );
                if self.symbols.first_square_with(own[0].symbol, self.size).row == 1 {
                    refusal = refusal.or(Remedy::new("if it is no row").give("skip", line));
                }
                return Err(
                    refusal.or(Remedy::new("if it is a row").give("read-as", self.file_format()))
                );
            }
        }
        Ok(())
    }

    /// The wall symbols that occur. There can be several only if the user named them.
    fn walls(&self) -> Result<Vec<&str>, Refusal> {
        let mut walls = Vec::new();
        for entry in self.counts.iter().filter(|entry| self.is_wall(&entry.text)) {
            // Solvers draw their routes with `*` or `x` between walls of `#`.
            if !walls.is_empty() && self.hints.walls.is_empty() {
                let cause = format!(
                    "{:?} is a second kind of wall, or a drawn route",
                    entry.text
                );
                return Err(self.refuse_unknown(entry, &cause));
            }
            walls.push(entry.text.as_str());
        }
        Ok(walls)
    }

    fn meaning_of(&self, entry: &SymbolCount, notes: &mut Vec<String>) -> Result<Meaning, Refusal> {
        let text = entry.text.as_str();
        if self.is_wall(text) {
            return Ok(Meaning::Wall);
        }
        if let Some(meaning) = self.hints.marks.meaning_of(text, self.usual_end(entry)) {
            return Ok(meaning);
        }
        let are_walls_named = !self.hints.walls.is_empty();
        match text {
            "0" => Ok(Meaning::Floor),
            _ if self.hints.cost_of(text).is_some() => Ok(Meaning::Floor),
            "G" if self.has_ghosts() => {
                notes.push("G is a ghost, and open, unless --goal-mark names it".into());
                Ok(Meaning::Floor)
            }
            "o" if self.is_pacman() => Ok(Meaning::Floor),
            _ if !self.is_matrix() && PICTURE_FLOORS.contains(&text) => Ok(Meaning::Floor),
            "2" | "3" if self.is_matrix() && entry.count == 1 => Ok(Meaning::Unexplained),
            // Once the user has named the walls, all else is open.
            _ if are_walls_named => Ok(Meaning::Unexplained),
            "2" if self.is_matrix() && self.is_trail(entry.symbol) => {
                notes.push("the 2s are visited cells, and open".into());
                Ok(Meaning::Floor)
            }
            _ => Err(self.refuse_unknown(entry, &format!("{text:?} is an unknown symbol"))),
        }
    }

    /// The end that a symbol marks by default. Letters do so however often they occur, and `2`, `3`
    /// and `.` only if once.
    fn usual_end(&self, entry: &SymbolCount) -> Option<Meaning> {
        // A symbol with a cost is terrain, unless it is a lone letter such as the `S` of a start.
        if self.hints.cost_of(&entry.text).is_some() && (entry.count > 1 || self.is_matrix()) {
            return None;
        }
        match (entry.text.as_str(), entry.count) {
            ("2", 1) if self.is_matrix() && self.hints.marks.starts.is_empty() => {
                Some(Meaning::Start)
            }
            ("3", 1) if self.is_matrix() && self.hints.marks.goals.is_empty() => {
                Some(Meaning::Goal)
            }
            (".", 1) if self.is_pacman() => Some(Meaning::Goal),
            ("G", _) if self.has_ghosts() => None,
            _ => usual_meaning(char::from(entry.symbol)),
        }
    }

    fn is_wall(&self, text: &str) -> bool {
        if self.hints.walls.is_empty() && self.hints.marks.meaning_of(text, None).is_some() {
            return false;
        }
        if self.is_matrix() && self.hints.walls.is_empty() {
            text == "1" && self.hints.cost_of(text).is_none()
        } else {
            is_picture_wall(text, self.hints)
        }
    }

    fn has(&self, text: &str) -> bool {
        self.counts.iter().any(|entry| entry.text == text)
    }

    fn is_matrix(&self) -> bool {
        *self.format == MazeFormat::Matrix
    }

    /// Pac-Man layouts have `%` for walls, spaces for the floor and `.` for food.
    fn is_pacman(&self) -> bool {
        self.has("%") && self.is_wall("%") && self.has(" ")
    }

    /// Whether `G` is a ghost: the layout has `%` walls and a Pac-Man, `P`. Otherwise `G` is the goal, as usual.
    fn has_ghosts(&self) -> bool {
        self.has("%") && self.is_wall("%") && self.has("P")
    }

    /// Whether each cell with the symbol adjoins another, as visited cells do and scattered terrain does not.
    fn is_trail(&self, symbol: Symbol) -> bool {
        let cells = &self.symbols.cells;
        let width = self.size.cols as usize;
        memchr::memchr_iter(symbol, cells).all(|index| {
            let left = index.checked_sub(1).filter(|_| index % width > 0);
            let right = Some(index + 1).filter(|next| next % width > 0);
            let around = [left, right, index.checked_sub(width), Some(index + width)];
            around
                .into_iter()
                .flatten()
                .any(|next| cells.get(next) == Some(&symbol))
        })
    }

    fn file_format(&self) -> FileFormat {
        if self.is_matrix() {
            FileFormat::Matrix
        } else {
            FileFormat::Picture
        }
    }

    /// Refuses a symbol of no known meaning, and offers each meaning that it could have.
    fn refuse_unknown(&self, entry: &SymbolCount, cause: &str) -> Refusal {
        let mut refusal = self.refuse(entry.symbol, cause);
        let text = &entry.text;
        if entry.count == 1 && text.chars().count() == 1 && self.hints.marks.is_empty() {
            refusal = refusal
                .or(Remedy::new("if it is the goal").give("goal-mark", text))
                .or(Remedy::new("if it is the start").give("start-mark", text));
        }
        let are_all_numbers = self.counts.iter().all(|entry| is_number(&entry.text));
        if self.hints.costs.is_some() {
            refusal = refusal.and(", and --costs gives it no cost");
        } else if are_all_numbers && self.is_matrix() {
            refusal = refusal.or(Remedy::new("if its numbers are costs").give("costs", "numbers"));
        }
        let Some(wall) = self.counts.iter().find(|entry| self.is_wall(&entry.text)) else {
            return self.offer_walls(refusal);
        };
        refusal
            .or(Remedy::new("if it is floor").give("wall", &wall.text))
            .or(Remedy::new("if it is a wall").give_all("wall", [&wall.text, text]))
    }

    /// Offers each of the two commonest symbols as the wall.
    fn offer_walls(&self, mut refusal: Refusal) -> Refusal {
        let is_free = |entry: &&SymbolCount| entry.text != " " && !self.hints.names(&entry.text);
        for SymbolCount { text, .. } in self.counts.iter().filter(is_free).take(2) {
            refusal =
                refusal.or(Remedy::new(format!("if {text:?} is the wall")).give("wall", text));
        }
        refusal
    }

    /// Points at the first line with the symbol, and lists all the symbols.
    fn refuse(&self, symbol: Symbol, cause: &str) -> Refusal {
        let mut list = Vec::new();
        for entry in self.counts.iter().take(MAX_LISTED) {
            list.push(format!("{:?} ×{}", entry.text, entry.count));
        }
        Refusal::at(
            self.symbols.first_line_with(symbol, self.size),
            format!("{cause} (it has {})", list.join(", ")),
        )
    }
}

pub type Symbol = u8;

/// The number of the first symbol that is not an ASCII character.
const FIRST_LONG: usize = 128;

/// A rectangle of symbols, with a byte for each cell. An ASCII character stands for itself, and any longer text, such
/// as `█` or `10`, is given a number when it is first seen.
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
        counts.cold_sort_by_key(|entry| Reverse(entry.count));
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
